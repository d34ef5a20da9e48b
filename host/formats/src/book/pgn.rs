//! A book of games, each of which gives the position after its moves.

use hotbout_rules::{GameSpec, Position, text::Cause};

use super::filled_lines;
use crate::logs::pgn::tokens::{Token, Tokens};

fn is_tag(line: &str) -> bool {
    line.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(char::is_alphabetic))
}

fn is_first_move(line: &str) -> bool {
    line.strip_prefix("1.").is_some_and(|rest| rest.trim_start().starts_with(char::is_alphabetic))
}

/// Goes by the first two lines that are no comments, since one may be a title.
pub fn is_pgn(text: &str) -> bool {
    let lines = filled_lines(text).filter(|(_, line)| !line.starts_with(['#', ';', '%']));
    lines.take(2).any(|(_, line)| is_tag(line) || is_first_move(line))
}

/// Where each game starts: at its first tag, or if it has none at a line with move 1.
pub fn starts(text: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut is_among_tags = false;
    for (start, line) in filled_lines(text) {
        if !is_among_tags && (is_tag(line) || is_first_move(line)) {
            starts.push(start);
        }
        is_among_tags = is_tag(line) && line.trim_end().ends_with(']');
    }
    starts
}

/// The position after at most `plies` moves of a game, or the offset and cause of a mistake.
pub fn read(
    text: &str,
    game: &GameSpec,
    plies: usize,
) -> Result<Box<dyn Position>, (usize, Cause)> {
    let mut tokens = Tokens::new(text);
    play(&mut tokens, game, plies).map_err(|cause| (tokens.offset(), cause))
}

fn play(tokens: &mut Tokens, game: &GameSpec, plies: usize) -> Result<Box<dyn Position>, Cause> {
    let set_up = |text: &str| game.position(text).map_err(|error| error.0);
    let mut position = set_up("startpos")?;
    let mut played = 0;
    while let Some(token) = tokens.next_token()? {
        match token {
            Token::Tag(name, fen) if name == "fen" => position = set_up(&fen)?,
            Token::Move(step) if played < plies => {
                position.play_text(step).map_err(|error| error.0)?;
                played += 1;
            }
            Token::Move(_) | Token::Result(_) => break,
            Token::Tag(..) | Token::Comment(_) => {}
        }
    }
    Ok(position)
}
