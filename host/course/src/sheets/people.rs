//! Knowing one person in two lists, which spell and order her name in their own ways.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::key;

/// The words in the title of a column that tells people apart.
const ID_WORDS: [&str; 9] =
    ["id", "identifier", "email", "mail", "login", "username", "number", "no", "nr"];
/// The columns that hold a whole name.
const NAMES: [&str; 5] = ["name", "full_name", "fullname", "student", "student_name"];
const FIRST_NAMES: [&str; 3] = ["first_name", "firstname", "given_name"];
const LAST_NAMES: [&str; 4] = ["last_name", "lastname", "surname", "family_name"];

/// What one list says of a person.
#[derive(Clone, Debug, Default)]
pub struct Person {
    /// Numbers, logins and email addresses.
    pub ids: Vec<String>,
    pub name: String,
}

impl Person {
    /// One whom a teacher names by any of those.
    pub fn typed(text: &str) -> Person {
        Person { ids: vec![text.into()], name: text.into() }
    }

    fn id_keys(&self) -> impl Iterator<Item = String> {
        self.ids.iter().map(|id| id.trim().to_lowercase()).filter(|id| !id.is_empty())
    }

    /// Her name with each of its words first in turn, so that `Ana Sá` is also `Sá, Ana` and `saana`.
    fn name_keys(&self) -> Vec<String> {
        let mut words: Vec<String> = self.name.split([' ', ',']).map(letters).collect();
        words.retain(|word| !word.is_empty());
        (0..words.len()).map(|first| [&words[first..], &words[..first]].concat().concat()).collect()
    }
}

/// A name's letters and digits, in lower case and with no accents.
pub fn letters(name: &str) -> String {
    let plain = name.nfkd().filter(|c| c.is_alphanumeric());
    plain.flat_map(char::to_lowercase).collect()
}

/// The columns of a table that say who a row is about.
pub struct PersonColumns {
    ids: Vec<usize>,
    /// Their cells make up the name.
    name: Vec<usize>,
}

impl PersonColumns {
    pub fn of(titles: &[String]) -> PersonColumns {
        let keys: Vec<String> = titles.iter().map(|title| key(title)).collect();
        let find = |names: &[&str]| keys.iter().position(|key| names.contains(&key.as_str()));
        let is_id = |key: &str| {
            let words: Vec<&str> = key.split('_').collect();
            // Canvas ends each assignment's title with its number, and lists each group's id.
            let is_assignment = words.last().is_some_and(|last| last.parse::<u64>().is_ok());
            let is_other = ["group", "team", "section"].iter().any(|word| words.contains(word));
            let names_id = words.iter().any(|word| ID_WORDS.contains(word));
            key == "student" || (names_id && !is_other && !is_assignment)
        };
        let name = match (find(&FIRST_NAMES), find(&LAST_NAMES)) {
            (Some(first), Some(last)) => vec![first, last],
            _ => NAMES.iter().find_map(|name| find(&[name])).into_iter().collect(),
        };
        PersonColumns { ids: (0..keys.len()).filter(|&at| is_id(&keys[at])).collect(), name }
    }

    pub fn person(&self, cells: &[String]) -> Person {
        let pick = |columns: &[usize]| -> Vec<String> {
            columns.iter().filter_map(|&at| cells.get(at).cloned()).collect()
        };
        let name = pick(&self.name).join(" ");
        // A column `student` may hold names or numbers, and a name tells nobody apart.
        let is_name = |id: &String| *id == name && id.contains([' ', ',']);
        Person { ids: pick(&self.ids).into_iter().filter(|id| !is_name(id)).collect(), name }
    }
}

/// The outcome of looking a person up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// The index of her row.
    Found(usize),
    Nobody,
    Several,
}

/// A list of people, by each of their ids and by each form of their names.
#[derive(Default)]
pub struct Directory {
    by_id: HashMap<String, BTreeSet<usize>>,
    by_name: HashMap<String, BTreeSet<usize>>,
}

impl Directory {
    pub fn new(people: impl Iterator<Item = Person>) -> Directory {
        let mut directory = Directory::default();
        for (row, person) in people.enumerate() {
            for id in person.id_keys() {
                directory.by_id.entry(id).or_default().insert(row);
            }
            for name in person.name_keys() {
                directory.by_name.entry(name).or_default().insert(row);
            }
        }
        directory
    }

    /// The one row that fits. If an id fits one row and the name another, neither is taken.
    pub fn find(&self, person: &Person) -> Lookup {
        let by_id = self.rows_with_id(person);
        let by_name = self.by_name.get(&letters(&person.name)).cloned().unwrap_or_default();
        let rows: Vec<&usize> = if by_id.is_empty() || by_name.is_empty() {
            by_id.union(&by_name).collect()
        } else {
            by_id.intersection(&by_name).collect()
        };
        match rows[..] {
            [&row] => Lookup::Found(row),
            _ if by_id.is_empty() && by_name.is_empty() => Lookup::Nobody,
            _ => Lookup::Several,
        }
    }

    /// The same for different people. Of those who fit one row, only one with its id gets it.
    pub fn find_each(&self, people: &[Person]) -> Vec<Lookup> {
        let found: Vec<Lookup> = people.iter().map(|person| self.find(person)).collect();
        let settle = |(person, &lookup): (&Person, &Lookup)| {
            let is_contested = found.iter().filter(|other| **other == lookup).count() > 1;
            let is_guess =
                matches!(lookup, Lookup::Found(_)) && self.rows_with_id(person).is_empty();
            if is_contested && is_guess { Lookup::Several } else { lookup }
        };
        people.iter().zip(&found).map(settle).collect()
    }

    fn rows_with_id(&self, person: &Person) -> BTreeSet<usize> {
        person.id_keys().filter_map(|id| self.by_id.get(&id)).flatten().copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use hotbout_formats::row;

    use super::*;

    fn directory() -> Directory {
        let columns = PersonColumns::of(&row!["First name", "Last name", "ID", "Group ID"]);
        let rows = [
            row!["Ana Rita", "de Sá", 1, 2],
            row!["Bo", "O'Neil-Li", 2, 2],
            row!["Sam", "Lee", 3, 2],
            row!["Sam", "Lee", 4, 2],
        ];
        Directory::new(rows.iter().map(|cells| columns.person(cells)))
    }

    fn person(id: &str, name: &str) -> Person {
        Person { ids: vec![id.into()], name: name.into() }
    }

    #[test]
    fn a_name_is_known_in_each_systems_form() {
        for name in ["Ana Rita de Sá", "de Sa\u{301}, Ana Rita", "desáanarita", "ANA RITA DE SA"]
        {
            assert_eq!(directory().find(&person("", name)), Lookup::Found(0), "{name}");
        }
        assert_eq!(directory().find(&person("77", "oneillibo")), Lookup::Found(1));
        assert_eq!(directory().find(&person("", "Ana")), Lookup::Nobody);
    }

    #[test]
    fn namesakes_are_told_apart_by_id_or_not_at_all() {
        assert_eq!(directory().find(&person("4", "leesam")), Lookup::Found(3));
        assert_eq!(directory().find(&person("77", "leesam")), Lookup::Several);
        assert_eq!(directory().find(&person("1", "Bo O'Neil-Li")), Lookup::Several);
        let namesakes = [person("2", "Bo ONeilLi"), person("77", "Bo ONeilLi")];
        assert_eq!(directory().find_each(&namesakes), [Lookup::Found(1), Lookup::Several]);
    }
}
