//! The pictures that agents bring for their pieces. They are students' files, and so untrusted.

use std::{
    collections::BTreeMap,
    io::Read,
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use hotbout_arena::Arena;
use hotbout_builds::source::{Origin, Source, SourceError};
use hotbout_rules::text::Cause;
use hotbout_store::Agent;

use crate::refusal::Result;

pub const ENDINGS: [&str; 2] = ["png", "svg"];
pub const MAX_BYTES: u64 = 256 << 10;
/// A small file can unpack to a picture that fills a phone's memory.
const MAX_PIXELS: u32 = 2048;

/// Where each agent's skin is, and a version that changes with it.
pub struct Skins(BTreeMap<String, (Source, String)>);

pub struct Skin {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Skins {
    pub fn find(arena: &Arena) -> Result<Skins> {
        let shared = arena.read_settings().ok().is_none_or(|settings| settings.shared);
        let skin = |agent: Agent| {
            let (base, stems) = places(arena, &agent, shared)?;
            let endings = ["png", "svg", "PNG", "SVG"];
            let mut paths = stems.iter().flat_map(|it| endings.map(|end| format!("{it}.{end}")));
            let exists = |path: &String| base.join(path).symlink_metadata().is_ok();
            let path = PathBuf::from(paths.find(exists)?);
            let is_in_team_folder = shared && path.iter().count() > 1;
            let origin = if is_in_team_folder { Origin::TeamFolder } else { Origin::DropFolder };
            let source = Source::new(&base, &path, origin);
            let version = source.signature().digest;
            Some((agent.name, (source, version)))
        };
        Ok(Skins(arena.store()?.agents()?.into_iter().filter_map(skin).collect()))
    }

    pub fn versions(&self) -> BTreeMap<&str, &str> {
        self.0.iter().map(|(name, (_, version))| (&**name, &**version)).collect()
    }

    /// An agent's skin or what is wrong with it, if it has one.
    pub fn read(&self, agent: &str) -> Option<Result<Skin, Cause>> {
        let (source, _) = self.0.get(agent)?;
        let mut bytes = Vec::new();
        let walked = source.walk(&mut |found| {
            if found.alone {
                (found.open()?.take(MAX_BYTES + 1).read_to_end(&mut bytes).map(drop))
                    .map_err(SourceError::Machine)
            } else {
                Err(SourceError::Refused("it is a folder".into()))
            }
        });
        let skin = walked
            .map_err(|error| error.to_string())
            .and_then(|()| Skin::check(bytes).map_err(String::from));
        Some(
            skin.map_err(|cause| format!("{}: {cause}", source.path.display()))
                .map_err(Cause::from),
        )
    }
}

/// A folder that only the owner can replace, and the paths below it, without their endings.
fn places(arena: &Arena, agent: &Agent, shared: bool) -> Option<(PathBuf, Vec<String>)> {
    let name = &agent.name;
    let source = arena.folder().join(agent.source.as_deref().unwrap_or(""));
    let watched = agent.source.is_none() || source.starts_with(arena.drop_folder());
    let base = if watched { arena.drop_folder() } else { source.parent()?.into() };
    let mut stems = vec![format!("{name}/{name}"), format!("{name}/skin")];
    let below = source.strip_prefix(&base).unwrap_or(Path::new(name));
    // Anyone can write beside a team's folder.
    if !(shared && watched && !agent.house) {
        stems.push(name.clone());
    }
    if below.extension().is_some() && (!shared || below.starts_with(name)) {
        stems.push(below.with_extension("").to_string_lossy().into());
    }
    Some((base, stems))
}

impl Skin {
    /// Goes by the content, so that a link to some other file of its owner's shows nothing.
    pub fn check(bytes: Vec<u8>) -> Result<Skin, Cause> {
        let side = |at| bytes.get(at..)?.first_chunk().copied().map(u32::from_be_bytes);
        let media_type = if bytes.len() as u64 > MAX_BYTES {
            return Err(format!("it is larger than the limit of {} KiB", MAX_BYTES >> 10).into());
        } else if bytes.starts_with(b"\x89PNG\r\n\x1a\n") {
            if [16, 20].map(side).iter().any(|side| side.is_none_or(|side| side > MAX_PIXELS)) {
                return Err(
                    format!("it is cut short, or over {MAX_PIXELS} pixels on a side").into()
                );
            }
            "image/png"
        } else {
            let text = hotbout_files::decode(&bytes);
            if !(text.trim_start().starts_with('<') && text.contains("<svg")) {
                return Err("it is neither a PNG nor an SVG picture".into());
            }
            "image/svg+xml"
        };
        Ok(Skin { media_type, bytes })
    }

    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, BASE64_STANDARD.encode(&self.bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png(width: u32) -> Vec<u8> {
        [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &width.to_be_bytes(), &[0, 0, 0, 9]].concat()
    }

    #[test]
    fn only_a_picture_of_a_sane_size_is_a_skin() {
        let kind = |bytes: &[u8]| Skin::check(bytes.into()).ok().map(|skin| skin.media_type);
        assert_eq!(kind(&png(64)), Some("image/png"));
        assert_eq!(kind(b"\xef\xbb\xbf<?xml?>\r\n<svg/>"), Some("image/svg+xml"));
        let large = [&b"<svg>"[..], &vec![b' '; MAX_BYTES as usize]].concat();
        for bytes in [&png(5000)[..], &png(64)[..18], b"", b"notes on <svg", &large] {
            assert_eq!(kind(bytes), None);
        }
    }
}
