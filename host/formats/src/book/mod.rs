//! Opening books: a position on each line, as in EPD, or games in PGN.

mod line;
mod pgn;

use std::{collections::HashSet, path::Path, sync::Mutex};

use hotbout_files::{FileError, TextFile};
use hotbout_rules::{GameSpec, Position, Status, text::quote};
use hotbout_runner::openings::{Book, Openings};

use crate::logs::pgn::GAMES;

/// The most bytes in a book.
const MAX_BOOK: u64 = 1_000_000_000;
/// The most openings of a book that is checked whole before any game.
const MAX_CHECKED: usize = 5000;
/// How many of a longer book's are. The rest are checked as they are played.
const SAMPLE: usize = 200;

/// The openings in a book.
pub fn read(path: &Path, game: &GameSpec) -> Result<Openings, FileError> {
    read_to_ply(path, game, None)
}

/// As [`read`], with at most `plies` moves of each game in a PGN book.
pub fn read_to_ply(
    path: &Path,
    game: &GameSpec,
    plies: Option<usize>,
) -> Result<Openings, FileError> {
    open(TextFile::read(path, MAX_BOOK)?, game, plies)
}

fn open(file: TextFile, game: &GameSpec, plies: Option<usize>) -> Result<Openings, FileError> {
    let is_pgn = GAMES.iter().any(|name| game.is_built_in(name)) && pgn::is_pgn(&file.text);
    if plies.is_some() && !is_pgn {
        return Err(file.error("it holds positions, so it has no moves to cut short"));
    }
    let entries = Entries {
        form: if is_pgn { Form::Pgn { plies: plies.unwrap_or(usize::MAX) } } else { Form::Lines },
        starts: if is_pgn { pgn::starts(&file.text) } else { line::starts(&file, game) },
        game: game.clone(),
        file,
    };
    let count = entries.starts.len();
    if count == 0 {
        return Err(entries.file.error(format!("it has no position of {game}")));
    }
    let checked = (0..if count > MAX_CHECKED { SAMPLE } else { count }).map(|at| entries.read(at));
    let mut checked = checked.collect::<Result<Vec<_>, _>>()?;
    if count > MAX_CHECKED {
        return Ok(Openings::from_book(LongBook { entries, checked, refused: Mutex::default() }));
    }
    let mut seen = HashSet::new();
    checked.retain(|position| seen.insert(position.clone()));
    Ok(Openings::from_book(checked))
}

/// Each line that is not blank, without the space before it, and where that starts.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.filter_map(move |end| {
        let line = text[std::mem::replace(&mut start, end + 1)..end].trim_start();
        (!line.is_empty()).then_some((end - line.len(), line))
    })
}

enum Form {
    Lines,
    Pgn { plies: usize },
}

/// A book's text, parted into openings that have not been read.
struct Entries {
    file: TextFile,
    form: Form,
    game: GameSpec,
    /// Where each opening starts in the text.
    starts: Vec<usize>,
}

impl Entries {
    fn read(&self, index: usize) -> Result<String, FileError> {
        let start = self.starts[index];
        let end = self.starts.get(index + 1).copied().unwrap_or(self.file.text.len());
        let text = &self.file.text[start..end];
        let refuse = |offset, cause| self.file.error_at(self.file.line_at(start + offset), cause);
        let position: Box<dyn Position> = match self.form {
            Form::Lines => line::read(text, &self.game).map_err(|error| refuse(0, error.0))?,
            Form::Pgn { plies } => pgn::read(text, &self.game, plies)
                .map_err(|(offset, cause)| refuse(offset, cause.into()))?,
        };
        let text = position.to_string();
        if let Status::Over(_) = position.status() {
            return Err(refuse(0, format!("the game is over in {}", quote(&text))));
        }
        Ok(text)
    }
}

/// A book whose openings are read as they are wanted.
struct LongBook {
    entries: Entries,
    /// Its first openings, which stand in for any bad ones.
    checked: Vec<String>,
    refused: Mutex<HashSet<usize>>,
}

impl Book for LongBook {
    fn count(&self) -> usize {
        self.entries.starts.len()
    }

