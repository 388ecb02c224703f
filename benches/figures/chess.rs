//! Chess beside its peers, which must be on the `PATH` or in `/usr/games`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use plywood_arena::outside::Patience;
use plywood_arena::outside::engine::{Answer, Engine};
use plywood_core::{Setup, Signals};
use plywood_view::AnyGame;

use crate::harness::{
    Bench, Measurement, ROOT, Work, answers, last_answer, number, output, peak_mib, plywood, timed,
};

pub const MEASUREMENTS: &[Measurement] = &[
    ("stockfish", |bench| duel(bench, "stockfish", "uci:cmd=stockfish", 1, 1.0)),
    ("baseline", against_baseline),
    ("half-time", |bench| duel(bench, "half-time", "uci:cmd=stockfish", 1, 2.0)),
    ("third-time", |bench| duel(bench, "third-time", "uci:cmd=stockfish", 1, 3.0)),
    ("ethereal", |bench| duel(bench, "ethereal", "uci:cmd=ethereal-chess", 1, 1.0)),
    ("gnuchess", |bench| duel(bench, "gnuchess", "uci:cmd=gnuchess --uci", 1, 1.0)),
    ("toga2", |bench| duel(bench, "toga2", "uci:cmd=toga2", 1, 1.0)),
    ("glaurung", |bench| duel(bench, "glaurung", "uci:cmd=glaurung", 1, 1.0)),
    ("threads", |bench| duel(bench, "threads", "engine:threads=1", 2, 1.0)),
    ("elo", limited_strength),
    ("wac", |bench| suite(bench, "wac", 300)),
    ("ecmgcp", |bench| suite(bench, "ecmgcp", 1000)),
    ("mates", mates),
    ("search", search),
    ("perft", perft),
    ("native", plain_against_native),
    ("pgn", pgn),
];

const PERFTS: [(&str, &str, u32); 2] = [
    ("the start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
];

static SIGNALS: Signals = Signals::new();

fn patience() -> Patience<'static> {
    Patience::new(Duration::from_secs(600), &SIGNALS)
}

fn chess() -> AnyGame {
    plywood::find_game("chess").unwrap().open(&Setup::default()).unwrap()
}

fn stockfish() -> Engine {
    Engine::start("stockfish", patience()).unwrap()
}

/// A search for so long in a new game, and the seconds that it really took.
fn go(engine: &mut Engine, fen: &str, millis: u32) -> (Answer, f64) {
    engine.new_game(&[], patience()).unwrap();
    timed(|| engine.search(fen, &[], &format!("movetime {millis}"), patience()).unwrap())
}

/// A match in which the opponent's clock is shorter by the factor `odds`. It is kept under the
/// engine's fingerprint, so the same command resumes it.
fn duel(bench: &Bench, name: &str, opponent: &str, threads: usize, odds: f64) {
    let [ours, theirs] =
        [bench.clock, bench.clock / odds].map(|time| format!("tc={time}+{}", time / 100.0));
    let ours = format!("engine:name=plywood,hash=16,threads={threads},{ours}");
    let theirs = format!("{opponent},name={name},hash=16,{theirs}");
    let folder =
        format!("{ROOT}/target/strength/{}-{name}-{}", bench.work("bench").count, bench.clock);
    let book = format!("{}/chess/book-balanced-8moves.epd", bench.data);
    let flags =
        shlex::try_join(["--resign", "--draw", "--openings", &book, "--out", &folder]).unwrap();
    println!("  {}", bench.play("chess", [&ours, &theirs], bench.count_or(200), &flags));
}

fn against_baseline(bench: &Bench) {
    let other = bench.baseline.as_ref().expect("name the other build with --baseline");
    duel(bench, "baseline", &format!("uci:cmd={} uci", other.display()), 1, 1.0);
}

/// Our `UCI_Elo` against Stockfish's. It picks its move at a depth that follows from that, so a
/// limit of depth gives the games that a long clock would.
fn limited_strength(bench: &Bench) {
    for (elo, depth) in [(1500, 4), (2000, 6), (2500, 8)] {
        let ours = format!("engine:name=plywood,hash=1,depth=20,option.UCI_Elo={elo}");
        let theirs = format!(
            "uci:cmd=stockfish,hash=1,depth={depth},option.UCI_LimitStrength=true,option.UCI_Elo={elo}"
        );
        let flags = format!(
            "--max-plies 300 --shuffle --openings {}/chess/book-balanced-8moves.epd",
            bench.data
        );
        println!("  {elo}: {}", bench.play("chess", [&ours, &theirs], bench.count_or(100), &flags));
    }
}

fn suite(bench: &Bench, name: &str, millis: u32) {
    let (path, game, mut peer) = (format!("{}/chess/{name}.epd", bench.data), chess(), stockfish());
    let mut command = bench.command(&format!("analyze chess --time {millis}ms --threads 1"));
    let ours = last_answer(command.args(["--suite", &path]));
    let is_solved = |line: &&str| {
        let (state, operations) = game.read_epd(line, &mut Vec::new()).unwrap();
        let played = go(&mut peer, &state.position(), millis).0.best;
        let choices = operations.iter().filter(|asked| ["bm", "am"].contains(&&*asked.opcode));
        choices.into_iter().all(|asked| {
            let moves = state.read_choices(&asked.operands.join(" ")).unwrap();
            moves.iter().any(|mv| mv.text == played) == (asked.opcode == "bm")
        })
    };
    let theirs = std::fs::read_to_string(path).unwrap().lines().filter(is_solved).count();
    println!("  {} against Stockfish's {theirs}, of {}", ours["solved"], ours["total"]);
}

