//! The runner, with players that are no processes.

use std::time::Duration;

use hotbout_referee::{
    Allowance, Answer, BuildId, HostError, Order, Player, PlayerError, Record, Seating, Terms, View,
};
use hotbout_rules::Limit;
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

fn play(name: &str) -> Result<Record, HostError> {
    let any_game = "nim".parse().unwrap();
    let order = Order::single(&any_game, &[BuildId([0; 32]); 2], Terms::new(Limit::Nodes(1)), 0);
    let order = Order { game: name.to_owned().into(), ..order };
    let runner = LocalRunner::new(FirstMove, &Launcher::default(), 1, Priority::Usual);
    let mut pipeline = CommandPipeline::new(Box::new(runner));
    pipeline.next_record(&mut [order].into_iter()).map(Option::unwrap)
}

#[test]
fn a_player_that_is_no_process_plays_a_whole_game() {
    let record = play("nim:pile=4").unwrap();
    assert_eq!((&*record.moves, &*record.ending), ("1 1 1 1", "last-match"));
    assert_eq!(hotbout_games::verify(&record), Ok(()));
}

#[test]
fn an_order_for_unknown_rules_has_no_result() {
    assert!(play("counting@0000").unwrap_err().to_string().contains("are not here"));
}
