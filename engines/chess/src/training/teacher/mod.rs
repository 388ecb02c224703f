//! Stockfish's network as a source of labels, run here from its file.
//!
//! Asking Stockfish itself over UCI gives a few thousand labels a second; this gives a hundred times as many.

mod file;
mod network;

use std::path::Path;

use plywood_core::InputError;

use crate::Position;
use network::Network;

pub enum Teacher {
    /// That of Stockfish 15.
    Narrow(Box<Network<1024>>),
    /// The larger one of Stockfish 17.
    Wide(Box<Network<3072>>),
}

/// Gives the value for the mover of a position of at most 32 pieces, in centipawns. It is quickest
/// on positions that resemble earlier ones.
pub type Labeller<'a> = Box<dyn FnMut(&Position) -> i32 + 'a>;

impl Teacher {
    pub fn load(path: &Path) -> Result<Self, InputError> {
        let refusal = "it is not a network of Stockfish 15, nor the larger one of Stockfish 17; \
            make one with `stockfish export_net FILE`";
        plywood_core::files::read_weights(path, |bytes| {
            let wide = || file::read(bytes).map(Box::new).map(Self::Wide);
            let found = file::read(bytes).map(Box::new).map(Self::Narrow).or_else(wide);
            found.ok_or_else(|| InputError::new(refusal))
        })
    }

    pub fn labeller(&self) -> Labeller<'_> {
        fn of<const UNITS: usize>(network: &Network<UNITS>) -> Labeller<'_> {
            let mut evaluator = network.evaluator();
            Box::new(move |position| evaluator.evaluate(position) * 2 / 5)
        }
        match self {
            Self::Narrow(network) => of(network),
            Self::Wide(network) => of(network),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::process::{Command, Stdio};

    use plywood_core::random::{generator, random_move};
    use plywood_core::{Game, Notation, Position as _};

    use super::*;
    use crate::{Chess, Colour};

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
        let Ok(Teacher::Narrow(network)) = Teacher::load(&folder.path().join("teacher.nnue"))
        else {
            panic!("this is not Stockfish 15");
        };
        let mut evaluator = network.evaluator();
        for (position, expected) in positions.iter().zip(pawns_for_white) {
            let sign = if position.mover() == Colour::White { 1.0 } else { -1.0 };
            // Stockfish 15.1 prints 361 of its units as one pawn.
            let ours = sign * f64::from(evaluator.evaluate(position)) / 361.0;
            assert!(
                (ours - expected).abs() < 0.006,
                "{ours} against {expected} in {}",
                position.write_position()
            );
        }
    }
}
