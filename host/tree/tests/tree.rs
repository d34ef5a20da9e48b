//! Typed trees: reading them, and working them against an alpha-beta written the usual way.

use hotbout_files::TextFile;
use hotbout_rules::Rng;
use hotbout_tree::{NodeKind, Tree, Worked, order_for_pruning, read, render};
use proptest::{prelude::*, test_runner::RngSeed};

fn parse(text: &str) -> Result<Tree, String> {
    let file = TextFile::from_reader("t", text.as_bytes(), 1_000_000).unwrap();
    read(&file, NodeKind::Max).map_err(|error| error.to_string())
}

#[derive(Clone)]
enum Plain {
    Leaf(i32),
    Fork(Vec<Plain>),
}

impl Plain {
    fn random(rng: &mut Rng, depth: usize) -> Plain {
        if depth == 0 || rng.below(4) == 0 {
            Plain::Leaf(rng.below(9) as i32 - 4)
        } else {
            Plain::Fork((0..=rng.below(3)).map(|_| Plain::random(rng, depth - 1)).collect())
        }
    }

    fn text(&self) -> String {
        match self {
            Plain::Leaf(value) => value.to_string(),
            Plain::Fork(all) => {
                format!("({})", Vec::from_iter(all.iter().map(Plain::text)).join(" "))
            }
        }
    }

    /// The value for the mover, and the nodes visited.
    fn negamax(&self, sign: i32, mut alpha: i32, beta: i32) -> (i32, usize) {
        let children = match self {
            Plain::Leaf(value) => return (sign * value, 1),
            Plain::Fork(children) => children,
        };
        let mut best = -99;
        let mut visits = 1;
        for child in children {
            let (value, count) = child.negamax(-sign, -beta, -alpha);
            best = best.max(-value);
            visits += count;
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
        }
        (best, visits)
    }

    fn orders(&self) -> f64 {
        let Plain::Fork(all) = self else { return 1.0 };
        all.iter().zip(1..).map(|(child, n)| child.orders() * f64::from(n)).product()
    }

    fn every_order(&self) -> Vec<Plain> {
        let Plain::Fork(children) = self else { return vec![self.clone()] };
        let mut lists = vec![Vec::new()];
        for (count, child) in children.iter().enumerate() {
            let mut longer = Vec::new();
            for (form, list) in child
                .every_order()
                .iter()
                .flat_map(|form| lists.iter().map(move |list| (form, list)))
            {
                longer.extend(
                    (0..=count)
                        .map(|at| [&list[..at], std::slice::from_ref(form), &list[at..]].concat()),
                );
            }
            lists = longer;
        }
        lists.into_iter().map(Plain::Fork).collect()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_value_and_the_pruning_are_those_of_alpha_beta(seed: u64) {
        let plain = Plain::random(&mut Rng::new(seed), 6);
        let tree = parse(&plain.text()).unwrap();
        let (worked, (value, visits)) = (Worked::new(&tree), plain.negamax(1, -99, 99));
        prop_assert_eq!((tree.value(), worked.visits()), (value.into(), visits));
        prop_assert_eq!(worked.pruned().count(), tree.size() - visits);
    }

    #[test]
    fn no_order_prunes_more_than_the_best_order(seed: u64) {
        let plain = Plain::random(&mut Rng::new(seed), 4);
        prop_assume!(plain.orders() < 2000.0);
        let fewest = plain.every_order().iter().map(|order| order.negamax(1, -99, 99).1).min();
        let mut tree = parse(&plain.text()).unwrap();
        order_for_pruning(&mut tree).unwrap();
        prop_assert_eq!(Some(Worked::new(&tree).visits()), fewest, "{}", plain.text());
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[A-C0-9()\\[\\]=:, é\n#−.-]{0,24}") {
        match parse(&text) {
            Ok(tree) => prop_assert!(render::text(&Worked::new(&tree)).contains("value:")),
            Err(error) => prop_assert!(error.starts_with("t:")),
        }
    }
}

#[test]
fn a_cheap_second_best_move_goes_first_if_that_prunes_more() {
    let mut tree = parse("A(B(C(D(E=0 F=0 G=0) H=9)) I=5)").unwrap();
    order_for_pruning(&mut tree).unwrap();
    assert_eq!(Vec::from_iter(Worked::new(&tree).pruned()), ["F", "G"]);
}

#[test]
fn a_tree_reads_alike_however_it_is_typed() {
    for text in [
        "A(B(D=3 E=12) C(F=-2 G=8.5))",
        "\u{feff}Exercise 3 (minimax)\r\n\r\nA\r\n(\r\n\tB(D = 3, E = 12) # left\r\n C(F:−2; G:+8.5))\r\n",
        "Week 4\n[[3,12],[-2,8.5]]",
        "((3 12) (-2 8.5))",
    ] {
        let answer = render::answer(&Worked::new(&parse(text).unwrap()));
        assert_eq!(answer, "values: A=3, B=3, C=-2\nmove: B\npruned: G", "{text}");
    }
}

#[test]
fn a_doubtful_tree_is_refused_with_its_line_and_cause() {
    for (text, error) in [
        ("", "t: there is no tree"),
        ("A(\nB(C=1)\n", "t:1: a bracket is never closed"),
        ("A(B=1))", "t:1: more follows"),
        ("A(B=1\nB=2)", "t:2: two nodes are named \"B\""),
        ("A(B C=1)", "t:1: \"B\" needs a value"),
        ("A(B=4,5)", "t:1: the leaf worth 5 breaks the pattern"),
        ("(1,5 2,5)", "t:1: a comma in \"1,5 2,5\" may be a decimal mark"),
        ("A=8(B=8)", "t:1: \"A\" has both a value and children"),
        ("A(B())", "t:1: the brackets are empty"),
        ("A(B=1]", "t:1: the bracket from line 1 must close with )"),
        ("A(<b>=1)", "t:1: \"<b>\" is no name"),
        (&"(".repeat(100_000), "t:1: the tree is more than 200 levels deep"),
    ] {
        let got = parse(text).unwrap_err();
        assert!(got.starts_with(error), "{got}");
    }
}
