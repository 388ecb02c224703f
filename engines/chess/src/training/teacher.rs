//! Stockfish 15's network as a source of labels, run here from its file.
//!
//! Asking Stockfish itself over UCI gives a few thousand labels a second; this gives a
//! million. The architecture is HalfKAv2_hm: 22,528 inputs, 1,024 units for each view, and
//! one of eight stacks of 16, 32 and 1 units.

use std::array::from_fn;
use std::path::Path;

use arrayvec::ArrayVec;
use plywood_core::simd::{Isa, Level};
use plywood_core::{InputError, dispatch};
use plywood_nn::Row;
use plywood_nn::kernels::{dot, update};

use crate::evaluation::differences;
use crate::rules::{Board, Colour, Position, Role};

const FORMAT: u32 = 0x7AF3_2F20;
const INPUTS_PER_KING: usize = 11 * 64;
const INPUTS: usize = 32 * INPUTS_PER_KING;
const UNITS: usize = 1024;
const STACKS: usize = 8;

pub struct Teacher {
    bias: Row<UNITS>,
    inputs: Vec<Row<UNITS>>,
    /// What each input adds to the output directly, for each stack.
    shortcuts: Vec<[i32; STACKS]>,
    stacks: Vec<Stack>,
}

struct Stack {
    first_biases: Vec<i32>,
    first_weights: Vec<Row<UNITS>>,
    second: SmallLayer<32>,
    last: SmallLayer<1>,
}

/// A layer of `N` units. Its sums are whole numbers that `f32` holds exactly, and is quick with.
struct SmallLayer<const N: usize> {
    biases: [f32; N],
    by_input: [[f32; N]; 32],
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

/// The bytes that are still to be read.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn numbers<T, const BYTES: usize>(
        &mut self,
        count: usize,
        read: fn([u8; BYTES]) -> T,
    ) -> Option<Vec<T>> {
        Some(
            self.0
                .split_off(..count.checked_mul(BYTES)?)?
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| read(bytes))
                .collect(),
        )
    }

    fn word(&mut self) -> Option<u32> {
        self.numbers(1, u32::from_le_bytes)?.pop()
    }

    fn small_layer<const N: usize>(&mut self) -> Option<SmallLayer<N>> {
        let biases = self.numbers(N, |bytes| i32::from_le_bytes(bytes) as f32)?.try_into().ok()?;
        let weights = self.numbers(N * 32, |[byte]| f32::from(byte as i8))?;
        let by_input = from_fn(|input| from_fn(|unit| weights[unit * 32 + input]));
        Some(SmallLayer { biases, by_input })
    }

    fn stack(&mut self) -> Option<Stack> {
        self.word()?;
        Some(Stack {
            first_biases: self.numbers(16, i32::from_le_bytes)?,
            first_weights: rows(&self.numbers(16 * UNITS, |[byte]| i16::from(byte as i8))?),
            second: self.small_layer()?,
            last: self.small_layer()?,
        })
    }

    fn teacher(&mut self) -> Option<Teacher> {
        let [format, _hash, description_length] = [self.word()?, self.word()?, self.word()?];
        self.0.split_off(..description_length as usize).filter(|_| format == FORMAT)?;
        // A hash of its shape stands before each part.
        self.word()?;
        let bias = rows(&self.numbers(UNITS, i16::from_le_bytes)?).pop()?;
        let inputs = rows(&self.numbers(INPUTS * UNITS, i16::from_le_bytes)?);
        let shortcuts = self.numbers(INPUTS * STACKS, i32::from_le_bytes)?.as_chunks().0.to_vec();
        let stacks = (0..STACKS).map(|_| self.stack()).collect::<Option<_>>()?;
        self.0.is_empty().then_some(Teacher { bias, inputs, shortcuts, stacks })
    }
}

fn rows(numbers: &[i16]) -> Vec<Row<UNITS>> {
    numbers.as_chunks().0.iter().copied().map(Row).collect()
}

impl Teacher {
    pub fn load(path: &Path) -> Result<Self, InputError> {
        let refusal =
            "it is not a network of Stockfish 15; make one with `stockfish export_net FILE`";
        let decode = |bytes: &[u8]| Reader(bytes).teacher().ok_or_else(|| InputError::new(refusal));
        plywood_core::files::read_weights(path, decode)
    }

    pub fn labeller(&self) -> Labeller<'_> {
        let empty = Sums { board: Board::EMPTY, units: self.bias, shortcuts: [0; STACKS] };
        Labeller { teacher: self, by_king: vec![empty; 2 * 64] }
    }
}

#[derive(Clone)]
struct Sums {
    board: Board,
    units: Row<UNITS>,
    shortcuts: [i32; STACKS],
}

