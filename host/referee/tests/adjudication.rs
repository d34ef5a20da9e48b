//! Games that end early, between players that say what they are told to.

use std::time::Duration;

use hotbout_referee::*;
use hotbout_rules::{GameSpec, Limit, Rng};

/// Plays at random, and reports its scores in turn; the last one for good.
struct Talker {
    scores: Vec<Option<i32>>,
    moves: usize,
    rng: Rng,
}

impl Player for Talker {
    fn begin(&mut self, seating: &Seating) -> Result<(), PlayerError> {
        self.rng = Rng::new(seating.seed);
        Ok(())
    }

    fn act(&mut self, view: &View, _: &Allowance) -> Result<Answer, PlayerError> {
        let score = self.scores[self.moves.min(self.scores.len() - 1)];
        self.moves += 1;
        let report = Some(Box::new(SearchReport { score, ..SearchReport::default() }));
        let step = self.rng.pick(&view.legal_moves()).unwrap();
        Ok(Answer { step, cpu: Duration::ZERO, report })
    }
}

fn played(game: &str, adjudication: Adjudication, scores: &[&[Option<i32>]], seed: u64) -> Record {
    let game: GameSpec = game.parse().unwrap();
    let terms = Terms { adjudication, ..Terms::new(Limit::Nodes(1)) };
    let order = Order::single(&game, &vec![BuildId([0; 32]); scores.len()], terms, seed);
    let talker = |scores: &&[_]| Talker { scores: scores.to_vec(), moves: 0, rng: Rng::new(0) };
    let mut talkers: Vec<Talker> = scores.iter().map(talker).collect();
    let mut players: Vec<_> = talkers.iter_mut().map(|it| it as &mut dyn Player).collect();
    let record = play(&game, order, &mut players, |_| Ruling::PlayOn).unwrap();
    assert_eq!(record.verify(&game), Ok(()));
    record
}

/// The moves and the places of a game of Ataxx, if it was adjudicated.
fn ruling(rules: Adjudication, x: &[Option<i32>], o: &[Option<i32>]) -> Option<(usize, Vec<u8>)> {
    let record = played("ataxx", rules, &[x, o], 1);
    (record.ending == ADJUDICATED).then_some((record.times.len(), record.places))
}

fn resign(rule: &str) -> Adjudication {
    Adjudication { resign: Some(rule.parse().unwrap()), ..Adjudication::default() }
}

#[test]
fn a_game_is_resigned_only_when_both_agree_for_long_enough() {
    let rules = resign("600,3");
    assert_eq!(ruling(rules, &[Some(-600)], &[Some(700)]), Some((6, vec![1, 0])));
    assert_eq!(ruling(rules, &[Some(600), None, Some(600)], &[Some(-600)]), Some((9, vec![0, 1])));
    assert_eq!(ruling(rules, &[Some(900)], &[Some(-599)]), None);
    assert_eq!(ruling(rules, &[Some(900)], &[Some(900)]), None);
    assert_eq!(ruling(rules, &[Some(900)], &[None]), None);
}

#[test]
fn a_draw_waits_for_its_move_number_and_for_both_agents() {
    let rules = Adjudication { draw: Some("10,2,5".parse().unwrap()), ..Adjudication::default() };
    assert_eq!(ruling(rules, &[Some(10)], &[Some(-10)]), Some((10, vec![0, 0])));
    assert_eq!(ruling(rules, &[Some(0)], &[Some(11)]), None);
}

#[test]
fn with_three_seats_every_other_must_concede() {
    let ending =
        |last| played("tsuro:seats=3", resign("5,1"), &[&[Some(-5)], &[Some(5)], &[Some(last)]], 2);
    assert_eq!((&*ending(-5).ending, &*ending(-5).places), (ADJUDICATED, &[1, 0, 1][..]));
    assert_ne!(ending(0).ending, ADJUDICATED);
}

#[test]
fn a_game_that_is_too_long_goes_to_whoever_leads_or_is_drawn() {
    let rules = Adjudication { max_moves: 12.try_into().ok(), ..Adjudication::default() };
    let mut decided = 0;
    for seed in 0..40 {
        let record = played("ataxx", rules, &[&[None], &[None]], seed);
        assert!(record.times.len() <= 24 && record.reports.is_empty());
        assert_eq!(
            record.scores[0].cmp(&record.scores[1]),
            record.places[1].cmp(&record.places[0])
        );
        decided += usize::from(record.places != [0, 0]);
    }
    assert!(decided > 20, "{decided}");
    let record = played("nim:pile=99", rules, &[&[None], &[None]], 0);
    assert_eq!((record.times.len(), record.places), (24, vec![0, 0]));
}
