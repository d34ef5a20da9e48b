//! Admissible estimates from the task without its deletes and negative preconditions.

use std::collections::VecDeque;

use hotbout_search::path::DEAD_END;

use super::{Grounded, ground::holds};

/// An operator of the relaxed task.
struct Relaxed {
    needs: Vec<usize>,
    adds: Vec<usize>,
}

/// Where a fact lies with respect to the cut that is being made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Unseen,
    BeforeCut,
    Goal,
}

/// The relaxed task, and room to work in.
///
/// It has two more facts than the task: one that always holds, for operators that need nothing, and
/// one that a last, free operator adds once the goal holds.
pub struct Relaxation {
    operators: Vec<Relaxed>,
    needed_by: Vec<Vec<usize>>,
    added_by: Vec<Vec<usize>>,
    /// For each operator: whether it costs 0 and not 1, how many of its needs are unreached, and
    /// the need that was reached last, which is its dearest.
    is_free: Vec<bool>,
    waiting: Vec<usize>,
    supporter: Vec<Option<usize>>,
    /// For each fact.
    costs: Vec<u32>,
    zones: Vec<Zone>,
    /// The facts of the state.
    given: Vec<usize>,
    queue: VecDeque<(usize, u32)>,
    stack: Vec<usize>,
}

impl Relaxation {
    /// Relaxes a task.
    pub fn new(task: &Grounded) -> Relaxation {
        let always = task.facts.len();
        let goal = task.facts.len() + 1;
        let relax = |needs: &[usize], adds: &[usize]| Relaxed {
            needs: if needs.is_empty() { vec![always] } else { needs.into() },
            adds: adds.into(),
        };
        let operators =
            task.operators.iter().map(|operator| relax(&operator.needs, &operator.adds));
        let operators: Vec<_> = operators.chain([relax(&task.goal.needs, &[goal])]).collect();
        let mut needed_by = vec![Vec::new(); goal + 1];
        let mut added_by = vec![Vec::new(); goal + 1];
        for (index, operator) in operators.iter().enumerate() {
            operator.needs.iter().for_each(|&fact| needed_by[fact].push(index));
            operator.adds.iter().for_each(|&fact| added_by[fact].push(index));
        }
        Relaxation {
            is_free: vec![false; operators.len()],
            waiting: vec![0; operators.len()],
            supporter: vec![None; operators.len()],
            costs: vec![0; goal + 1],
            zones: vec![Zone::Unseen; goal + 1],
            given: Vec::new(),
            queue: VecDeque::new(),
            stack: Vec::new(),
            operators,
            needed_by,
            added_by,
        }
    }

    /// h-max: the steps to the dearest goal fact, if an operator waits only for its dearest need.
    pub fn h_max(&mut self, facts: &[u64]) -> u32 {
        let always = self.goal() - 1;
        self.given.clear();
        self.given.extend((0..always).filter(|&fact| holds(facts, fact)).chain([always]));
        self.is_free.fill(false);
        self.is_free[self.operators.len() - 1] = true;
        self.reach()
    }

    /// Helmert and Domshlak's landmark cut, which is never below h-max: a count of sets of
    /// operators, no two sharing a member, such that every plan uses one from each.
    pub fn landmark_cut(&mut self, facts: &[u64]) -> u32 {
        let mut cuts = 0;
        let mut left = self.h_max(facts);
        while left != 0 && left != DEAD_END {
            self.mark_goal_zone();
            self.free_cut();
            cuts += 1;
            left = self.reach();
        }
        cuts.max(left)
    }

    fn goal(&self) -> usize {
        self.costs.len() - 1
    }

    /// Works out each fact's h-max. Costs are 0 or 1, so a double-ended queue stays in order.
    fn reach(&mut self) -> u32 {
        self.costs.fill(DEAD_END);
        self.supporter.fill(None);
        self.waiting.iter_mut().zip(&self.operators).for_each(|(n, op)| *n = op.needs.len());
        for &fact in &self.given {
            self.costs[fact] = 0;
            self.queue.push_back((fact, 0));
        }
        while let Some((fact, cost)) = self.queue.pop_front() {
            if cost == self.costs[fact] {
                self.settle(fact, cost);
            }
        }
        self.costs[self.goal()]
    }

    /// Applies the operators that waited only for this fact.
    fn settle(&mut self, fact: usize, cost: u32) {
        for &operator in &self.needed_by[fact] {
            self.waiting[operator] -= 1;
            if self.waiting[operator] > 0 {
                continue;
            }
            self.supporter[operator] = Some(fact);
            let after = cost + u32::from(!self.is_free[operator]);
            for &added in &self.operators[operator].adds {
                if after < self.costs[added] {
                    self.costs[added] = after;
                    if after == cost {
                        self.queue.push_front((added, after))
                    } else {
                        self.queue.push_back((added, after))
                    }
                }
            }
        }
    }

    /// Marks the facts from which free operators lead to the goal.
    fn mark_goal_zone(&mut self) {
        self.zones.fill(Zone::Unseen);
        self.stack.push(self.goal());
        while let Some(fact) = self.stack.pop() {
            if std::mem::replace(&mut self.zones[fact], Zone::Goal) != Zone::Goal {
                let free = self.added_by[fact].iter().filter(|&&operator| self.is_free[operator]);
                self.stack.extend(free.filter_map(|&operator| self.supporter[operator]));
            }
        }
    }

    /// Makes free each operator that leads from the state's side into the goal zone.
    fn free_cut(&mut self) {
        self.stack.extend(&self.given);
        while let Some(fact) = self.stack.pop() {
            if std::mem::replace(&mut self.zones[fact], Zone::BeforeCut) == Zone::BeforeCut {
                continue;
            }
            for &operator in &self.needed_by[fact] {
                if self.supporter[operator] != Some(fact) {
                    continue;
                }
                let adds = &self.operators[operator].adds;
                if adds.iter().any(|&added| self.zones[added] == Zone::Goal) {
                    self.is_free[operator] = true;
                } else {
                    self.stack
                        .extend(adds.iter().filter(|&&added| self.zones[added] == Zone::Unseen));
                }
            }
        }
    }
}
