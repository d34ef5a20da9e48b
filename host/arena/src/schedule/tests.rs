use std::collections::BTreeMap;

use super::*;
use crate::fixtures::{StoredArena, won_by};

fn arena_of(agents: u8, game: &str) -> StoredArena {
    let arena = StoredArena::new(game);
    for agent in 0..agents {
        arena.accept(&format!("agent{agent}"), agent);
    }
    arena
}

fn plan(
    arena: &StoredArena,
    games_per_pair: u32,
    in_flight: &[Order],
    left_out: &[u8],
) -> Vec<(Order, Lane)> {
    let mut scheduler = Scheduler::new(7);
    let in_flight = in_flight.iter().map(|order| &order.identity);
    let left_out = left_out.iter().map(|&build| BuildId([build; 32])).collect();
    scheduler.plan(&arena.store, games_per_pair, in_flight, &left_out).unwrap();
    std::iter::from_fn(|| scheduler.next()).collect()
}

/// The games of a whole plan, by their identities.
fn orders(plan: Vec<(Order, Lane)>) -> Vec<Order> {
    let mut orders: Vec<Order> = plan.into_iter().map(|(order, _)| order).collect();
    orders.sort_by_key(|order| order.identity.clone());
    orders
}

#[test]
fn every_two_agents_meet_as_often_from_each_seat() {
    let mut seatings = BTreeMap::<Vec<BuildId>, u32>::new();
    for (order, _) in plan(&arena_of(4, "nim"), 10, &[], &[]) {
        *seatings.entry(order.builds().collect()).or_default() += 1;
    }
    assert_eq!(seatings.into_values().collect::<Vec<_>>(), [5; 12]);
}

#[test]
fn every_pair_is_introduced_before_any_plays_on() {
    let lanes: Vec<Lane> = plan(&arena_of(4, "nim"), 10, &[], &[]).iter().map(|it| it.1).collect();
    assert_eq!(lanes[..12], [Lane::Introduction; 12]);
    assert_eq!(lanes[12..], [Lane::Filling; 48]);
}

#[test]
fn a_new_plan_orders_exactly_the_games_that_are_neither_stored_nor_in_flight() {
    let arena = arena_of(3, "nim");
    let whole = orders(plan(&arena, 6, &[], &[]));
    for seed in 0..20 {
        let arena = arena_of(3, "nim");
        let mut rng = Rng::new(seed);
        let mut in_flight = Vec::new();
        let mut lost = Vec::new();
        for order in whole.iter().cloned() {
            match rng.below(3) {
                0 => drop(arena.store.add_games(&[won_by(0, order)]).unwrap()),
                1 => in_flight.push(order),
                _ => lost.push(order),
            }
        }
        assert_eq!(orders(plan(&arena, 6, &in_flight, &[])), lost, "seed {seed}");
    }
}

#[test]
fn a_new_build_plays_only_its_own_games_again() {
    let arena = arena_of(3, "nim");
    let records: Vec<_> = plan(&arena, 4, &[], &[]).into_iter().map(|it| won_by(0, it.0)).collect();
    arena.store.add_games(&records).unwrap();
    arena.accept("agent0", 9);
    let again = plan(&arena, 4, &[], &[]);
    assert_eq!(again.len(), 8);
    assert!(again.iter().all(|(order, _)| order.builds().any(|build| build == BuildId([9; 32]))));
}

#[test]
fn a_build_that_cannot_run_is_left_out_and_the_rest_play() {
    let games = plan(&arena_of(3, "nim"), 4, &[], &[1]);
    assert_eq!(games.len(), 4);
    assert!(games.iter().all(|(order, _)| order.builds().all(|build| build != BuildId([1; 32]))));
}

#[test]
fn with_more_seats_every_two_agents_still_meet_often_enough() {
    let games = plan(&arena_of(5, "tsuro:seats=3"), 6, &[], &[]);
    for (one, other) in (0..5).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let sits = |order: &Order, agent| order.builds().any(|build| build == BuildId([agent; 32]));
        let met = games.iter().filter(|(order, _)| sits(order, one) && sits(order, other)).count();
        assert!(met >= 6, "{one} and {other} meet {met} times");
    }
}
