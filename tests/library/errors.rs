//! Each fault has its kind.

use std::fmt::Debug;
use std::time::Duration;

use plywood::ErrorKind::*;
use plywood::{
    Analyze, Board, BotMove, Error, ErrorKind, Perft, ReadRecord, Review, Setup, Signals, Solve,
    SolvePuzzle, Watch,
};

use crate::start;

#[track_caller]
fn kind<T: Debug>(result: Result<T, impl Into<Error>>) -> ErrorKind {
    result.map_err(Into::into).unwrap_err().kind()
}

#[test]
fn unknown_names_are_told_apart() {
    assert_eq!(kind(Board::new("ches")), UnknownGame);
    let variant = Setup { variant: Some("961".into()), rules: Vec::new() };
    assert_eq!(kind(Board::with_rules("chess", &variant)), UnknownVariant);
    let rule = Setup { variant: None, rules: vec![("flyng".into(), "true".into())] };
    assert_eq!(kind(Board::with_rules("mills", &rule)), UnknownRule);
    assert_eq!(kind(start("chess").ask(&Analyze::new().option("Contempt", 1))), UnknownOption);
}

#[test]
fn positions_moves_and_records_have_their_own() {
    for game in plywood::games().iter().map(|info| info.game) {
        assert_eq!(kind(start(game).at("no such position")), BadPosition, "{game}");
    }
    let chess = start("chess");
    assert_eq!(kind(chess.after("e4 what")), UnreadableMove);
    assert_eq!(kind(chess.after("e4 e4")), IllegalMove);
    assert_eq!(kind(chess.after("Nf3 a6 d4 a5 Nd2")), AmbiguousMove);
    for record in ["[Event \"?\"]\n\n1. e4 e4 *", r#"{"start": 1}"#] {
        assert_eq!(kind(chess.ask(&ReadRecord::new(record))), BadRecord, "{record}");
    }
}

#[test]
fn no_limit_is_taken_beyond_its_range() {
    let (chess, question) = (start("chess"), Analyze::new);
    for question in [
        question().depth(201),
        question().time(Duration::MAX),
        question().threads(0),
        question().hash(0),
        question().lines(0),
        question().mate(0),
    ] {
        assert_eq!(kind(chess.ask(&question)), Limit, "{question:?}");
    }
    assert_eq!(kind(chess.ask(&Perft::new().depth(201))), Limit);
    assert_eq!(kind(chess.ask(&ReadRecord::new("[Event \"?\"]\n\n1. e4 *").index(1))), Limit);
}

#[test]
fn what_a_game_lacks_is_unsupported() {
    let chess = start("chess");
    assert_eq!(kind(chess.ask(&Solve::new())), Unsupported);
    assert_eq!(kind(chess.ask(&SolvePuzzle::new())), Unsupported);
    assert_eq!(kind(chess.after("f3 e5 g4 Qh4").unwrap().ask(&BotMove::new())), Unsupported);
}

#[test]
fn files_and_interruptions_are_no_ordinary_faults() {
    let chess = start("chess").after("e4").unwrap();
    assert_eq!(kind(chess.ask(&Analyze::new().option("EvalFile", "no/such/file"))), UnreadableFile);

    let file = tempfile::NamedTempFile::new().unwrap();
    let cache = plywood::base::cache::Cache::at(file.path().join("tables"));
    let recipe = plywood::tables::of_game(start("wolf").game()).remove(0);
    assert_eq!(kind(cache.build(&*recipe, &Signals::new())), File);

    let stopped = Signals::new();
    stopped.stop();
    assert_eq!(kind(chess.ask_with(&Perft::new().depth(9), Watch::new(&stopped))), Interrupted);
    assert_eq!(kind(chess.ask_with(&Review::new(), Watch::new(&stopped))), Interrupted);
}

/// Such a count would overflow the stack of an ordinary thread.
#[test]
fn the_deepest_count_of_every_game_can_be_stopped() {
    for game in plywood::games().iter().map(|info| info.game) {
        let (board, signals) = (start(game), Signals::new());
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(50));
                signals.stop();
            });
            let counted = board.ask_with(&Perft::new().depth(200), Watch::new(&signals));
            assert_eq!(kind(counted), Interrupted, "{game}");
        });
    }
}
