//! The search, and the prover of mates.

use plywood_chess::{Chess, Move, Position};
use plywood_core::random::{generator, random_move};
use plywood_core::{
    EngineOptions, Game, History, Limits, Notation, Position as _, Report, Request, Score, Search,
    Signals,
};

use crate::{KIWIPETE, START, game, position};

fn engine(threads: usize) -> Box<dyn Search<Position>> {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mib) = (threads, 2);
    Chess::default().engine(&options).unwrap()
}

fn search(history: &History<Position>, limits: Limits) -> Report<Move> {
    engine(1).search(history, &Request::new(limits, &Signals::new()), &mut |_| {})
}

fn best(history: &History<Position>, limits: Limits) -> (String, Score) {
    let line = search(history, limits).lines.remove(0);
    (history.position().display_move(line.pv[0]), line.score)
}

fn mate_in(moves: u32) -> Limits {
    let mut limits = Limits::default();
    limits.mate = Some(moves);
    limits
}

/// The slow and obvious twin of the prover.
fn mates_within(position: &Position, moves: u32) -> bool {
    let is_lost = |after: Position| match &*after.moves() {
        [] => after.in_check(),
        defences => defences.iter().all(|&defence| mates_within(&after.after(defence), moves - 1)),
    };
    moves > 0 && position.moves().iter().any(|&mv| is_lost(position.after(mv)))
}

#[test]
fn mates_are_found_with_their_distance() {
    for (fen, mv, moves) in [
        ("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4", "Qxf7#", 1),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 70", "Rh8#", 1),
        ("8/k1P5/2K5/8/8/8/8/8 w - -", "c8=R", 2),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "Ra6", 2),
        ("r5k1/5Npp/8/8/2Q5/8/8/7K w - -", "Nh6+", 3),
    ] {
        let expected = (mv.to_owned(), Score::Mate(moves));
        assert_eq!(best(&game(fen, ""), mate_in(5)), expected, "{fen}");
        assert_eq!(best(&game(fen, ""), Limits::depth(14)).1, expected.1, "{fen}");
    }
    assert_eq!(
        best(&game("r5k1/5Npp/8/8/2Q5/8/8/7K w - -", "Nh6+"), Limits::depth(10)).1,
        Score::Mate(-2)
    );
}

#[test]
fn a_short_search_does_not_overlook_a_smothered_mate() {
    let history = History::new(position("r5k1/5Npp/8/8/2Q5/8/8/7K w - -"));
    assert_eq!(best(&history, Limits::nodes(10_000)), ("Nh6+".into(), Score::Mate(3)));
}

#[test]
fn the_prover_agrees_with_trying_everything() {
    let (mut engine, signals, mut mates) = (engine(2), Signals::new(), 0);
    for seed in 0..120 {
        let (mut rng, mut position) =
            (generator(seed, 0), position("4k3/2P2p2/8/4P3/8/8/8/R3K1NR w KQ -"));
        for _ in 0..12 {
            position =
                random_move(&position, &mut rng).map_or(position.clone(), |mv| position.after(mv));
        }
        let expected = (1..=3).find(|&moves| mates_within(&position, moves));
        let report = engine.search(
            &History::new(position.clone()),
            &Request::new(mate_in(3), &signals),
            &mut |_| {},
        );
        let found = report.lines.first();
        assert_eq!(
            found.map(|line| line.score),
            expected.map(|moves| Score::Mate(moves as i32)),
            "{}",
            position.write_position()
        );
        if let Some((line, moves)) = found.zip(expected) {
            assert_eq!(line.pv.len() as u32, 2 * moves - 1);
            assert!(position.display_line(&line.pv).ends_with('#'));
            mates += 1;
        }
    }
    assert!(mates >= 10, "only {mates} positions had a mate");
}

