//! Measures every figure of `docs/performance.md`. Run it on an otherwise idle machine:
//!
//!     cargo bench -- NAME...

mod backgammon;
mod chess;
mod commands;
mod cube;
mod every_game;
mod fitted;
mod go;
mod harness;
mod server;
mod study;
mod tournament;
mod tuning;

use std::process::ExitCode;

use clap::Parser;

use harness::{Bench, Measurement};

const TOPICS: [(&str, &[Measurement]); 11] = [
    ("all", every_game::MEASUREMENTS),
    ("chess", chess::MEASUREMENTS),
    ("backgammon", backgammon::MEASUREMENTS),
    ("go", go::MEASUREMENTS),
    ("cube", cube::MEASUREMENTS),
    ("fitted", fitted::MEASUREMENTS),
    ("tournament", tournament::MEASUREMENTS),
    ("study", study::MEASUREMENTS),
    ("tune", tuning::MEASUREMENTS),
    ("server", server::MEASUREMENTS),
    ("commands", commands::MEASUREMENTS),
];

fn main() -> ExitCode {
    let bench = Bench::parse();
    let known: Vec<_> = (TOPICS.iter())
        .flat_map(|(topic, list)| {
            list.iter().map(move |(name, run)| (format!("{topic}/{name}"), run))
        })
        .collect();
    let find = |wanted: &String| known.iter().find(|(name, _)| name == wanted);
    let chosen: Vec<_> = bench.names.iter().filter_map(find).collect();
    if chosen.is_empty() || chosen.len() < bench.names.len() {
        let names: Vec<_> = known.iter().map(|(name, _)| name.as_str()).collect();
        println!("Name some of these:\n  {}", names.join("\n  "));
        return ExitCode::from(u8::from(!bench.names.is_empty()));
    }
    for (name, run) in chosen {
        println!("{name}");
        run(&bench);
    }
    ExitCode::SUCCESS
}
