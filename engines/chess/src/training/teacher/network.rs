//! Stockfish's architecture, HalfKAv2_hm: 22,528 inputs, `UNITS` for each view, and one of eight
//! stacks of 16, 32 and 1 units.

use arrayvec::ArrayVec;
use plywood_core::dispatch;
use plywood_core::memory::Huge;
use plywood_core::simd::{Isa, Level};
use plywood_nn::Row;
use plywood_nn::bytes::{self, Line, SUMS, Weights};
use plywood_nn::kernels::update_in_place;

use crate::evaluation::differences;
use crate::rules::{Board, Colour, Position, Role};

const INPUTS_PER_KING: usize = 11 * 64;
pub const INPUTS: usize = 32 * INPUTS_PER_KING;
pub const STACKS: usize = 8;

pub struct Network<const UNITS: usize> {
    pub bias: Row<UNITS>,
    pub inputs: Huge<Row<UNITS>>,
    /// What each input adds to the output directly, for each stack.
    pub shortcuts: Vec<[i32; STACKS]>,
    pub stacks: Vec<Stack>,
}

pub struct Stack {
    pub first_biases: Vec<i32>,
    /// For eight of its units at a time.
    pub first_weights: Vec<Vec<Weights>>,
    pub second: SmallLayer<32>,
    pub last: SmallLayer<1>,
}

/// A layer of `N` units. Its sums are whole numbers that `f32` holds exactly, and is quick with.
pub struct SmallLayer<const N: usize> {
    pub biases: [f32; N],
    pub by_input: [[f32; N]; 32],
}

impl<const N: usize> SmallLayer<N> {
    #[inline(always)]
    fn outputs(&self, inputs: &[i32; 32]) -> [i32; N] {
        let mut sums = self.biases;
        for (weights, &input) in self.by_input.iter().zip(inputs) {
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum += weight * input as f32;
            }
        }
        sums.map(|sum| sum as i32)
    }
}

impl<const UNITS: usize> Network<UNITS> {
    pub fn evaluator(&self) -> Evaluator<'_, UNITS> {
        let empty = Sums { board: Board::EMPTY, units: self.bias, shortcuts: [0; STACKS] };
        Evaluator {
            network: self,
            by_king: vec![empty; 2 * 64],
            hidden: vec![Line([0; 64]); UNITS / 64],
        }
    }
}

#[derive(Clone)]
struct Sums<const UNITS: usize> {
    board: Board,
    units: Row<UNITS>,
    shortcuts: [i32; STACKS],
}

/// One thread's use of the network. It is quickest on positions that resemble earlier ones.
pub struct Evaluator<'a, const UNITS: usize> {
    network: &'a Network<UNITS>,
    /// The last sums for each colour and square of its king.
    by_king: Vec<Sums<UNITS>>,
    hidden: Vec<Line>,
}

impl<const UNITS: usize> Evaluator<'_, UNITS> {
    /// The value for the mover of a position of at most 32 pieces, in Stockfish's own units.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        dispatch!(Level::current(), isa => isa.run(#[inline(always)] || self.propagate(isa, position.board())))
    }

    #[inline(always)]
    fn propagate(&mut self, isa: impl Isa, board: &Board) -> i32 {
        let stack = (board.occupied().len() as usize - 1) / 4;
        let mut shortcuts = [0; 2];
        for (side, colour) in [board.mover, !board.mover].into_iter().enumerate() {
            let sums = &mut self.by_king[colour.index() * 64 + board.king(colour).index()];
            sums.follow(isa, self.network, colour, board);
            shortcuts[side] = i64::from(sums.shortcuts[stack]);
            let (left, right) = sums.units.0.split_at(UNITS / 2);
            let hidden: &mut [u8] = bytemuck::cast_slice_mut(&mut self.hidden);
            for ((out, left), right) in hidden[side * UNITS / 2..].iter_mut().zip(left).zip(right) {
                *out = (((*left).clamp(0, 127) * (*right).clamp(0, 127)) >> 7) as u8;
            }
        }
        let stack = &self.network.stacks[stack];
        let mut first = [0_i32; 16];
        for (sums, weights) in first.as_chunks_mut::<SUMS>().0.iter_mut().zip(&stack.first_weights)
        {
            *sums = bytes::sums(isa, &self.hidden, weights);
        }
        for (sum, &bias) in first.iter_mut().zip(&stack.first_biases) {
            *sum = sum.wrapping_add(bias);
        }
        let clip = |sum: i32| (sum >> 6).clamp(0, 127);
        let mut middle = [0; 32];
        for (unit, &sum) in first[..15].iter().enumerate() {
            (middle[unit], middle[15 + unit]) =
                ((i64::from(sum).pow(2) >> 19).min(127) as i32, clip(sum));
        }
        let [top] = stack.last.outputs(&stack.second.outputs(&middle).map(clip));
        // The first layer's last unit skips the others.
        let skipping = i64::from(first[15]) * (600 * 16) / (127 * 64);
        (((shortcuts[0] - shortcuts[1]) / 2 + i64::from(top) + skipping) / 16) as i32
    }
}

impl<const UNITS: usize> Sums<UNITS> {
    /// Makes them those of `board`, where the king of `colour` stands as it did.
    #[inline(always)]
    fn follow(&mut self, isa: impl Isa, network: &Network<UNITS>, colour: Colour, board: &Board) {
        let king = board.king(colour);
        let flip = (56 * colour.index()) | (7 * usize::from(king.file() < 4));
        let (file, rank) = ((king.index() ^ flip) % 8, (king.index() ^ flip) / 8);
        let first_input = ((7 - rank) * 4 + 7 - file) * INPUTS_PER_KING;
        let Self { board: last, units, shortcuts } = self;
        let mut rows: [ArrayVec<&Row<UNITS>, 64>; 2] = Default::default();
        differences(
            last,
            board,
            #[inline(always)]
            |piece, square, is_new| {
                let plane =
                    if piece.role() == Role::King { 10 } else { piece.index() ^ colour.index() };
                let (input, sign) = (
                    first_input + plane * 64 + (square.index() ^ flip),
                    if is_new { 1 } else { -1 },
                );
                rows[usize::from(is_new)].push(&network.inputs[input]);
                for (sum, weight) in shortcuts.iter_mut().zip(network.shortcuts[input]) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            },
        );
        update_in_place(isa, units, &rows[1], &rows[0]);
        *last = *board;
    }
}
