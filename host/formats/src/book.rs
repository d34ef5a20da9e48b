//! Opening books: a position on each line, with comments after `#`, `;` or `//`.

use std::{collections::HashSet, path::Path};

use hotbout_files::{FileError, TextFile};
use hotbout_rules::{GameSpec, Status, text::quote};
use hotbout_runner::openings::Openings;

/// The most bytes in a book.
const MAX_BOOK: u64 = 64_000_000;

/// The openings in a book. A position that is given twice counts once.
pub fn read(path: &Path, game: &GameSpec) -> Result<Openings, FileError> {
    positions(&TextFile::read(path, MAX_BOOK)?, game).map(Openings::from_book)
}

fn positions(file: &TextFile, game: &GameSpec) -> Result<Vec<String>, FileError> {
    let mut positions = Vec::new();
    let mut seen = HashSet::new();
    let lines = file.lines().map(|(number, line)| (number, line.trim()));
    let lines = lines.filter(|(_, line)| !uncommented(line).is_empty());
    for (index, (number, line)) in lines.enumerate() {
        let bare = uncommented(line).trim_matches([',', '"']);
        let position = match game.position(line).or_else(|_| game.position(bare)) {
            Ok(position) => position,
            Err(_) if index == 0 && is_title(bare) => {
                tracing::warn!("{}", file.error_at(number, "this line is taken as a title"));
                continue;
            }
            Err(error) => return Err(file.error_at(number, error)),
        };
        if let Status::Over(_) = position.status() {
            return Err(file.error_at(number, format!("the game is over in {}", quote(bare))));
        }
        let text = position.to_string();
        positions.extend(seen.insert(text.clone()).then_some(text));
    }
    if positions.is_empty() {
        return Err(file.error(format!("it has no position of {game}")));
    }
    Ok(positions)
}

fn uncommented(line: &str) -> &str {
    let starts = ["#", ";", "//"].into_iter().filter_map(|mark| line.find(mark));
    line[..starts.min().unwrap_or(line.len())].trim()
}

/// Whether a line is words, and so not a position with a slip in it.
fn is_title(line: &str) -> bool {
    let letters = line.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect::<HashSet<_>>();
    !line.contains('/') && (letters.len() > 4 || line.eq_ignore_ascii_case("fen"))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::ProptestConfig, prop_assert, proptest, test_runner::RngSeed};

    use super::*;

    fn book(text: &str) -> Result<Vec<String>, String> {
        let file = TextFile::from_reader("book", text.as_bytes(), MAX_BOOK).unwrap();
        positions(&file, &"ataxx".parse().unwrap()).map_err(|error| error.to_string())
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
