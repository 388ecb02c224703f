//! One kit of checks that every game must pass.

use std::collections::{HashMap, HashSet};

use plywood_core::perft::Perft;
use plywood_core::picture::Point;
use plywood_core::random::{Generator, generator};
use plywood_core::{EngineOptions, Limits, Request, Signals, Turn};
use rand::Rng;

use crate::{AnyEngine, AnyGame, AnyState};

/// The engine is asked at every so many plies of the first game, for a search of so many nodes,
/// or of fewer where nodes are dear.
const PLIES_BETWEEN_SEARCHES: usize = 7;
const NODES: u64 = 200;

/// Plays `games` random games of up to `plies` plies, and checks every position on the way.
/// The game's engine searches some of them.
///
/// The error tells the first fault, with its position.
pub fn check(game: &AnyGame, seed: u64, games: u64, plies: usize) -> Result<(), String> {
    let (mut moves_by_key, mut options) = (HashMap::new(), EngineOptions::default());
    options.hash_mib = 1;
    let mut engine = game.engine(&options).map_err(|error| error.to_string())?;
    let nodes = NODES.min(game.study_nodes());
    for index in 0..games {
        let mut rng = generator(seed, index);
        let mut state = game.start();
        for ply in 0..plies {
            let is_searched = index == 0 && ply % PLIES_BETWEEN_SEARCHES == 0;
            check_position(game, &state)
                .and_then(|()| check_moves(&state))
                .and_then(|()| check_key(&state, &mut moves_by_key))
                .and_then(|()| check_outcome(game, &state))
                .and_then(|()| {
                    if is_searched { check_engine(&mut engine, &state, nodes) } else { Ok(()) }
                })
                .map_err(|fault| {
                    format!("{} at {}: {fault}", game.about().name, state.position())
                })?;
            match state.random_move(&mut rng) {
                Some(mv) if state.outcome().is_none() => {
                    state.play(&mv).map_err(|error| error.to_string())?
                }
                _ => break,
            }
        }
    }
    (0..games.div_ceil(6)).try_for_each(|index| {
        check_episode(game, &mut generator(seed, index), plies)
            .map_err(|fault| format!("{}, for learners: {fault}", game.about().name))
    })
}

