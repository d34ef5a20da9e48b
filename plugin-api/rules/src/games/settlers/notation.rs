//! Moves such as `17` and `d8`; and positions, as the fields, the owners of the sites, the stocks,
//! the seat that rolled last and its roll.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Config, FIELDS, Field, Move, Player, Resource, SITES, Settlers, Site, ways};
use crate::{
    MoveWords, Seat,
    text::{Cause, join, quote},
};

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Build(site) => site.index().fmt(f),
            Move::Roll(sum) => write!(f, "d{sum}"),
        }
    }
}

fn read_sum(text: &str) -> Option<u8> {
    text.parse().ok().filter(|sum| (2..=12).contains(sum))
}

pub fn read_move(text: &str) -> Option<Move> {
    match text.trim().strip_prefix(['d', 'D']) {
        Some(sum) => read_sum(sum).map(Move::Roll),
        None => Site::new(text.trim().parse().ok()?).map(Move::Build),
    }
}

/// A legal move in words. A village hides its site's number, so the fields around it are named.
pub fn describe(game: &Settlers, step: Move) -> MoveWords {
    match step {
        Move::Roll(sum) => MoveWords { seat: game.next_roller(), text: format!("rolls {sum}") },
        Move::Build(site) => {
            let field_name = |index: usize| {
                let field = game.fields()[index];
                format!("{} {}", field.resource.name(), field.number)
            };
            let fields = join(site.fields().map(field_name), ", ");
            let seat = game.builder().expect("a seat is due a village");
            MoveWords { seat, text: format!("builds on site {} ({fields})", site.index()) }
        }
    }
}

impl Display for Settlers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field =
            |field: &Field| format!("{}{}", ['w', 's'][field.resource as usize], field.number);
        let owner = |site| self.owner(site).map_or('.', |seat| char::from(b'0' + seat.0));
        let stock = |player: &Player| match player.stock {
            _ if player.forfeited => "forfeit".into(),
            [wood, stone] => format!("{wood}w{stone}s"),
        };
        let fields = join(self.fields().iter().map(field), ",");
        let owners: String = Site::all().map(owner).collect();
        let stocks = join(self.players.iter().map(stock), "/");
        let roll = self.roll.map_or("-".into(), |sum| sum.to_string());
        write!(f, "{fields} {owners} {stocks} {} {roll}", self.roller)
    }
}

pub fn parse(config: &Config, text: &str) -> Result<Settlers, Cause> {
    let text = text.to_ascii_lowercase();
    let [fields, owners, stocks, roller, roll] = text.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err(
            "it needs the fields, the sites, the stocks, the last roller and the roll".into()
        );
    };
    let fields: Vec<Field> = fields.split(',').map(read_field).collect::<Result<_, _>>()?;
    let fields = <[Field; FIELDS]>::try_from(fields)
        .map_err(|fields| format!("it has {} fields, not {FIELDS}", fields.len()))?;
    let mut players: Vec<Player> = stocks.split('/').map(read_stock).collect::<Result<_, _>>()?;
    if players.len() != config.seats {
        return Err(format!(
            "it has {} stocks, but the game has seats={}",
            players.len(),
            config.seats
        )
        .into());
    }
    if owners.chars().count() != SITES {
        return Err(format!("it has {} sites, not {SITES}", owners.chars().count()).into());
    }
    for (site, owner) in Site::all().zip(owners.chars()).filter(|&(_, owner)| owner != '.') {
        players[Seat::parse(&owner.to_string(), config.seats)?.index()].villages |= site.bit();
    }
    let roll = match read_sum(roll) {
        None if roll != "-" => {
            return Err(format!("the roll {} is not 2 to 12, or -", quote(roll)).into());
        }
        sum => sum,
    };
    let roller = Seat::parse(roller, config.seats)?;
    Ok(Settlers { island: fields.into(), players, goal: config.goal, roller, roll })
}

fn read_field(text: &str) -> Result<Field, Cause> {
    let resource = if text.starts_with('w') { Resource::Wood } else { Resource::Stone };
    let number = text.strip_prefix(['w', 's']).and_then(read_sum);
    let wrong = || format!("the field {} is not w or s, then 2 to 12", quote(text));
    Ok(Field { resource, number: number.ok_or_else(wrong)? })
}

fn read_stock(text: &str) -> Result<Player, Cause> {
    let units = text.strip_suffix('s').and_then(|units| units.split_once('w'));
    match units.map(|(wood, stone)| (wood.parse(), stone.parse())) {
        Some((Ok(wood), Ok(stone))) => Ok(Player { stock: [wood, stone], ..Player::default() }),
        _ if text == "forfeit" => Ok(Player { forfeited: true, ..Player::default() }),
        _ => Err(format!("the stock {} is not written like 1w0s", quote(text)).into()),
    }
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    goal: u32,
    fields: Vec<FieldDetails>,
    sites: Vec<SiteDetails>,
    players: Vec<PlayerDetails>,
    roll: Option<u8>,
}

#[derive(Serialize)]
struct FieldDetails {
    resource: Resource,
    number: u8,
    /// How many of the 36 throws give the number.
    ways: u32,
}

#[derive(Serialize)]
struct SiteDetails {
    owner: Option<Seat>,
    fields: Vec<usize>,
}

#[derive(Serialize)]
struct PlayerDetails {
    playing: bool,
    villages: Vec<usize>,
    wood: u32,
    stone: u32,
}

pub fn details(game: &Settlers) -> Details {
    let field = |&Field { resource, number }| FieldDetails { resource, number, ways: ways(number) };
    let site =
        |site: Site| SiteDetails { owner: game.owner(site), fields: site.fields().collect() };
    let player = |&Player { villages, stock: [wood, stone], forfeited }| {
        let villages = Site::each(villages).map(Site::index).collect();
        PlayerDetails { playing: !forfeited, villages, wood, stone }
    };
    Details {
        goal: game.goal,
        fields: game.fields().iter().map(field).collect(),
        sites: Site::all().map(site).collect(),
        players: game.players.iter().map(player).collect(),
        roll: game.roll,
    }
}
