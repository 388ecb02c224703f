//! The flags of `plywood tournament`.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use plywood_arena::plan::{
    Allowance, Bot, Detail, DrawRule, Pairing, Replays, ResignRule, TimeControl,
};
use plywood_arena::stats::{Model, Sprt};
use plywood_arena::{Cpus, Plan};
use plywood_core::{MAX_DEPTH, parse_duration};

use crate::cli::args::{GameArgs, count};
use crate::cli::engine_args::LogArgs;

const USUAL_GAMES: u64 = 100;
const MOST_GAMES_OF_A_TEST: u64 = 200_000;

const EXAMPLES: &str = "Examples:
  plywood tournament chess --bot engine:depth=6 --bot mcts --bot random --games 20
  plywood tournament chess --bot engine --bot uci:cmd=stockfish,option.Hash=16 \\
      --tc 10+0.1 --openings book.epd --sprt 0,5 --out runs/first";

/// Play bots against each other, and rate them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    pub game: GameArgs,
    /// A bot; give several, or one for self-play. Kinds: engine, mcts, random, uci, ugi, hub, gtp, gnubg.
    /// Keys: name, seat, level, depth, nodes, time, tc, threads, hash, cmd, dir, ponder, restart, option.NAME
    #[arg(long = "bot", value_name = "KIND[:KEY=VALUE,...]", required = true)]
    bots: Vec<Bot>,
    /// Games for each pairing [default: 100, or with --sprt until it decides]
    #[arg(long, value_name = "N")]
    pub games: Option<u64>,
    /// Only the first bot meets the others, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Stop once it is known whether the first bot leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The scale of those bounds: normalized, logistic or bayesian [default: normalized]
    #[arg(long, value_name = "MODEL", requires = "sprt")]
    sprt_model: Option<Model>,
    /// Keep the games and a report in this folder; the same command again resumes
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Bind each game to CPUs of its own: those of a list like 0-3,6 [alone: any]
    #[arg(long, value_name = "CPUS", num_args = 0..=1, default_missing_value = "")]
    pub affinity: Option<Cpus>,
    #[command(flatten)]
    pub watching: WatchArgs,
    #[command(flatten, next_help_heading = "Limits, for bots without their own")]
    limits: LimitArgs,
    #[command(flatten)]
    patience: PatienceArgs,
    #[command(flatten)]
    openings: OpeningArgs,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Seeing what happened")]
pub struct WatchArgs {
    #[command(flatten)]
    pub log: LogArgs,
    /// Keep these for each move too: nodes, nps, seldepth, timeleft, pv [alone: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', num_args = 0..=1, requires = "out",
        default_missing_value = "nodes,nps,seldepth,timeleft,pv")]
    details: Vec<Detail>,
    /// The games that the report replays: all, or FIRST-LAST [default: all, or some of over 5,000]
    #[arg(long, value_name = "GAMES", requires = "out")]
    replays: Option<Replays>,
    /// Print the standing after every N games; 0 for never [default: now and then, off a terminal]
    #[arg(long, value_name = "N")]
    pub standing_every: Option<u64>,
}

#[derive(clap::Args)]
pub struct LimitArgs {
    /// Plies to look ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Time for each move [default: 100ms, if there is no other limit]
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, conflicts_with = "tc")]
    time: Option<Duration>,
    /// A clock, in seconds: 10+0.1, or 40/60 for 40 moves in a minute
    #[arg(long, value_name = "CLOCK")]
    tc: Option<TimeControl>,
}

impl LimitArgs {
    pub fn allowance(&self) -> Allowance {
        let mut allowance = Allowance::default();
        (allowance.depth, allowance.nodes) = (self.depth, self.nodes);
        (allowance.time, allowance.clock) = (self.time, self.tc);
        allowance
    }
}

#[derive(clap::Args)]
struct PatienceArgs {
    /// How far a bot may overstep its time before it forfeits [default: 200ms]
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    margin: Option<Duration>,
    /// When a program that has no time limit counts as hung [default: 10s, more for deep searches]
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    timeout: Option<Duration>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct OpeningArgs {
    /// A book of positions (EPD) or games (PGN) [default: level openings, made from the seed]
    #[arg(long = "openings", value_name = "PATH")]
    book: Option<PathBuf>,
    /// Play the book in an order that the seed picks
    #[arg(long, requires = "book")]
    shuffle: bool,
    /// Plies to take from each game of the book, or random plies without a book
    #[arg(long, value_name = "N", value_parser = count(0, 1000))]
    opening_plies: Option<usize>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Adjudication")]
struct AdjudicationArgs {
    /// A bot resigns after so many moves at so bad a score [alone: score=600,moves=3]
    #[arg(long, value_name = "score=CP,moves=N", num_args = 0..=1, default_missing_value = "")]
    resign: Option<ResignRule>,
    /// Draw once all scores stay near zero [alone: score=10,moves=8,after=40]
    #[arg(long, value_name = "score=CP,moves=N,after=N", num_args = 0..=1, default_missing_value = "")]
    draw: Option<DrawRule>,
    /// Draw after this many plies
    #[arg(long, value_name = "N", value_parser = count(1, 1_000_000))]
    max_plies: Option<usize>,
    /// End a game once the Syzygy tables in these folders know its result
    #[arg(long, value_name = "FOLDER")]
    syzygy: Option<String>,
    /// Ask them only about so many pieces or fewer
    #[arg(long, value_name = "N", requires = "syzygy", value_parser = value_parser!(u32).range(3..=7))]
    syzygy_pieces: Option<u32>,
}

impl Args {
    /// Whether a test, and not a number of games, is meant to end the run.
    pub(super) fn has_open_end(&self) -> bool {
        self.sprt.is_some() && self.games.is_none()
    }

    pub fn plan(&self, seed: u64) -> Plan {
        let Self { limits, patience, openings, adjudication, .. } = self;
        let usual_games = if self.has_open_end() { MOST_GAMES_OF_A_TEST } else { USUAL_GAMES };
        let mut plan = Plan::new(self.bots.clone(), self.games.unwrap_or(usual_games));
        plan.pairing = if self.gauntlet { Pairing::Gauntlet } else { Pairing::RoundRobin };
        plan.sprt = self.sprt.map(|test| test.with_model(self.sprt_model.unwrap_or_default()));
        plan.seed = seed;
        plan.allowance = limits.allowance();
        plan.margin = patience.margin.unwrap_or(plan.margin);
        plan.timeout = patience.timeout;
        plan.openings.book.clone_from(&openings.book);
        plan.openings.shuffle = openings.shuffle;
        plan.openings.plies = openings.opening_plies;
        plan.adjudication.resign = adjudication.resign;
        plan.adjudication.draw = adjudication.draw;
        plan.adjudication.max_plies = adjudication.max_plies;
        plan.adjudication.syzygy.clone_from(&adjudication.syzygy);
        plan.adjudication.syzygy_pieces = adjudication.syzygy_pieces;
        plan.details.clone_from(&self.watching.details);
        plan.replays.clone_from(&self.watching.replays);
        plan
    }
}
