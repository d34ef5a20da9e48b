//! The task with objects put in for all parameters, as a search problem over sets of facts.

use std::{collections::HashMap, rc::Rc};

use hotbout_search::path::{Exceeded, Limits, Problem};

use super::{Action, Atom, Literal, Task, Term};

/// The facts that hold, one bit each.
pub type Facts = Rc<[u64]>;

/// An action with its objects. The numbers are facts.
#[derive(Clone, Debug, Default)]
pub(super) struct Operator {
    name: String,
    pub needs: Vec<usize>,
    forbids: Vec<usize>,
    pub adds: Vec<usize>,
    deletes: Vec<usize>,
}

/// A task that is ready for search. An action is an operator's index.
#[derive(Clone, Debug, Default)]
pub struct Grounded {
    pub(super) facts: HashMap<Atom, usize>,
    pub(super) operators: Vec<Operator>,
    /// An operator with no effect, which applies in goal states.
    pub(super) goal: Operator,
    init: Vec<usize>,
}

pub(super) fn holds(facts: &[u64], fact: usize) -> bool {
    facts[fact / 64] >> (fact % 64) & 1 == 1
}

impl Operator {
    fn applies(&self, facts: &[u64]) -> bool {
        self.needs.iter().all(|&fact| holds(facts, fact))
            && !self.forbids.iter().any(|&fact| holds(facts, fact))
    }
}

impl Task {
    /// Makes every operator whose unchanging preconditions hold. Each binding tried counts as a
    /// node against `limits`, though at least a million are allowed.
    pub fn ground(&self, limits: Limits) -> Result<Grounded, Exceeded> {
        let mut changes = vec![false; self.predicates.len()];
        let effects = self.actions.iter().flat_map(|action| &action.effects);
        effects.for_each(|effect| changes[effect.predicate] = true);
        let left = Limits { nodes: limits.nodes.max(1_000_000), ..limits };
        let mut grounder = Grounder { task: self, changes, left, made: Grounded::default() };
        for action in &self.actions {
            grounder.extend(action, &mut Vec::new())?;
        }
        let mut made = grounder.made;
        (made.goal.needs, made.goal.forbids) = made.number(self.goal.iter(), &[]);
        let is_true = |atom: &Atom| {
            let terms = atom.1.iter().map(|&object| Term::Object(object)).collect();
            Literal { positive: true, predicate: atom.0, terms }.holds(&[], &self.init)
        };
        made.init = made.facts.iter().filter(|(atom, _)| is_true(atom)).map(|(_, &n)| n).collect();
        Ok(made)
    }
}

struct Grounder<'a> {
    task: &'a Task,
    /// For each predicate, whether any action has an effect on it.
    changes: Vec<bool>,
    left: Limits,
    made: Grounded,
}

impl Grounder<'_> {
    /// Binds the rest of an action's parameters in every way.
    fn extend(&mut self, action: &Action, arguments: &mut Vec<usize>) -> Result<(), Exceeded> {
        self.left.nodes = self.left.nodes.checked_sub(1).ok_or(Exceeded::Nodes)?;
        let task = self.task;
        let is_just_settled = |literal: &&Literal| {
            !self.changes[literal.predicate] && parameters_needed(literal) == arguments.len()
        };
        let mut settled = action.preconditions.iter().filter(is_just_settled);
        if !settled.all(|literal| literal.holds(arguments, &task.init)) {
            return Ok(());
        }
        let Some((_, wanted)) = action.parameters.get(arguments.len()) else {
            return self.add_operator(action, arguments);
        };
        for object in (0..task.objects.len()).filter(|&object| task.is_a(object, wanted)) {
            arguments.push(object);
            self.extend(action, arguments)?;
            arguments.pop();
        }
        Ok(())
    }

    fn add_operator(&mut self, action: &Action, arguments: &[usize]) -> Result<(), Exceeded> {
        let name = self.task.call_text(&action.name, arguments);
        let literals = action.preconditions.len() + action.effects.len();
        // Generous, as it also covers new facts and the heuristic's tables.
        let bytes = 2 * size_of::<Operator>() + name.len() + literals * (64 + 8 * arguments.len());
        self.left.memory = self.left.memory.checked_sub(bytes).ok_or(Exceeded::Memory)?;
        let changing =
            action.preconditions.iter().filter(|literal| self.changes[literal.predicate]);
        let (needs, forbids) = self.made.number(changing, arguments);
        let (adds, deletes) = self.made.number(action.effects.iter(), arguments);
        self.made.operators.push(Operator { name, needs, forbids, adds, deletes });
        Ok(())
    }
}

/// How many parameters must be bound before a literal can be.
fn parameters_needed(literal: &Literal) -> usize {
    let needed = |term: &Term| if let Term::Parameter(index) = term { index + 1 } else { 0 };
    literal.terms.iter().map(needed).max().unwrap_or(0)
}

impl Grounded {
    /// An action as PDDL writes it, such as `(stack a b)`.
    pub fn name(&self, action: usize) -> &str {
        &self.operators[action].name
    }

    /// The facts of the positive literals and of the negative ones, each without repeats.
    fn number<'a>(
        &mut self,
        literals: impl Iterator<Item = &'a Literal>,
        arguments: &[usize],
    ) -> (Vec<usize>, Vec<usize>) {
        let mut positive = Vec::new();
        let mut negative = Vec::new();
        for literal in literals {
            let next = self.facts.len();
            let fact = *self.facts.entry(literal.bind(arguments)).or_insert(next);
            if literal.positive { &mut positive } else { &mut negative }.push(fact);
        }
        for facts in [&mut positive, &mut negative] {
            facts.sort_unstable();
            facts.dedup();
        }
        (positive, negative)
    }

    fn words(&self) -> usize {
        self.facts.len().div_ceil(64)
    }
}

/// Deletes come first, so a fact that is both deleted and added holds afterwards.
fn changed(facts: &[u64], deletes: &[usize], adds: &[usize]) -> Facts {
    let mut facts = Facts::from(facts);
    let words = Rc::get_mut(&mut facts).expect("the copy is not shared yet");
    deletes.iter().for_each(|fact| words[fact / 64] &= !(1 << (fact % 64)));
    adds.iter().for_each(|fact| words[fact / 64] |= 1 << (fact % 64));
    facts
}

impl Problem for Grounded {
    type State = Facts;
    type Action = usize;

    fn start(&self) -> Facts {
        changed(&vec![0; self.words()], &[], &self.init)
    }

    fn is_goal(&self, facts: &Facts) -> bool {
        self.goal.applies(facts)
    }

    fn successors(&self, facts: &Facts, mut visit: impl FnMut(usize, Facts, u32)) {
        for (index, operator) in self.operators.iter().enumerate() {
            if operator.applies(facts) {
                visit(index, changed(facts, &operator.deletes, &operator.adds), 1);
            }
        }
    }

    fn heap_bytes(&self) -> usize {
        8 * self.words() + 32
    }
}
