//! A team's name as a teacher types it, which may not be as the team named its file.

/// The one of `names` that `typed` stands for: itself, or else the only one that differs from it
/// just in case, or in spaces for `_` or `-`.
pub fn find<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    if let Some(same) = names.iter().find(|name| **name == typed) {
        return Some(same);
    }
    let wanted = normalized(typed);
    let mut alike = names.iter().filter(|name| normalized(name) == wanted);
    let first = alike.next()?;
    alike.next().is_none().then_some(first)
}

fn normalized(name: &str) -> String {
    name.to_lowercase().replace([' ', '-'], "_")
}

/// Whether `name` is `team` with something added, as `dan (1)` is `dan` downloaded twice.
pub fn is_variant_of(name: &str, team: &str) -> bool {
    let name = normalized(name);
    let added = name.strip_prefix(&normalized(team));
    added.is_some_and(|added| !added.starts_with(char::is_alphanumeric))
}
