//! The sandbox on every kernel that hotbout accepts, and its refusal on the others.

use std::process::Command;

use hotbout_tests::*;

/// A kernel that hotbout is made to see, by a library that is loaded into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    /// The one that the tests run on.
    Real,
    /// One with no later version of Landlock than this; 0 has none.
    Landlock(u8),
    NoSeccomp,
    /// One that has given the only seccomp listener to a container's manager.
    Supervised,
}

impl Kernel {
    /// Each version of Landlock up to the last that changes what the sandbox does, and this one.
    pub fn accepted() -> Vec<Kernel> {
        (1..=6).map(Kernel::Landlock).chain([Kernel::Real]).collect()
    }

    /// Makes a command that runs in `place` see this kernel.
    pub fn impose(self, place: &Place, command: &mut Command) {
        let (name, value) = match self {
            Kernel::Real => return,
            Kernel::Landlock(version) => ("KERNEL_LANDLOCK", version),
            Kernel::NoSeccomp => ("KERNEL_NO_SECCOMP", 1),
            Kernel::Supervised => ("KERNEL_SUPERVISED", 1),
        };
        let library = place.path("kernel.so");
        if !library.exists() {
            place.write("kernel.c", include_str!("../quirky/kernel.c"));
            place.shell("cc -shared -fPIC kernel.c -o kernel.so -ldl");
        }
        command.env("LD_PRELOAD", library).env(name, value.to_string());
    }

    fn run(self, place: &Place, line: &str) -> Ran {
        let mut command = place.command(line);
        self.impose(place, &mut command);
        Ran::of(&mut command, b"")
    }
}

const HOUSEKEEPER: &str = r#"#!/bin/sh
set -e
mkdir -p drafts final/deep
echo 8 > drafts/move
perl -e 'rename "drafts/move", "final/move" or die "rename: $!";
         link "final/move", "final/deep/move" or die "link: $!";
         truncate "final/move", 1 or die "truncate: $!"'
sleep 600 &
kill $!
wait $! || test $? = 143
cat final/deep/move
"#;

#[test]
fn on_every_kernel_an_agent_moves_its_own_files_and_stops_its_own_child() {
    let place = Place::default();
    place.write("agent.sh", HOUSEKEEPER);
    for kernel in Kernel::accepted() {
        let ran = kernel.run(&place, "move --agent stdin:agent.sh --position XOXOXOOX_");
        assert_eq!(ran.out, "8\n", "{kernel:?}: {}", ran.err);
    }
}

#[test]
fn without_landlock_or_seccomp_nothing_runs_until_the_sandbox_is_turned_off() {
    let place = Place::default();
    for kernel in [Kernel::Landlock(0), Kernel::NoSeccomp] {
        for settings in ["", "sandbox = 'required'"] {
            place.write("hotbout.toml", settings);
            for line in ["match random random", "serve --until-idle"] {
                kernel.run(&place, line).fails(2, &["does not enforce", "sandbox = \"off\""]);
            }
        }
        let doctor = kernel.run(&place, "doctor").fails(1, &[]);
        assert_mentions(&doctor.out, &["NOT enforced", "no agent will run", "sandbox = \"off\""]);

        place.write("hotbout.toml", "sandbox = 'off'");
        kernel.run(&place, "match random random --games 2").ok();
        let doctor = kernel.run(&place, "--json doctor").json();
        assert!(items(&doctor["guards"]).iter().any(|guard| guard["enforced"] == false));
    }
}

#[test]
fn doctor_calls_a_guard_enforced_only_if_the_sandbox_is_on() {
    let place = Place::default();
    let doctor = place.json("doctor");
    assert!(items(&doctor["guards"]).iter().all(|guard| guard["enforced"] == true));
    assert!(doctor["runtimes"]["swipl"].is_string());

    place.write("hotbout.toml", "sandbox = 'off'");
    assert_mentions(&place.run("doctor").out, &["off by your settings", "NOT confined"]);
}
