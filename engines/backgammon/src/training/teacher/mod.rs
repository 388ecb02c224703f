//! Labels from another program.

mod gnubg;
mod script;

use std::io;
use std::path::Path;
use std::process::Child;

use plywood_core::InputError;

use super::examples::{Example, Pair};
use crate::evaluation::Chances;
use gnubg::Gnubg;
use script::Script;

pub enum Teacher {
    Gnubg(Gnubg),
    Script(Script),
}

impl Teacher {
    pub fn start(program: &Path) -> Result<Self, InputError> {
        let started = match program.extension() {
            Some(extension) if extension == "py" => Script::start(program).map(Self::Script),
            _ => Gnubg::start(program).map(Self::Gnubg),
        };
        started.map_err(|cause| {
            let advice = "the teacher must be GNU Backgammon, or a script like teachers/sage.py";
            InputError::new(format!("{cause}; {advice}")).at(program.display())
        })
    }

    /// Replaces the chances of each position by those that the teacher finds at a depth.
    pub fn relabel(&mut self, pairs: &mut [Pair], plies: u32) -> io::Result<()> {
        let mut boards: Vec<_> = pairs.as_flattened().iter().map(Example::board).collect();
        // A forced play is paired with itself.
        boards.dedup();
        let labels = match self {
            Self::Script(script) => script.label(&boards, plies)?,
            Self::Gnubg(gnubg) => {
                boards.iter().map(|board| gnubg.label(board, plies)).collect::<Result<_, _>>()?
            }
        };
        let mut index = 0;
        for example in pairs.as_flattened_mut() {
            index += usize::from(example.board() != boards[index]);
            *example = Example::new(&boards[index], labels[index].within(&boards[index], true));
        }
        Ok(())
    }
}

/// A program that is ended when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Either fails only if the program is gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn as_chances(numbers: impl Iterator<Item = f32>) -> io::Result<Chances> {
    let chances = numbers.take(5).filter(|chance| (-0.01..1.01).contains(chance));
    let chances = chances.collect::<Vec<f32>>().try_into();
    chances.map(Chances).map_err(|_| io::Error::other("its answer is not a list of chances"))
}
