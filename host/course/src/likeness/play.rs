//! Likeness of play: how often two agents choose the same move where the class does not.
//!
//! A move weighs as much as it is surprising, given the moves of all the other agents. A pair's
//! agreement is the share of their weight that lies on moves which both chose.

use super::matrix::LikenessMatrix;

/// So many others may play like one of a pair before that counts as a common way to play.
const RING: usize = 2;
/// A pair whose moves weigh less than this, in nats, plays too much like the class to judge.
const MIN_WEIGHT: f64 = 8.0;

/// One position, and what each agent chose there.
pub struct Poll {
    /// The position as the seat to move sees it.
    pub position: String,
    pub legal_moves: usize,
    /// By agent; none where it failed.
    pub moves: Vec<Option<String>>,
}

/// A poll with a number for each move.
struct CountedPoll {
    choices: Vec<Option<usize>>,
    /// How many agents chose each move.
    counts: Vec<usize>,
    voters: usize,
    legal_moves: usize,
}

impl CountedPoll {
    fn new(poll: &Poll) -> CountedPoll {
        let mut distinct: Vec<&String> = poll.moves.iter().flatten().collect();
        distinct.sort();
        distinct.dedup();
        let number = |step: &Option<String>| distinct.binary_search(&step.as_ref()?).ok();
        let choices: Vec<Option<usize>> = poll.moves.iter().map(number).collect();
        let mut counts = vec![0; distinct.len()];
        choices.iter().flatten().for_each(|&choice| counts[choice] += 1);
        CountedPoll { voters: counts.iter().sum(), choices, counts, legal_moves: poll.legal_moves }
    }

    /// The surprise of a move that this many agents outside the pair chose. One imaginary agent,
    /// which moves at random, keeps it finite.
    fn surprise(&self, others: usize) -> f64 {
        let share = (others as f64 + 1.0 / self.legal_moves as f64) / (self.voters - 1) as f64;
        -share.ln()
    }
}

/// The likeness of each two agents' play.
pub struct PlayLikeness {
    polls: Vec<CountedPoll>,
    agreements: LikenessMatrix,
}

impl PlayLikeness {
    pub fn new(polls: &[Poll], agents: usize) -> PlayLikeness {
        let polls: Vec<CountedPoll> = polls.iter().map(CountedPoll::new).collect();
        let agreements = LikenessMatrix::new(agents, RING, |a, b| agreement(&polls, a, b));
        PlayLikeness { polls, agreements }
    }

    /// From 0 to 1. None if either did not play, or if both play just as the class does.
    pub fn of(&self, a: usize, b: usize) -> Option<f64> {
        self.agreements.of(a, b)
    }

    /// The polls in which both chose one move, each with how many others did, the rarest first.
    pub fn shared_moves(&self, a: usize, b: usize) -> Vec<(usize, usize)> {
        let mut shared = Vec::new();
        for (index, poll) in self.polls.iter().enumerate() {
            let choice = poll.choices[a].filter(|_| poll.choices[a] == poll.choices[b]);
            shared.extend(choice.map(|choice| (index, poll.counts[choice] - 2)));
        }
        shared.sort_by_key(|&(_, others)| others);
        shared
    }
}

fn agreement(polls: &[CountedPoll], a: usize, b: usize) -> Option<f64> {
    let mut shared = 0.0;
    let mut apart = 0.0;
    for poll in polls {
        let Some((one, other)) = poll.choices[a].zip(poll.choices[b]) else { continue };
        if one == other {
            shared += poll.surprise(poll.counts[one] - 2);
        } else {
            apart +=
                (poll.surprise(poll.counts[one] - 1) + poll.surprise(poll.counts[other] - 1)) / 2.0;
        }
    }
    (shared + apart >= MIN_WEIGHT).then(|| shared / (shared + apart))
}

#[cfg(test)]
mod tests {
    use hotbout_rules::Rng;

    use super::*;

    #[test]
    fn a_pair_that_shares_odd_moves_stands_out_and_a_common_way_to_play_does_not() {
        let mut rng = Rng::new(1);
        let poll = |_| {
            let [best, odd, quirk] = [(); 3].map(|()| rng.below(20));
            // Two share a quirk, six play the best move, and four play it half the time.
            let mut moves = vec![if rng.below(2) == 0 { best } else { quirk }; 2];
            moves.extend([best; 6]);
            moves.extend(
                (0..4).map(|_| if rng.below(2) == 0 { best } else { (odd + rng.below(20)) % 20 }),
            );
            let moves = moves.iter().map(|step| Some(step.to_string())).chain([None]).collect();
            Poll { position: String::new(), legal_moves: 20, moves }
        };
        let likeness = PlayLikeness::new(&(0..60).map(poll).collect::<Vec<_>>(), 13);
        assert_eq!(
            (likeness.of(0, 1), likeness.of(2, 3), likeness.of(0, 12)),
            (Some(1.0), Some(0.0), None)
        );
        assert!(likeness.of(8, 9).unwrap() < 0.2);
        assert_eq!(likeness.shared_moves(0, 1)[0].1, 0);
    }
}
