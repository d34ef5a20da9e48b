//! Moves such as `m17` and `t12r1`, and positions such as
//! `12r1,.,./.,.,./.,.,. m0:3,7/m9:1,2,30 1 0`: the board, the seats, the turn and who waits.

use std::fmt::{self, Display};

use super::{Board, Config, Fate, HAND, Move, PublicState, Stone, Tile, Tsuro, View};
use crate::{
    Rng, Seat,
    text::{Cause, join, quote},
};

impl Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}r{}", self.number(), self.rotation())
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Start(mark) => write!(f, "m{mark}"),
            Move::Lay(tile) => write!(f, "t{tile}"),
            Move::Draw(tile) => write!(f, "d{}", tile.number()),
        }
    }
}

/// Reads `12r1`, or `12` for the tile unturned.
fn read_tile(text: &str) -> Option<Tile> {
    let (number, quarters) = text.split_once('r').unwrap_or((text, "0"));
    Some(Tile::new(number.parse().ok()?)?.turned(quarters.parse().ok().filter(|&n| n < 4)?))
}

pub fn read_move(text: &str) -> Option<Move> {
    match text.trim().to_ascii_lowercase().split_at_checked(1)? {
        ("m", mark) => mark.parse().ok().map(Move::Start),
        ("t", tile) => read_tile(tile).map(Move::Lay),
        ("d", number) => Tile::new(number.parse().ok()?).map(Move::Draw),
        _ => None,
    }
}

/// Writes a position with the hands that are known, and `?` for each other tile that is held.
fn write(f: &mut fmt::Formatter<'_>, table: &PublicState, known: &[(Seat, Tile)]) -> fmt::Result {
    let cell = |cell: &Option<Tile>| cell.map_or(".".into(), |tile| tile.to_string());
    let rows = table.board.rows().map(|row| join(row.iter().map(cell), ","));
    let seats = (0..).map(Seat).zip(&table.stones).map(|(seat, stone)| {
        let ours = known.iter().filter(|(holder, _)| *holder == seat);
        let hand =
            ours.map(|(_, tile)| tile.number().to_string()).chain(std::iter::repeat("?".into()));
        let state = match stone.fate {
            Fate::Playing => join(hand.take(table.held(seat)), ","),
            Fate::Out(tiles) => format!("out{tiles}"),
            Fate::Forfeited => "forfeit".into(),
        };
        format!("{}:{state}", stone.mark.map_or("-".into(), |mark| format!("m{mark}")))
    });
    let waiting = if table.waiting.is_empty() { "-".into() } else { join(&table.waiting, "") };
    write!(f, "{} {} {} {waiting}", join(rows, "/"), join(seats, "/"), table.turn)
}

impl Display for Tsuro {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, &self.table, &self.hands)
    }
}

impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, &self.table, &Vec::from_iter(self.hand.iter().map(|&tile| (self.seat, tile))))
    }
}

/// Reads a position. A view reads too: each `?` becomes a tile that could be there.
pub fn parse(config: &Config, text: &str) -> Result<Tsuro, Cause> {
    let text = text.to_ascii_lowercase();
    let [board, seats, turn, waiting] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err("it needs four fields: the board, the seats, the turn and who waits".into());
    };
    let board = read_board(config.size, board)?;
    let seats: Vec<_> =
        seats.split('/').map(|seat| read_seat(&board, seat)).collect::<Result<_, _>>()?;
    if seats.len() != config.seats {
        return Err(format!(
            "it has {} seats, but the game has seats={}",
            seats.len(),
            config.seats
        )
        .into());
    }
    let waiting = waiting.matches(|c| c != '-').map(|seat| Seat::parse(seat, config.seats));
    let table = PublicState {
        rules: config.rules,
        board,
        stones: seats.iter().map(|(stone, _)| *stone).collect(),
        turn: Seat::parse(turn, config.seats)?,
        waiting: waiting.collect::<Result<_, _>>()?,
    };
    let mut hands = Vec::new();
    for (seat, (_, hand)) in Seat::all(config.seats).zip(&seats) {
        check_seat(&table, seat, hand.len())?;
        hands.extend(hand.iter().flatten().map(|&tile| (seat, tile)));
    }
    hands.sort();
    let pile = (table.deck_without(&Vec::from_iter(hands.iter().map(|&(_, tile)| tile)))).map_err(
        |tile| format!("tile {} is used more often than the deck has it", tile.number()),
    )?;
    let mut game = Tsuro { table, hands, pile };
    game.fill_hidden_hands(&mut Rng::new(0)).ok_or("more tiles are held than the deck has left")?;
    Ok(game)
}

