//! Every single-agent search against exact distances, on seeded random graphs.

use hotbout_rules::Rng;
use hotbout_search::path::*;

/// The edges from each state, with their costs. The goal is the last state.
struct Graph(Vec<Vec<(usize, u32)>>);

impl Problem for Graph {
    type State = usize;
    type Action = (usize, u32);

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, &state: &usize) -> bool {
        state == self.0.len() - 1
    }

    fn successors(&self, &state: &usize, mut visit: impl FnMut((usize, u32), usize, u32)) {
        self.0[state].iter().for_each(|&(to, cost)| visit((to, cost), to, cost));
    }
}

impl Graph {
    fn random(rng: &mut Rng) -> Graph {
        let edges = |_| (0..rng.below(5)).map(|_| (rng.below(25), rng.below(6) as u32)).collect();
        Graph((0..25).map(edges).collect())
    }

    /// By Bellman and Ford, so that it shares nothing with the library.
    fn distances(&self, price: impl Fn(u32) -> u32) -> Vec<u32> {
        let mut left: Vec<u32> = (0..25).map(|at| if at == 24 { 0 } else { DEAD_END }).collect();
        for from in (0..25).cycle().take(25 * 25) {
            for &(to, cost) in &self.0[from] {
                left[from] = left[from].min(left[to].saturating_add(price(cost)));
            }
        }
        left
    }
}

#[test]
fn each_search_keeps_its_promise_under_an_inconsistent_heuristic() {
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let graph = Graph::random(rng);
        let exact = graph.distances(|cost| cost);
        let low: Vec<u32> =
            exact.iter().map(|&d| rng.below(d.min(9) as usize + 1) as u32).collect();
        assert_eq!(Space::explore(&graph, 25).unwrap().distances()[0], exact[0]);
        for &algorithm in Algorithm::ALL {
            let limits = Limits { nodes: 20_000, ..Limits::default() };
            let path = match search(&graph, algorithm, |&at| low[at], limits, seed).path {
                // A walk can be caught in a part of a directed graph that has no way out.
                Err(_) if algorithm == Algorithm::Annealing => continue,
                path => path.unwrap(),
            };
            assert_eq!(path.is_some(), exact[0] != DEAD_END, "{algorithm:?} {seed}");
            let Some(path) = path else { continue };
            let end =
                path.iter().try_fold(0, |at, edge| graph.0[at].contains(edge).then_some(edge.0));
            assert_eq!(end, Some(24), "{algorithm:?} {seed}");
            let cost: u32 = path.iter().map(|edge| edge.1).sum();
            match algorithm {
                Algorithm::BreadthFirst => assert_eq!(path.len() as u32, graph.distances(|_| 1)[0]),
                Algorithm::DepthFirst | Algorithm::Greedy | Algorithm::Annealing => {}
                _ => assert_eq!(cost, exact[0], "{algorithm:?} {seed}"),
            }
        }
    }
}

#[test]
fn each_search_says_which_limit_it_hit() {
    let chain = Graph((1..=1000).map(|next| vec![(next % 1000, 1)]).collect());
    for &algorithm in Algorithm::ALL {
        let run = |limits| search(&chain, algorithm, |_| 0, limits, 0);
        let few = run(Limits { nodes: 10, ..Limits::default() });
        assert_eq!((few.path, few.work.expanded), (Err(Exceeded::Nodes), 10));
        assert_eq!(run(Limits { memory: 5000, ..Limits::default() }).path, Err(Exceeded::Memory));
    }
}

#[test]
fn the_branching_factor_is_the_root_of_the_whole_series() {
    assert_eq!(format!("{:.2}", branching_factor(52, 5).unwrap()), "1.92");
    assert!((branching_factor(60, 60).unwrap() - 1.0).abs() < 1e-9);
    assert_eq!(branching_factor(0, 0), None);
}
