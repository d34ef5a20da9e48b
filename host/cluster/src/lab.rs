//! The names of all that a lab has on the server.

use std::{fmt, str::FromStr};

use crate::wire::{IssuerId, QueueId};

/// The one consumer of each queue, which all workers share.
pub const CONSUMER: &str = "workers";

/// Some issuers and the workers that serve them. Labs on one server never meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lab(String);

impl Lab {
    /// Where issuers send their beacons.
    pub(crate) fn beacons(&self) -> String {
        format!("hotbout.{self}.beacon")
    }

    /// Where a worker that has just come asks for beacons.
    pub(crate) fn door(&self) -> String {
        format!("hotbout.{self}.knock")
    }

    /// Where an issuer hears from workers.
    pub(crate) fn mailbox(&self, issuer: IssuerId) -> String {
        format!("hotbout.{self}.mail.{issuer:016x}")
    }

    /// The subject of one batch, or with `*` of all.
    pub(crate) fn batch(&self, queue: QueueId, number: impl fmt::Display) -> String {
        format!("hotbout.{self}.work.{queue:016x}.{number}")
    }

    /// How the names of the lab's queues start.
    pub(crate) fn queues(&self) -> String {
        format!("hotbout_{self}_")
    }

    /// The stream that is an issuer's queue.
    pub(crate) fn queue(&self, queue: QueueId) -> String {
        format!("{}{queue:016x}", self.queues())
    }

    /// The object store of builds.
    pub(crate) fn bucket(&self) -> String {
        format!("hotbout_{self}_builds")
    }
}

impl Default for Lab {
    fn default() -> Lab {
        Lab("main".into())
    }
}

impl fmt::Display for Lab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for Lab {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Lab, Self::Err> {
        let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if plain && (1..=32).contains(&name.len()) {
            Ok(Lab(name.to_ascii_lowercase()))
        } else {
            Err("a lab's name is 1 to 32 letters, digits and hyphens")
        }
    }
}