fn read_board(size: u8, text: &str) -> Result<Board, Cause> {
    let rows: Vec<Vec<&str>> = text.split('/').map(|row| row.split(',').collect()).collect();
    if rows.len() != size.into() || rows.iter().any(|row| row.len() != size.into()) {
        return Err(
            format!("the board must have {size} rows of {size} cells, as size={size}").into()
        );
    }
    let cells = rows.concat().into_iter().map(|cell| match read_tile(cell) {
        None if cell != "." => Err(format!("the cell {} is no dot or tile like 12r1", quote(cell))),
        tile => Ok(tile),
    });
    Ok(Board { size, cells: cells.collect::<Result<_, _>>()? })
}

/// A stone, and a hand with `None` for each hidden tile.
fn read_seat(board: &Board, text: &str) -> Result<(Stone, Vec<Option<Tile>>), Cause> {
    let wrong = || format!("the seat {} is not written like m17:3,12,30", quote(text));
    let (mark, state) = text.split_once(':').ok_or_else(wrong)?;
    let mark = match read_move(mark) {
        Some(Move::Start(mark)) if mark < board.marks() => Some(mark),
        Some(Move::Start(mark)) => return Err(format!("this board has no mark {mark}").into()),
        _ if mark == "-" => None,
        _ => return Err(wrong().into()),
    };
    let held = |tile: &str| match tile {
        "?" => Ok(None),
        _ => tile.parse().ok().and_then(Tile::new).map(Some).ok_or_else(wrong),
    };
    let (fate, hand) = match state.strip_prefix("out") {
        Some(tiles) => {
            let tiles = tiles.parse().ok().filter(|&n: &u8| (1..=board.laid()).contains(&n.into()));
            (Fate::Out(tiles.ok_or_else(wrong)?), Vec::new())
        }
        None if state == "forfeit" => (Fate::Forfeited, Vec::new()),
        None => (Fate::Playing, state.split_terminator(',').map(held).collect::<Result<_, _>>()?),
    };
    let place = mark.and_then(|mark| board.path(board.entrance(mark)).last());
    Ok((Stone { mark, place, fate }, hand))
}

fn check_seat(table: &PublicState, seat: Seat, held: usize) -> Result<(), Cause> {
    let stone = table.stones[seat.index()];
    let owed = table.waiting.iter().filter(|&&other| other == seat).count();
    let due = if stone.fate == Fate::Playing { HAND } else { 0 };
    let shared = table.stones[..seat.index()].iter().any(|other| other.mark == stone.mark);
    let cause = match (stone.fate, stone.place.map(|place| table.board.contains(place))) {
        _ if held + owed != due => {
            &format!("holds {held} tiles and waits for {owed}, not {due} in all")
        }
        (_, Some(_)) if shared => "has the mark of another seat",
        (Fate::Playing, None) if table.board.laid() > 0 => "has no mark, but tiles are laid",
        (Fate::Playing, Some(false)) => "is in play, but its path leads off the board",
        (Fate::Out(_), None | Some(true)) => "is out, but its path does not reach the edge",
        _ => return Ok(()),
    };
    Err(format!("seat {seat} {cause}").into())
}
