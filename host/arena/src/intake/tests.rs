use std::{convert::Infallible, fs, path::Path, sync::Arc};

use hotbout_builds::source::{Origin, Source};
use hotbout_players::Builds;
use hotbout_sandbox::Launcher;

use super::*;
use crate::{Settings, fixtures::BUNDLED, watcher::Candidate};

/// The examination of a file that is no program, and so is rejected with nothing run.
fn examination(folder: &Path, name: &str, stamp: &str) -> Examination {
    let file = format!("{name}-{stamp}.dat");
    fs::write(folder.join(&file), "no program").unwrap();
    let source = Source::new(folder, Path::new(&file), Origin::DropFolder);
    let signature = source.signature();
    Examination {
        name: name.into(),
        file: Candidate {
            source,
            signature,
            shown: file,
            place: ReportPlace::DropFolder,
            obstacle: None,
        },
        stamp: stamp.into(),
        arrived: 0,
        playing: None,
        settings: Arc::new(Settings::default()),
        builds: Builds::in_folder(&folder.join("builds"), &BUNDLED),
        judges: &[],
        launcher: Launcher::default(),
        seed: 0,
        activity: Activity::default(),
    }
}

fn start(intake: &mut Intake) {
    let Ok(()) = intake.start_waiting(|_| Ok::<_, Infallible>(()));
}

/// Runs until nothing is left, and gives the first line of each rejection that counts.
fn drain(intake: &mut Intake) -> Vec<String> {
    let mut rejections = Vec::new();
    while !intake.is_empty() {
        start(intake);
        let (examination, result) = intake.results().recv_timeout(Duration::from_secs(60)).unwrap();
        if intake.finish(examination).is_some() {
            let rejection = result.unwrap().rejected.unwrap();
            rejections.push(rejection.lines().next().unwrap().to_owned());
        }
    }
    rejections
}

#[test]
fn each_of_many_drops_gets_one_finding() {
    let folder = tempfile::tempdir().unwrap();
    let mut intake = Intake::new();
    for team in 10..50 {
        intake.submit(examination(folder.path(), &team.to_string(), "1"));
    }
    let mut rejections = drain(&mut intake);
    rejections.sort();
    let wanted: Vec<String> = (10..50).map(|team| format!("{team}-1.dat was rejected")).collect();
    assert_eq!(rejections, wanted);
}

#[test]
fn only_the_newest_file_of_an_agent_counts_and_it_waits_for_the_last_to_end() {
    let folder = tempfile::tempdir().unwrap();
    let mut intake = Intake::new();
    intake.submit(examination(folder.path(), "ana", "1"));
    start(&mut intake);
    intake.submit(examination(folder.path(), "ana", "2"));
    intake.submit(examination(folder.path(), "ana", "3"));
    start(&mut intake);

    assert_eq!(intake.running.len(), 1);
    assert_eq!(intake.in_hand("ana").unwrap().stamp, "3");
    assert_eq!(drain(&mut intake), ["ana-3.dat was rejected"]);
}

#[test]
fn a_cancelled_examination_has_no_finding() {
    let folder = tempfile::tempdir().unwrap();
    let mut intake = Intake::new();
    intake.submit(examination(folder.path(), "ana", "1"));
    start(&mut intake);
    intake.cancel("ana");

    assert!(intake.in_hand("ana").is_none());
    assert_eq!(drain(&mut intake), [""; 0]);
}

#[test]
fn a_file_that_changes_under_its_examination_is_not_judged() {
    let folder = tempfile::tempdir().unwrap();
    let examination = examination(folder.path(), "ana", "1");
    fs::write(examination.file.source.full_path(), "still no program").unwrap();
    assert_eq!(examination.run().err(), Some(HostError::Stopped));
}
