//! What agents are built on besides their own files: the plugin API that the binary carries, and the
//! Python packages that an arena's owner installs.
//!
//! This crate knows no build, protocol or arena, and runs none of an agent's code.
#![forbid(unsafe_code)]

pub mod python;
pub mod rust;

use std::{fs, io, path::Path};

use include_dir::{Dir, File};

/// The path and the text of each file below a folder that is compiled in.
pub fn texts_below(folder: &'static Dir) -> Vec<(&'static str, &'static str)> {
    let text = |file: &'static File| file.path().to_str().zip(file.contents_utf8());
    let inner = folder.dirs().flat_map(texts_below);
    folder.files().filter_map(text).chain(inner).collect()
}

/// Writes each text to its path within a folder, and makes the folders on the way.
pub fn write_texts(folder: &Path, texts: &[(String, String)]) -> io::Result<()> {
    for (name, text) in texts {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().expect("it is inside the folder"))?;
        fs::write(path, text)?;
    }
    Ok(())
}
