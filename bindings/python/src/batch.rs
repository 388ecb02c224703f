//! Many games at once. Arrays cross as bytes, which NumPy then views without a copy.

use std::sync::Arc;

use plywood::base::Seat;
use plywood::learning::{self, Progress};
use plywood::view::AnyGame;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::board::Board;
use crate::calls::{from_json, raise};

type Bytes<'py> = Bound<'py, PyByteArray>;

#[pyclass(module = "plywood._native")]
pub struct Batch {
    games: learning::Batch,
    game: Arc<AnyGame>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(board: &Board, settings: &str) -> PyResult<Self> {
        let games =
            learning::Batch::new((*board.0).clone(), from_json(settings)?).map_err(raise)?;
        Ok(Self { games, game: board.0.shared_game() })
    }

    fn layout(&self) -> (usize, [usize; 3]) {
        (self.games.layout().actions, self.games.layout().shape)
    }

    fn board(&self, game: usize) -> PyResult<Board> {
        self.games.board(game).map(Board::from).map_err(raise)
    }

    /// The observations, the masks, and the seats to move.
    fn observe<'py>(&self, py: Python<'py>, seat: Option<&str>) -> PyResult<[Bytes<'py>; 3]> {
        let seat = seat.map(|name| self.game.seat_named(name)).transpose().map_err(raise)?;
        let (size, layout) = (self.games.size(), self.games.layout());
        let mut masks = PyByteArray::new(py, &[]);
        let observations = PyByteArray::new_with(py, size * layout.bytes(), |observations| {
            masks = PyByteArray::new_with(py, size * layout.actions, |masks| {
                py.detach(|| self.games.observe(seat, observations, masks));
                Ok(())
            })?;
            Ok(())
        })?;
        Ok([observations, masks, array(py, self.games.seats().map(|Seat(seat)| [seat]))])
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bytes<'py> {
        array(py, self.games.random_actions().into_iter().map(i64::to_ne_bytes))
    }

    /// The rewards, whether each game has ended, and whether it was cut off.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<[Bytes<'py>; 3]> {
        let actions = Vec::from_iter(actions.as_chunks().0.iter().copied().map(i64::from_ne_bytes));
        let steps = py.detach(|| self.games.step(&actions)).map_err(raise)?;
        let seats = 0..self.game.seats().len();
        let rewards = steps.iter().flat_map(|step| seats.clone().map(|seat| step.reward(seat)));
        Ok([
            array(py, rewards.map(|reward| (reward as f32).to_ne_bytes())),
            array(py, steps.iter().map(|step| [matches!(step, Progress::Ended(_)).into()])),
            array(py, steps.iter().map(|step| [matches!(step, Progress::CutOff).into()])),
        ])
    }
}

fn array<const N: usize>(py: Python<'_>, numbers: impl Iterator<Item = [u8; N]>) -> Bytes<'_> {
    PyByteArray::new(py, Vec::from_iter(numbers).as_flattened())
}
