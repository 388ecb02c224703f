//! Six men's morris in full, and the smallest tables of nine, against plain search.

use std::collections::HashMap;

use plywood_core::cache::{Cache, Check};
use plywood_core::random::{Generator, generator, random_move};
use plywood_core::solved::{Exact, Solution};
use plywood_core::{
    EngineOptions, Game, History, Limits, Line, Notation, Position as _, Request, Score, Setup,
    Signals,
};
use plywood_search::proof::{Forecast, Prover, QUICK};
use rand::Rng;

use super::Solved;
use super::placing::placements_left;
use crate::Mills;
use crate::position::{Move, Position, Rules, Variant};

/// The solution, with its first `tables` built and verified.
fn built(
    rules: Rules,
    tables: usize,
) -> (Solved, Vec<HashMap<&'static str, u64>>, tempfile::TempDir) {
    let (folder, signals) = (tempfile::tempdir().unwrap(), Signals::new());
    let cache = Cache::at(folder.path());
    let solved = Solved::new(rules, cache.clone()).unwrap();
    let facts = solved
        .tables()
        .into_iter()
        .take_while(|recipe| !recipe.spec().on_request)
        .take(tables)
        .map(|recipe| {
            cache.build(&*recipe, &signals).unwrap();
            let table = cache.open(&recipe.spec(), Check::Contents).unwrap();
            Cache::verify(&*recipe, &table, 1 + recipe.spec().bytes as u64 / 200_000, &signals)
                .unwrap();
            recipe.facts(&table).into_iter().collect()
        });
    let facts = facts.collect();
    (solved, facts, folder)
}

fn random_positions(rules: Rules, games: u64) -> impl Iterator<Item = Position> {
    let start = Position { men: [0; 2], in_hand: [rules.men; 2], side: 0, quiet_plies: 0, rules };
    (0..games).flat_map(move |game| {
        let mut rng = generator(8, game);
        let next =
            move |position: &Position| Some(position.after(random_move(position, &mut rng)?));
        std::iter::successors(Some(start), next).take(60)
    })
}

/// Minimax to `depth`, where `leaf` values what is left.
fn minimax(position: &Position, depth: u8, leaf: &impl Fn(&Position) -> Exact) -> Exact {
    let reply = |&mv: &_| minimax(&position.after(mv), depth - 1, leaf).before();
    match position.count_moves() {
        0 => Exact::Loss(0),
        _ if depth == 0 => leaf(position),
        _ => position.moves().iter().map(reply).max().unwrap(),
    }
}

#[test]
fn six_mens_morris_agrees_with_plain_search() {
    for flying in [true, false] {
        let rules = Rules { flying, ..Rules::of(Variant::Six) };
        let (solved, _, _folder) = built(rules, usize::MAX);
        let mut decided = 0;
        for position in
            random_positions(rules, 25).filter(|position| placements_left(position) <= 4)
        {
            let (left, text) = (placements_left(&position), position.write_position());
            let value = solved.prove(&position, &Signals::new()).unwrap();
            if left > 0 {
                assert_eq!(
                    value,
                    minimax(&position, left, &|leaf| solved.probe(leaf).unwrap()),
                    "{text}"
                );
            } else {
                let near =
                    if value.plies().is_some_and(|plies| plies <= 3) { value } else { Exact::Draw };
                assert_eq!(near, minimax(&position, 3, &|_| Exact::Draw), "{text}");
                decided += usize::from(near != Exact::Draw);
            }
        }
        assert!(decided > 20, "{decided}");
    }
}

#[test]
fn the_smallest_tables_of_nine_count_every_position() {
    let (_, facts, _folder) = built(Rules::of(Variant::Nine), 3);
    let total = |facts: &HashMap<_, u64>| facts["wins"] + facts["draws"] + facts["losses"];
    // The ways to set the men down, times the side to move, times the colours where they differ.
    let expected = [2024 * 1330 * 2, 10626 * 1140 * 4, 10626 * 4845 * 2];
    assert_eq!(facts.iter().map(total).collect::<Vec<_>>(), expected);
}

const DEPTH: u16 = 7;

