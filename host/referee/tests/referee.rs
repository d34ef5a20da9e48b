//! The referee, with players that follow a script.

use std::time::Duration;

use hotbout_referee::*;
use hotbout_rules::{GameSpec, Limit, Rng, Seat};

/// Plays its words in turn. `slow` takes a minute, and `host` fails through no fault of its own.
struct Scripted(std::str::SplitWhitespace<'static>);

impl Player for Scripted {
    fn begin(&mut self, _: &Seating) -> Result<(), PlayerError> {
        Ok(())
    }

    fn act(&mut self, view: &View, _: &Allowance) -> Result<Answer, PlayerError> {
        match self.0.next().unwrap() {
            "slow" => Ok(Answer::new(view.legal_moves()[0], Duration::from_secs(60))),
            "host" => Err(HostError::Machine("no descriptors".into()).into()),
            word => Ok(Answer::new(view.parse_move(word)?, Duration::from_micros(3))),
        }
    }
}

struct Dice(Rng);

impl Player for Dice {
    fn begin(&mut self, seating: &Seating) -> Result<(), PlayerError> {
        self.0 = Rng::new(seating.seed);
        Ok(())
    }

    fn act(&mut self, view: &View, _: &Allowance) -> Result<Answer, PlayerError> {
        Ok(Answer::new(self.0.pick(&view.legal_moves()).unwrap(), Duration::ZERO))
    }
}

fn rules(game: &str) -> GameSpec {
    game.parse().unwrap()
}

fn order(game: &str, seed: u64) -> Order {
    let game = rules(game);
    let builds = vec![BuildId([0; 32]); game.seats()];
    Order::single(&game, &builds, Terms::new(Limit::MoveTime(Duration::from_secs(1))), seed)
}

fn scripted(game: &str, first: &'static str, second: &'static str) -> Result<Record, HostError> {
    let [mut first, mut second] = [first, second].map(|words| Scripted(words.split_whitespace()));
    play(&rules(game), order(game, 0), &mut [&mut first, &mut second], |_| Ruling::PlayOn)
}

#[test]
fn a_game_is_recorded_move_by_move() {
    let record = scripted("tictactoe", "0 1 2", "3 4").unwrap();
    assert_eq!((&*record.moves, &*record.ending), ("0 3 1 4 2", "line"));
    assert_eq!((record.times, record.scores, record.places), (vec![3; 5], vec![1, 0], vec![0, 1]));
}

#[test]
fn each_fault_forfeits_under_its_own_name() {
    let faults =
        [("d4", FaultKind::Illegal), ("slow", FaultKind::Timeout), ("?", FaultKind::Protocol)];
    for (word, kind) in faults {
        let record = scripted("ataxx", "g2", word).unwrap();
        let forfeit = &record.forfeits[0];
        assert_eq!((forfeit.seat, forfeit.ply, forfeit.fault.kind), (Seat(1), 1, kind));
        assert_eq!(forfeit.position, "x5o/7/7/7/7/6x/o5x o 0 1");
        assert_eq!((&*record.scores, &*record.ending), (&[49, 0][..], "forfeit"));
        assert_eq!(record.verify(&rules("ataxx")), Ok(()));
    }
}

#[test]
fn a_failure_of_the_host_gives_no_result() {
    assert_eq!(scripted("ataxx", "g2", "host"), Err(HostError::Machine("no descriptors".into())));
}

#[test]
fn every_game_replays_and_a_changed_record_does_not() {
    for (game, seed) in GameSpec::names().into_iter().flat_map(|game| [(game, 1), (game, 2)]) {
        let order = order(game, seed);
        let mut dice: Vec<_> = order.builds().map(|_| Dice(Rng::new(0))).collect();
        let mut players: Vec<_> = dice.iter_mut().map(|one| one as &mut dyn Player).collect();
        let record = play(&rules(game), order, &mut players, |_| Ruling::PlayOn).unwrap();
        assert_eq!(record.verify(&rules(game)), Ok(()), "{game}");
        let shorter = record.moves.rsplit_once(' ').map_or("", |(start, _)| start).into();
        assert!(
            Record { moves: shorter, ..record.clone() }.verify(&rules(game)).is_err(),
            "{game}"
        );
        assert!(Record { scores: vec![-7, 7], ..record }.verify(&rules(game)).is_err(), "{game}");
    }
}

#[test]
fn seeds_never_change_and_a_seat_never_gets_the_games_own() {
    assert_eq!(seed::derive(1, "game", 2), 4_226_713_183_944_644);
    let seeds = [7, seed::for_seat(7, Seat(0)), seed::for_seat(7, Seat(1))];
    assert!(seeds[0] != seeds[1] && seeds[1] != seeds[2] && seeds[0] != seeds[2]);
}

/// Plays the first legal move, reports its depth, and notes all that it is told.
#[derive(Default)]
struct Witness {
    seating: Option<Seating>,
    limits: Vec<(Limit, Limit)>,
    histories: Vec<Option<String>>,
}

impl Player for Witness {
    fn begin(&mut self, seating: &Seating) -> Result<(), PlayerError> {
        self.seating = Some(seating.clone());
        Ok(())
    }

    fn act(&mut self, view: &View, allowance: &Allowance) -> Result<Answer, PlayerError> {
        self.limits.push((allowance.limit, allowance.rival));
        self.histories.push(view.history().map(|history| history.moves.into()));
        let report = SearchReport { depth: Some(self.limits.len() as u32), ..Default::default() };
        let answer = Answer::new(view.legal_moves()[0], Duration::ZERO);
        Ok(Answer { report: Some(report.into()), ..answer })
    }
}

fn witnessed(
    game: &str,
    order: Order,
    onlooker: impl FnMut(Ply) -> Ruling,
) -> (Record, [Witness; 2]) {
    let [mut first, mut second] = <[Witness; 2]>::default();
    let record = play(&rules(game), order, &mut [&mut first, &mut second], onlooker).unwrap();
    (record, [first, second])
}

#[test]
fn a_seat_has_its_own_limit_options_and_cores() {
    let mut order = order("tictactoe", 0);
    let usual = order.terms.limit;
    let options = [("Depth".to_owned(), "3".to_owned())].into();
    order.seats[1].terms =
        SeatTerms { options, limit: Some(Limit::Nodes(9)), cores: 4.try_into().ok() };
    let (_, [first, second]) = witnessed("tictactoe", order, |_| Ruling::PlayOn);
    assert_eq!(first.limits[0], (usual, Limit::Nodes(9)));
    assert_eq!(second.limits[0], (Limit::Nodes(9), usual));
    let told = [first, second].map(|witness| witness.seating.unwrap());
    assert_eq!(told.map(|seating| (seating.options.len(), seating.cores)), [(0, 1), (1, 4)]);
}

#[test]
fn a_player_sees_the_moves_so_far_unless_the_game_has_secrets() {
    let (_, [_, second]) = witnessed("tictactoe", order("tictactoe", 0), |_| Ruling::PlayOn);
    assert_eq!(second.histories[1].as_deref(), Some("0 1 2"));
    let (_, [first, _]) = witnessed("tsuro", order("tsuro", 0), |_| Ruling::PlayOn);
    assert!(first.histories.len() > 1 && first.histories.iter().all(Option::is_none));
}

#[test]
fn an_onlooker_adjudicates_on_what_the_agents_report() {
    let (record, _) =
        witnessed("ataxx", order("ataxx", 0), |ply| match ply.report.unwrap().depth {
            Some(2) => Ruling::Adjudicate(vec![1, 0]),
            _ => Ruling::PlayOn,
        });
    assert_eq!((record.times.len(), &*record.ending), (3, ADJUDICATED));
    assert_eq!(record.places, [1, 0]);
    assert_eq!(record.verify(&rules("ataxx")), Ok(()));
}

#[test]
fn the_stored_keys_of_faults_never_change() {
    let keys = FaultKind::ALL.map(|kind| (kind.key(), kind.name()));
    assert_eq!(
        keys,
        [(0, "timeout"), (1, "illegal"), (2, "crash"), (3, "memory"), (4, "protocol")]
    );
}
