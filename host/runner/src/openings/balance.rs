//! Judging how level a position is, by a small search that works for any game.

use hotbout_rules::{Position, Seat, Status};

/// The value of a forced win, far above any evaluation.
const WON: i64 = 1 << 40;
/// The deepest search.
const MAX_DEPTH: u32 = 8;

/// How far the position leans to either side, as it stands and after a search of some nodes. Two
/// depths are added, as each favours whoever moved last.
pub fn imbalance(position: &dyn Position, seat: Seat, nodes: u32) -> i64 {
    let [shallower, deeper] = deepest_values(position, seat, nodes);
    (shallower + deeper).abs() + i64::from(position.lead(seat)).abs()
}

/// Whether a search of some nodes finds a forced win for either side.
pub fn is_decided(position: &dyn Position, seat: Seat, nodes: u32) -> bool {
    let [_, deeper] = deepest_values(position, seat, nodes);
    deeper.abs() == WON
}

/// The values at the last two depths that the nodes are enough for.
fn deepest_values(position: &dyn Position, seat: Seat, mut nodes: u32) -> [i64; 2] {
    let mut values = [i64::from(position.lead(seat)); 2];
    for depth in 1..=MAX_DEPTH {
        let Some(value) = search(position, seat, depth, [-WON, WON], &mut nodes) else { break };
        values = [values[1], value];
    }
    values
}

/// Alpha-beta, with every other seat against `me`; none if the nodes run out.
fn search(
    position: &dyn Position,
    me: Seat,
    depth: u32,
    [mut floor, mut ceiling]: [i64; 2],
    nodes: &mut u32,
) -> Option<i64> {
    *nodes = nodes.checked_sub(1)?;
    let ours = match position.status() {
        Status::Over(outcome) => return Some(WON * i64::from(outcome.result(me))),
        Status::ToMove(seat) if depth > 0 => seat == me,
        _ => return Some(position.lead(me).into()),
    };
    for step in position.legal_moves() {
        let mut next = position.duplicate();
        if floor >= ceiling || !next.try_play(step) {
            break;
        }
        let value = search(&*next, me, depth - 1, [floor, ceiling], nodes)?;
        if ours { floor = floor.max(value) } else { ceiling = ceiling.min(value) }
    }
    Some(if ours { floor } else { ceiling })
}
