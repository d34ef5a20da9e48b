//! Checks on compiled files. The system's loader crashes on a cut library, and is terse on others.

use std::{fs::File, io::Read, path::Path};

use hotbout_os::machine;
use object::{
    Architecture, Endianness, Object, ReadCache,
    elf::{ET_DYN, ET_EXEC, FileHeader64, PT_INTERP},
    read::elf::{ElfFile64, FileHeader, ProgramHeader},
};

use crate::{Refusal, build::unreadable};

const HERE: &str = match std::env::consts::OS.as_bytes() {
    b"macos" => "macOS",
    b"windows" => "Windows",
    _ => "Linux",
};
const DROP_THE_PROJECT: &str =
    "\nif it is in Rust, drop the folder with its Cargo.toml instead, and it is built here";

/// What a compiled file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryKind {
    Library,
    Program,
}

/// The kind of a compiled file that can run here, or `None` if the file is not compiled code.
pub fn inspect(path: &Path) -> Result<Option<BinaryKind>, Refusal> {
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let mut head = Vec::new();
    (&file).take(64).read_to_end(&mut head).map_err(unreadable)?;
    let system = match head[..] {
        [0x7f, ..] if length < 64 => {
            return Err(Refusal::Incomplete("it is truncated: copy it again".into()));
        }
        [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 1..=8, ..] => {
            "macOS"
        }
        [b'M', b'Z', ..] if head.contains(&0) => "Windows",
        [0, b'a', b's', b'm', ..] => "WebAssembly",
        [0x7f, b'E', b'L', b'F', 1, ..] => "a 32-bit processor",
        [0x7f, b'E', b'L', b'F', ..] => "Linux",
        _ => return Ok(None),
    };
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_library = ["dll", "dylib", "so"].iter().any(|known| ending == *known);
    if system != HERE {
        let advice = if is_library { DROP_THE_PROJECT } else { "" };
        return Err(Refusal::Unfit(format!(
            "it was built for {system}: build it on {HERE}, or on the arena's own machine{advice}"
        )));
    }
    match system {
        "Linux" => inspect_elf(&ReadCache::new(file), length).map(Some),
        _ if is_library => Ok(Some(BinaryKind::Library)),
        _ => Ok(Some(BinaryKind::Program)),
    }
}

fn inspect_elf(data: &ReadCache<File>, length: u64) -> Result<BinaryKind, Refusal> {
    let cut = |wanted: u64| {
        Refusal::Incomplete(format!(
            "it is truncated, at {length} bytes of at least {wanted}: copy the whole file again"
        ))
    };
    let damaged =
        |error| Refusal::Incomplete(format!("it is truncated or damaged ({error}): copy it again"));
    let header = FileHeader64::<Endianness>::parse(data).map_err(damaged)?;
    let endian = header.endian().map_err(damaged)?;
    let sections = u64::from(header.e_shnum(endian)) * u64::from(header.e_shentsize(endian));
    let sections_end = header.e_shoff(endian).saturating_add(sections);
    if sections_end > length {
        return Err(cut(sections_end));
    }
    let segments = header.program_headers(endian, data).map_err(damaged)?;
    let ends =
        segments.iter().map(|part| part.p_offset(endian).saturating_add(part.p_filesz(endian)));
    if let Some(end) = ends.max().filter(|&end| end > length) {
        return Err(cut(end));
    }
    let elf = ElfFile64::<Endianness, _>::parse(data).map_err(damaged)?;
    check_processor(elf.architecture())?;
    check_glibc(&elf)?;
    let interpreted = segments.iter().any(|segment| segment.p_type(endian) == PT_INTERP);
    match header.e_type(endian) {
        // A static program can be position-independent too, but a library has no entry point.
        ET_DYN if !interpreted && header.e_entry(endian) == 0 => Ok(BinaryKind::Library),
        ET_DYN | ET_EXEC => Ok(BinaryKind::Program),
        _ => Err(Refusal::Unfit("it is an object file: link it as a library or a program".into())),
    }
}

fn check_processor(built_for: Architecture) -> Result<(), Refusal> {
    let name = format!("{built_for:?}").to_lowercase();
    let here = std::env::consts::ARCH;
    if name == here {
        Ok(())
    } else {
        Err(Refusal::Unfit(format!(
            "it was built for another processor ({name}): build it for {here} Linux"
        )))
    }
}

fn check_glibc<'a>(elf: &ElfFile64<'a, Endianness, &'a ReadCache<File>>) -> Result<(), Refusal> {
    match (newest_glibc(elf).ok().flatten(), machine::glibc_version().and_then(parse_version)) {
        (Some(wanted), Some(here)) if wanted > here => Err(Refusal::Unfit(format!(
            "it needs glibc {}.{}, and this machine has {}.{}: build it on a Linux that is no \
             newer, or on the arena's own machine",
            wanted.0, wanted.1, here.0, here.1
        ))),
        _ => Ok(()),
    }
}

/// The first two numbers of a version such as `2.36`.
fn parse_version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

fn newest_glibc<'a>(
    elf: &ElfFile64<'a, Endianness, &'a ReadCache<File>>,
) -> object::Result<Option<(u32, u32)>> {
    let endian = elf.endian();
    let sections = elf.elf_section_table();
    let mut newest = None;
    let Some((mut libraries, link)) = sections.gnu_verneed(endian, elf.data())? else {
        return Ok(None);
    };
    let names = sections.strings(endian, elf.data(), link)?;
    while let Some((_, mut versions)) = libraries.next()? {
        while let Some(version) = versions.next()? {
            let name = String::from_utf8_lossy(version.name(endian, names)?);
            newest = newest.max(name.strip_prefix("GLIBC_").and_then(parse_version));
        }
    }
    Ok(newest)
}
