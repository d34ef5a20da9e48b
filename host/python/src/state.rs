//! `hotbout.State`.

use std::hash::{DefaultHasher, Hash, Hasher};

use hotbout_players::Encoder;
use hotbout_rules::{Position, Seat, Status, text::join};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyIndexError,
    intern,
    prelude::*,
    types::{PyByteArray, PyDict, PyList, PyString},
};

use crate::{bad_value, failure, game::Game};

/// One moment of a game. It never changes, and `str(state)` gives it in the game's notation.
///
/// Two states are equal if their games and their texts are.
#[pyclass(frozen, module = "hotbout")]
pub struct State {
    game: Py<Game>,
    position: Box<dyn Position>,
}

impl State {
    pub fn new(game: Py<Game>, position: Box<dyn Position>) -> PyResult<State> {
        let state = State { game, position };
        state.checked(()).map(|()| state)
    }

    /// The value, unless dropped rules have failed in giving it.
    fn checked<T>(&self, value: T) -> PyResult<T> {
        self.position.check_rules().map_err(|fault| failure(fault.for_terminal()))?;
        Ok(value)
    }

    fn status(&self) -> PyResult<Status> {
        self.checked(self.position.status())
    }

    fn seat(&self, index: usize) -> PyResult<Seat> {
        let seats = self.position.seats();
        let seat = Seat::all(seats).nth(index);
        seat.ok_or_else(|| {
            PyIndexError::new_err(format!("{index} is no seat from 0 to {}", seats - 1))
        })
    }

    fn refuse(&self, text: &Bound<PyString>) -> PyResult<State> {
        let moves = self.checked(self.position.legal_moves())?;
        let listed = join(moves.iter().map(|&step| self.position.move_text(step)), ", ");
        let advice = if moves.is_empty() {
            "the game is over".into()
        } else {
            format!("the legal moves are {listed}")
        };
        Err(bad_value(format!("{} is not a legal move here; {advice}", text.repr()?)))
    }
}

#[pymethods]
impl State {
    /// The seat that moves next, `"chance"`, or None once the game is over.
    #[getter]
    fn to_move(&self, py: Python) -> PyResult<Py<PyAny>> {
        match self.status()? {
            Status::ToMove(seat) => seat.0.into_py_any(py),
            Status::Chance => intern!(py, "chance").into_py_any(py),
            Status::Over(_) => Ok(py.None()),
        }
    }

    /// Each seat's score, or None until the game is over.
    #[getter]
    fn scores(&self) -> PyResult<Option<Vec<i32>>> {
        let Status::Over(outcome) = self.status()? else { return Ok(None) };
        Ok(Some(outcome.scores().into()))
    }

    /// The legal moves, or those that chance may make. There are none once the game is over.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves = self.checked(self.position.legal_moves())?;
        let mut texts = self.game.get().move_texts();
        PyList::new(py, moves.into_iter().map(|step| texts.get(py, &*self.position, step)))
    }

    /// The state after a move. An illegal one raises a ValueError that lists the legal ones.
    #[pyo3(signature = (step, /))]
    fn after(&self, step: &Bound<PyAny>) -> PyResult<State> {
        let text = step.str()?;
        let Ok(code) = self.position.parse_move(text.to_str()?) else { return self.refuse(&text) };
        let mut next = self.position.duplicate();
        if !next.try_play(code) {
            return self.refuse(&text);
        }
        State::new(self.game.clone_ref(step.py()), next)
    }

    /// The game's own evaluation: how far ahead a seat is.
    fn lead(&self, seat: usize) -> PyResult<f64> {
        self.checked(self.position.evaluation(self.seat(seat)?))
    }

    /// Once the game is over: 1 if a seat is first alone, 0 if it shares first place, and else -1.
    fn result(&self, seat: usize) -> PyResult<i32> {
        let Status::Over(outcome) = self.status()? else {
            return Err(bad_value("the game is not over"));
        };
        Ok(outcome.result(self.seat(seat)?))
    }

    /// The probability of each of chance's moves. It is empty unless chance is to move.
    fn chances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let chances = PyDict::new(py);
        if self.status()? != Status::Chance {
            return Ok(chances);
        }
        let moves = self.position.legal_moves();
        let weight = |step| f64::from(self.position.weight(step));
        let total: f64 = moves.iter().copied().map(weight).sum();
        for step in moves {
            chances.set_item(self.position.move_text(step), weight(step) / total)?;
        }
        self.checked(chances)
    }

    /// What a seat may see, as text.
    fn view(&self, seat: usize) -> PyResult<String> {
        self.checked(self.position.view_text(self.seat(seat)?))
    }

    /// The board, drawn in characters.
    fn picture(&self) -> PyResult<String> {
        self.checked(self.position.draw(None).to_text())
    }

    /// What a seat may see, as a NumPy array of planes, rows and columns; by default, the mover.
    ///
    /// All of a game's states give one shape. A board has a plane for each kind of piece of each
    /// seat, starting with this one's; then one for the cells in play; and one for other marks.
    #[pyo3(signature = (seat = None))]
    fn planes<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Bound<'py, PyAny>> {
        let viewer = match (seat, self.status()?) {
            (Some(index), _) => self.seat(index)?,
            (None, Status::ToMove(mover)) => mover,
            (None, _) => Seat(0),
        };
        let planes = Encoder::of(&self.game.get().spec).encode(&*self.position, viewer);
        let planes = self.checked(planes)?.map_err(bad_value)?;
        let bytes: Vec<u8> = planes.values.iter().flat_map(|value| value.to_ne_bytes()).collect();
        let array = py.import("numpy")?.getattr("ndarray")?;
        array.call1((planes.shape, "float32", PyByteArray::new(py, &bytes)))
    }

    /// The picture that Jupyter shows.
    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let drawing = serde_json::to_string(&self.checked(self.position.draw(None))?);
        py.import("hotbout._picture")?.call_method1("svg", (drawing.map_err(failure)?,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((self.game.bind(py).getattr("parse")?, (self.__str__(),)))
    }

    fn __copy__(this: Py<State>) -> Py<State> {
        this
    }

    fn __deepcopy__(this: Py<State>, _copied: &Bound<PyAny>) -> Py<State> {
        this
    }

    fn __eq__(&self, other: &State) -> bool {
        self.game.get().spec == other.game.get().spec && self.__str__() == other.__str__()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.__str__().hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> String {
        self.position.to_string()
    }

    fn __repr__(&self) -> String {
        format!("hotbout.game({:?}).parse({:?})", self.game.get().spec.typed_as(), self.__str__())
    }
}
