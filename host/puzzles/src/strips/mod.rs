//! Planning: STRIPS in PDDL, with types and their unions, constants, equality and negative preconditions.
//!
//! A [`Task`] is the two files as they were written. It validates a plan as it stands, and is
//! [grounded](Task::ground) for search.

mod ground;
mod read;
mod relaxation;
mod support;
mod syntax;
mod validate;

use std::collections::{BTreeSet, HashSet};

pub use ground::{Facts, Grounded};
pub use relaxation::Relaxation;
pub use validate::{Flaw, Validation};

/// A domain and a problem. All names are in lower case, and are referred to by index.
#[derive(Clone, Debug, Default)]
pub struct Task {
    /// Each name with its parents. The first is `object`.
    types: Vec<(String, Types)>,
    /// Each name with its types. Once the files are read, those include all of their ancestors.
    objects: Vec<(String, Types)>,
    /// Each name with its number of arguments. The first is `=`.
    predicates: Vec<(String, usize)>,
    actions: Vec<Action>,
    init: HashSet<Atom>,
    goal: Vec<Literal>,
}

type Types = BTreeSet<usize>;

const OBJECT: usize = 0;
const EQUALS: usize = 0;

#[derive(Clone, Debug, Default)]
struct Action {
    name: String,
    /// Each name with the types of which its object must have one.
    parameters: Vec<(String, Types)>,
    preconditions: Vec<Literal>,
    effects: Vec<Literal>,
}

#[derive(Clone, Debug)]
struct Literal {
    positive: bool,
    predicate: usize,
    terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug)]
enum Term {
    Parameter(usize),
    Object(usize),
}

/// A predicate and its objects.
type Atom = (usize, Vec<usize>);

impl Literal {
    /// The atom once each parameter is the object at its index.
    fn bind(&self, arguments: &[usize]) -> Atom {
        let object = |term: &Term| match *term {
            Term::Parameter(index) => arguments[index],
            Term::Object(object) => object,
        };
        (self.predicate, self.terms.iter().map(object).collect())
    }

    fn holds(&self, arguments: &[usize], state: &HashSet<Atom>) -> bool {
        let atom = self.bind(arguments);
        let is_true = if atom.0 == EQUALS { atom.1[0] == atom.1[1] } else { state.contains(&atom) };
        is_true == self.positive
    }
}

impl Task {
    /// Some types, and all from which they descend.
    fn with_ancestors(&self, types: &Types) -> Types {
        let mut found = Types::from([OBJECT]);
        let mut pending = Vec::from_iter(types);
        while let Some(&kind) = pending.pop() {
            if found.insert(kind) {
                pending.extend(&self.types[kind].1);
            }
        }
        found
    }

    /// Whether an object has one of some types.
    fn is_a(&self, object: usize, wanted: &Types) -> bool {
        !self.objects[object].1.is_disjoint(wanted)
    }

    /// A name applied to objects, such as `(on a b)`.
    fn call_text(&self, name: &str, objects: &[usize]) -> String {
        let names = objects.iter().flat_map(|&object| [" ", &self.objects[object].0]);
        format!("({name}{})", String::from_iter(names))
    }
}
