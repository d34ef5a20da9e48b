//! Where the board comes from. A driver script may never close stdin, so no read waits for that.

use std::{
    io::{
        IsTerminal, {self},
    },
    path::Path,
    time::Duration,
};

use anyhow::{Result, bail};
use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_os::stdio::read_input_within;

use super::{Args, task::MoveRequest};
use crate::cli::Global;

pub const USUAL_BOARD: &str = "board.txt";
/// How long k is waited for when there is a board to fall back on.
const PROMPTLY: Duration = Duration::from_millis(200);
/// How long more is waited for when what has come will not do.
const PATIENTLY: Duration = Duration::from_secs(2);
/// How long more is waited for after a whole board, which a line on whose turn it is may follow.
const BRIEFLY: Duration = Duration::from_millis(2);

pub fn read(args: &Args, global: &Global) -> Result<MoveRequest> {
    let game = args.game.as_deref();
    if let Some(text) = &args.position {
        return MoveRequest::read(
            &TextFile { name: "--position".into(), text: text.clone() },
            game,
            None,
            global,
        );
    }
    let path = match args.board.as_deref() {
        Some(path) => Some(path).filter(|&path| path != Path::new("-")),
        None => Some(Path::new(USUAL_BOARD)).filter(|path| path.exists()),
    };
    if args.board.is_some()
        && let Some(path) = path
        && !path.is_file()
    {
        // A pipe, such as /dev/stdin, can be read only once.
        return MoveRequest::read(&TextFile::read(path, MAX_TEXT)?, game, None, global);
    }
    let mut stdin = Stdin { bytes: Vec::new(), closed: false };
    let typed = io::stdin().is_terminal() && args.board.is_some() && path.is_none();
    let patience = if typed { Duration::from_secs(3600) } else { PATIENTLY };
    stdin.gather(if path.is_some() { PROMPTLY } else { patience });
    loop {
        let input = TextFile::from_reader("stdin", &stdin.bytes[..], MAX_TEXT)?;
        let size = lone_size(&input.text).filter(|_| path.is_some() || args.board.is_none());
        let only_size = input.text.trim().is_empty() || size.is_some();
        // Under --game nim, a lone number is the position.
        let position = game.is_some_and(|game| !game.to_lowercase().starts_with("tictactoe"))
            && size.is_some();
        let (task, wait) = match path {
            Some(path) if only_size || args.board.is_some() => {
                let task = MoveRequest::read(&TextFile::read(path, MAX_TEXT)?, game, size, global);
                let half_written = task.is_err() && size.is_some() && !input.text.ends_with('\n');
                (task, if half_written { PROMPTLY } else { Duration::ZERO })
            }
            None if only_size && !position && args.board.is_none() => (no_board(), patience),
            _ => {
                let task = MoveRequest::read(&input, game, None, global);
                // The first row of a 9×9 board is also a whole 3×3 one.
                let one_row = input.text.trim().lines().count() <= 2;
                let wait = if task.is_err() {
                    patience
                } else if one_row {
                    PROMPTLY / 4
                } else {
                    BRIEFLY
                };
                (task, wait)
            }
        };
        if !stdin.gather(wait) {
            return task;
        }
    }
}

fn no_board() -> Result<MoveRequest> {
    bail!("there is no {USUAL_BOARD} here, and no board came on stdin; see `hotbout move --help`")
}

/// The k of `3` or `k=3`.
fn lone_size(text: &str) -> Option<usize> {
    let number = text.trim().trim_start_matches(['k', 'K', '=', ':', ' ']);
    number.parse().ok().filter(|_| number.len() <= 4)
}

struct Stdin {
    bytes: Vec<u8>,
    closed: bool,
}

impl Stdin {
    /// Waits up to `wait` for more, takes all that is there, and says whether there was any.
    fn gather(&mut self, mut wait: Duration) -> bool {
        let before = self.bytes.len();
        while !self.closed && self.bytes.len() as u64 <= MAX_TEXT {
            let Some(count) = read_input_within(wait, &mut self.bytes) else { break };
            self.closed = count == 0;
            wait = Duration::ZERO;
        }
        self.bytes.len() > before
    }
}
