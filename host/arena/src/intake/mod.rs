//! Examining new files, on threads of their own and ahead of all queued games.

mod examination;
mod trial;

use std::{
    collections::{HashMap, VecDeque},
    thread::{self, JoinHandle},
};

use crossbeam_channel::{Receiver, Sender, unbounded};
use hotbout_players::Stop;
use hotbout_referee::HostError;

pub use self::examination::{Examination, Finding};

/// How many files are examined at once. A few may hang without holding up the rest.
const AT_ONCE: usize = 6;

/// An examination, and how it went.
pub type Examined = (Examination, Result<Finding, HostError>);

/// The examinations under way. There is at most one for each agent.
pub struct Intake {
    waiting: VecDeque<Examination>,
    running: HashMap<String, (JoinHandle<()>, Stop)>,
    results: (Sender<Examined>, Receiver<Examined>),
}

impl Intake {
    pub fn new() -> Intake {
        Intake { waiting: VecDeque::new(), running: HashMap::new(), results: unbounded() }
    }

    pub fn results(&self) -> &Receiver<Examined> {
        &self.results.1
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.running.is_empty()
    }

    /// Queues an examination in place of any earlier one of the agent.
    pub fn submit(&mut self, examination: Examination) {
        self.cancel(&examination.name);
        self.waiting.push_back(examination);
    }

    pub fn cancel(&mut self, name: &str) {
        self.waiting.retain(|waiting| waiting.name != name);
        self.running.get(name).inspect(|(_, stop)| stop.raise());
    }

    /// Notes that an examination has ended, and says whether its result still counts.
    pub fn finish(&mut self, name: &str) -> bool {
        self.running.remove(name).is_some_and(|(_, stop)| !stop.is_raised())
    }

    /// Starts as many waiting examinations as there is room for. `update` sees each first.
    pub fn start_waiting<E>(
        &mut self,
        mut update: impl FnMut(&mut Examination) -> Result<(), E>,
    ) -> Result<(), E> {
        while self.running.len() < AT_ONCE {
            let free = |waiting: &Examination| !self.running.contains_key(&waiting.name);
            let Some(index) = self.waiting.iter().position(free) else { break };
            update(&mut self.waiting[index])?;
            let mut examination = self.waiting.remove(index).expect("it was just found");
            let (name, stop, results) =
                (examination.name.clone(), Stop::default(), self.results.0.clone());
            examination.launcher.stop = stop.clone();
            let examine = move || {
                let finding = HostError::catch(|| examination.run());
                let _ = results.send((examination, finding));
            };
            self.running.insert(name, (thread::spawn(examine), stop));
        }
        Ok(())
    }
}

impl Drop for Intake {
    fn drop(&mut self) {
        self.running.values().for_each(|(_, stop)| stop.raise());
        for (_, (thread, _)) in self.running.drain() {
            let _ = thread.join();
        }
    }
}
