//! Python packages that an arena's owner installs for its agents.

use hotbout_tests::*;

use crate::students::{arena, assert_plays};

const MAKE_WHEEL: &str = r#"
import zipfile
with zipfile.ZipFile("wheels/move_picker-1.0-py3-none-any.whl", "w") as wheel:
    wheel.writestr("picker.py", "def pick(moves): return moves[0]")
    for name, text in {
        "METADATA": "Metadata-Version: 2.1\nName: move-picker\nVersion: 1.0\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }.items():
        wheel.writestr("move_picker-1.0.dist-info/" + name, text)
"#;

#[test]
fn a_missing_package_is_named_and_one_command_installs_it() {
    let place = arena("['nim']");
    place.write("wheels/make.py", MAKE_WHEEL);
    place.shell("python3 wheels/make.py");
    let packages = |line: &str| {
        let mut command = place.command(&format!("packages {line}"));
        command.env("PATH", path_with_test_python());
        Ran::of(command.env("PIP_NO_INDEX", "1").env("PIP_FIND_LINKS", place.path("wheels")), b"")
    };
    let drop = || {
        let agent = "import picker\ndef choose(turn):\n    return picker.pick(turn.moves)";
        place.write("watch/ana/agent.py", agent);
        place.write("watch/ana/requirements.txt", "# mine\r\nMove_Picker>=1\r\n");
        place.run("serve --until-idle").ok();
        place.read("watch/ana.report.txt")
    };
    assert_mentions(&drop(), &["not installed here: move-picker", "packages 'Move_Picker>=1'"]);

    assert_mentions(&packages("-r watch/ana/requirements.txt").ok(), &["move-picker", "1.0"]);
    packages("no-such-package").fails(2, &["the packages are as they were"]);
    drop();
    assert_plays(&place, "ana");

    assert!(!packages("--remove move.picker").ok().contains("move-picker"));
    place.write("bea.py", "import picker\ndef choose(turn): pass");
    let advice = ["it imports \"picker\"", "hotbout packages NAME"];
    place.run("move --agent bea.py --game nim --position 5").fails(2, &advice);
}

#[test]
fn a_list_that_could_run_its_authors_code_is_refused() {
    let place = Place::default();
    place.write("theirs.txt", "numpy\n-e ./mine\n");
    place.run("packages -r theirs.txt").fails(2, &["theirs.txt:2", "is no package"]);
    place.write("empty.txt", "# nothing yet\n");
    place.run("packages -r empty.txt").fails(2, &["empty.txt: it lists no package"]);
}
