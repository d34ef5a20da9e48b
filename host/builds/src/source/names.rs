//! What a file's name says of it.

/// Whether a name marks a file that is still being written.
pub fn is_partial(name: &str) -> bool {
    let lower = name.to_lowercase();
    let endings = [".part", ".partial", ".filepart", ".crdownload", ".download", ".tmp", ".temp"];
    endings.iter().any(|ending| lower.ends_with(ending))
}

/// Whether a name marks an editor's, a tool's or hotbout's own file.
pub fn is_litter(name: &str) -> bool {
    let lower = name.to_lowercase();
    let endings = ["~", ".swp", ".swo", ".bak", ".orig", ".rej", ".report.txt", ":zone.identifier"];
    lower.starts_with(['.', '#', '~'])
        || endings.iter().any(|ending| lower.ends_with(ending))
        || ["__pycache__", "__macosx", "thumbs.db", "desktop.ini", "4913"].contains(&&*lower)
}

/// Whether a name marks something for people to read, which no program needs.
pub fn is_document(name: &str) -> bool {
    let lower = name.to_lowercase();
    let (stem, ending) = lower.rsplit_once('.').unwrap_or((&lower, ""));
    ["readme", "license", "licence"].contains(&stem)
        || ["md", "pdf", "docx", "odt"].contains(&ending)
}

/// Whether a name marks a document, a picture or a note, which alone makes no agent.
pub fn is_for_people(name: &str) -> bool {
    let lower = name.to_lowercase();
    let endings = [".txt", ".rtf", ".doc", ".pptx", ".xlsx", ".html", ".png", ".jpg", ".jpeg"];
    is_document(name) || endings.iter().any(|ending| lower.ends_with(ending))
}
