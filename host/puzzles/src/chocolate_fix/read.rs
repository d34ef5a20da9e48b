//! A puzzle's file: its colours, its shapes, and clues that are parted by blank lines.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::{Cause, quote};

use super::{ChocolateFix, MAX_SIZE, Requirement};
use crate::{
    Listed,
    lines::{is_remark, words},
};

const MAX_CLUES: usize = 200;

/// Reads every puzzle in a file. Each starts with its `colours:` and `shapes:`.
pub fn read(file: &TextFile) -> Result<Vec<Listed<ChocolateFix>>, FileError> {
    let mut lines = file.lines().filter(|(_, line)| !is_remark(line)).peekable();
    let mut puzzles = Vec::new();
    // A title may stand above the first puzzle, but a clue may not.
    while lines.next_if(|(_, line)| heading(line).is_none() && !line.contains(['?', '.'])).is_some()
    {
    }
    while let Some(&(first, _)) = lines.peek() {
        let mut puzzle = ChocolateFix { colours: vec![], shapes: vec![], clues: vec![] };
        while puzzle.colours.is_empty() || puzzle.shapes.is_empty() {
            let (number, line) =
                lines.find(|(_, line)| !words(line).is_empty()).unwrap_or((first, ""));
            puzzle.declare(line).map_err(|cause| file.error_at(number, cause))?;
        }
        let mut starts_clue = true;
        while let Some((number, line)) = lines.next_if(|(_, line)| heading(line).is_none()) {
            let words = words(line);
            if !words.is_empty() {
                puzzle
                    .add_row(&words, starts_clue)
                    .map_err(|cause| file.error_at(number, cause))?;
            }
            starts_clue = words.is_empty();
        }
        puzzles.push(Listed::new(None, first, puzzle));
    }
    if puzzles.is_empty() { Err(file.error(UNDECLARED)) } else { Ok(puzzles) }
}

const UNDECLARED: &str = "a puzzle starts with lines such as `colours: p b w` and `shapes: c s t`. \
    Its clues follow, parted by blank lines: rows of cells such as `pc ?s b? ..`";

const CELLS: &str = "write a colour then a shape, with ? for either, or .. for any piece, \
    and a space between cells, as in `pc ?s b? ..`";

/// Whether a heading is that of the colours, and its letters.
fn heading(line: &str) -> Option<(bool, &str)> {
    let (key, letters) = line.split_once([':', '='])?;
    match &*words(key).concat().to_lowercase() {
        "colours" | "colors" => Some((true, letters)),
        "shapes" => Some((false, letters)),
        _ => None,
    }
}

impl ChocolateFix {
    fn declare(&mut self, line: &str) -> Result<(), Cause> {
        let (is_colours, letters) = heading(line).ok_or(UNDECLARED)?;
        let (own, other) = if is_colours {
            (&mut self.colours, &self.shapes)
        } else {
            (&mut self.shapes, &self.colours)
        };
        if !own.is_empty() {
            return Err(UNDECLARED.into());
        }
        for word in words(&letters.to_lowercase()) {
            match word.parse::<char>() {
                Ok(letter) if own.contains(&letter) => {
                    return Err(format!("{letter} is listed twice").into());
                }
                Ok(letter) if letter.is_alphanumeric() => own.push(letter),
                _ => return Err(format!("{} is not one letter or digit", quote(word)).into()),
            }
            if own.len() > MAX_SIZE {
                return Err(format!("a tray has at most {MAX_SIZE} colours and shapes").into());
            }
        }
        if own.is_empty() || !other.is_empty() && other.len() != own.len() {
            return Err("there must be as many shapes as colours, and at least one".into());
        }
        Ok(())
    }

    fn add_row(&mut self, words: &[&str], starts_clue: bool) -> Result<(), Cause> {
        let row: Vec<_> =
            words.iter().map(|word| self.requirement(word)).collect::<Result<_, _>>()?;
        if starts_clue {
            self.clues.push(Vec::new());
        }
        let size = self.size();
        let count = self.clues.len();
        let width = row.len();
        let clue = &mut self.clues[count - 1];
        clue.push(row);
        match (clue.len(), clue[0].len()) {
            _ if count > MAX_CLUES => Err(format!("a puzzle has at most {MAX_CLUES} clues").into()),
            (height, _) if height.max(width) > size => Err(format!(
                "the clue is larger than the {size}×{size} tray: it is {height} high and {width} wide"
            ).into()),
            (_, first) if first != width => Err(format!(
                "this row has {width} cells, and the clue's first has {first}; pad with .."
            ).into()),
            _ => Ok(()),
        }
    }

    fn requirement(&self, word: &str) -> Result<Requirement, Cause> {
        let letters: Vec<char> = word.to_lowercase().chars().collect();
        let [colour, shape] = letters[..] else {
            return Err(format!("{} is no cell: {CELLS}", quote(word)).into());
        };
        let find = |letter: char, known: &[char], kind: &str| {
            let index = known.iter().position(|&known| known == letter);
            if index.is_none() && !"?.".contains(letter) {
                let word = quote(word);
                let known = String::from_iter(known);
                return Err(format!("{letter} in {word} is no {kind}; the {kind}s are {known}"));
            }
            Ok(index)
        };
        let colour = find(colour, &self.colours, "colour")?;
        Ok(Requirement { colour, shape: find(shape, &self.shapes, "shape")? })
    }
}
