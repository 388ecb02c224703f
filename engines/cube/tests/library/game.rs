use plywood_core::perft::Perft;
use plywood_core::{About, EngineOptions, Error, Game, History, InputError, Limits, Position};
use plywood_core::{Report, Request, Score, Search, Setup, Signals};
use plywood_cube::{Move, RubiksCube, State};
use plywood_view::{GameEntry, conformance};

use crate::{GAME, SUPERFLIP, random_cubes};

fn state(text: &str) -> State {
    GAME.read_position(text, &mut Vec::new()).unwrap()
}

/// Random play stops at a solved cube, so this one starts elsewhere.
struct Scrambled;

impl Game for Scrambled {
    type Position = State;
    const ABOUT: &'static About = RubiksCube::ABOUT;

    fn new(_: &Setup) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn seats(&self) -> &[&'static str] {
        GAME.seats()
    }

    fn start(&self) -> State {
        state("R U")
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<State, InputError> {
        GAME.read_position(text, warnings)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<State>>, Error> {
        GAME.engine(options)
    }

    fn bench_suite(&self) -> &'static str {
        GAME.bench_suite()
    }
}

#[test]
fn the_cube_conforms() {
    for entry in [GameEntry::of::<RubiksCube>(), GameEntry::of::<Scrambled>()] {
        conformance::check(&entry.open(&Setup::default()).unwrap(), 1, 30, 40).unwrap();
    }
}

#[test]
fn perft_has_the_published_counts_with_any_hash() {
    let signals = Signals::new();
    for perft in [0, 4].map(|hash| Perft::new(hash, &signals).unwrap()) {
        for root in [GAME.start(), state(SUPERFLIP), state("R R")] {
            let counts = [0, 1, 2, 3, 4, 5, 6].map(|depth| perft.count(&root, depth).unwrap());
            assert_eq!(counts, [1, 18, 243, 3240, 43_254, 577_368, 7_706_988]);
            for (mv, leaves) in perft.divide(&root, 4).unwrap() {
                assert_eq!(perft.count(&root.after(mv), 3), Ok(leaves));
            }
        }
    }
}

fn search(
    root: State,
    limits: Limits,
    adjust: impl FnOnce(&mut Request<'_, Move>),
) -> Report<Move> {
    let signals = Signals::new();
    let mut request = Request::new(limits, &signals);
    adjust(&mut request);
    let mut engine = GAME.engine(&EngineOptions::default()).unwrap();
    let report = engine.search(&History::new(root), &request, &mut |_| {});
    for line in &report.lines {
        assert_eq!(line.score, Score::Mate(line.pv.len() as i32));
        assert!(line.pv.iter().fold(root, |state, &mv| state.after(mv)).outcome(&[]).is_some());
    }
    report
}

fn lengths(report: &Report<Move>) -> Vec<usize> {
    report.lines.iter().map(|line| line.pv.len()).collect()
}

#[test]
fn the_engine_answers_under_any_limit_and_repeats_itself() {
    let root = state(&random_cubes(10, 1).collect::<String>());
    assert_eq!(search(root, Limits::nodes(0), |request| request.signals.stop()).lines.len(), 1);
    let [first, second] = [(); 2].map(|()| search(root, Limits::depth(12), |_| {}));
    assert_eq!((first.depth, first.nodes, &first.lines), (12, second.nodes, &second.lines));
    let limited = search(root, Limits::nodes(2_000_000), |_| {});
    assert!((2_000_000..2_100_000).contains(&limited.nodes));
}

#[test]
fn the_engine_ranks_first_moves_and_keeps_to_a_list() {
    let root = state("R U D");
    // `D' U' R'` and `D2 D U' R'` are only twins of the first.
    assert_eq!(lengths(&search(root, Limits::default(), |request| request.lines = 2)), [3, 8]);
    let only = root.moves()[3];
    let report = search(root, Limits::default(), |request| request.only = vec![only]);
    assert_eq!((report.best(), lengths(&report)), (Some(&only), vec![5]));
    assert!(search(GAME.start(), Limits::default(), |_| {}).lines.is_empty());
    for (most, expected) in [(2, vec![]), (3, vec![3])] {
        let mut limits = Limits::default();
        limits.mate = Some(most);
        assert_eq!(lengths(&search(root, limits, |_| {})), expected);
    }
}
