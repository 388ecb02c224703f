//! Stockfish 15's network as a source of labels, run here from its file.
//!
//! Asking Stockfish itself over UCI gives a few thousand labels a second; this gives a hundred
//! times as many. The architecture is HalfKAv2_hm: 22,528 inputs, 1,024 units for each view, and
//! one of eight stacks of 16, 32 and 1 units.

use std::path::Path;

use plywood_core::simd::{Isa, Level};
use plywood_core::{InputError, dispatch};

use crate::evaluation::{differences, read_weights};
use crate::rules::{Board, Colour, Position, Role};

const FORMAT: u32 = 0x7AF3_2F20;
const INPUTS_PER_KING: usize = 11 * 64;
const INPUTS: usize = 32 * INPUTS_PER_KING;
const UNITS: usize = 1024;
const STACKS: usize = 8;

pub struct Teacher {
    bias: [i16; UNITS],
    inputs: Vec<[i16; UNITS]>,
    /// What each input adds to the output directly, for each stack.
    shortcuts: Vec<[i32; STACKS]>,
    stacks: Vec<(Layer<UNITS>, Layer<32>, Layer<32>)>,
}

struct Layer<const N: usize> {
    biases: Vec<i32>,
    weights: Vec<[i16; N]>,
}

impl<const N: usize> Layer<N> {
    #[inline(always)]
    fn output(&self, unit: usize, inputs: &[i16; N]) -> i32 {
        let products = self.weights[unit]
            .iter()
            .zip(inputs)
            .map(|(&weight, &input)| i32::from(weight) * i32::from(input));
        products.fold(self.biases[unit], i32::wrapping_add)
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

    fn layer<const N: usize>(&mut self, units: usize) -> Option<Layer<N>> {
        let biases = self.numbers(units, i32::from_le_bytes)?;
        let weights = self.numbers(units * N, |[byte]| i16::from(byte as i8))?;
        Some(Layer { biases, weights: weights.as_chunks().0.to_vec() })
    }

    fn teacher(&mut self) -> Option<Teacher> {
        let [format, _hash, description_length] = [self.word()?, self.word()?, self.word()?];
        self.0.split_off(..description_length as usize).filter(|_| format == FORMAT)?;
        // A hash of its shape stands before each part.
        self.word()?;
        let bias = self.numbers(UNITS, i16::from_le_bytes)?.try_into().ok()?;
        let inputs = self.numbers(INPUTS * UNITS, i16::from_le_bytes)?.as_chunks().0.to_vec();
        let shortcuts = self.numbers(INPUTS * STACKS, i32::from_le_bytes)?.as_chunks().0.to_vec();
        let stack =
            |_| self.word().and_then(|_| Some((self.layer(16)?, self.layer(32)?, self.layer(1)?)));
        let stacks = (0..STACKS).map(stack).collect::<Option<_>>()?;
        self.0.is_empty().then_some(Teacher { bias, inputs, shortcuts, stacks })
    }
}

impl Teacher {
    pub fn load(path: &Path) -> Result<Self, InputError> {
        let refusal =
            "it is not a network of Stockfish 15; make one with `stockfish export_net FILE`";
        Reader(&read_weights(path)?)
            .teacher()
            .ok_or_else(|| InputError::new(refusal).at(path.display()))
    }

    pub fn labeller(&self) -> Labeller<'_> {
        let empty = Sums { board: Board::EMPTY, units: self.bias, shortcuts: [0; STACKS] };
        Labeller { teacher: self, by_king: vec![empty; 2 * 64] }
    }
}

#[derive(Clone)]
struct Sums {
    board: Board,
    units: [i16; UNITS],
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
        dispatch!(Level::current(), isa => isa.run(#[inline(always)] || self.propagate(position.board())))
    }

    #[inline(always)]
    fn propagate(&mut self, board: &Board) -> i32 {
        let stack = (board.occupied().len() as usize - 1) / 4;
        let (mut hidden, mut shortcuts) = ([0; UNITS], [0; 2]);
        for (side, colour) in [board.mover, !board.mover].into_iter().enumerate() {
            let sums = self.sums(colour, board);
            shortcuts[side] = i64::from(sums.shortcuts[stack]);
            let (left, right) = sums.units.split_at(UNITS / 2);
            for ((out, left), right) in hidden[side * UNITS / 2..].iter_mut().zip(left).zip(right) {
                *out = ((*left).clamp(0, 127) * (*right).clamp(0, 127)) >> 7;
            }
        }
        let (first, second, last) = &self.teacher.stacks[stack];
        let clip = |sum: i32| (sum >> 6).clamp(0, 127) as i16;
        let (mut middle, mut top) = ([0; 32], [0; 32]);
        for unit in 0..15 {
            let sum = first.output(unit, &hidden);
            (middle[unit], middle[15 + unit]) =
                ((i64::from(sum).pow(2) >> 19).min(127) as i16, clip(sum));
        }
        for (unit, out) in top.iter_mut().enumerate() {
            *out = clip(second.output(unit, &middle));
        }
        // The first layer's last unit skips the others.
        let skipping = i64::from(first.output(15, &hidden)) * (600 * 16) / (127 * 64);
        (((shortcuts[0] - shortcuts[1]) / 2 + i64::from(last.output(0, &top)) + skipping) / 16)
            as i32
    }

    #[inline(always)]
    fn sums(&mut self, colour: Colour, board: &Board) -> &Sums {
        let king = board.king(colour);
        let flip = (56 * colour.index()) | (7 * usize::from(king.file() < 4));
        let (file, rank) = ((king.index() ^ flip) % 8, (king.index() ^ flip) / 8);
        let first_input = ((7 - rank) * 4 + 7 - file) * INPUTS_PER_KING;
        let Sums { board: last, units, shortcuts } =
            &mut self.by_king[colour.index() * 64 + king.index()];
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
                for (sum, weight) in units.iter_mut().zip(&self.teacher.inputs[input]) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
                for (sum, weight) in shortcuts.iter_mut().zip(self.teacher.shortcuts[input]) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign.into()));
                }
            },
        );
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