/// Minimax by the rules alone, with each line's own past. What is open at `depth` is a draw.
fn by_the_rules(position: &Position, earlier: &mut Vec<u64>, depth: u16) -> Exact {
    match position.outcome(earlier) {
        Some(outcome) => return Exact::of_outcome(position, &outcome),
        None if depth == 0 => return Exact::Draw,
        None => earlier.push(position.key()),
    }
    let mut best = Exact::Loss(0);
    for &mv in &position.moves() {
        // Only a quicker win can beat a win.
        let depth = if let Exact::Win(plies) = best { plies - 1 } else { depth };
        if depth > 0 {
            best = best.max(by_the_rules(&position.after(mv), earlier, depth - 1).before());
        }
    }
    earlier.pop();
    best
}

/// A game in which both sides often take their last move back.
fn dithering(start: Position, plies: usize, rng: &mut Generator) -> Option<History<Position>> {
    let (mut history, mut played) = (History::new(start), Vec::<Move>::new());
    for _ in 0..plies {
        let back = played.iter().nth_back(1).map(|&mv| Move { from: mv.to, to: mv.from, ..mv });
        let back =
            back.filter(|mv| history.position().moves().contains(mv) && rng.random_bool(0.8));
        played.push(back.or_else(|| random_move(history.position(), rng))?);
        history.play(played[played.len() - 1]);
    }
    history.outcome().is_none().then_some(history)
}

/// Games whose end the tables see within `DEPTH` plies, many of them near a draw by the rules.
fn close_calls(rules: Rules, solved: &Solved) -> impl Iterator<Item = History<Position>> {
    let is_near = |position: &Position| {
        let plies = || solved.probe(position).unwrap().plies();
        placements_left(position) == 0 && plies().is_some_and(|plies| (3..=DEPTH).contains(&plies))
    };
    let mut rng = generator(9, 0);
    random_positions(rules, 150).filter(is_near).filter_map(move |start| {
        let plies = rng.random_range(0..8);
        let quiet_plies = if rng.random() { 0 } else { rng.random_range(93..100) - plies as u32 };
        dithering(Position { quiet_plies, ..start }, plies, &mut rng)
    })
}

#[test]
fn proofs_and_searches_agree_with_minimax_under_repetition_and_the_quiet_limit() {
    let rules = Rules { flying: false, ..Rules::of(Variant::Six) };
    let (solved, _, _folder) = built(rules, usize::MAX);
    let tables = |position: &Position| solved.probe(position).map(Forecast::from);
    let setup = Setup { variant: Some("six".to_owned()), ..Setup::default() };
    let mut engine = Mills::new(&setup).unwrap().engine(&EngineOptions::default()).unwrap();
    let mut search = |history: &History<Position>| {
        let signals = Signals::new();
        let request = Request::new(Limits::depth(DEPTH.into()), &signals);
        engine.search(history, &request, &mut |_| {}).lines.remove(0)
    };
    let (mut drawn, mut delayed) = (0, 0);
    for history in close_calls(rules, &solved) {
        let (root, mut prover) =
            (history.position(), Prover::new(&history, &tables, QUICK, &|| false));
        // The hash table is first filled with wins that no rule is in the way of.
        search(&History::new(Position { quiet_plies: 0, ..*root }));
        if let Line { score: Score::Mate(_), pv, .. } = search(&history) {
            assert_ne!(prover.value(pv[0]), Ok(Exact::Draw), "{history:?}");
        }
        let mut earlier = [history.earlier(), &[root.key()]].concat();
        for &mv in &root.moves() {
            let (forecast, value) = (prover.forecast(mv).unwrap(), prover.value(mv).unwrap());
            if forecast.plies().is_none_or(|plies| plies > DEPTH) {
                continue;
            }
            let near = if value.plies() > Some(DEPTH) { Exact::Draw } else { value };
            let expected = by_the_rules(&root.after(mv), &mut earlier, DEPTH - 1).before();
            assert_eq!(near, expected, "{history:?} {mv:?}");
            let mut game = history.clone();
            prover.best_play(mv, value).into_iter().for_each(|mv| game.play(mv));
            let plies = game.earlier().len() - history.earlier().len();
            let is_won = game.outcome().is_some_and(|outcome| !outcome.is_draw());
            assert_eq!(is_won.then_some(plies as u16), value.plies(), "{game:?}");
            drawn += usize::from(value == Exact::Draw);
            delayed += usize::from(value != Exact::Draw && value != forecast);
        }
    }
    assert!(drawn > 50 && delayed > 5, "{drawn} {delayed}");
}
