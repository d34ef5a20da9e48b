//! The runner, with players that are no processes and rules that are not built in.

use std::{fmt, time::Duration};

use hotbout_referee::{
    Allowance, Answer, BuildId, HostError, Order, Player, PlayerError, Record, Seating, Terms, View,
};
use hotbout_rules::{
    drawing::{Drawing, Point},
    *,
};
use hotbout_runner::{CommandPipeline, LocalRunner, PlayerSource, Priority};
use hotbout_sandbox::Launcher;

struct FirstMove;

impl Player for FirstMove {
    fn begin(&mut self, _: &Seating) -> Result<(), PlayerError> {
        Ok(())
    }

    fn act(&mut self, view: &View, _: &Allowance) -> Result<Answer, PlayerError> {
        Ok(Answer::new(view.legal_moves()[0], Duration::ZERO))
    }
}

impl PlayerSource for FirstMove {
    fn player(&self, _: BuildId, _: &Launcher) -> Result<Box<dyn Player>, HostError> {
        Ok(Box::new(FirstMove))
    }
}

/// Two seats count up to 4, and the one that says it wins. The rules fail at the count `fails_at`.
#[derive(Clone, Copy)]
struct Counting {
    count: u8,
    fails_at: u8,
}

impl fmt::Display for Counting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.count)
    }
}

#[rustfmt::skip]
impl Position for Counting {
    fn status(&self) -> Status {
        if self.count == 4 { Status::Over(Outcome::won_by(Seat(1), "")) } else { Status::ToMove(Seat(self.count % 2)) }
    }
    fn ending(&self) -> Option<String> { Some(format!("said-{}", self.count)) }
    fn try_play(&mut self, _: MoveCode) -> bool { self.count += 1; self.check_rules().is_ok() }
    fn check_rules(&self) -> Result<(), RulesFault> {
        if self.count == self.fails_at { Err(RulesFault("they crashed".into())) } else { Ok(()) }
    }
    fn duplicate(&self) -> Box<dyn Position> { Box::new(*self) }
    fn seats(&self) -> usize { 2 }
    fn legal_moves(&self) -> Vec<MoveCode> { vec![MoveCode(0)] }
    fn parse_move(&self, _: &str) -> Result<MoveCode, NotationError> { Ok(MoveCode(0)) }
    fn write_move(&self, _: MoveCode, text: &mut String) { text.push('+') }
    fn roll(&self, _: &mut Rng) -> MoveCode { unimplemented!() }
    fn weight(&self, _: MoveCode) -> u32 { unimplemented!() }
    fn solved(&self, _: Seat) -> Option<i32> { unimplemented!() }
    fn forfeit(&mut self, _: Seat) { unimplemented!() }
    fn lead(&self, _: Seat) -> i32 { unimplemented!() }
    fn encode_view(&self, _: Seat, _: &mut Vec<u8>) { unimplemented!() }
    fn encode_details(&self, _: Seat) -> Vec<u8> { unimplemented!() }
    fn view_text(&self, _: Seat) -> String { unimplemented!() }
    fn draw(&self, _: Option<Seat>) -> Drawing { unimplemented!() }
    fn clicks(&self, _: MoveCode) -> Vec<Vec<Point>> { unimplemented!() }
    fn routes(&self, _: MoveCode) -> Vec<Vec<Point>> { unimplemented!() }
    fn reveals(&self, _: MoveCode, _: Seat) -> bool { unimplemented!() }
    fn perft(&self, _: u32) -> u64 { unimplemented!() }
}

impl PositionSource for Counting {
    fn start(&self, _: &mut Rng) -> Box<dyn Position> {
        Box::new(*self)
    }

    fn parse(&self, text: &str) -> Result<Box<dyn Position>, NotationError> {
        Ok(Box::new(Counting { count: text.parse().unwrap(), ..*self }))
    }
}

fn play(name: &str) -> Result<Record, HostError> {
    hotbout_games::add("counting@3f9a", |options| {
        let variant = Variant {
            name: format!("counting@3f9a:{options}").into(),
            revision: 1,
            default_limit: Limit::Nodes(1),
            seats: 2,
            manual: Manual::default(),
            properties: Properties::ALL,
            options: Vec::new(),
        };
        Ok(GameSpec::new(variant, Counting { count: 0, fails_at: options.parse().unwrap() }))
    });
    let any_game = "nim".parse().unwrap();
    let order = Order::single(&any_game, &[BuildId([0; 32]); 2], Terms::new(Limit::Nodes(1)), 0);
    let order = Order { game: name.to_owned().into(), ..order };
    let runner = LocalRunner::new(FirstMove, &Launcher::default(), 1, Priority::Usual);
    let mut pipeline = CommandPipeline::new(Box::new(runner));
    pipeline.next_record(&mut [order].into_iter()).map(Option::unwrap)
}

#[test]
fn any_player_plays_an_added_game_to_an_ending_in_its_own_words() {
    let record = play("counting@3f9a:9").unwrap();
    assert_eq!((&*record.moves, &*record.ending), ("+ + + +", "said-4"));
    assert_eq!(hotbout_games::verify(&record), Ok(()));
}

#[test]
fn a_fault_of_the_rules_is_no_forfeit() {
    for name in ["counting@3f9a:0", "counting@3f9a:3"] {
        assert_eq!(play(name), Err(HostError::Rules("they crashed".into())));
    }
}

#[test]
fn an_order_for_unknown_rules_has_no_result() {
    assert!(play("counting@0000").unwrap_err().to_string().starts_with("there is no game"));
}
