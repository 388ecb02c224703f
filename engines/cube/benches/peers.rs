//! Times the solvers beside their peers.
//!
//!     cargo bench -p plywood-cube -- [tables] [fast] [beginner] [optimal] [threads] [reid]
//!
//! With no names it runs the first three. `CUBES` names a file of facelets, one cube a line, in
//! place of seeded random ones; `COUNT` is how many to take. Tables are kept in `$PLYWOOD_CACHE`.

#[path = "../tests/library/reid.rs"]
mod reid;

use std::time::Instant;

use plywood_core::cache::Cache;
use plywood_core::puzzle::{Puzzle, Solution, SolveOptions};
use plywood_core::random::generator;
use plywood_core::{Game, Signals};
use plywood_cube::RubiksCube;

fn main() {
    let mut names: Vec<_> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if names.is_empty() {
        names = ["tables", "fast", "beginner"].map(String::from).into();
    }
    let game = RubiksCube::with_cache(Cache::from_environment());
    for name in names {
        match name.as_str() {
            "tables" => tables(&game),
            "fast" => fast(&game, &cubes(&game, 1000)),
            "beginner" => beginner(&game, &cubes(&game, 1000)),
            "optimal" => drop(optimal(&game, &cubes(&game, 10), cores())),
            "threads" => threads(&game, &cubes(&game, 3)),
            "reid" => against_reid(&game, &cubes(&game, 1)),
            _ => eprintln!("the cube has no benchmark named {name}"),
        }
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn cubes(game: &RubiksCube, usual_count: usize) -> Vec<String> {
    let count = std::env::var("COUNT").map_or(usual_count, |count| count.parse().expect("COUNT"));
    let Some(path) = std::env::var_os("CUBES") else {
        return (0..count)
            .map(|index| game.random_state(&mut generator(1, index as u64)))
            .collect();
    };
    std::fs::read_to_string(path).expect("CUBES").lines().take(count).map(String::from).collect()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

fn solve_all(game: &RubiksCube, method: &str, threads: usize, cubes: &[String]) -> Vec<Solution> {
    let mut options = SolveOptions::default();
    (options.method, options.threads) = (Some(method.to_owned()), threads);
    let solver = game.solver(&options).unwrap();
    cubes.iter().map(|cube| solver.solve(cube, "", &Signals::new(), &mut |_| {}).unwrap()).collect()
}

fn lengths(lengths: impl Iterator<Item = usize> + Clone) -> String {
    let mean = lengths.clone().sum::<usize>() as f64 / lengths.clone().count() as f64;
    format!("{mean:.2} moves on average, {} at most", lengths.max().unwrap_or(0))
}

fn tables(game: &RubiksCube) {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    for recipe in (game.capabilities().tables)() {
        let spec = recipe.spec();
        if !spec.on_request || spec.name.ends_with("-1024") {
            let [built, loaded] =
                [(); 2].map(|()| timed(|| cache.load(&*recipe, &Signals::new()).unwrap()).1);
            let (mib, millis) = (spec.bytes >> 20, loaded * 1e3);
            println!("{}: {mib} MiB, built in {built:.1} s, loaded in {millis:.0} ms", spec.name);
        }
    }
}

/// Both sides go from facelets to text, with their tables ready. Each gets its best of three.
fn fast(game: &RubiksCube, cubes: &[String]) {
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for round in 0..3 {
        let (solutions, seconds) = timed(|| solve_all(game, "fast", 1, cubes));
        ours = ours.min(seconds);
        let (answers, seconds) =
            timed(|| Vec::from_iter(cubes.iter().map(|cube| min2phase::solve(cube, 20))));
        theirs = theirs.min(seconds);
        if round == 0 {
            assert!(answers.iter().all(|answer| !answer.starts_with("Error")));
            println!("fast: {}", lengths(solutions.iter().map(|solution| solution.length)));
            println!(
                "min2phase: {}",
                lengths(answers.iter().map(|moves| moves.split_whitespace().count()))
            );
        }
    }
    let [our_rate, their_rate] = [ours, theirs].map(|seconds| cubes.len() as f64 / seconds);
    println!("{our_rate:.0} cubes a second against {their_rate:.0}: {:.2}x", theirs / ours);
}

fn beginner(game: &RubiksCube, cubes: &[String]) {
    let solutions = solve_all(game, "beginner", 1, cubes);
    println!("beginner: {}", lengths(solutions.iter().map(|solution| solution.length)));
}

/// The solutions, and the seconds for all of them without the table.
fn optimal(game: &RubiksCube, cubes: &[String], threads: usize) -> (Vec<Solution>, f64) {
    let solutions = solve_all(game, "optimal", threads, cubes);
    assert!(solutions.iter().all(Solution::is_optimal));
    let seconds: f64 = solutions.iter().map(|solution| solution.elapsed.as_secs_f64()).sum();
    let lengths = lengths(solutions.iter().map(|solution| solution.length));
    println!(
        "optimal, --threads {threads}: {:.2} s a cube; {lengths}",
        seconds / cubes.len() as f64
    );
    (solutions, seconds)
}

fn threads(game: &RubiksCube, cubes: &[String]) {
    let [one, two] = [1, 2].map(|threads| optimal(game, cubes, threads).1);
    println!("two threads against one: {:.2}x", one / two);
}

/// Reid's solver has one thread, so ours gets one too.
fn against_reid(game: &RubiksCube, cubes: &[String]) {
    let mut reid = reid::Reid::start();
    assert!(reid.counts_face_turns, "set REID_SOLVER to a build with FACE_TURN_METRIC");
    let (solutions, ours) = optimal(game, cubes, 1);
    let (answers, theirs) = timed(|| Vec::from_iter(cubes.iter().map(|cube| reid.solve(cube))));
    for (solution, answer) in solutions.iter().zip(answers) {
        assert_eq!(solution.length, answer[0].split_whitespace().count(), "{}", solution.state);
    }
    println!(
        "Reid: {:.2} s a cube, with the same lengths: {:.1}x",
        theirs / cubes.len() as f64,
        theirs / ours
    );
}
