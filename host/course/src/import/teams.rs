//! Whose team each delivery is for.

use hotbout_arena::find_team;
use hotbout_rules::text::{Cause, join, quote};

use super::{
    System,
    download::Delivery,
    ledger::Imports,
    names::Sender,
    worksheet::{Worksheet, participant},
};
use crate::{
    Config,
    sheets::{Lookup, Person, Roster, Student, letters},
};

pub struct TeamFinder<'a> {
    pub config: &'a Config,
    pub roster: &'a Roster,
    pub worksheet: &'a Worksheet,
    pub imports: &'a Imports,
}

impl TeamFinder<'_> {
    /// Each delivery's team, or why it has none.
    pub fn teams(&self, deliveries: &[Delivery]) -> Vec<Result<String, Cause>> {
        let mut senders: Vec<Sender> = deliveries.iter().map(|it| identity(&it.sender)).collect();
        senders.dedup();
        let people: Vec<Person> = senders.iter().map(|sender| self.person(sender)).collect();
        let lookups = self.roster.directory().find_each(&people);
        let team = |delivery: &Delivery| {
            let sender = identity(&delivery.sender);
            if self.roster.students.is_empty() {
                return Ok(self.own_team(&sender, &senders));
            }
            let at = senders.iter().position(|it| *it == sender).expect("each sender is listed");
            self.listed_team(&sender, lookups[at])
        };
        deliveries.iter().map(team).collect()
    }

    fn person(&self, sender: &Sender) -> Person {
        let listed = self.worksheet.row_of(sender).filter(|_| sender.system == System::Moodle);
        let unlisted =
            Person { ids: sender_id(sender).into_iter().collect(), name: sender.name.clone() };
        listed.map_or(unlisted, |row| row.person.clone())
    }

    /// With no roster, each sender is a team. Namesakes keep their numbers.
    fn own_team(&self, sender: &Sender, all: &[Sender]) -> String {
        let earlier =
            sender_id(sender).and_then(|id| self.imports.team_of_sender(sender.system, &id));
        if let Some(team) = earlier {
            return team.into();
        }
        let has_namesake = all.iter().filter(|other| other.name == sender.name).count() > 1;
        let is_taken = !sender.number.is_empty() && !self.imports.of(&sender.name).is_empty();
        if has_namesake || is_taken {
            format!("{} {}", sender.name, sender.number)
        } else {
            sender.name.clone()
        }
    }

    fn listed_team(&self, sender: &Sender, lookup: Lookup) -> Result<String, Cause> {
        // A person's number can be trusted, and Canvas gives a member's for a group too.
        let student = match lookup {
            Lookup::Found(row) if sender.system == System::Canvas => {
                Some(&self.roster.students[row])
            }
            _ => None,
        };
        if let Some(student) = student.filter(|student| student.groups.is_empty()) {
            return self.team_of(student);
        }
        if let Some(group) = self.group_named(&sender.name) {
            return Ok(group.into());
        }
        let name = quote(&sender.name);
        match lookup {
            Lookup::Found(row) => self.team_of(&self.roster.students[row]),
            Lookup::Several => Err(format!(
                "{name} could be several students: give the roster a column of ids, as the gradebook has them"
            )
            .into()),
            Lookup::Nobody => {
                let group = self.group_before_member(&sender.name).map(String::from);
                group.ok_or_else(|| format!("the roster has no student or team {name}").into())
            }
        }
    }

    /// The roster's one team or group with this name, however the system has spelt it.
    fn group_named(&self, name: &str) -> Option<&str> {
        let mut groups: Vec<&str> = self.roster.students.iter().flat_map(groups_of).collect();
        groups.sort();
        groups.dedup();
        let spelt_alike: Vec<&str> =
            groups.iter().copied().filter(|it| letters(it) == letters(name)).collect();
        let only = Some(&spelt_alike).filter(|it| it.len() == 1).map(|it| it[0]);
        find_team(name, &groups).or(only)
    }

    /// Moodle once wrote `GROUP-MEMBER` for each member of a group.
    fn group_before_member(&self, name: &str) -> Option<&str> {
        name.rmatch_indices('-').find_map(|(at, _)| self.group_named(&name[..at]))
    }

    fn team_of(&self, student: &Student) -> Result<String, Cause> {
        let excluded: Vec<&str> = self.config.exclude.iter().map(String::as_str).collect();
        let is_team =
            |group: &&str| student.groups.is_empty() || find_team(group, &excluded).is_none();
        let teams: Vec<&str> = groups_of(student).into_iter().filter(is_team).collect();
        match teams[..] {
            [team] => Ok(team.into()),
            [] => Err("the roster gives this student no team".into()),
            _ => Err(format!(
                "this student's team could be {}: put each that is no team under `exclude` in course.toml",
                join(teams.into_iter().map(quote), " or ")
            )
            .into()),
        }
    }
}

/// The sender, whether or not she was late.
fn identity(sender: &Sender) -> Sender {
    Sender { is_late: false, ..sender.clone() }
}

fn groups_of(student: &Student) -> Vec<&str> {
    let groups = if student.groups.is_empty() {
        std::slice::from_ref(&student.team)
    } else {
        &student.groups
    };
    groups.iter().map(String::as_str).filter(|group| !group.is_empty()).collect()
}

/// The id that the system's gradebook has for the sender, if she is a person.
pub fn sender_id(sender: &Sender) -> Option<String> {
    let number = Some(&sender.number).filter(|number| !number.is_empty())?;
    Some(if sender.system == System::Moodle { participant(number) } else { number.clone() })
}
