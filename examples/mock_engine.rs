//! A UCI engine for tests and benchmarks. It moves at once, and misbehaves on request.
//!
//! Its arguments are `KEY=VALUE`:
//!
//! | key | meaning |
//! |---|---|
//! | `fault` | What it does in place of its second move of a game; see [`Mock::misbehave`]. |
//! | `game` | Misbehave only in this game of the process, counted from 1. |
//! | `while` | Misbehave only while this file exists. |
//! | `start` | `exit` or `hang`, in place of the greeting. |
//! | `bug` | A fault in `go perft`; see [`Mock::moves`]. |
//! | `score` | The score that it reports: centipawns, or `M` and the moves to a mate. |
//! | `ponder` | It can ponder, and expects the reply that it would make with this seed. |
//! | `seed` | Picks its moves. |
//! | `log` | A file for its process ids and all that it hears. |

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;

use cozy_chess::util::{display_uci_move, parse_uci_move};
use cozy_chess::{Board, Move, Piece};

const GREETING: &[u8] = b"id name Mock
id author Ren\xE9
option name Hash type spin default 1 min 1 max 64
option name Threads type spin default 4 min 1 max 8
option name OwnBook type check default true
option name Play Style type string default <empty>
uciok
";

#[derive(Default)]
struct Mock {
    settings: HashMap<String, String>,
    board: Board,
    /// The last `position`, so that a longer one costs only its new moves.
    position: String,
    games: u32,
    searches: u32,
    /// The answer of a search that ponders.
    held: String,
}

fn main() -> io::Result<()> {
    let setting =
        |text: String| text.split_once('=').map(|(key, value)| (key.into(), value.into()));
    let mut mock =
        Mock { settings: std::env::args().filter_map(setting).collect(), ..Mock::default() };
    mock.log(&format!("pid {}", process::id()))?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter(|line| line.starts_with("Cpus_allowed_list"))
        .try_for_each(|it| mock.log(it))?;
    for line in io::stdin().lines() {
        let line = line?;
        mock.log(&line)?;
        match (line.split_once(' ').unwrap_or((&line, "")), mock.setting("start")) {
            (("uci", _), "exit") => crash(),
            (("uci", _), "hang") => hang(),
            (("uci", _), _) => {
                if mock.settings.contains_key("ponder") {
                    println!("option name Ponder type check default false");
                }
                io::stdout().write_all(GREETING)?;
            }
            (("stop" | "ponderhit", _), _) => print!("{}", std::mem::take(&mut mock.held)),
            (("isready", _), _) => println!("readyok"),
            (("ucinewgame", _), _) => (mock.games, mock.searches) = (mock.games + 1, 0),
            (("position", position), _) => mock.set_position(position),
            (("go", limits), _) => mock.go(limits)?,
            (("quit", _), _) => break,
            _ => {}
        }
    }
    Ok(())
}

impl Mock {
    fn setting(&self, key: &str) -> &str {
        self.settings.get(key).map_or("", String::as_str)
    }

    fn log(&self, line: &str) -> io::Result<()> {
        let Some(path) = self.settings.get("log") else { return Ok(()) };
        File::options()
            .create(true)
            .append(true)
            .open(path)?
            .write_all(format!("{line}\n").as_bytes())
    }

    fn set_position(&mut self, position: &str) {
        let added =
            position.strip_prefix(&self.position).filter(|_| self.position.contains(" moves"));
        let moves = added.unwrap_or_else(|| {
            let (fen, moves) = position.split_once(" moves").unwrap_or((position, ""));
            let fen = if fen == "startpos" { &Board::default().to_string() } else { fen };
            self.board = fen.trim_start_matches("fen ").parse().expect("a valid FEN");
            moves
        });
        for mv in moves.split_whitespace() {
            self.board.play(parse_uci_move(&self.board, mv).expect("a move in UCI's notation"));
        }
        position.clone_into(&mut self.position);
    }

