use std::{
    io::{
        BufRead, IsTerminal, Read, {self},
    },
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use crossbeam_channel::{Receiver, bounded};
use hotbout::bundled::STRONGEST;
use hotbout_formats::{GameView, logs::Format, named};
use hotbout_players::Named;
use hotbout_referee::{Record, Terms};
use hotbout_rules::{
    Limit, Position, Seat,
    text::{escape, escape_lines, join},
};
use hotbout_runner::{
    friendly::{FriendlyGame, PERSON},
    single_move::check_agents,
};
use hotbout_store::GameId;

use crate::cli::{AgentHost, Exit, Global, flags::LimitFlags, logs, on_interrupt, terminal};

const HELP: &str = "Type a move, or: moves, undo, redo, save FILE, load FILE, position TEXT, quit.";
/// The most bytes in a line that is typed.
const MAX_LINE: u64 = 100_000;
/// The most moves that are listed unasked.
const MOVES_OFFERED: usize = 40;

/// Play in the terminal; each seat is a person or an agent
#[derive(clap::Args)]
pub struct Args {
    /// Who takes each seat: `person` (or `me`), or an agent [default: a person, then a bundled agent]
    seats: Vec<String>,
    /// The game, such as ataxx or tictactoe:k=10 [default: ataxx]
    #[arg(long, conflicts_with = "from")]
    game: Option<String>,
    /// Start from this position
    #[arg(long, allow_hyphen_values = true, conflicts_with = "from")]
    position: Option<String>,
    /// Take over a stored game, or a game in a log
    #[arg(long, value_name = "ID|FILE")]
    from: Option<PathBuf>,
    /// The file's game of this number
    #[arg(long, value_name = "N", requires = "from")]
    number: Option<GameId>,
    /// Take over after this many moves [default: all]
    #[arg(long, value_name = "N", requires = "from")]
    ply: Option<usize>,
    /// Write the game to this file after every move
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    limit: LimitFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let host = AgentHost::new(global.open_arena())?;
    let friendly = sit_down(&args, global, &host)?;
    let mut terminal_game =
        TerminalGame { lines: typed_lines(&host)?, friendly, host, global, shown: None };
    terminal_game.say(format!("{}\n{HELP}", terminal_game.friendly.game().guide().moves))?;
    loop {
        terminal_game.friendly.check_rules()?;
        args.log.as_ref().map(|path| terminal_game.save(path)).transpose()?;
        if !terminal_game.take_turn()? {
            break;
        }
    }
    if global.json {
        global.print(&GameView::from(&named::friendly(&terminal_game.friendly)), "")?;
    }
    Ok(Exit::Success)
}

fn sit_down(args: &Args, global: &Global, host: &AgentHost) -> Result<FriendlyGame> {
    let record = args.from.as_ref().map(|from| find(from, args.number, global)).transpose()?;
    let game = record
        .as_ref()
        .map(|record| hotbout_games::open(&record.order.game))
        .transpose()?
        .or(args.game.as_ref().map(|game| global.game(game)).transpose()?);
    let game = game.map_or_else(|| "ataxx".parse(), Ok)?;
    let usual = Terms::new(Limit::MoveTime(Duration::from_secs(1)));
    let terms = args.limit.terms(Terms { margin: Duration::from_secs(5), ..usual });
    let ready = |given: &str| -> Result<Named> {
        let agent = host.player(given, &game)?;
        check_agents(std::slice::from_ref(&agent), &game, terms, &host.launcher)?;
        Ok(agent)
    };
    let is_person = |given: &str| [PERSON, "me", "human"].contains(&&*given.to_lowercase());
    let seats = args.seats.iter().map(|given| (!is_person(given)).then(|| ready(given)));
    let mut agents: Vec<_> = seats.map(Option::transpose).collect::<Result<_>>()?;
    if !agents.iter().any(Option::is_none) && agents.len() < game.seats() {
        agents.insert(0, None);
    }
    while agents.len() < game.seats() {
        agents.push(Some(
            [STRONGEST, "mcts"]
                .into_iter()
                .find_map(|it| ready(it).ok())
                .map_or_else(|| ready("random"), Ok)?,
        ));
    }
    Ok(match record {
        Some(record) => FriendlyGame::resume(&record, args.ply, agents, terms, global.seed())?,
        None => FriendlyGame::new(game, args.position.as_deref(), agents, terms, global.seed())?,
    })
}

fn find(source: &Path, number: Option<GameId>, global: &Global) -> Result<Record> {
    let game = match source.to_str().and_then(|text| text.parse().ok()) {
        Some(id) => {
            global.open_arena().store()?.game(id)?.context(format!("there is no game {id}"))?
        }
        None => logs::read_one(source, number)?,
    };
    Ok(game.record)
}

/// What is typed, line by line, and none at the end of the input or on Ctrl-C.
fn typed_lines(host: &AgentHost) -> Result<Receiver<Option<String>>> {
    let (sender, lines) = bounded(0);
    let interrupter = sender.clone();
    let stop = host.launcher.stop.clone();
    on_interrupt(move || {
        stop.raise();
        thread::spawn(move || interrupter.send(None));
    })?;
    let read = || {
        let mut line = Vec::new();
        let length = io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| hotbout_files::decode(&line))
    };
    thread::spawn(move || while sender.send(read()).is_ok() {});
    Ok(lines)
}

