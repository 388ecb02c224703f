//! Games at the level of text, and boards for the slow twins of their rules.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::process::Command;

use plywood_core::random::generator;
use plywood_core::{Outcome, Setup};
use plywood_view::{AnyGame, AnyState};
use serde_json::Value;

pub const FIRST_WINS: [f64; 2] = [1.0, 0.0];
pub const SECOND_WINS: [f64; 2] = [0.0, 1.0];
pub const DRAWN: [f64; 2] = [0.5, 0.5];

pub const STRAIGHT: [Place; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// A file and a rank, from 0.
pub type Place = (i8, i8);

/// The letters of the pieces.
pub type Board = BTreeMap<Place, char>;

pub fn beyond((file, rank): Place, (right, up): Place, steps: i8) -> Place {
    (file + steps * right, rank + steps * up)
}

pub fn place(name: &str) -> Place {
    ((name.as_bytes()[0] - b'a') as i8, name[1..].parse::<i8>().unwrap() - 1)
}

pub fn board(state: &AnyState) -> Board {
    let picture = state.picture();
    let top = picture.rows.len() as i8 - 1;
    let points = picture.points.iter();
    points
        .filter_map(|at| Some(((at.column as i8, top - at.row as i8), at.piece?.letter)))
        .collect()
}

/// The ranks of a square board, as positions write them.
pub fn ranks(board: &Board, size: i8) -> String {
    let places = (0..size).rev().flat_map(|rank| (0..size).map(move |file| (file, rank)));
    let widths = vec![size as u8; size as usize];
    plywood_core::grid::write_ranks(places.map(|at| board.get(&at).copied()), &widths)
}

/// A board from lists such as `("t", "a1 b2")`.
pub fn set_up(pieces: &[(char, &str)]) -> Board {
    let each = pieces.iter().flat_map(|&(letter, names)| {
        names.split_whitespace().map(move |name| (place(name), letter))
    });
    each.collect()
}

pub fn moves(state: &AnyState) -> Vec<String> {
    let mut moves: Vec<_> = state.legal_moves().into_iter().map(|mv| mv.text).collect();
    moves.sort();
    moves
}

/// Checks that the legal moves lead to just these boards, each as often as it is listed.
#[track_caller]
pub fn assert_successors(state: &AnyState, mut expected: Vec<Board>) {
    let mut found: Vec<_> =
        moves(state).iter().map(|mv| board(&state.after(mv).unwrap())).collect();
    found.sort();
    expected.sort();
    assert!(found == expected, "{} has {:?}", state.position(), moves(state));
    assert_eq!(state.count_moves(), expected.len(), "{}", state.position());
}

pub struct Rules(pub AnyGame);

impl Rules {
    /// From words such as `mills lasker flying=false`.
    pub fn of(words: &str) -> Self {
        let (mut words, mut setup) = (words.split(' '), Setup::default());
        let entry = plywood::find_game(words.next().unwrap()).unwrap();
        for word in words {
            match word.split_once('=') {
                Some((key, value)) => setup.rules.push((key.to_owned(), value.to_owned())),
                None => setup.variant = Some(word.to_owned()),
            }
        }
        Self(entry.open(&setup).unwrap())
    }

    /// The state after some moves. An empty position is the start.
    #[track_caller]
    pub fn after(&self, position: &str, moves: &str) -> AnyState {
        let mut state = match position {
            "" => self.0.start(),
            text => self.0.read_position(text, &mut Vec::new()).unwrap(),
        };
        state.play_all(moves).unwrap();
        state
    }

    /// Checks that the last of the moves ends the game, and that no earlier one does.
    #[track_caller]
    pub fn assert_ends(&self, position: &str, moves: &str, scores: &[f64], reason: &str) {
        let mut state = self.after(position, "");
        for mv in moves.split_whitespace() {
            assert_eq!(state.outcome(), None, "{position} before {mv}");
            state.play(mv).unwrap();
        }
        let outcome = state.outcome().unwrap_or_else(|| panic!("{} goes on", state.position()));
        assert_eq!((outcome.scores(), outcome.reason()), (scores, reason), "{position}");
    }

    /// The plies to the end, and its reason, if the sides capture nothing and repeat nothing.
    pub fn shuffle(&self, position: &str) -> (usize, &'static str) {
        let start = self.after(position, "");
        let (mut seen, mut open) = (HashSet::from([start.key()]), vec![(0, start)]);
        loop {
            let (plies, state) = open.pop().expect("a quiet line to the end");
            if let Some(outcome) = state.outcome().filter(Outcome::is_draw) {
                return (plies, outcome.reason());
            }
            let quiet = moves(&state).into_iter().filter(|mv| !mv.contains(['x', ':']));
            let next = quiet.map(|mv| (plies + 1, state.after(&mv).unwrap()));
            open.extend(next.filter(|(_, next)| seen.insert(next.key())));
        }
    }

    #[track_caller]
    pub fn assert_refuses_positions(&self, cases: &[(&str, &str)]) {
        for (text, fault) in cases {
            let error = self.0.read_position(text, &mut Vec::new()).err().expect(text).to_string();
            assert!(error.contains(fault), "{text}: {error}");
        }
    }

    #[track_caller]
    pub fn assert_refuses_moves(&self, position: &str, cases: &[(&str, &str)]) {
        for (moves, fault) in cases {
            let error = self.after(position, "").play_all(moves).expect_err(moves).to_string();
            let has_choices = error.contains("legal moves: ") || error.contains("write one of");
            assert!(error.contains(fault) && has_choices, "{moves}: {error}");
        }
    }

    /// Visits the unfinished positions of random games.
    pub fn wander(&self, games: u64, plies: usize, mut visit: impl FnMut(&AnyState)) {
        for game in 0..games {
            let (mut state, mut rng) = (self.0.start(), generator(7, game));
            for _ in 0..plies {
                if state.outcome().is_some() {
                    break;
                }
                visit(&state);
                state.play(&state.random_move(&mut rng).unwrap()).unwrap();
            }
        }
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The last object that a command prints, with its tables in `cache`. It must succeed.
#[track_caller]
pub fn run_with(cache: &Path, words: &str, more: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plywood"));
    command.args(words.split_whitespace()).args(more).arg("--json");
    let output = command.current_dir(root()).env("PLYWOOD_CACHE", cache).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{words}: {out}{errors}");
    out.lines().last().map_or(Value::Null, |line| serde_json::from_str(line).unwrap())
}

/// The same, with no tables.
#[track_caller]
pub fn run(words: &str) -> Value {
    run_with(tempfile::tempdir().unwrap().path(), words, &[])
}