    fn go(&mut self, limits: &str) -> io::Result<()> {
        if let Some(depth) =
            limits.strip_prefix("perft ").filter(|_| self.setting("bug") != "no-perft")
        {
            self.divide(depth.parse().expect("a depth"));
            println!("Total time: 3 ms");
            return Ok(());
        }
        self.searches += 1;
        let is_due = self.searches == 2
            && ["", &self.games.to_string()].contains(&self.setting("game"))
            && self.settings.get("while").is_none_or(|path| Path::new(path).exists());
        if is_due {
            self.misbehave()?;
        }
        let Some(mv) = self.pick(&self.board, "seed") else { return Ok(()) };
        let best = display_uci_move(&self.board, mv);
        let score = match self.setting("score").strip_prefix('M') {
            Some(moves) => format!("mate {moves}"),
            None => format!("cp {}", self.setting("score").parse().unwrap_or(0)),
        };
        let info = format!("info depth 1 seldepth 2 score {score} nodes 3 nps 4 pv {best}\n");
        let info = if is_due && self.setting("fault") == "preamble" { "" } else { &info };
        let answer = format!("{info}bestmove {best}{}\n", self.expectation(mv).unwrap_or_default());
        if limits.starts_with("ponder") || limits == "infinite" {
            self.held = answer;
            return Ok(());
        }
        io::stdout().write_all(answer.as_bytes())
    }

    /// A move that follows from the position, and from the setting of this name.
    fn pick(&self, board: &Board, seed: &str) -> Option<Move> {
        let moves = self.moves(board);
        let pick = board.hash().rotate_left(self.setting(seed).parse().unwrap_or(0));
        moves.get((pick as usize).checked_rem(moves.len())?).copied()
    }

    fn expectation(&self, best: Move) -> Option<String> {
        let mut board = self.settings.get("ponder").map(|_| self.board.clone())?;
        board.play_unchecked(best);
        Some(format!(" ponder {}", display_uci_move(&board, self.pick(&board, "ponder")?)))
    }

    fn misbehave(&self) -> io::Result<()> {
        match self.setting("fault") {
            "crash" => crash(),
            "hang" => hang(),
            "hang-with-child" => {
                let mut child = Command::new("sleep").arg("600").spawn()?;
                self.log(&format!("pid {}", child.id()))?;
                child.wait()?;
            }
            "chatter" => loop {
                println!("info string still thinking");
                std::thread::sleep(Duration::from_micros(100));
            },
            "flood" => flood(io::stdout(), "info string flood\n")?,
            "endless-line" => flood(io::stdout(), "flood")?,
            "flood-errors" => flood(io::stderr(), "flood\n")?,
            "garble" => io::stdout().write_all(b"info string \xFF\xFE\n")?,
            "slow" => std::thread::sleep(Duration::from_secs(5)),
            "bad-line" => println!("info depth 1 pv a1a1"),
            "preamble" => print!("thinking... "),
            "illegal" => println!("bestmove a1a1"),
            "resign" => println!("bestmove (none)"),
            "markup" => println!("bestmove }}</script><img>\x1b[2J"),
            _ => {}
        }
        Ok(())
    }

    /// The legal moves, but for the planted bug.
    fn moves(&self, board: &Board) -> Vec<Move> {
        let mut moves = Vec::new();
        board.generate_moves(|some| {
            moves.extend(some);
            false
        });
        let is_en_passant = |mv: &Move| {
            board.piece_on(mv.from) == Some(Piece::Pawn)
                && mv.from.file() != mv.to.file()
                && board.piece_on(mv.to).is_none()
        };
        match self.setting("bug") {
            "no-en-passant" => moves.retain(|mv| !is_en_passant(mv)),
            "double-en-passant" => moves.extend(moves.clone().into_iter().filter(is_en_passant)),
            _ => {}
        }
        moves
    }

    fn divide(&self, depth: u32) {
        let mut total = 0;
        for mv in self.moves(&self.board) {
            let miscount = u64::from(self.setting("bug") == "miscount" && depth == 3);
            let leaves = self.leaves_after(&self.board, mv, depth - 1) + miscount;
            println!("{}: {leaves}", display_uci_move(&self.board, mv));
            total += leaves;
        }
        println!("\nNodes searched: {total}");
    }

    fn leaves_after(&self, board: &Board, mv: Move, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let mut board = board.clone();
        board.play_unchecked(mv);
        self.moves(&board).into_iter().map(|mv| self.leaves_after(&board, mv, depth - 1)).sum()
    }
}

fn crash() -> ! {
    eprintln!("out of cheese");
    process::exit(3)
}

fn hang() -> ! {
    loop {
        std::thread::park();
    }
}

fn flood(mut out: impl Write, text: &str) -> io::Result<()> {
    let block = text.repeat(1000);
    loop {
        out.write_all(block.as_bytes())?;
    }
}