#[test]
fn a_draw_on_the_way_spoils_a_mate() {
    let smothered = |count: u32| game(&format!("r5k1/5Npp/8/8/2Q5/8/8/7K w - - {count} 80"), "");
    assert_eq!(search(&smothered(96), mate_in(3)).lines.len(), 1);
    assert_eq!(search(&smothered(97), mate_in(3)).lines, []);
    let repeated = game("r5k1/5Npp/8/8/2Q5/8/8/7K w - -", &"Nh6+ Kh8 Nf7+ Kg8 ".repeat(2));
    assert_eq!(search(&repeated, mate_in(3)).lines, []);
}

#[test]
fn the_loser_takes_a_repetition_and_the_winner_avoids_it() {
    let down_a_queen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let moves = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6";
    assert_eq!(
        best(&game(down_a_queen, &format!("{moves} Ng1")), Limits::depth(8)),
        ("Ng8".to_owned(), Score::Cp(0))
    );
    assert!(matches!(best(&game(down_a_queen, moves), Limits::depth(8)).1, Score::Cp(400..)));
}

#[test]
fn lines_are_distinct_ranked_and_legal_on_any_number_of_threads() {
    let (history, signals) = (game(KIWIPETE, ""), Signals::new());
    for (threads, limits) in
        [(1, Limits::depth(7)), (3, Limits::depth(7)), (1, Limits::nodes(9000))]
    {
        let mut request = Request::new(limits, &signals);
        request.lines = 4;
        let lines = engine(threads).search(&history, &request, &mut |_| {}).lines;
        assert_eq!(lines.len(), 4);
        for (index, line) in lines.iter().enumerate() {
            assert!(lines[..index].iter().all(|better| better.pv[0] != line.pv[0]));
            line.pv.iter().fold(history.position().clone(), |position, mv| {
                assert!(position.moves().contains(mv));
                position.after(*mv)
            });
        }
        assert!(lines.is_sorted_by(
            |a, b| matches!((a.score, b.score), (Score::Cp(a), Score::Cp(b)) if a >= b)
        ));
    }
}

#[test]
fn a_node_limit_is_exact_and_a_reset_engine_repeats_itself() {
    let (mut engine, signals) = (engine(1), Signals::new());
    let mut run = |fen| {
        engine.reset(0);
        let report = engine.search(
            &game(fen, ""),
            &Request::new(Limits::nodes(20_000), &signals),
            &mut |_| {},
        );
        (report.nodes, report.lines)
    };
    let (first, _, again) = (run(KIWIPETE), run(START), run(KIWIPETE));
    assert_eq!(first, again);
    assert_eq!(first.0, 20_000);
}

#[test]
fn depth_one_completes_when_stopped_even_among_many_queens() {
    let signals = Signals::new();
    signals.stop();
    for fen in [
        START,
        "qqqqkqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w - -",
        "k7/2qqqqqq/q1qqqqqq/8/8/QQQQQQ1Q/QQQQQQ2/7K w - -",
    ] {
        let report = engine(2).search(
            &game(fen, ""),
            &Request::new(Limits::default(), &signals),
            &mut |_| {},
        );
        assert_eq!((report.depth, report.lines.len()), (1, 1), "{fen}");
    }
}

#[test]
fn textbook_draws_read_as_draws_and_their_neighbours_as_wins() {
    for (fen, is_drawn) in [
        ("7k/8/8/7P/8/8/4B3/6K1 w - -", true),
        ("5k2/8/8/7P/7P/8/4B3/6K1 w - -", true),
        ("6k1/3b4/8/8/p7/8/1K4P1/8 b - -", true),
        ("8/8/4k3/8/8/2N2N2/4K3/8 w - -", true),
        ("8/4k3/4b3/2P1P3/3K4/4B3/8/8 w - -", true),
        ("7k/8/8/7P/8/8/3B4/6K1 w - -", false),
        ("8/8/2k5/7P/8/8/4B3/6K1 w - -", false),
        ("7k/8/8/6P1/8/8/4B3/6K1 w - -", false),
    ] {
        let (_, score) = best(&game(fen, ""), Limits::nodes(100_000));
        let chances = Chess::chances(&position(fen), score).unwrap();
        assert!(if is_drawn { chances.draw > 0.95 } else { chances.win > 0.9 }, "{fen}: {score}");
    }
}
