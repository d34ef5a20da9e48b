//! The files that stand for one agent at one moment.

use hotbout_builds::source::{Signature, Source};

use crate::notes::ReportPlace;

/// One file or folder that would be an agent.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub source: Source,
    pub signature: Signature,
    /// Its path, as people are shown it. That of a whole team folder ends in a slash.
    pub shown: String,
    pub place: ReportPlace,
    /// Why it cannot be taken, whatever it holds.
    pub obstacle: Option<String>,
}

/// All that claims one agent's name. It is empty once the agent's file is gone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Submission {
    pub candidates: Vec<Candidate>,
}

impl Submission {
    /// A text that stays the same for as long as the files do.
    pub fn digest(&self) -> String {
        let digests = self.candidates.iter().map(|candidate| candidate.signature.digest.as_str());
        digests.collect::<Vec<_>>().join("+")
    }

    /// When the last of its files was changed, if that can be trusted.
    pub fn changed(&self) -> Option<i64> {
        let mut times = self.candidates.iter().map(|candidate| candidate.signature.changed);
        times.try_fold(None, |latest, time| Some(latest.max(Some(time?))))?
    }

    /// Whether it could be looked at, and no part of it is still being fetched.
    pub fn is_whole(&self) -> bool {
        let mut signatures = self.candidates.iter().map(|candidate| &candidate.signature);
        signatures.all(|signature| signature.partial.is_none() && !signature.unknown)
    }

    /// The whole message that refuses it, if it cannot even be examined.
    pub fn refusal(&self, name: &str, house: &[String]) -> Option<String> {
        let shown: Vec<&str> = self.candidates.iter().map(|it| it.shown.as_str()).collect();
        let files = shown.join(" and ");
        if let Some(obstacle) = self.candidates.iter().find_map(|it| it.obstacle.as_ref()) {
            Some(format!("{files} was rejected\n  cause: {obstacle}"))
        } else if house.iter().any(|agent| agent == name) {
            let cause = format!("its name clashes with the house agent `{name}`: rename the file");
            Some(format!("{files} was rejected\n  cause: {cause}"))
        } else if self.candidates.len() > 1 {
            let cause = "no new build is taken until only one is left";
            Some(format!("{files} clash: each would be the agent `{name}`\n  cause: {cause}"))
        } else {
            None
        }
    }
}