fn mates(bench: &Bench) {
    let mut command = bench.command("analyze chess --mate --time 10s --threads 1");
    let attempts =
        answers(command.arg(format!("--suite={}/chess/mate-in-1-to-5.epd", bench.data)), "");
    for moves in 1..=5 {
        let asked =
            attempts.iter().filter(|attempt| attempt["expected"] == format!("mate in {moves}"));
        let solved = asked.clone().filter(|attempt| attempt["ok"] == true);
        let slowest = solved.clone().map(|attempt| number(&attempt["seconds"])).fold(0.0, f64::max);
        println!(
            "  mate in {moves}: {} of {}, the slowest in {slowest:.3} s",
            solved.count(),
            asked.count()
        );
    }
}

/// Nodes a second, on every third position of `bench`.
fn search(bench: &Bench) {
    let game = chess();
    let search_all = |engine: &mut Engine| {
        let lines = game.bench_suite().lines().filter(|line| !line.starts_with('#')).step_by(3);
        lines.fold(Work::default(), |sum, line| {
            let (state, _) = game.read_epd(line, &mut Vec::new()).unwrap();
            let (answer, seconds) = go(engine, &state.position(), 150);
            Work { count: sum.count + answer.nodes.expect("nodes"), seconds: sum.seconds + seconds }
        })
    };
    let mut ours = Engine::start(&format!("{} uci", bench.plywood.display()), patience()).unwrap();
    let mut theirs = stockfish();
    bench.compare("against Stockfish", || search_all(&mut ours), || search_all(&mut theirs));
}

fn our_perft(program: &Path, fen: &str, depth: u32, threads: usize) -> Work {
    Work::of(&mut plywood(
        program,
        &format!("perft chess --fen '{fen}' --depth {depth} --threads {threads}"),
    ))
}

fn perft(bench: &Bench) {
    let (cozy, mut peer) =
        (native("--example=cozy_perft").join("examples/cozy_perft"), stockfish());
    for (name, fen, depth) in PERFTS {
        let ours = || our_perft(&bench.plywood, fen, depth, 1);
        let cozy = || Work::of(Command::new(&cozy).args([fen, &depth.to_string()]));
        bench.compare_exact(&format!("{name}, against cozy-chess"), ours, cozy);
        bench.compare_exact(&format!("{name}, against Stockfish"), ours, || {
            let (counts, seconds) = timed(|| peer.divide(fen, &[], depth, patience()).unwrap());
            Work { count: counts.unwrap().iter().map(|(_, leaves)| leaves).sum(), seconds }
        });
    }
    let on = |threads| our_perft(&bench.plywood, PERFTS[0].1, 7, threads);
    bench.compare_exact("two threads against one", || on(2), || on(1));
}

fn plain_against_native(bench: &Bench) {
    let (native, (_, fen, depth)) = (native("--bin=plywood").join("plywood"), PERFTS[1]);
    let perft = |program| our_perft(program, fen, depth, 1);
    bench.compare_exact("perft", || perft(&bench.plywood), || perft(&native));
    bench.compare_exact(
        "bench",
        || bench.work("bench"),
        || Work::of(&mut plywood(&native, "bench")),
    );
}

/// Builds a program with `target-cpu=native`, for which cozy-chess uses `pext`, and gives its folder.
fn native(program: &str) -> PathBuf {
    let (target, mut cargo) = (Path::new(ROOT).join("target/native"), Command::new(env!("CARGO")));
    cargo.args([
        "build",
        "--quiet",
        "--release",
        "--package=plywood",
        "--features=cozy-chess/pext",
        program,
    ]);
    output(cargo.env("CARGO_TARGET_DIR", &target).env("RUSTFLAGS", "-C target-cpu=native"), "");
    target.join("release")
}

/// Reading and checking games, and whether the memory grows with the file.
fn pgn(bench: &Bench) {
    let sample =
        std::fs::read_to_string(format!("{}/pgn/match-1997.pgn", bench.data)).unwrap() + "\n\n";
    let file = tempfile::Builder::new().suffix(".pgn").tempfile().unwrap();
    let mut check = bench.command("annotate chess --check");
    check.arg(file.path());
    for mib in [16, 1024] {
        std::fs::write(&file, sample.repeat((mib << 20) / sample.len())).unwrap();
        println!("  {mib} MiB of games: {:.0} MiB of memory", peak_mib(&mut check));
        if mib == 16 {
            let mut extract = Command::new("pgn-extract");
            extract.args(["-s", "-r", "--quiet"]).arg(file.path());
            let read = |command: &mut Command| Work::timed(mib, || output(command, ""));
            bench.compare(
                "MiB, against pgn-extract -r",
                || read(&mut check),
                || read(&mut extract),
            );
        }
    }
}
