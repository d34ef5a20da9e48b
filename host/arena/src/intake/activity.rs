//! What an examination is busy with, for its author's report.

use std::sync::{Arc, Mutex, Weak};

/// The steps that are under way. Its clones share them.
#[derive(Clone, Default)]
pub struct Activity(Arc<Mutex<Vec<Weak<String>>>>);

/// A step, which is under way until this is dropped.
pub struct Step(#[expect(dead_code, reason = "only its drop matters")] Arc<String>);

impl Activity {
    /// Notes a step. Its text is a clause about the agent, such as "it is being compiled".
    #[must_use]
    pub fn begin(&self, text: String) -> Step {
        let text = Arc::new(text);
        self.0.lock().expect("no holder panics").push(Arc::downgrade(&text));
        Step(text)
    }

    /// The text of each step that is under way.
    pub fn steps(&self) -> Vec<String> {
        let steps = self.0.lock().expect("no holder panics");
        steps.iter().filter_map(Weak::upgrade).map(|text| String::clone(&text)).collect()
    }
}
