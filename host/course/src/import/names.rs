//! What the name of a file or folder in a download says.

use hotbout_arena::find_team;

use super::System;

/// Who handed something in, as the name of an entry has it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sender {
    pub system: System,
    /// A person's or a group's. Canvas writes it in lower case, with no spaces.
    pub name: String,
    /// Moodle's number for the person or the group, or Canvas's for the person.
    pub number: String,
    /// Canvas says so; Moodle does not.
    pub is_late: bool,
}

/// One entry at the top of a download.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryName {
    pub sender: Sender,
    pub content: EntryContent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryContent {
    /// A folder of the sender's files.
    Folder,
    /// One of them, with its name. Canvas numbers its files in the order of their upload.
    File { name: String, upload: Option<u64> },
    /// Text or a link that was typed into the system.
    Typed,
}

impl EntryName {
    /// `teams` are the roster's. They tell where a name like `team_7` ends and the numbers begin.
    pub fn parse(name: &str, teams: &[&str]) -> Option<EntryName> {
        moodle(name).or_else(|| canvas(name, teams))
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `NAME_NUMBER_assignsubmission_file`, then nothing or `_` for a folder, or `_` and a file's name.
/// The default group has no number.
fn moodle(entry: &str) -> Option<EntryName> {
    let (prefix, rest) = entry.split_once("_assignsubmission_")?;
    let numbered = prefix.rsplit_once('_').filter(|(_, number)| is_number(number));
    let (name, number) = numbered.unwrap_or((prefix, ""));
    let content = match rest.split_once('_').unwrap_or((rest, "")) {
        ("file", "") => EntryContent::Folder,
        ("file", file) => EntryContent::File { name: file.into(), upload: None },
        _ => EntryContent::Typed,
    };
    let sender =
        Sender { system: System::Moodle, name: name.into(), number: number.into(), is_late: false };
    Some(EntryName { sender, content })
}

/// `NAME[_LATE]_USER_ATTACHMENT_FILE`, or `NAME[_LATE]_USER_text.html` for what was typed.
fn canvas(entry: &str, teams: &[&str]) -> Option<EntryName> {
    if is_anonymous(entry) {
        return None;
    }
    let words: Vec<&str> = entry.split('_').collect();
    let content_after = |user: usize| match &words[user + 1..] {
        ["text.html" | "link.html"] => Some(EntryContent::Typed),
        [upload, file @ ..] if is_number(upload) && !file.concat().is_empty() => {
            Some(EntryContent::File { name: file.join("_"), upload: upload.parse().ok() })
        }
        _ => None,
    };
    let users = (1..words.len()).filter(|&at| is_number(words[at]));
    let readings = users.filter_map(|user| Some((user, content_after(user)?)));
    let follows_team = |user: usize| find_team(&words[..user].join("_"), teams).is_some();
    let (user, content) = readings.min_by_key(|(user, _)| !follows_team(*user))?;
    let before_late =
        words[..user].strip_suffix(&["LATE"]).or(words[..user].strip_suffix(&["late"]));
    let sender = Sender {
        system: System::Canvas,
        name: before_late.unwrap_or(&words[..user]).join("_"),
        number: words[user].into(),
        is_late: before_late.is_some(),
    };
    Some(EntryName { sender, content })
}

/// A file's name without the `-1` that Canvas adds when a file of that name is handed in again.
/// From the eighth time on it adds a UUID. In `a.tar.gz` it may stand before either ending.
pub fn without_resubmission(name: &str) -> String {
    let mut parts: Vec<&str> = name.split('.').collect();
    let last = parts.len() - 1;
    let is_double_ending = last >= 2 && parts[last - 1] == "tar";
    let stem = &mut parts[last.saturating_sub(if is_double_ending { 2 } else { 1 })];
    let whole = *stem;
    let mut splits = whole.match_indices('-').map(|(at, _)| (&whole[..at], &whole[at + 1..]));
    if let Some((bare, _)) = splits.find(|(bare, added)| !bare.is_empty() && is_addition(added)) {
        *stem = bare;
    }
    parts.join(".")
}

fn is_addition(text: &str) -> bool {
    let is_count = is_number(text) && text.len() <= 2;
    let is_hex = text.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
    let is_uuid = is_hex && text.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    is_count || is_uuid
}

/// Whether Canvas wrote the name for an assignment that is graded anonymously.
pub fn is_anonymous(entry: &str) -> bool {
    entry.strip_prefix("LATE_").unwrap_or(entry).starts_with("anon_")
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn parts(entry: &str) -> (String, String, bool, EntryContent) {
        let EntryName { sender, content } = EntryName::parse(entry, &["Team 7"]).expect(entry);
        (sender.name, sender.number, sender.is_late, content)
    }

    #[test]
    fn each_of_moodles_forms_is_read() {
        let file = EntryContent::File { name: "my_bot.py".into(), upload: None };
        for (entry, name, number, content) in [
            ("Ana Sá_123_assignsubmission_file", "Ana Sá", "123", EntryContent::Folder),
            ("Team 7_12_assignsubmission_file_", "Team 7", "12", EntryContent::Folder),
            ("Default group_assignsubmission_file", "Default group", "", EntryContent::Folder),
            ("Ana_1_assignsubmission_file_my_bot.py", "Ana", "1", file),
            ("Ana_1_assignsubmission_onlinetext_", "Ana", "1", EntryContent::Typed),
        ] {
            assert_eq!(parts(entry), (name.into(), number.into(), false, content));
        }
    }

    #[test]
    fn the_roster_tells_whether_a_number_ends_a_name_or_begins_a_file() {
        let file = |name: &str, upload| EntryContent::File { name: name.into(), upload };
        let group = ("team_7".into(), "21".into(), false, file("bot.py", Some(500)));
        assert_eq!(parts("team_7_21_500_bot.py"), group);
        let person = ("lee".into(), "7".into(), false, file("500_bot.py", Some(21)));
        assert_eq!(parts("lee_7_21_500_bot.py"), person);
    }

    #[test]
    fn what_no_system_wrote_has_no_sender() {
        for entry in ["notes.txt", "ana_1.py", "12_34_a.py", "a_1_2", "", "anon_12345_67_a.py"] {
            assert_eq!(EntryName::parse(entry, &[]), None, "{entry}");
        }
    }

    #[test]
    fn only_the_number_of_a_resubmission_is_taken_off() {
        let names =
            ["Agent-1.java", "a-12.tar.gz", "a.tar-1.gz", "Makefile-2", "bot-2030.py", "-1.py"];
        let bare = ["Agent.java", "a.tar.gz", "a.tar.gz", "Makefile", "bot-2030.py", "-1.py"];
        assert_eq!(names.map(without_resubmission), bare);
        let eighth = "my-bot-0a1b2c3d-0000-4000-8000-0123456789ab.py";
        assert_eq!(without_resubmission(eighth), "my-bot.py");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_name_that_canvas_writes_is_read_back(
            name in "[a-zé]{1,6}[0-9]{0,2}(_[a-c]{1,3})?",
            is_late: bool,
            user: u32,
            upload: u32,
            file in "[a-z0-9][a-z0-9_ .-]{0,12}",
        ) {
            let late = if is_late { "_LATE" } else { "" };
            let entry = format!("{name}{late}_{user}_{upload}_{file}");
            let content = EntryContent::File { name: file, upload: Some(upload.into()) };
            prop_assert_eq!(parts(&entry), (name, user.to_string(), is_late, content));
        }
    }
}
