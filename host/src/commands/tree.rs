use std::path::PathBuf;

use anyhow::{Result, bail};
use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_rules::{Position, Seat};
use hotbout_tree::{MAX_DEPTH, MAX_DRAWN, NodeKind, Tree, Worked, render};
use serde_json::json;

use crate::cli::{Exit, Global, flags};

/// Work minimax and alpha-beta on a game or a typed tree
#[derive(clap::Args)]
pub struct Args {
    /// A typed tree, such as A(B(D=3 E=12) C(F=2 G=8)) or [[3, 12], [2, 8]]; - is stdin
    #[arg(required_unless_present = "game", conflicts_with_all = ["game", "position"])]
    file: Option<PathBuf>,
    /// The game, such as nim:pile=5
    #[arg(long)]
    game: Option<String>,
    /// The position to start from, in the game's notation
    #[arg(long, allow_hyphen_values = true, requires = "game")]
    position: Option<String>,
    /// Stop after this many plies, and there use the game's evaluation or the typed tree's values
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u16).range(..=MAX_DEPTH as i64))]
    depth: Option<u16>,
    /// The root of the typed tree minimises
    #[arg(long, conflicts_with = "game")]
    min: bool,
    /// First put the moves in the order that prunes most
    #[arg(long)]
    reorder: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The tree as an outline, then the answers
    Text,
    /// Three lines: the values, the move and the pruned nodes
    Answer,
    /// The same as --json
    Json,
    /// A graph for Graphviz
    Dot,
    /// A picture
    Svg,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let format = if global.json { Format::Json } else { args.format };
    let global = Global { json: format == Format::Json, arena: global.arena.clone(), ..*global };
    let depth = args.depth.map(usize::from);
    let mut tree = match (&args.game, &args.file) {
        (Some(game), _) => {
            let position =
                flags::position(&global.game(game)?, args.position.as_deref(), global.seed())?;
            let grown = hotbout_tree::grow(&*position, depth);
            flags::check_rules(&*position)?;
            match grown {
                Ok(tree) => tree,
                Err(limit) => return without_tree(&*position, limit, &global),
            }
        }
        (None, file) => {
            let file = TextFile::read(file.as_ref().expect("clap asks for one"), MAX_TEXT)?;
            let tree =
                hotbout_tree::read(&file, if args.min { NodeKind::Min } else { NodeKind::Max })?;
            depth.map(|depth| tree.cut(depth)).unwrap_or(tree)
        }
    };
    if args.reorder
        && let Err(limit) = hotbout_tree::order_for_pruning(&mut tree)
    {
        bail!("{limit}; give a smaller --depth");
    }
    show(&tree, format, &global)?;
    Ok(Exit::Success)
}

fn show(tree: &Tree, format: Format, global: &Global) -> Result<()> {
    let worked = Worked::new(tree);
    let text = match format {
        Format::Json => return global.print(&render::json(&worked), ""),
        Format::Answer => render::answer(&worked),
        _ if tree.size() > MAX_DRAWN => bail!(
            "the tree has {} nodes, too many to draw (the limit is {MAX_DRAWN}); give --depth {} \
             to draw its top, or --format answer or --json to work all of it",
            tree.size(),
            tree.drawable_depth()
        ),
        Format::Text => render::text(&worked),
        Format::Dot => render::dot(&worked),
        Format::Svg => render::svg(&worked),
    };
    global.print(&(), text)
}

/// A game that a formula solves has a value and best moves, however large its tree.
fn without_tree(
    position: &dyn Position,
    limit: hotbout_tree::TooLarge,
    global: &Global,
) -> Result<Exit> {
    let refusal = || {
        format!("{limit}; give --depth {} to draw its top", hotbout_tree::drawable_depth(position))
    };
    let Some(value) = position.solved(Seat(0)) else {
        bail!(refusal());
    };
    let top = hotbout_tree::grow(position, Some(1))?;
    let best = Worked::new(&top).best();
    if !global.json {
        bail!("{}\nby formula, its value is {value}; best: {}", refusal(), best.join(", "));
    }
    global.print(&json!({ "value": value, "best": best, "nodes": null, "pruned": null }), "")?;
    Ok(Exit::Success)
}
