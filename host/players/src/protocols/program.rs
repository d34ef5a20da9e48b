//! `board` and `stdin`: a tic-tac-toe program that is run once for each move.

use hotbout_os::ProcessEnd;
use hotbout_referee::{FaultKind, HostError, PlayerError};
use hotbout_rules::{
    MoveCode, Seat,
    text::{Cause, quote},
};
use hotbout_sandbox::{Process, Scratch};

use super::{
    adapter::{Adapter, AgentOptions, Question},
    options::Options,
};

#[derive(Clone, Copy)]
enum Header {
    Size,
    Player,
    None,
}

#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Index,
    RowColumn,
    ColumnRow,
    Square,
}

/// Where the program reads the board.
#[derive(Clone, Copy, PartialEq)]
enum BoardSource {
    File,
    Stdin,
}

pub struct EngineProcess {
    source: BoardSource,
    header: Header,
    /// What comes between the cells of a row, and between rows.
    separators: (&'static str, &'static str),
    blank: &'static str,
    always_x: bool,
    /// None takes whichever form the reply has.
    reply: Option<Reply>,
    base: Option<usize>,
}

impl EngineProcess {
    pub fn open_for_file(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        Ok(Box::new(EngineProcess::new(BoardSource::File, Options::new("board", options))?))
    }

    pub fn open_for_stdin(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        Ok(Box::new(EngineProcess::new(BoardSource::Stdin, Options::new("stdin", options))?))
    }

    fn new(source: BoardSource, mut options: Options) -> Result<EngineProcess, Cause> {
        let headers = [("size", Header::Size), ("player", Header::Player), ("none", Header::None)];
        let boards = [
            ("line", ("", "")),
            ("rows", ("", "\n")),
            ("spaced", (" ", "\n")),
            ("commas", (",", "\n")),
        ];
        let replies = [
            ("index", Reply::Index),
            ("row col", Reply::RowColumn),
            ("col row", Reply::ColumnRow),
            ("a3", Reply::Square),
        ];
        let program = EngineProcess {
            source,
            header: options.choice("header", &headers)?.unwrap_or(Header::Size),
            separators: options.choice("board", &boards)?.unwrap_or_default(),
            blank: options
                .choice("blank", &["_", ".", "-", " ", "0"].map(|mark| (mark, mark)))?
                .unwrap_or("_"),
            always_x: options
                .choice("always_x", &[("true", true), ("false", false)])?
                .unwrap_or(true),
            reply: options.choice("reply", &replies)?,
            base: options.base()?,
        };
        options.finish().map(|()| program)
    }

    /// The mark that the program is told it has, k, and the board.
    fn describe(&self, question: &Question) -> (&str, usize, String) {
        let cells = question.view.text();
        let second = question.view.seat() == Seat(1);
        let mark = |cell: &u8| match (cell, second && self.always_x) {
            (b'X', false) | (b'O', true) => "X",
            (b'X' | b'O', _) => "O",
            _ => self.blank,
        };
        let size = cells.len().isqrt();
        let (between_cells, between_rows) = self.separators;
        let rows = cells
            .as_bytes()
            .chunks(size)
            .map(|row| row.iter().map(mark).collect::<Vec<_>>().join(between_cells));
        (
            if second && !self.always_x { "O" } else { "X" },
            size,
            rows.collect::<Vec<_>>().join(between_rows),
        )
    }