/// Along a game, each legal move must have actions of its own, and what is seen must decide the mask.
fn check_episode(game: &AnyGame, rng: &mut Generator, plies: usize) -> Result<(), String> {
    let Some(mut episode) = game.episode(&game.start(), 2, rng) else { return Ok(()) };
    let (layout, mut seen) = (episode.layout(), HashMap::new());
    let (start, _) = episode.past();
    let mut state = game.read_position(&start, &mut Vec::new()).map_err(|it| it.to_string())?;
    let (mut observation, mut played) = (vec![0; layout.bytes()], 0);
    while episode.plies() < plies && episode.outcome().is_none() {
        let (moves, ply) = (episode.past().1, episode.plies());
        moves[played..].iter().try_for_each(|mv| state.play(mv)).map_err(|it| it.to_string())?;
        played = moves.len();
        ensure(state.turn() == Turn::Player(episode.seat()), "the wrong seat moves")?;
        ensure(episode.actions().len() == state.count_moves(), "a move has no actions")?;
        while episode.plies() == ply {
            let mut actions = episode.actions().to_vec();
            let end = layout.actions - usize::from(layout.is_stepwise);
            let is_last = |action: u16| !layout.is_stepwise || usize::from(action) == end;
            let drawn = actions[rng.random_range(0..actions.len())];
            actions.sort_unstable();
            let are_twins = |pair: &[u16]| pair[0] == pair[1] && is_last(pair[0]);
            ensure(!actions.windows(2).any(are_twins), "two moves have the same actions")?;
            ensure(actions.iter().all(|&it| usize::from(it) < layout.actions), "too few actions")?;
            actions.dedup();
            episode.observe(episode.seat(), &mut observation);
            let before = seen.entry(observation.clone()).or_insert_with(|| actions.clone());
            ensure(*before == actions, "one observation has two masks")?;
            episode.step(drawn, rng);
        }
    }
    Ok(())
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

/// A position read from its text has no past, so equal keys show that the key has none either.
fn check_position(game: &AnyGame, state: &AnyState) -> Result<(), String> {
    let mut warnings = Vec::new();
    let read =
        game.read_position(&state.position(), &mut warnings).map_err(|error| error.to_string())?;
    ensure(warnings.is_empty(), "its own text needs a repair")?;
    ensure(read.position() == state.position(), "the position does not round-trip")?;
    ensure(read.key() == state.key(), "the key depends on the moves that led here")?;
    ensure(read.turn() == state.turn(), "the text loses whose turn it is")?;
    ensure(read.picture() == state.picture(), "the text loses part of the picture")?;
    ensure(read.count_moves() == state.count_moves(), "the text loses legal moves")
}

fn check_moves(state: &AnyState) -> Result<(), String> {
    let moves = state.legal_moves();
    ensure(state.count_moves() == moves.len(), "count_moves differs from the list")?;
    let spellings: HashSet<_> = moves.iter().map(|mv| &mv.text).collect();
    ensure(spellings.len() == moves.len(), "two moves are written alike")?;
    let cells: HashSet<_> = state.picture().points.iter().map(Point::cell).collect();
    for mv in &moves {
        let strokes = state.strokes(&mv.text).map_err(|error| error.to_string())?;
        ensure(
            strokes.iter().flat_map(|stroke| stroke.ends()).all(|cell| cells.contains(&cell)),
            &format!("{} is drawn off the board", mv.text),
        )?;
        for text in [mv.text.as_str(), mv.display()] {
            ensure(
                state.read_move(text).as_ref() == Ok(mv),
                &format!("{text} does not round-trip"),
            )?;
        }
    }
    let signals = Signals::new();
    let perft = Perft::new(0, &signals).map_err(|error| error.to_string())?;
    let divided =
        state.divide(&perft, 1).map(|counts| counts.iter().map(|(_, leaves)| leaves).sum());
    ensure(state.perft(&perft, 1) == divided, "count_leaves differs from playing each move")
}

/// Positions that share a key must share their moves, or the key leaves something out.
fn check_key(state: &AnyState, moves_by_key: &mut HashMap<u64, Vec<String>>) -> Result<(), String> {
    let mut moves: Vec<_> = state.legal_moves().into_iter().map(|mv| mv.text).collect();
    moves.sort();
    let first_seen = moves_by_key.entry(state.key()).or_insert_with(|| moves.clone());
    ensure(*first_seen == moves, "a different position has the same key")
}

fn check_outcome(game: &AnyGame, state: &AnyState) -> Result<(), String> {
    if let Turn::Player(seat) = state.turn() {
        ensure(seat.index() < game.seats().len(), "the seat to move does not exist")?;
    }
    let Some(outcome) = state.outcome() else {
        return ensure(state.count_moves() > 0, "there is neither a move nor an outcome");
    };
    ensure(
        outcome.scores().len() == game.seats().len(),
        "the outcome lacks a score for each seat",
    )?;
    ensure(
        outcome.scores().iter().all(|score| (0.0..=1.0).contains(score)),
        "a score is not a share",
    )
}

/// An engine must name a line that can be played, and the same one again once it is reset.
fn check_engine(engine: &mut AnyEngine, state: &AnyState, nodes: u64) -> Result<(), String> {
    if state.outcome().is_some() || state.turn() == Turn::Chance {
        return Ok(());
    }
    let signals = Signals::new();
    let mut lines = || {
        engine.reset(1);
        let report = engine.search(state, &Request::new(Limits::nodes(nodes), &signals), None);
        report.map(|report| report.lines).map_err(|error| error.to_string())
    };
    let (first, again) = (lines()?, lines()?);
    let best =
        first.first().filter(|line| !line.pv.is_empty()).ok_or("the engine finds no move")?;
    state.display_line(&best.pv).map_err(|error| format!("the engine's line has an {error}"))?;
    ensure(first == again, "the engine answers differently after a reset")
}