    fn position(&self, index: usize) -> String {
        self.entries.read(index).unwrap_or_else(|error| {
            if self.refused.lock().expect("no holder panics").insert(index) {
                tracing::warn!("{error}; another opening is played in its place");
            }
            self.checked[index % self.checked.len()].clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::ProptestConfig, prop_assert, proptest, test_runner::RngSeed};

    use super::*;

    /// The openings of a book, up to where it starts again.
    fn positions(text: &str, game: &str, plies: Option<usize>) -> Result<Vec<String>, String> {
        let file = TextFile::from_reader("book", text.as_bytes(), MAX_BOOK).unwrap();
        let openings = open(file, &game.parse().unwrap(), plies).map_err(|it| it.to_string())?;
        let mut seen = HashSet::new();
        let all = (0..).map(|number| openings.get(0, number).unwrap());
        Ok(all.take_while(|position| seen.insert(position.clone())).collect())
    }

    fn book(text: &str) -> Result<Vec<String>, String> {
        positions(text, "ataxx", None)
    }

    const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";

    #[test]
    fn epd_is_read_with_its_counters_and_without_its_other_operations() {
        let text = format!(
            "{AFTER_E4}\n{AFTER_E4} bm e5#; id \"a; b\"; hmvc 3; fmvn 9;\n{AFTER_E4} 4 5 c0 \"x\";\n\
             {AFTER_E4} 6 7; 0.31\n"
        );
        let wanted = ["0 1", "3 9", "4 5", "6 7"].map(|counters| format!("{AFTER_E4} {counters}"));
        assert_eq!(positions(&text, "chess", None).unwrap(), wanted);
        assert!(positions(&format!("{AFTER_E4} 0 l"), "chess", None).is_err());
    }

    #[test]
    fn a_pgn_book_gives_the_position_after_each_games_moves() {
        let text = format!(
            "My book\n[Event \"?\"]\n[Result \"*\"]\n\n1. e4 {{best\n[%clk 0:01:00]}} (1. d4) e5\n2. Nf3 *\n\n\
             [FEN \"{AFTER_E4} 0 1\"]\n\n1... c5 1/2-1/2\n1. d4\n1.c4 e5"
        );
        let whole = positions(&text, "chess", None).unwrap();
        assert_eq!(whole.len(), 4);
        assert!(whole[0].contains("/5N2/") && whole[1].contains("/2p5/4P3/"), "{whole:?}");
        assert_eq!(positions(&text, "chess", Some(1)).unwrap()[0], format!("{AFTER_E4} 0 1"));
        let bad = positions("1. e4\n\n[A \"b\"]\n1. e4\ne4", "chess", None).unwrap_err();
        assert!(bad.starts_with("book:5: "), "{bad}");
    }

    #[test]
    fn a_bad_line_far_into_a_long_book_is_replaced() {
        let line = |at| format!("x5o/7/7/7/7/7/o5x x {} {}\n", at % 50, at / 50 + 1);
        let good: String = (1..=MAX_CHECKED).map(line).collect();
        assert_eq!(book(&format!("{good}x5o/7\n")).unwrap().len(), MAX_CHECKED);
        assert!(book(&format!("x5o/7\n{good}")).unwrap_err().starts_with("book:1: "));
    }

    const FENS: [&str; 2] = ["x5o/7/7/7/7/7/o5x x 0 1", "x5o/7/2-1-2/7/2-1-2/7/o5x o 0 1"];

    #[test]
    fn a_book_as_people_save_it_reads_like_a_clean_one() {
        let [a, b] = FENS;
        let text =
            format!("\u{feff}My openings\r\n# two\r\n\r\n {a} # usual\r\n{b}; id 2\r\n\"{a}\",");
        assert_eq!(book(&text).unwrap(), FENS);
    }

    #[test]
    fn a_bad_book_is_refused_with_its_line() {
        assert!(book("x5o/7/7 x\n").unwrap_err().starts_with("book:1: "));
        assert!(book("startpos\n\nnonsense here").unwrap_err().starts_with("book:3: "));
        assert!(book("x6/7/7/7/7/7/7 o").unwrap_err().starts_with("book:1: the game is over"));
        assert_eq!(book("# empty").unwrap_err(), "book: it has no position of ataxx");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_gives_a_book_or_a_named_error(text in "[xo1-7/#; \n\"é-]{0,80}") {
            prop_assert!(book(&text).err().is_none_or(|error| error.starts_with("book")));
        }
    }
}