    /// The cell that a reply names; `Some(None)` if that is off the board.
    fn read_reply(&self, line: &str, size: usize) -> Option<Option<usize>> {
        // A prompt such as "k? " ends with no line break, and so shares the reply's line.
        let reply = line.rsplit([':', '?', '=', '>']).next()?.to_lowercase();
        let words: Vec<&str> = reply
            .split(|c: char| c.is_whitespace() || ",;()[]\u{feff}".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        let number = |word: &str, usual| {
            let counted = word.parse::<i64>().ok()?.checked_sub(self.base.unwrap_or(usual) as i64);
            Some(counted.and_then(|counted| usize::try_from(counted).ok()))
        };
        let cell = |row: Option<usize>, column: Option<usize>| {
            row.zip(column)
                .filter(|&(row, column)| row < size && column < size)
                .map(|(row, column)| row * size + column)
        };
        match (&words[..], self.reply) {
            (&[word], None | Some(Reply::Square))
                if word.starts_with(|c: char| c.is_ascii_lowercase()) =>
            {
                Some(cell(number(&word[1..], 1)?, Some(usize::from(word.as_bytes()[0] - b'a'))))
            }
            (&[index], None | Some(Reply::Index)) => {
                Some(number(index, 0)?.filter(|&index| index < size * size))
            }
            (&[row, column], None | Some(Reply::RowColumn))
            | (&[column, row], Some(Reply::ColumnRow)) => {
                Some(cell(number(row, 0)?, number(column, 0)?))
            }
            _ => None,
        }
    }
}

impl Adapter for EngineProcess {
    fn lay_out(&mut self, scratch: &Scratch, question: &Question) -> Result<(), HostError> {
        if self.source == BoardSource::Stdin {
            Ok(())
        } else {
            scratch.put("board.txt", &self.describe(question).2)
        }
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
        let (mark, size, board) = self.describe(question);
        let header = match self.header {
            Header::Size => format!("{size}\n"),
            Header::Player => format!("{mark}\n"),
            Header::None => String::new(),
        };
        process.send(
            if self.source == BoardSource::Stdin { format!("{header}{board}\n") } else { header }
                .as_bytes(),
        )?;
        process.close_input();
        let mut last = String::new();
        let exit = process.read_to_exit(|log, line| {
            if !line.trim().is_empty() {
                log.push(std::mem::replace(&mut last, line.into()).as_bytes());
            }
        })?;
        let reply = self.read_reply(&last, size);
        // A C program can end with any status by accident; one that has failed also says why.
        let failed = match exit {
            Some(ProcessEnd::Status(0)) | None => false,
            Some(ProcessEnd::Status(_)) => reply.is_none() || process.has_written_errors(),
            Some(ProcessEnd::Signal(_)) => true,
        };
        match reply {
            _ if failed || (exit.is_none() && last.is_empty()) => {
                process.log.push(last.as_bytes());
                Err(process.blame(exit))
            }
            Some(Some(cell)) => question.accept(MoveCode(cell as u32), last.trim()),
            Some(None) => Err(FaultKind::Illegal
                .because(format!("it played {}, which is off the board", quote(last.trim())))),
            None if last.is_empty() => {
                Err(FaultKind::Protocol.because("it ended without printing a move"))
            }
            None => Err(FaultKind::Protocol
                .because(format!("its reply {} is unreadable", quote(last.trim())))),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn program(options: &[(&str, &str)]) -> EngineProcess {
        let options = options.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        EngineProcess::new(BoardSource::Stdin, Options::new("stdin", &options)).unwrap()
    }

    #[test]
    fn every_form_of_reply_names_its_cell() {
        for reply in ["5", " 5 \r\n", "1 2", "(1, 2)", "c2", "C2", "Enter k: 5"] {
            assert_eq!(program(&[]).read_reply(reply, 3), Some(Some(5)), "{reply}");
        }
        assert_eq!(program(&[("base", "1")]).read_reply("6", 3), Some(Some(5)));
        assert_eq!(
            program(&[("base", "1"), ("reply", "col-row")]).read_reply("3 2", 3),
            Some(Some(5))
        );
        assert_eq!(
            ["9", "-1", "0 3", "d1"].map(|reply| program(&[]).read_reply(reply, 3)),
            [Some(None); 4]
        );
        assert_eq!(
            ["five", "1 2 3", "4.0"].map(|reply| program(&[]).read_reply(reply, 3)),
            [None; 3]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        #[test]
        fn no_reply_names_a_cell_off_the_board(reply in "[-0-9a-zé :,]{0,24}", size in 3usize..=32) {
            prop_assert!(program(&[("base", "1")]).read_reply(&reply, size).flatten() < Some(size * size));
        }
    }
}
