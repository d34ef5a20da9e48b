//! The text under which terms are stored.
//!
//! It is part of a contest's key: if the same terms ever gave another text, an arena's standings
//! would start again. A new term may add to the text only where it differs from its default.

use std::time::Duration;

use hotbout_referee::{Adjudication, DrawRule, ResignRule, Terms};
use hotbout_rules::{Limit, text::join};

/// The key of some terms, which is also their JSON.
pub fn terms_key(terms: Terms) -> String {
    let Terms { limit, margin, memory_between_moves, adjudication, cores, wall_clock } = terms;
    let limit = match limit {
        Limit::Clock { base, increment } => {
            format!(r#"{{"clock":{{"base":{},"increment":{}}}}}"#, time(base), time(increment))
        }
        Limit::MoveTime(each) => format!(r#"{{"move_time":{}}}"#, time(each)),
        Limit::Nodes(nodes) => format!(r#"{{"nodes":{nodes}}}"#),
        Limit::Depth(plies) => format!(r#"{{"depth":{plies}}}"#),
    };
    let margin = time(margin);
    let memory = format!(r#""memory_between_moves":{memory_between_moves}"#);
    let mut unusual = adjudication_key(adjudication);
    if cores != 1 {
        unusual += &format!(r#","cores":{cores}"#);
    }
    if wall_clock {
        unusual += r#","wall_clock":true"#;
    }
    format!(r#"{{"limit":{limit},"margin":{margin},{memory}{unusual}}}"#)
}

fn adjudication_key(adjudication: Adjudication) -> String {
    if adjudication.is_off() {
        return String::new();
    }
    let Adjudication { resign, draw, max_moves } = adjudication;
    let resign = resign.map(|ResignRule { score, moves }| {
        format!(r#""resign":{{"score":{score},"moves":{moves}}}"#)
    });
    let draw = draw.map(|DrawRule { score, moves, after }| {
        format!(r#""draw":{{"score":{score},"moves":{moves},"after":{after}}}"#)
    });
    let max_moves = max_moves.map(|moves| format!(r#""max_moves":{moves}"#));
    let rules = join([resign, draw, max_moves].into_iter().flatten(), ",");
    format!(r#","adjudication":{{{rules}}}"#)
}

fn time(time: Duration) -> String {
    format!(r#"{{"secs":{},"nanos":{}}}"#, time.as_secs(), time.subsec_nanos())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_of_an_adjudication_never_changes_and_reads_back() {
        let adjudication = Adjudication {
            resign: "600,3".parse().ok(),
            draw: "10,8,40".parse().ok(),
            max_moves: 200.try_into().ok(),
        };
        let terms = Terms { adjudication, ..Terms::new(Limit::Nodes(7)) };
        let key = terms_key(terms);
        let rules = r#""resign":{"score":600,"moves":3},"draw":{"score":10,"moves":8,"after":40}"#;
        assert!(key.ends_with(&format!(r#"true,"adjudication":{{{rules},"max_moves":200}}}}"#)));
        assert_eq!(serde_json::from_str::<Terms>(&key).unwrap(), terms);
    }

    #[test]
    fn the_key_of_cores_and_a_wall_clock_never_changes_and_reads_back() {
        let terms = Terms { cores: 4, wall_clock: true, ..Terms::new(Limit::Nodes(7)) };
        let key = terms_key(terms);
        assert!(key.ends_with(r#"true,"cores":4,"wall_clock":true}"#));
        assert_eq!(serde_json::from_str::<Terms>(&key).unwrap(), terms);
    }

    #[test]
    fn the_key_of_each_kind_of_limit_never_changes_and_reads_back() {
        let rest = r#""margin":{"secs":0,"nanos":25000000},"memory_between_moves":true}"#;
        for (limit, key) in [
            (Limit::Nodes(7), r#"{"nodes":7}"#),
            (Limit::Depth(4), r#"{"depth":4}"#),
            (
                Limit::parse_move_time("1.5s").unwrap(),
                r#"{"move_time":{"secs":1,"nanos":500000000}}"#,
            ),
            (
                Limit::parse_clock("9s+1ms").unwrap(),
                r#"{"clock":{"base":{"secs":9,"nanos":0},"increment":{"secs":0,"nanos":1000000}}}"#,
            ),
        ] {
            let terms = Terms::new(limit);
            assert_eq!(terms_key(terms), format!(r#"{{"limit":{key},{rest}"#));
            assert_eq!(serde_json::from_str::<Terms>(&terms_key(terms)).unwrap(), terms);
        }
    }
}
