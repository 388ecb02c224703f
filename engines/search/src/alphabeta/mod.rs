//! Principal variation search for any game of two [sides](Position::side) without chance.
//!
//! Teams fit, and a side may move twice in a row.

mod constants;
mod move_loop;
mod node;
mod order;
mod path;
mod pruning;

use plywood_core::{EngineOptions, Error, History, Limits, Position, simd};

use crate::budget::Meter;
use crate::deepening::{Deepening, Task, Worker};
use crate::table::HashTable;
use crate::variations::Variations;
pub use constants::Style;
use node::Searcher;
pub(crate) use node::side;
use order::Order;
use path::Path;

/// What alpha-beta needs to know beyond the rules. Mark the methods `#[inline(always)]`.
pub trait Evaluator<P: Position>: Clone + Send {
    /// How boldly the game may be searched.
    const STYLE: Style = Style::USUAL;

    /// The value for the side to move, in hundredths of a man.
    fn evaluate(&mut self, position: &P) -> i32;

    /// What a move wins at once. A move that gains is tried early, and also past the last ply.
    fn gain(&self, position: &P, mv: P::Move) -> i32;

    /// A number that stays with a move from one position to the next, such as its two squares.
    fn move_index(&self, mv: P::Move) -> u16;

    /// How good a quiet move looks. It is added to the move's history, which lies within 16,384.
    #[inline(always)]
    fn promise(&self, _position: &P, _mv: P::Move) -> i32 {
        0
    }

    /// Whether the evaluation cannot be trusted, since the mover must capture or parry a threat.
    #[inline(always)]
    fn is_forced(&self, _position: &P) -> bool {
        false
    }

    /// The position if the mover passed, in a game where having the move is hardly ever a burden.
    #[inline(always)]
    fn passed(&self, _position: &P) -> Option<P> {
        None
    }

    /// The moves to consider past the last ply: at least those that gain. In a forced position
    /// all of them are tried, so there must be one, and those that are left out must lose.
    #[inline(always)]
    fn sharp_moves(&self, position: &P, out: &mut P::Moves) {
        position.legal_moves(out);
    }
}

/// Whether the search may overlook things for the sake of depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// It returns the minimax value. The hash table takes a value to be the position's own, so a
    /// draw by repetition within the horizon is the one thing that can disturb this.
    Sound,
    /// It also reduces and skips late moves, cuts nodes that are far ahead, and reuses deeper values.
    Selective,
}

/// An engine that searches with `evaluator`. A search for a [mate](Limits::mate) is always sound.
pub fn engine<P: Position, E: Evaluator<P>>(
    evaluator: E,
    pruning: Pruning,
    options: &EngineOptions,
) -> Result<Deepening<AlphaBeta<P, E>>, Error> {
    let style = E::STYLE.with(options)?;
    Deepening::new(options, || AlphaBeta {
        style,
        evaluator: evaluator.clone(),
        pruning,
        selective: false,
        root: None,
        root_depth: 0,
        last_pass: None,
        path: Path::default(),
        order: Order::default(),
        variations: Variations::default(),
    })
}

/// One thread of the search.
pub struct AlphaBeta<P: Position, E> {
    style: Style,
    evaluator: E,
    pruning: Pruning,
    selective: bool,
    root: Option<P>,
    root_depth: i32,
    /// The ply of the last pass in the current line.
    last_pass: Option<usize>,
    path: Path,
    order: Order,
    variations: Variations<P::Move>,
}

impl<P: Position, E: Evaluator<P>> Worker for AlphaBeta<P, E> {
    type Position = P;

    fn begin(&mut self, history: &History<P>, limits: &Limits) {
        self.selective = self.pruning == Pruning::Selective && limits.mate.is_none();
        self.root = Some(history.position().clone());
        self.path.begin(history.earlier(), history.position().key());
    }

    fn search_move(
        &mut self,
        task: Task<P::Move>,
        table: &HashTable,
        meter: &mut Meter<'_>,
    ) -> i32 {
        let Some(root) = self.root.clone() else { return 0 };
        self.root_depth = task.depth;
        // Bitboards gain nothing from wider vectors, so no game is compiled a third time.
        #[cfg(target_arch = "x86_64")]
        if let Some(isa) = simd::Level::current().avx2() {
            return Searcher { isa, worker: self, table, meter }.search_root_move(&root, task);
        }
        #[cfg(target_arch = "aarch64")]
        if let simd::Level::Narrow(isa) = simd::Level::current() {
            return Searcher { isa, worker: self, table, meter }.search_root_move(&root, task);
        }
        Searcher { isa: simd::Least, worker: self, table, meter }.search_root_move(&root, task)
    }

    fn continuation(&self) -> &[P::Move] {
        self.variations.at(1)
    }

    fn clear(&mut self) {
        self.order = Order::default();
    }
}
