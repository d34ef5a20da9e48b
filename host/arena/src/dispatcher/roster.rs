//! Changes to who plays, and how each is stored.

use hotbout_players::{Build, Builds};
use hotbout_referee::{BuildId, HostError};
use hotbout_rules::GameSpec;
use hotbout_store::{Agent, Entrant, Entry, Store, StoreError, now};

use crate::{Event, Receipt, Settings, intake::Finding};

/// A change waits in memory until it is stored, so a full disk delays it and loses nothing.
pub enum Change {
    /// The games, and the house agents by name.
    Configure {
        settings: Box<Settings>,
        house: Vec<(String, Build)>,
    },
    Examined {
        name: String,
        source: String,
        stamp: String,
        arrived: i64,
        finding: Box<Finding>,
    },
    /// Files that cannot be examined, for the reason given.
    Refused {
        name: String,
        source: String,
        stamp: String,
        arrived: i64,
        why: String,
    },
    Gone {
        name: String,
    },
}

impl Change {
    /// The change that puts some settings in force. It makes the house agents' builds.
    pub fn configure(settings: &Settings, builds: &Builds) -> Result<Change, HostError> {
        let mut house = Vec::new();
        for name in &settings.house {
            house.push((name.clone(), builds.bundled(name)?.expect("the settings were checked")));
        }
        Ok(Change::Configure { settings: Box::new(settings.clone()), house })
    }

    /// When the files that the change is about arrived.
    fn arrived(&self) -> Option<i64> {
        match self {
            Change::Examined { arrived, .. } | Change::Refused { arrived, .. } => Some(*arrived),
            Change::Configure { .. } | Change::Gone { .. } => None,
        }
    }

    pub fn apply(&self, store: &Store, events: &mut Vec<Event>) -> Result<(), StoreError> {
        let mut update = |name: &str, edit: &dyn Fn(&mut Agent) -> Result<(), StoreError>| {
            let before =
                store.agent(name)?.unwrap_or(Agent { name: name.into(), ..Agent::default() });
            let mut after = before.clone();
            edit(&mut after)?;
            store.save_agent(&after)?;
            for event in news(&before, &after) {
                if let (Event::Rejected { reason, .. }, Some(arrived)) = (&event, self.arrived()) {
                    store.add_rejection(name, arrived, reason)?;
                }
                events.push(event);
            }
            Ok(())
        };
        match self {
            Change::Configure { settings, house } => {
                let contests = settings.games.iter().map(|game| {
                    store.contest(game.full_name(), game.revision(), settings.terms(game))
                });
                store.set_league(&contests.collect::<Result<Vec<_>, _>>()?)?;
                store.set_fact("anchor", house.first().map_or("", |(name, _)| name))?;
                let dismissed = |agent: &Agent| {
                    agent.house && house.iter().all(|(name, _)| *name != agent.name)
                };
                for agent in store.agents()?.into_iter().filter(dismissed) {
                    update(&agent.name, &|agent| {
                        *agent = Agent { name: agent.name.clone(), ..Agent::default() };
                        Ok(())
                    })?;
                }
                house.iter().try_for_each(|(name, build)| {
                    let entry = |game: &GameSpec| Entry {
                        game: game.to_string(),
                        refusal: build.plays(game).err().map(String::from),
                    };
                    let entries: Vec<Entry> = settings.games.iter().map(entry).collect();
                    update(name, &|agent| {
                        agent.house = true;
                        enter(store, agent, build.id, &entries, now())
                    })
                })
            }
            Change::Examined { name, source, stamp, arrived, finding } => {
                if let (Some((build, _)), Some(judged)) = (&finding.keeper, &finding.assessment) {
                    let (judge, assessment) = &**judged;
                    store.save_heuristic(*build, (judge.puzzle, judge.revision), assessment)?;
                }
                finding.receipt.save(store, name)?;
                if finding.rejected.is_none() {
                    store.mend_rejections(name, *arrived)?;
                    note_provenance(store, name, finding)?;
                }
                update(name, &|agent| {
                    agent.source = Some(source.clone());
                    agent.signature = Some(stamp.clone());
                    agent.rejected.clone_from(&finding.rejected);
                    finding.keeper.iter().try_for_each(|(build, entries)| {
                        enter(store, agent, *build, entries, *arrived)
                    })
                })
            }
            Change::Refused { name, source, stamp, why, arrived } => update(name, &|agent| {
                Receipt::unread(source, *arrived).save(store, name)?;
                agent.source = Some(source.clone());
                agent.signature = Some(stamp.clone());
                agent.rejected = Some(why.clone());
                Ok(())
            }),
            Change::Gone { name } => update(name, &|agent| {
                agent.source = None;
                agent.signature = None;
                agent.rejected = None;
                agent.playing.take_if(|_| !agent.house);
                Ok(())
            }),
        }
    }
}

/// A build that has come before is older than the commit that is checked out now.
fn note_provenance(store: &Store, name: &str, finding: &Finding) -> Result<(), StoreError> {
    let Some((build, _)) = finding.keeper else { return Ok(()) };
    if store.history(name)?.iter().any(|earlier| earlier.build == build) {
        return Ok(());
    }
    store.set_provenance(store.entrant(name, build)?, &finding.provenance)
}

fn enter(
    store: &Store,
    agent: &mut Agent,
    build: BuildId,
    entries: &[Entry],
    arrived: i64,
) -> Result<(), StoreError> {
    let id = store.entrant(&agent.name, build)?;
    agent.playing = Some(Entrant { id, build, arrived, entries: entries.into() });
    Ok(())
}

fn news(before: &Agent, after: &Agent) -> Vec<Event> {
    let agent = || after.name.clone();
    let mut events = Vec::new();
    match (&before.playing, &after.playing) {
        (Some(_), None) => events.push(Event::Retired { agent: agent() }),
        (old, Some(new)) if old.as_ref().is_none_or(|old| old.id != new.id) => {
            let passed = new.entries.iter().filter(|entry| entry.refusal.is_none());
            let games = passed.map(|entry| entry.game.clone()).collect();
            events.push(Event::Accepted { agent: agent(), build: new.build, games });
        }
        _ => {}
    }
    if let Some(reason) = &after.rejected
        && (&before.rejected, &before.signature) != (&after.rejected, &after.signature)
    {
        events.push(Event::Rejected { agent: agent(), reason: reason.clone() });
    }
    events
}
