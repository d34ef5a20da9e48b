//! What kind of agent some files are.

mod binary;

use std::{fs, path::Path};

use hotbout_referee::{BuildId, HostError};

use crate::{Build, Launcher, Protocol, Recipe, Refusal, protocols::plugin};

pub fn identify(id: BuildId, folder: &Path, launcher: &Launcher) -> Result<Recipe, Refusal> {
    let unreadable = |error| HostError::machine("read a build", error);
    let mut build = Build { id, recipe: Recipe::new(Protocol::Plugin), folder: folder.into() };
    let file = fs::read_dir(build.files()).map_err(unreadable)?.next();
    let file = file.ok_or(Refusal::Incomplete("it is empty".into()))?.map_err(unreadable)?;
    if binary::inspect(&file.path())? != Some(binary::Kind::Library) {
        return Err(Refusal::Unfit("it is no plugin: build a crate of the type cdylib".into()));
    }
    build.recipe.command = vec![format!("./{}", file.file_name().to_string_lossy())];
    build.recipe.games = Some(plugin::describe(&build, launcher)?.games);
    Ok(build.recipe)
}
