//! From the text of a board to a position that needs a move.

use anyhow::{Context, Result, bail};
use hotbout_files::{
    TextFile,
    board::{
        Marks, {self},
    },
};
use hotbout_games::Recognised;
use hotbout_rules::{
    Game, GameSpec, Position, Status,
    games::{ataxx::Ataxx, tictactoe::TicTacToe},
};

use crate::cli::{Global, flags};

pub struct MoveRequest {
    pub game: GameSpec,
    pub position: Box<dyn Position>,
    /// A tic-tac-toe board as it was written.
    written: Option<(Marks, TextFile)>,
}

impl MoveRequest {
    /// `game` is as the user typed it, and `size` is the k that came on stdin.
    pub fn read(
        file: &TextFile,
        game: Option<&str>,
        size: Option<usize>,
        global: &Global,
    ) -> Result<MoveRequest> {
        let guess = if board::ataxx_fen(file).is_some() { Ataxx::NAME } else { TicTacToe::NAME };
        let given = game.unwrap_or(guess);
        let (name, options) = given.split_once(':').unwrap_or((given, ""));
        let mut written = None;
        let built_in = match global.games().recognise(name).context("--game")? {
            Recognised::Fixed(built_in) => built_in.full_name().rules().to_owned(),
            // A board's own form never stands for a dropped game.
            _ if game.is_none() => guess.into(),
            _ => String::new(),
        };
        let (game, text): (GameSpec, _) = match &*built_in {
            TicTacToe::NAME => {
                let (game, marks) = tictactoe(file, options, size)?;
                (game, written.insert((marks, file.clone())).0.position())
            }
            Ataxx::NAME => (given.parse().context("--game")?, board::ataxx(file)?.to_string()),
            _ => (global.game(given)?, file.text.trim().into()),
        };
        let position = game.position(&text).map_err(|error| file.error(error))?;
        flags::check_rules(&*position)?;
        if let Status::Over(outcome) = position.status() {
            bail!(
                file.error(format!(
                    "the game is over: {}",
                    why_over(&game, &text, outcome.ending())?
                ))
            );
        }
        Ok(MoveRequest { game, position, written })
    }

    /// The text of the board after a legal move.
    pub fn after(&self, step: &str) -> Result<String> {
        if let Some((marks, file)) = &self.written {
            return Ok(marks.with_move(file, step.parse()?));
        }
        let mut position = self.position.duplicate();
        position.play_text(step)?;
        Ok(format!("{position}\n"))
    }
}

/// The board gives k, unless the options do.
fn tictactoe(file: &TextFile, options: &str, size: Option<usize>) -> Result<(GameSpec, Marks)> {
    let is_k = |option: &&str| {
        option.split('=').next().is_some_and(|key| key.trim().eq_ignore_ascii_case("k"))
    };
    let (given, others): (Vec<&str>, Vec<&str>) = options.split(',').partition(is_k);
    let stated = given
        .first()
        .map(|option| option.split('=').nth(1).unwrap_or_default().trim().parse::<usize>());
    let stated = stated.transpose().context("--game: k must be a number")?;
    if let Some((stated, size)) = stated.zip(size).filter(|(stated, size)| stated != size) {
        bail!("k is {size} on stdin, but {stated} in --game");
    }
    let marks = board::tictactoe(file, stated.or(size))?;
    let game = GameSpec::of::<TicTacToe>(&format!("k={},{}", marks.size, others.join(",")))
        .context("--game")?;
    Ok((game, marks))
}

fn why_over(game: &GameSpec, position: &str, ending: &str) -> Result<String> {
    if !game.is_built_in(TicTacToe::NAME) || ending != "line" {
        return Ok(ending.replace('-', " "));
    }
    let board = game.typed::<TicTacToe>(position)?;
    let size = board.size();
    let line = board.line();
    Ok(format!(
        "a side has {line} in a row, which wins at k={size}; for another length, give \
         --game tictactoe:line=N or set HOTBOUT_GAME=tictactoe:line=N"
    ))
}
