use std::{
    io::{
        BufRead, Read, Write, {self},
    },
    time::Duration,
};

use anyhow::{Context, Result, bail};
use hotbout::bundled;
use hotbout_os::cores::Core;
use hotbout_players::{Contestant, Named};
use hotbout_referee::{Clocks, Player, Seating, Terms, seed, take_turn};
use hotbout_rules::{
    GameSpec, Limit, Position, Seat, Status,
    text::{escape, escape_lines},
};
use hotbout_sandbox::Launcher;

use crate::cli::{AgentHost, Exit, Global, terminal};

/// The most bytes in one command.
const MAX_LINE: u64 = 1 << 20;
/// What `go` with no limit, or with one that agents do not know, is taken to mean.
const UNSTATED: Limit = Limit::MoveTime(Duration::from_secs(1));

/// Act as a UAI engine, with any Ataxx agent choosing the moves
#[derive(clap::Args)]
pub struct Args {
    /// A bundled name, a name in the arena, a path, or PROTOCOL:PATH
    #[arg(long, default_value = bundled::STRONGEST)]
    agent: String,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    // A manager ends its engines with signals, so these keep their usual meaning.
    let host = AgentHost::new(global.open_arena())?;
    let agent = host.agent(&args.agent)?;
    let game = "ataxx:rules=uai".parse::<GameSpec>()?;
    Core::lend(|| {
        let position = game.position("startpos")?;
        let seed = global.seed();
        let mut engine = Engine {
            agent,
            launcher: host.launcher.clone(),
            game,
            position,
            seed,
            contestant: None,
            seat: None,
        };
        engine.sit(Seat(0))?;
        loop {
            let mut line = Vec::new();
            io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line)?;
            let line = String::from_utf8_lossy(&line);
            let words: Vec<&str> = line.split_whitespace().collect();
            if line.is_empty() || words.first() == Some(&"quit") {
                return Ok(Exit::Success);
            }
            let reply = engine.obey(&words).unwrap_or_else(|error| {
                // A manager that has said `go` waits for a move, whatever went wrong.
                let step = if words[0] == "go" { "bestmove 0000\n" } else { "" };
                format!("info string {}\n{step}", escape(&format!("{error:#}")))
            });
            io::stdout().write_all(reply.as_bytes())?;
        }
    })
}

struct Engine {
    agent: Named,
    launcher: Launcher,
    game: GameSpec,
    position: Box<dyn Position>,
    seed: u64,
    contestant: Option<Contestant>,
    /// The seat for which the contestant has begun a game.
    seat: Option<Seat>,
}

impl Engine {
    fn obey(&mut self, words: &[&str]) -> Result<String> {
        match words {
            ["uai"] => {
                return Ok(format!(
                    "id name {}\nid author hotbout\nuaiok\n",
                    escape(&self.agent.name)
                ));
            }
            ["isready"] => return Ok("readyok\n".into()),
            ["go", limits @ ..] => return self.go(limits).map(|step| format!("bestmove {step}\n")),
            ["uainewgame"] => (self.seat, self.position) = (None, self.game.position("startpos")?),
            ["position", "fen", rest @ ..] | ["position", rest @ ..] => {
                let mut parts = rest.split(|&word| word == "moves");
                let mut position =
                    self.game.position(&parts.next().unwrap_or_default().join(" "))?;
                parts.flatten().try_for_each(|step| position.play_text(step).map(drop))?;
                self.position = position;
            }
            [] | ["stop" | "setoption" | "debug", ..] => {}
            [other, ..] => bail!("unknown command {other}"),
        }
        Ok(String::new())
    }

    fn sit(&mut self, seat: Seat) -> Result<&mut Contestant> {
        if self.seat.take() != Some(seat) {
            self.seed = seed::derive(self.seed, "game", 0);
            let seating = Seating::new(&self.game, seat, self.seed, Terms::new(UNSTATED));
            match &mut self.contestant {
                Some(contestant) => contestant.begin(&seating)?,
                None => {
                    self.contestant = Some(hotbout_runner::single_move::seat(
                        &self.agent,
                        &seating,
                        &self.launcher,
                    )?)
                }
            }
        }
        self.seat = Some(seat);
        Ok(self.contestant.as_mut().expect("it has been seated"))
    }

    fn go(&mut self, words: &[&str]) -> Result<String> {
        let Status::ToMove(seat) = self.position.status() else { bail!("the game is over") };
        let number = |key: &str| {
            words
                .windows(2)
                .find(|pair| pair[0] == key)
                .and_then(|pair| pair[1].parse::<i64>().ok())
        };
        let time = |key: &str| {
            number(key).map(|millis| Duration::from_millis(millis.clamp(0, 1 << 40) as u64))
        };
        let [left, increment] = [["btime", "binc"], ["wtime", "winc"]][seat.index()].map(time);
        let clock =
            left.map(|base| Limit::Clock { base, increment: increment.unwrap_or_default() });
        let nodes = number("nodes").map(|nodes| Limit::Nodes(nodes.max(1) as u64));
        let depth = number("depth").map(|plies| Limit::Depth(plies.clamp(1, 255) as u32));
        let limit = time("movetime").map(Limit::MoveTime).or(clock).or(nodes).or(depth);
        let limit = limit.unwrap_or(UNSTATED);
        // Judging the time is the manager's job; this only ends a hang.
        let terms = Terms { margin: Duration::from_secs(5), ..Terms::new(limit) };
        let mut position = self.position.duplicate();
        let contestant = self.sit(seat)?;
        let answer =
            take_turn(contestant, &mut *position, seat, &mut Clocks::alike(&terms, 2), None);
        let log = contestant.take_log();
        if !log.is_empty() {
            terminal::note(escape_lines(&log));
        }
        Ok(self.position.move_text(answer.context("the agent gave no move")?.step))
    }
}
