//! Constraint search: give each variable a value so that every constraint holds.
//!
//! Build a [`Model`], then run a [`Solver`] on it. Its [`VariableOrder`] and [`ValueOrder`] can be
//! bundled ones or your own.
//!
//! ```
//! use hotbout_search::csp::{Model, Node, Solver};
//!
//! let mut map = Model::default();
//! let [a, b, c] = ["a", "b", "c"].map(|name| map.variable(name, ["red", "blue"]));
//! map.relate("border", a, b, |a, b| a != b);
//! map.relate("border", b, c, |b, c| b != c);
//! let last_first = |node: &Node| node.unassigned().last().unwrap();
//! let solved = Solver { variable_order: &last_first, ..Solver::default() }.solve(&map);
//! assert_eq!(solved.solutions, [[0, 1, 0], [1, 0, 1]]);
//! ```

mod all_different;
mod domain;
mod model;
mod order;
mod propagate;
mod solver;

pub use domain::Domain;
pub use model::{Constraint, Model, Value, Variable};
pub use order::{Degree, FewestValues, LeastConstraining, Node, Static, ValueOrder, VariableOrder};
pub use propagate::Inference;
pub use solver::{Solved, Solver, Step, Work};
