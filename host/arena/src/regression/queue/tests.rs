use super::*;
use crate::fixtures::{StoredArena, won_by};

/// An arena in which each agent has had two builds, and so has a test running.
fn arena_testing(agents: &[&str]) -> StoredArena {
    let arena = StoredArena::new("nim");
    for (index, agent) in (0..).zip(agents) {
        arena.accept(agent, 2 * index);
        arena.accept(agent, 2 * index + 1);
    }
    arena
}

fn next(queue: &mut TestQueue, arena: &StoredArena) -> (Order, Arc<str>) {
    queue.next(&arena.store).unwrap().expect("a test is running")
}

fn store(queue: &mut TestQueue, arena: &StoredArena, record: Record) -> Vec<Event> {
    let records = [record];
    let ids = arena.store.add_games(&records).unwrap();
    let mut events = Vec::new();
    queue.weigh(&records, &ids, &mut arena.stored_tests(&mut events)).unwrap();
    events
}

#[test]
fn agents_get_equal_time_however_long_their_games_are() {
    let arena = arena_testing(&["quick", "slow"]);
    let mut queue = TestQueue::default();
    let mut quick_games = 0;
    for _ in 0..800 {
        let (_, agent) = next(&mut queue, &arena);
        let is_quick = &*agent == "quick";
        quick_games += u32::from(is_quick);
        queue.charge(agent, Duration::from_millis(if is_quick { 10 } else { 40 }));
    }
    assert_eq!(quick_games, 640);
}

#[test]
fn after_a_restart_only_the_lost_games_are_ordered_again() {
    let arena = arena_testing(&["ana"]);
    let mut queue = TestQueue::default();
    let orders: Vec<Order> = (0..6).map(|_| next(&mut queue, &arena).0).collect();
    for round in [0, 1, 4] {
        store(&mut queue, &arena, won_by(0, orders[round].clone()));
    }

    let mut restarted = TestQueue::default();
    restarted.plan([&orders[3].identity].into_iter(), &HashSet::new());

    assert_eq!(next(&mut restarted, &arena).0, orders[2]);
    assert_eq!(next(&mut restarted, &arena).0, orders[5]);
    assert_eq!(next(&mut restarted, &arena).0.identity.round, 6);
}

#[test]
fn a_test_that_has_its_verdict_orders_no_more_games() {
    let arena = arena_testing(&["ana"]);
    let mut queue = TestQueue::default();
    let mut events = Vec::new();
    while let Some((order, _)) = queue.next(&arena.store).unwrap() {
        events.extend(store(&mut queue, &arena, won_by(1, order)));
    }
    let [Event::Verdict(test)] = &events[..] else { panic!("{events:?}") };
    assert_eq!(test.headline, "regression");
    assert_eq!(u64::from(test.summary.games), arena.store.game_count().unwrap());
}

#[test]
fn a_test_waits_while_either_of_its_builds_cannot_run() {
    let arena = arena_testing(&["ana"]);
    let mut queue = TestQueue::default();
    for build in [0, 1] {
        queue.plan([].into_iter(), &[BuildId([build; 32])].into());
        assert!(queue.next(&arena.store).unwrap().is_none());
    }
    queue.plan([].into_iter(), &HashSet::new());
    assert_eq!(next(&mut queue, &arena).0.identity.round, 0);
}
