//! A game in progress, and its legal moves.

use std::sync::Arc;

use plywood::view::MoveList;
use plywood::view::drawing::Drawing;
use plywood::{ReadRecord, Rules, Signals, Subject, words};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::calls::{from_json, interruptible, raise, to_json};

/// Copies and lists of moves share the board until one of them changes it.
#[pyclass(subclass, module = "plywood._native")]
pub struct Board(pub Arc<plywood::Board>);

impl From<plywood::Board> for Board {
    fn from(board: plywood::Board) -> Self {
        Self(board.into())
    }
}

#[pymethods]
impl Board {
    /// From a `Subject` in JSON, or as a copy of a board.
    #[new]
    fn new(source: &Bound<'_, PyAny>) -> PyResult<Self> {
        match source.cast::<Self>() {
            Ok(board) => Ok(Self(board.borrow().0.clone())),
            Err(_) => {
                from_json::<Subject>(source.extract()?)?.open().map(Self::from).map_err(raise)
            }
        }
    }

    /// The game's name.
    #[getter]
    fn game(&self) -> &'static str {
        self.0.game().about().name
    }

    /// The names of the seats.
    #[getter]
    fn seats(&self) -> Vec<&'static str> {
        self.0.game().seats().to_vec()
    }

    /// The position, in the game's notation, with any dice.
    #[getter]
    fn position(&self) -> String {
        self.0.state().position()
    }

    /// The first position.
    #[getter]
    fn start(&self) -> &str {
        &self.0.record().start
    }

    /// The moves from there.
    #[getter]
    fn history(&self) -> Vec<&str> {
        self.0.record().moves.iter().map(|mv| mv.text.as_str()).collect()
    }

    /// The name of the seat to move, or "chance".
    #[getter]
    fn to_move(&self) -> &'static str {
        words::mover(self.0.game(), self.0.state())
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.state().outcome().is_some()
    }

    /// The legal moves, in the game's own order.
    #[getter]
    fn legal_moves(&self) -> Moves {
        Moves { list: self.0.state().move_list(), board: self.0.clone() }
    }

    /// The moves of chance, each with its probability. There are none at a player's turn.
    #[getter]
    fn probabilities(&self) -> Vec<(String, f64)> {
        self.0.state().probabilities()
    }

    /// What was assumed or repaired in setting it up.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// Plays one move, in any spelling that people use. After an error the board is as it was.
    #[pyo3(signature = (mv, /))]
    fn play(&mut self, mv: &str) -> PyResult<()> {
        Arc::make_mut(&mut self.0).play(mv).map_err(raise)
    }

    /// Takes the last move back, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let record = self.0.record();
        let last = record.moves.last().ok_or(PyIndexError::new_err("no move has been played"))?;
        let last = last.text.clone();
        self.0 = self.0.replaying(record.clone(), record.moves.len() - 1).map_err(raise)?.into();
        Ok(last)
    }

    /// The board as a picture.
    #[pyo3(signature = (*, flip = false))]
    fn svg(&self, flip: bool) -> String {
        Drawing::new(&self.0.state().picture(), flip).figure(&[])
    }

    fn __str__(&self) -> String {
        plywood::cli::draw(&self.0)
    }

    fn _play_all(&mut self, moves: &str) -> PyResult<()> {
        self.0 = self.0.after(moves).map_err(raise)?.into();
        Ok(())
    }

    fn _read(&mut self, text: &str, index: usize) -> PyResult<()> {
        let read = self.0.ask(&ReadRecord::new(text).index(index)).map_err(raise)?;
        self.0 = read.value.board.into();
        Ok(())
    }

    fn _result(&self) -> PyResult<String> {
        to_json(&self.0.state().outcome())
    }

    fn _rules(&self) -> PyResult<String> {
        to_json(&Rules::of(self.0.game().setup().clone()))
    }

    /// It asks a copy, so that another thread may play on meanwhile.
    fn _ask(this: &Bound<'_, Self>, question: &str, fields: &str) -> PyResult<String> {
        let (board, signals) = (this.borrow().0.clone(), Signals::new());
        interruptible(this.py(), &signals, || board.ask_by_name(question, fields, &signals))
    }
}

/// The legal moves of a position, as text. Each is written only when it is read.
#[pyclass(frozen, sequence, module = "plywood._native")]
pub struct Moves {
    list: Box<dyn MoveList>,
    board: Arc<plywood::Board>,
}

#[pymethods]
impl Moves {
    fn __len__(&self) -> usize {
        self.list.count()
    }

    fn __getitem__(&self, index: isize) -> PyResult<String> {
        let place = if index < 0 { index + self.list.count().cast_signed() } else { index };
        let text = usize::try_from(place).ok().and_then(|place| self.text(place));
        text.ok_or_else(|| PyIndexError::new_err(format!("there is no legal move {index}")))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
        self.texts().into_pyobject(py)?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("Moves({:?})", self.texts())
    }
}

impl Moves {
    fn text(&self, place: usize) -> Option<String> {
        self.list.text(self.board.state(), place)
    }

    fn texts(&self) -> Vec<String> {
        (0..).map_while(|place| self.text(place)).collect()
    }
}
