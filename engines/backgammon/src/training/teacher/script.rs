//! Labels from a Python script, on its standard input and output. `teachers/sage.py` is one.
//!
//! A question is a line of two numbers, the depth and a count, and then so many boards. A board is
//! 26 signed bytes, as the side that has just played sees it: the checkers on the other's bar, those
//! on its points from 1 (the other's are negative), and those on its own bar. The answer is that
//! side's five chances for each board, as little-endian floats. Text would cost more than the labels.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use super::{Running, as_chances};
use crate::evaluation::Chances;
use crate::rules::board::{BAR, Board, opposite};

const ANSWER_BYTES: usize = size_of::<Chances>();

pub struct Script {
    questions: ChildStdin,
    answers: ChildStdout,
    _program: Running,
}

impl Script {
    pub fn start(path: &Path) -> io::Result<Self> {
        let mut command = Command::new("python3");
        command.arg(std::fs::canonicalize(path)?).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut program = Running(command.spawn()?);
        let questions = program.0.stdin.take().expect("it is piped");
        let answers = program.0.stdout.take().expect("it is piped");
        let mut script = Self { questions, answers, _program: program };
        script.label(&[Board::start()], 0).map(|_| script)
    }

    /// The chances of the side on roll.
    pub fn label(&mut self, boards: &[Board], plies: u32) -> io::Result<Vec<Chances>> {
        let mut question = format!("{plies} {}\n", boards.len()).into_bytes();
        for Board { mover, other } in boards {
            question.push(mover[BAR]);
            question
                .extend((1..BAR).map(|point| other[point].wrapping_sub(mover[opposite(point)])));
            question.push(other[BAR]);
        }
        let mut answer = vec![0; ANSWER_BYTES * boards.len()];
        (self.questions.write_all(&question).and_then(|()| self.answers.read_exact(&mut answer)))
            .map_err(|_| io::Error::other("it has ended without an answer"))?;
        let read = |bytes: &[u8]| {
            as_chances(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes))
                .map(Chances::turned)
        };
        answer.chunks(ANSWER_BYTES).map(read).collect()
    }
}
