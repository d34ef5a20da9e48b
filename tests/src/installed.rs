//! hotbout as its wheel installs it, put together from the workspace's own build.

use std::process::Command;

use crate::{Place, built, hotbout, repository};

/// A virtual environment with the `hotbout` command and package. Outside the sandbox, its Python
/// has the packages of `tests/requirements.txt` too.
pub struct Installed(Place);

impl Default for Installed {
    fn default() -> Installed {
        let place = Place::default();
        place.shell(&format!(
            "python3 -m venv --without-pip env
             cp '{program}' env/bin
             cd env/lib/python3*/site-packages
             cp -R '{root}/plugin-api/python/hotbout' .
             cp '{module}' hotbout/_native.abi3.so
             ls -d '{root}'/target/test-python/lib/python3*/site-packages >tests.pth",
            program = hotbout().display(),
            module = built("libhotbout_native.so").display(),
            root = repository().display(),
        ));
        Installed(place)
    }
}

impl Installed {
    /// One of its programs, to be run in a place. The environment is not active.
    pub fn program(&self, name: &str, place: &Place) -> Command {
        let mut command = place.program(self.0.path("env/bin").join(name));
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }
}
