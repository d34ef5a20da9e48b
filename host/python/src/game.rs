//! `hotbout.Game`.

use std::{
    path::PathBuf,
    sync::{Mutex, MutexGuard},
};

use hotbout::bundled::{BUNDLED, JUDGES};
use hotbout_arena::Arena;
use hotbout_games::ArenaGames;
use hotbout_rules::{GameSpec, MoveCode, Position, Rng, text::join};
use pyo3::{prelude::*, types::PyString};

use crate::{bad_value, state::State};

/// The moves whose text is kept have a code below this.
const KEPT_CODES: usize = 1 << 18;

/// A game's rules, under some options. `hotbout.game` gives one.
#[pyclass(frozen, module = "hotbout")]
pub struct Game {
    pub spec: GameSpec,
    /// What finds the game again, from any folder.
    name: String,
    arena: PathBuf,
    /// The text of each move by its code, since making a string costs more than finding a move.
    texts: Mutex<Vec<Option<Py<PyString>>>>,
}

/// Gives the texts of a position's moves.
pub struct MoveTexts<'a> {
    /// None where a code means something else in each position.
    kept: Option<MutexGuard<'a, Vec<Option<Py<PyString>>>>>,
}

impl MoveTexts<'_> {
    pub fn get(&mut self, py: Python, position: &dyn Position, step: MoveCode) -> Py<PyString> {
        let write = || PyString::new(py, &position.move_text(step)).unbind();
        let index = step.0 as usize;
        let Some(kept) = self.kept.as_mut().filter(|_| index < KEPT_CODES) else { return write() };
        if kept.len() <= index {
            kept.resize_with(index + 1, || None);
        }
        kept[index].get_or_insert_with(write).clone_ref(py)
    }
}

impl Game {
    fn new(spec: GameSpec, arena: PathBuf) -> PyResult<Game> {
        let typed = spec.typed_as();
        let is_path = typed != spec.as_str();
        let name =
            if is_path { std::path::absolute(typed)?.display().to_string() } else { typed.into() };
        Ok(Game { name, spec, arena, texts: Mutex::default() })
    }

    pub fn move_texts(&self) -> MoveTexts<'_> {
        MoveTexts { kept: self.texts.try_lock().ok().filter(|_| self.spec.dropped().is_none()) }
    }
}

#[pymethods]
impl Game {
    /// The game's name, with the options that differ from their defaults.
    #[getter]
    fn name(&self) -> &str {
        self.spec.as_str()
    }

    /// How many seats the game has. They are counted from 0.
    #[getter]
    fn seats(&self) -> usize {
        self.spec.seats()
    }

    /// The rules and the notation, for people.
    #[getter]
    fn rules(&self) -> String {
        let guide = self.spec.guide();
        let notation = format!("A position: {}\nA move: {}", guide.position, guide.moves);
        join([&guide.summary].into_iter().chain(&guide.rules).chain([&notation]), "\n\n")
    }

    /// The first state. A game with a random layout takes it from the seed.
    #[pyo3(signature = (seed = 0))]
    fn start(this: Py<Game>, seed: u64) -> PyResult<State> {
        let position = this.get().spec.start(&mut Rng::new(seed));
        State::new(this, position)
    }

    /// The state that a text in the game's notation stands for, such as `str(state)`.
    fn parse(this: Py<Game>, text: &str) -> PyResult<State> {
        let position = this.get().spec.position(text).map_err(bad_value)?;
        State::new(this, position)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str, &PathBuf))> {
        Ok((py.import("hotbout")?.getattr("game")?, (&self.name, &self.arena)))
    }

    fn __eq__(&self, other: &Game) -> bool {
        self.spec == other.spec
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyString::new(py, self.spec.as_str()).hash()
    }

    fn __str__(&self) -> &str {
        self.spec.as_str()
    }

    fn __repr__(&self) -> String {
        format!("hotbout.game({:?})", self.name)
    }
}

/// The arena in a folder, whose plugins are hosted by the installed `hotbout` program.
pub fn open_arena(folder: PathBuf, program: PathBuf) -> Arena {
    Arena::new(folder, &BUNDLED, &JUDGES).worker(program)
}

/// The game that a command line would name so.
#[pyfunction]
pub fn open_game(py: Python, name: &str, arena: PathBuf, program: PathBuf) -> PyResult<Game> {
    let arena = open_arena(arena, program);
    let found = py.detach(|| arena.games().on_command_line().find(name));
    Game::new(found.map_err(bad_value)?, arena.folder().into())
}

/// A built-in game, whatever has been dropped under its name.
#[pyfunction]
pub fn built_in(name: &str) -> PyResult<Game> {
    Game::new(name.parse().map_err(bad_value)?, ".".into())
}

/// The names of the built-in games, and of those that are dropped in an arena.
#[pyfunction]
pub fn game_names(arena: PathBuf) -> Vec<String> {
    ArenaGames::of(&arena).names()
}
