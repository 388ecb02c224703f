//! The cube's solvers beside their peers.

#[path = "../../engines/cube/tests/library/reid.rs"]
mod reid;

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::harness::{
    Bench, Measurement, Spread, Work, answers, number, output, timed, whole_process,
};

pub const MEASUREMENTS: &[Measurement] = &[
    ("fast", fast),
    ("beginner", |bench| drop(solve(bench, "beginner", &cubes(bench, 1000), 1))),
    ("optimal", optimal),
    ("h48", against_h48),
    ("reid", against_reid),
    ("steps", steps),
    ("tables", tables),
];

fn cubes(bench: &Bench, usual_count: usize) -> Vec<String> {
    let all = std::fs::read_to_string(format!("{}/cube/random.txt", bench.data)).unwrap();
    all.lines().take(bench.count_or(usual_count)).map(String::from).collect()
}

fn solutions(bench: &Bench, method: &str, cubes: &[String], threads: usize) -> Vec<Value> {
    let words = format!("solve cube --file - --method {method} --threads {threads}");
    answers(&mut bench.command(&words), &cubes.join("\n"))
}

/// Prints how long the solutions are, and gives them with their time, without that of the tables.
fn solve(bench: &Bench, method: &str, cubes: &[String], threads: usize) -> (Vec<Value>, f64) {
    let solved = solutions(bench, method, cubes, threads);
    let sum = |key: &str| solved.iter().map(|solution| number(&solution[key])).sum::<f64>();
    let ([length, seconds], count) = (["length", "seconds"].map(sum), cubes.len() as f64);
    println!(
        "  {method}, {threads} threads: {:.2} moves and {:.4} s a cube",
        length / count,
        seconds / count
    );
    (solved, seconds)
}

/// Both sides go from facelets to text. Ours also starts, and loads its tables.
fn fast(bench: &Bench) {
    let cubes = cubes(bench, 1000);
    let theirs = || Vec::from_iter(cubes.iter().map(|cube| min2phase::solve(cube, 20)));
    let (_, answers) = (solve(bench, "fast", &cubes, 1), theirs());
    assert!(answers.iter().all(|answer| !answer.starts_with("Error")));
    let moves: usize = answers.iter().map(|moves| moves.split_whitespace().count()).sum();
    println!("  min2phase: {:.2} moves a cube", moves as f64 / cubes.len() as f64);
    let ours = || Work::timed(cubes.len(), || solutions(bench, "fast", &cubes, 1));
    bench.compare("against min2phase", ours, || Work::timed(cubes.len(), theirs));
}

/// One cube at a time, so that all threads work on it.
fn optimal(bench: &Bench) {
    let cubes = cubes(bench, 12);
    let [one, two] = [1, 2].map(|threads| {
        let solve =
            |cube| bench.answer(&format!("solve cube {cube} --method optimal --threads {threads}"));
        cubes.iter().map(|cube| number(&solve(cube)["seconds"])).sum::<f64>() / cubes.len() as f64
    });
    println!("  {two:.1} s a cube on two threads, {:.2} times as fast as on one", one / two);
}

/// Each of H48's tables against ours of no more memory in all. Neither side's loading counts.
fn against_h48(bench: &Bench) {
    let shell = bench.h48.as_ref().expect("give --h48").canonicalize().unwrap();
    let cubes = cubes(bench, 12);
    let undone = solutions(bench, "fast", &cubes, 1);
    for (table, mib) in [("h48h5", 768), ("h48h6", 1408)] {
        let h48 = |moves: &str| {
            let mut command = Command::new(&shell);
            command.current_dir(shell.parent().unwrap()).stderr(Stdio::null());
            command
                .args(format!("solve_scramble -solver {table} -n 1 -M 20 -t 1 -moves").split(' '))
                .arg(moves);
            // This gives it huge pages, as ours has.
            command.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
            timed(|| String::from_utf8(output(&mut command, "")).unwrap())
        };
        let (_, loading) = (h48("R"), h48("R").1);
        let mut sums = [0.0; 2];
        for (cube, way) in cubes.iter().zip(&undone) {
            let ours = bench
                .answer(&format!("solve cube {cube} --method optimal --memory {mib} --threads 1"));
            let scramble =
                Vec::from_iter(way["solution"].as_str().unwrap().split(' ').rev().map(inverse));
            let (theirs, seconds) = h48(&scramble.join(" "));
            assert_eq!(ours["length"], theirs.split_whitespace().count(), "{cube}");
            let seconds = [number(&ours["seconds"]), seconds - loading];
            println!(
                "  {} moves: {:.1} s, and {table} {:.1} s",
                ours["length"], seconds[0], seconds[1]
            );
            sums = [sums[0] + seconds[0], sums[1] + seconds[1]];
        }
        println!(
            "  --memory {mib}: {:.1} s a cube, {:.2} times as fast as {table}",
            sums[0] / cubes.len() as f64,
            sums[1] / sums[0]
        );
    }
}

fn inverse(turn: &str) -> String {
    match turn.split_at(1) {
        (face, "") => format!("{face}'"),
        (face, "'") => face.to_owned(),
        _ => turn.to_owned(),
    }
}

/// Reid's solver has one thread, so ours gets one too.
fn against_reid(bench: &Bench) {
    let (cubes, mut reid) = (cubes(bench, 1), reid::Reid::start());
    assert!(reid.counts_face_turns, "set REID_SOLVER to a build with FACE_TURN_METRIC");
    let (solved, ours) = solve(bench, "optimal", &cubes, 1);
    let (answers, theirs) = timed(|| Vec::from_iter(cubes.iter().map(|cube| reid.solve(cube))));
    for (solution, answer) in solved.iter().zip(answers) {
        assert_eq!(solution["length"], answer[0].split_whitespace().count());
    }
    println!("  {:.1} times as fast as Reid's solver, with the same lengths", theirs / ours);
}

/// Whole processes, since a step builds its table each time.
fn steps(bench: &Bench) {
    let cubes = cubes(bench, 50);
    for flags in [
        "--step cross --all",
        "--step eo --all --max-length 5",
        "--step xcross",
        "--step dr",
        "--method cfop",
        "--method roux --metric stm",
    ] {
        let solve = |cube| timed(|| bench.answer(&format!("solve cube {cube} {flags}")));
        let solved = Vec::from_iter(cubes.iter().map(solve));
        let length = solved.iter().map(|(answer, _)| number(&answer["length"])).sum::<f64>()
            / solved.len() as f64;
        println!(
            "  {flags}: {} ms, {length:.1} moves",
            Spread::of(solved.iter().map(|(_, seconds)| 1e3 * seconds))
        );
    }
}

fn tables(bench: &Bench) {
    let cache = tempfile::tempdir().unwrap();
    let command = |words: &str| {
        let mut command = bench.command(words);
        command.env("PLYWOOD_CACHE", cache.path());
        command
    };
    for tables in ["cube-phase1 cube-phase2", "cube-optimal-1024"] {
        let (_, seconds) = timed(|| output(&mut command(&format!("tables build {tables}")), ""));
        println!("  {tables}: built in {seconds:.1} s");
    }
    let solve = format!("solve cube {}", cubes(bench, 1)[0]);
    println!("  a later solve, the whole process: {} ms", whole_process(&mut command(&solve)));
}
