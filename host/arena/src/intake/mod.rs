//! Examining new files, on threads of their own and ahead of all queued games.

mod activity;
mod admission;
mod examination;
mod provenance;
mod stamp;
mod trial;

use std::{
    collections::VecDeque,
    thread::{
        JoinHandle, {self},
    },
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, unbounded};
use hotbout_referee::HostError;
use hotbout_sandbox::Stop;

use self::admission::{Admission, Applicant, SLOW_AFTER, admit};
pub use self::{
    activity::Activity,
    examination::{Examination, Finding},
    stamp::{COURSE_FACT, REPLACED_FACT, is_of_same_files, pending_drops, stamp},
    trial::{Trial, TrialFault},
};
use crate::notes::{Note, ReportPlace};

/// How often the examinations are looked at while there are any.
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// An examination, and how it went.
pub type Examined = (Examination, Result<Finding, HostError>);

/// The examinations under way. At most one runs for each agent.
pub struct Intake {
    waiting: VecDeque<Waiting>,
    running: Vec<UnderWay>,
    sender: Sender<Examined>,
    results: Receiver<Examined>,
}

struct Waiting {
    examination: Examination,
    applicant: Applicant,
    since: Instant,
}

struct UnderWay {
    name: String,
    shown: String,
    place: ReportPlace,
    stamp: String,
    arrived: i64,
    activity: Activity,
    started: Instant,
    fate: Fate,
    stop: Stop,
    thread: JoinHandle<()>,
}

/// What becomes of a running examination's result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Counts,
    Cancelled,
    PutBack,
}

/// The file of an examination that waits or runs.
pub struct InHand<'a> {
    pub stamp: &'a str,
    pub arrived: i64,
}

impl Intake {
    pub fn new() -> Intake {
        let (sender, results) = unbounded();
        Intake { waiting: VecDeque::new(), running: Vec::new(), sender, results }
    }

    pub fn results(&self) -> &Receiver<Examined> {
        &self.results
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.running.is_empty()
    }

    /// When an examination may next have become slow, or have moved on to another step.
    pub fn next_look(&self) -> Option<Instant> {
        (!self.is_empty()).then(|| Instant::now() + LOOK_EVERY)
    }

    /// The file that an agent's examination is about, if it has one.
    pub fn in_hand(&self, name: &str) -> Option<InHand<'_>> {
        let mut waiting = self.waiting.iter().map(|waiting| &waiting.examination);
        if let Some(examination) = waiting.find(|examination| examination.name == name) {
            return Some(InHand { stamp: &examination.stamp, arrived: examination.arrived });
        }
        let running = self.running.iter().find(|it| it.name == name && it.fate != Fate::Cancelled);
        running.map(|running| InHand { stamp: &running.stamp, arrived: running.arrived })
    }

    /// Queues an examination in place of any earlier one of the agent.
    pub fn submit(&mut self, examination: Examination) {
        self.cancel(&examination.name);
        self.enqueue(examination, Applicant::Untried);
    }

    fn enqueue(&mut self, examination: Examination, applicant: Applicant) {
        self.waiting.push_back(Waiting { examination, applicant, since: Instant::now() });
    }

    pub fn cancel(&mut self, name: &str) {
        self.waiting.retain(|waiting| waiting.examination.name != name);
        for running in self.running.iter_mut().filter(|running| running.name == name) {
            running.end(Fate::Cancelled);
        }
    }

    /// Notes that an examination has ended, and gives it back if its result still counts.
    pub fn finish(&mut self, examination: Examination) -> Option<Examination> {
        let index = self.running.iter().position(|running| running.name == examination.name)?;
        match self.running.swap_remove(index).fate {
            Fate::Counts => return Some(examination),
            Fate::PutBack => self.enqueue(examination, Applicant::PutBack),
            Fate::Cancelled => {}
        }
        None
    }

    /// Starts as many waiting examinations as there is room for. `update` sees each first.
    pub fn start_waiting<E>(
        &mut self,
        mut update: impl FnMut(&mut Examination) -> Result<(), E>,
    ) -> Result<(), E> {
        while let Some(index) = self.next_in_line() {
            let live = self.running.iter_mut().filter(|running| running.fate == Fate::Counts);
            let mut live: Vec<&mut UnderWay> = live.collect();
            let ages: Vec<Duration> = live.iter().map(|it| it.started.elapsed()).collect();
            match admit(self.waiting[index].applicant, &ages) {
                Admission::Wait => break,
                Admission::Replace(slow) => live[slow].end(Fate::PutBack),
                Admission::Start => {}
            }
            update(&mut self.waiting[index].examination)?;
            let waiting = self.waiting.remove(index).expect("it was just found");
            self.start(waiting.examination);
        }
        Ok(())
    }

    /// The untried go first. An agent's examination waits until its last has ended.
    fn next_in_line(&self) -> Option<usize> {
        let is_running = |name: &str| self.running.iter().any(|running| running.name == name);
        let free =
            self.waiting.iter().enumerate().filter(|(_, it)| !is_running(&it.examination.name));
        let first = free.min_by_key(|(_, waiting)| waiting.applicant == Applicant::PutBack);
        first.map(|(index, _)| index)
    }

    fn start(&mut self, mut examination: Examination) {
        let started = Instant::now();
        examination.launcher.stop = Stop::default();
        examination.launcher.gives_way_from = Some(started + SLOW_AFTER);
        let sender = self.sender.clone();
        self.running.push(UnderWay {
            name: examination.name.clone(),
            shown: examination.file.shown.clone(),
            place: examination.file.place,
            stamp: examination.stamp.clone(),
            arrived: examination.arrived,
            activity: examination.activity.clone(),
            started,
            fate: Fate::Counts,
            stop: examination.launcher.stop.clone(),
            thread: thread::spawn(move || {
                let finding = HostError::catch(|| examination.run());
                let _ = sender.send((examination, finding));
            }),
        });
    }

    /// A note on each examination that is taking a while.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for Waiting { examination, since, .. } in &self.waiting {
            if since.elapsed() >= SLOW_AFTER {
                let Examination { name, file, .. } = examination;
                let text =
                    format!("{} has arrived, and waits for its turn to be tried", file.shown);
                notes.push(Note { agent: name.clone(), text, place: file.place });
            }
        }
        let is_slow =
            |it: &&UnderWay| it.fate == Fate::Counts && it.started.elapsed() >= SLOW_AFTER;
        for UnderWay { name, shown, place, activity, .. } in self.running.iter().filter(is_slow) {
            for step in activity.steps() {
                let text = format!("{shown} is on trial: {step}");
                notes.push(Note { agent: name.clone(), text, place: *place });
            }
        }
        notes
    }
}

impl UnderWay {
    fn end(&mut self, fate: Fate) {
        self.fate = fate;
        self.stop.raise();
    }
}

impl Drop for Intake {
    fn drop(&mut self) {
        self.running.iter().for_each(|running| running.stop.raise());
        for running in self.running.drain(..) {
            let _ = running.thread.join();
        }
    }
}

#[cfg(test)]
mod tests;