/// One thread's use of the teacher. It is quickest on positions that resemble earlier ones.
pub struct Labeller<'a> {
    teacher: &'a Teacher,
    /// The last sums for each colour and square of its king.
    by_king: Vec<Sums>,
}

impl Labeller<'_> {
    /// The value for the mover of a position of at most 32 pieces, in centipawns.
    pub fn label(&mut self, position: &Position) -> i32 {
        self.evaluate(position) * 2 / 5
    }

    /// In Stockfish's own units.
    fn evaluate(&mut self, position: &Position) -> i32 {
        dispatch!(Level::current(), isa => isa.run(#[inline(always)] || self.propagate(isa, position.board())))
    }

    #[inline(always)]
    fn propagate(&mut self, isa: impl Isa, board: &Board) -> i32 {
        let stack = (board.occupied().len() as usize - 1) / 4;
        let (mut hidden, mut shortcuts) = (Row::<UNITS>::ZERO, [0; 2]);
        for (side, colour) in [board.mover, !board.mover].into_iter().enumerate() {
            let sums = self.sums(isa, colour, board);
            shortcuts[side] = i64::from(sums.shortcuts[stack]);
            let (left, right) = sums.units.0.split_at(UNITS / 2);
            for ((out, left), right) in hidden.0[side * UNITS / 2..].iter_mut().zip(left).zip(right)
            {
                *out = ((*left).clamp(0, 127) * (*right).clamp(0, 127)) >> 7;
            }
        }
        let stack = &self.teacher.stacks[stack];
        let mut first = [0; 16];
        for ((sum, weights), bias) in
            first.iter_mut().zip(&stack.first_weights).zip(&stack.first_biases)
        {
            *sum = dot(isa, &hidden, weights).wrapping_add(*bias);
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

    #[inline(always)]
    fn sums(&mut self, isa: impl Isa, colour: Colour, board: &Board) -> &Sums {
        let king = board.king(colour);
        let flip = (56 * colour.index()) | (7 * usize::from(king.file() < 4));
        let (file, rank) = ((king.index() ^ flip) % 8, (king.index() ^ flip) / 8);
        let first_input = ((7 - rank) * 4 + 7 - file) * INPUTS_PER_KING;
        let Sums { board: last, units, shortcuts } =
            &mut self.by_king[colour.index() * 64 + king.index()];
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
                rows[usize::from(is_new)].push(&self.teacher.inputs[input]);
                for (sum, weight) in shortcuts.iter_mut().zip(self.teacher.shortcuts[input]) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            },
        );
        let before = *units;
        update(isa, units, &before, &rows[1], &rows[0]);
        *last = *board;
        &self.by_king[colour.index() * 64 + king.index()]
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::process::{Command, Stdio};

    use plywood_core::random::{generator, random_move};
    use plywood_core::{Game, Notation, Position as _};

    use super::*;
    use crate::Chess;

    #[test]
    #[ignore = "needs Stockfish 15.1 on the PATH"]
    fn labels_equal_stockfishs_own_evaluation() {
        let mut rng = generator(1, 0);
        let game = std::iter::successors(Some(Chess::default().start()), |last| {
            Some(last.after(random_move(last, &mut rng)?))
        });
        let positions: Vec<_> =
            game.take(240).step_by(3).filter(|position| !position.in_check()).collect();

        let folder = tempfile::tempdir().unwrap();
        let mut stockfish = Command::new("stockfish")
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let script: String = positions
            .iter()
            .map(|position| format!("position fen {}\neval\n", position.write_position()))
            .collect();
        stockfish
            .stdin
            .take()
            .unwrap()
            .write_all(format!("export_net teacher.nnue\n{script}").as_bytes())
            .unwrap();
        let output = String::from_utf8(stockfish.wait_with_output().unwrap().stdout).unwrap();
        let pawns_for_white: Vec<f64> = output
            .lines()
            .filter_map(|line| {
                line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse().ok()
            })
            .collect();

        assert_eq!(pawns_for_white.len(), positions.len());
        let teacher = Teacher::load(&folder.path().join("teacher.nnue")).unwrap();
        let mut labeller = teacher.labeller();
        for (position, expected) in positions.iter().zip(pawns_for_white) {
            let sign = if position.mover() == Colour::White { 1.0 } else { -1.0 };
            // Stockfish 15.1 prints 361 of its units as one pawn.
            let ours = sign * f64::from(labeller.evaluate(position)) / 361.0;
            assert!(
                (ours - expected).abs() < 0.006,
                "{ours} against {expected} in {}",
                position.write_position()
            );
        }
    }
}