/// The legal moves as they are typed: on one line, or on a line each beside their words.
fn list_moves(position: &dyn Position) -> String {
    let entry = |code| match position.describe(code) {
        Some(words) => format!("{:<6} {}\n", position.move_text(code), words.text),
        None => format!("{} ", position.move_text(code)),
    };
    let entries: String = position.legal_moves().into_iter().map(entry).collect();
    entries.trim_end().into()
}

/// A friendly game at one terminal.
struct TerminalGame<'a> {
    friendly: FriendlyGame,
    host: AgentHost,
    global: &'a Global,
    lines: Receiver<Option<String>>,
    /// The seat whose view was on the screen last.
    shown: Option<Seat>,
}

impl TerminalGame<'_> {
    fn say(&self, text: impl std::fmt::Display) -> Result<()> {
        if self.global.json {
            terminal::note(text);
            return Ok(());
        }
        self.global.print(&(), text)
    }

    fn player(&self, seat: Seat) -> String {
        format!("{} (seat {seat})", escape(self.friendly.name(seat)))
    }

    /// Plays one move or obeys one command, and says whether to go on.
    fn take_turn(&mut self) -> Result<bool> {
        let alone = self.friendly.people().is_empty();
        if let Some(turn) = self.friendly.agent_turn() {
            if alone {
                self.say(self.friendly.drawing(None).to_text())?;
            }
            let choice = turn.ask(&self.host.launcher)?;
            if let Err(forfeit) = &choice.step {
                let detail = escape_lines(&forfeit.fault.detail);
                self.say(format!("{} forfeits: {detail}", self.player(turn.seat)))?;
            }
            let earlier_moves = self.friendly.record().times.len();
            self.friendly.answer(&turn, choice);
            self.tell_moves_after(earlier_moves)?;
            return Ok(true);
        }
        if !self.show()? || alone {
            return Ok(false);
        }
        while let Some(line) = self.lines.recv()? {
            match self.obey(line.trim()) {
                Ok(Some(go_on)) => return Ok(go_on),
                Ok(None) => {}
                Err(error) => terminal::show_error(format_args!("{error:#}")),
            }
        }
        Ok(false)
    }

    /// Says what has been played, rolled and drawn. People who share a screen are told no secret.
    fn tell_moves_after(&self, earlier_moves: usize) -> Result<()> {
        let viewer = match self.friendly.people()[..] {
            [] => None,
            [person] => Some(person),
            _ => Some(Seat::ONLOOKER),
        };
        for caption in &self.friendly.captions(viewer)[earlier_moves..] {
            self.say(caption.sentence(|seat| self.player(seat)))?;
        }
        Ok(())
    }

    /// Shows the board to whoever is to move, and says whether they are still there.
    fn show(&mut self) -> Result<bool> {
        let mover = self.friendly.mover();
        let before = std::mem::replace(&mut self.shown, mover);
        let handed_over = before.is_some() && before != mover && self.friendly.has_secrets();
        if let Some(seat) = mover.filter(|_| handed_over && io::stdin().is_terminal()) {
            // Clears the screen and what has scrolled off it.
            self.say(format!("\x1b[H\x1b[2J\x1b[3J{}: press Enter.", self.player(seat)))?;
            if self.lines.recv()?.is_none() {
                return Ok(false);
            }
        }
        let Record { scores, ending, .. } = self.friendly.record();
        let scores = (0..).map(Seat).zip(scores).map(|(it, n)| format!("{} {n}", self.player(it)));
        let state = match mover {
            Some(seat) => format!("{} to move", self.player(seat)),
            None => format!("The game is over ({ending}): {}", join(scores, ", ")),
        };
        let picture = escape_lines(&self.friendly.drawing(mover).to_text());
        self.friendly.check_rules()?;
        self.say(format!("\n{picture}\n{state}"))?;
        // Nothing in a dropped game's picture says how its moves are written.
        let moves = self.friendly.position().legal_moves().len();
        if self.friendly.game().dropped().is_some() && (1..=MOVES_OFFERED).contains(&moves) {
            self.say(format!("moves: {}", list_moves(self.friendly.position())))?;
        }
        Ok(true)
    }

    /// Says whether to go on, or none if nothing has changed.
    fn obey(&mut self, line: &str) -> Result<Option<bool>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let position = self.friendly.position();
        let rest = rest.trim();
        let agents = self.friendly.agents().to_vec();
        let terms = self.friendly.record().order.terms;
        match &*word.to_lowercase() {
            "" => return Ok(None),
            "quit" | "exit" => return Ok(Some(false)),
            "help" | "?" => return self.say(HELP).map(|()| None),
            "moves" => {
                return self.say(list_moves(position)).map(|()| None);
            }
            "save" | "load" if rest.is_empty() || rest == "-" => bail!("give a file: {word} FILE"),
            "save" => {
                self.save(Path::new(rest))?;
                return self.say(format!("saved {}", escape(rest))).map(|()| None);
            }
            "load" => {
                let record = find(Path::new(rest), None, self.global)?;
                let seated: Vec<Named> = agents.iter().flatten().cloned().collect();
                check_agents(
                    &seated,
                    &hotbout_games::open(&record.order.game)?,
                    terms,
                    &self.host.launcher,
                )?;
                self.friendly =
                    FriendlyGame::resume(&record, None, agents, terms, self.global.seed())?;
            }
            "position" => {
                let game = self.friendly.game().clone();
                self.friendly =
                    FriendlyGame::new(game, Some(rest), agents, terms, self.global.seed())?;
            }
            "undo" => self.friendly.undo().then_some(()).context("there is no move to undo")?,
            "redo" => self.friendly.redo().then_some(()).context("there is no move to redo")?,
            _ => {
                let earlier_moves = self.friendly.record().times.len();
                self.friendly.play(line)?;
                self.tell_moves_after(earlier_moves)?;
            }
        }
        Ok(Some(true))
    }

    fn save(&self, path: &Path) -> Result<()> {
        let format = Format::of_path(path);
        logs::check_fit(format, self.friendly.game().full_name())?;
        std::fs::write(path, format.write(&named::friendly(&self.friendly)))
            .with_context(|| format!("cannot write {}", escape(&path.to_string_lossy())))
    }
}
