//! No command loses a file, or hides a failure, whatever is in its way or happens to it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::{Run, plywood, root};

const GAME: &str = "[White \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const KINGS: &str = "k7/8/8/8/8/8/8/7K w - -";

/// A folder that holds `games.pgn`, and in which commands run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("games.pgn", GAME);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, args: &str) -> Command {
        let mut command = plywood(&args.split(' ').collect::<Vec<_>>());
        command.current_dir(&self.0);
        command
    }

    /// The same, after the shell has run `prelude`.
    fn command_after(&self, prelude: &str, args: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!("{prelude}; exec \"$0\" {args}"),
            env!("CARGO_BIN_EXE_plywood"),
        ]);
        shell.current_dir(&self.0);
        shell
    }

    fn run(&self, args: &str) -> Run {
        self.command(args).output().unwrap().into()
    }

    fn run_unread(&self, args: &str) -> Run {
        self.command(args).stdout(closed_pipe()).output().unwrap().into()
    }
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

/// A review that has finished one game, and waits for more.
struct Midway(Child);

impl Midway {
    const ARGS: &str = "annotate chess - --depth 1 --json --out out.pgn";

    fn reach(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        write!(child.stdin.as_mut().unwrap(), "{GAME}[White \"Bob\"]\n\n").unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        Self(child)
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Feeds it games until it stops of its own accord.
    fn until_it_stops(mut self) -> Run {
        let mut input = self.0.stdin.take().unwrap();
        std::thread::spawn(move || while input.write_all(b"1. e4 *\n\n").is_ok() {});
        self.end()
    }

    fn end(self) -> Run {
        self.0.wait_with_output().unwrap().into()
    }
}

#[test]
fn no_output_replaces_a_persons_file_unless_it_is_forced() {
    let folder = Folder::new();
    let foreign =
        ["1. e4 *\n", "<svg xmlns=\"http://www.w3.org/2000/svg\" ></svg>\n", "<!DOCTYPE html>\n"];
    for args in [
        "annotate chess games.pgn --depth 1 --out plywood.1",
        "annotate chess games.pgn --depth 1 --html plywood.1",
        "show chess --svg plywood.1",
        "show sinpin --sketch plywood.1 --svg other.svg",
        "man .",
    ] {
        for text in foreign {
            folder.write("plywood.1", text);
            let before = folder.names();
            folder.run(args).assert_refused(&["plywood.1 exists", "--force"]);
            assert_eq!((folder.read("plywood.1"), folder.names()), (text.into(), before), "{args}");
        }
        assert_eq!(folder.run(&format!("{args} --force")).code, Some(0), "{args}");
        assert!(folder.read("plywood.1").len() > 40, "{args}");
    }
    folder.run("show chess --svg .").assert_refused(&["is a folder"]);
    folder.run("show sinpin --svg a --sketch ./a").assert_refused(&["the same file"]);
    folder.run("annotate chess games.pgn --out games.pgn --force").assert_refused(&["the input"]);
}

#[test]
fn our_own_pictures_and_pages_are_replaced_until_they_are_edited() {
    let folder = Folder::new();
    for (args, name, word) in [
        ("show chess --svg a.svg", "a.svg", "white"),
        ("show mills --paper a4 --svg b.svg", "b.svg", "white"),
        ("annotate chess games.pgn --depth 1 --html a.html", "a.html", "Ann"),
        ("man .", "plywood-show.1", "board"),
    ] {
        assert_eq!([folder.run(args).code, folder.run(args).code], [Some(0); 2], "{args}");
        let text = folder.read(name);
        for edited in [text.replace(word, "mine"), text.clone() + "mine\n"] {
            folder.write(name, &edited);
            folder.run(args).assert_refused(&[name, "--force"]);
        }
    }
    assert!(folder.read("a.svg").ends_with("</svg>\nmine\n"));
}

#[test]
fn pictures_and_pages_without_a_checksum_are_known_too() {
    let folder = Folder::new();
    for name in ["picture-1.svg", "review-1.html"] {
        let old = fs::read_to_string(root().join("tests/formats").join(name)).unwrap();
        folder.write(name, &old);
        assert_eq!(folder.run(&format!("show chess --svg {name}")).code, Some(0), "{name}");
        assert_ne!(folder.read(name), old);
    }
}

#[test]
fn a_tournaments_files_are_no_other_commands_to_replace() {
    let folder = Folder::new();
    folder.run("tournament chess --bot random --bot random --games 2 --out .run");
    for name in ["games.jsonl", "games.pgn", "report.html", "tournament.json"] {
        let args = format!("annotate chess games.pgn --html .run/{name}");
        folder.run(&args).assert_refused(&["--force"]);
    }
}

#[test]
fn tables_that_took_long_are_deleted_only_by_name_or_with_all() {
    let folder = Folder::new();
    let tables = |args: &str| {
        let mut command = folder.command(&format!("tables {args}"));
        Run::from(command.env("PLYWOOD_CACHE", folder.0.path()).output().unwrap())
    };
    let known = tables("--json").json();
    let fill =
        || known.iter().for_each(|table| fs::write(table["path"].as_str().unwrap(), "").unwrap());
    let has = |start: &str| folder.names().iter().any(|name| name.starts_with(start));
    fill();
    tables("delete").assert_refused(&["--all"]);
    tables("delete --force").assert_refused(&["--all"]);
    tables("delete wolf mills").assert_refused(&["--all", "mills-nine"]);
    assert_eq!(folder.names().len(), known.len() + 1);
    for (args, gone) in
        [("wolf", "wolf"), ("mills-nine", "mills-nine-5-"), ("halatafl --all", "halatafl")]
    {
        assert!(
            has(gone) && tables(&format!("delete {args}")).code == Some(0) && !has(gone),
            "{args}"
        );
    }
    assert!(has("mills-nine-wdl") && has("mills-six") && has("cube"));
    assert_eq!((tables("delete --all").code, folder.names()), (Some(0), vec!["games.pgn".into()]));
}

#[test]
fn a_file_that_appears_during_a_review_stays() {
    let folder = Folder::new();
    let review = Midway::reach(folder.command(Midway::ARGS));
    folder.write("out.pgn", "mine");
    review.end().assert_refused(&["out.pgn appeared", "--force", "out.new-1.pgn"]);
    assert!(folder.read("out.pgn") == "mine" && folder.read("out.new-1.pgn").contains("Qh4#"));
}

#[test]
fn an_interrupted_review_keeps_the_earlier_output_and_its_finished_games() {
    let folder = Folder::new();
    for (signal, kept) in [("INT", "out.pgn"), ("TERM", "out.partial-1.pgn")] {
        let review = Midway::reach(folder.command(&format!("{} --force", Midway::ARGS)));
        review.signal(signal);
        let run = review.until_it_stops();
        assert!(run.code == Some(1) && run.errors.contains(kept), "{}", run.errors);
        assert!(folder.read(kept).contains("Qh4#"));
        assert!(kept == "out.pgn" || folder.read("out.pgn") == "earlier");
        folder.write("out.pgn", "earlier");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_leaves_nothing_behind() {
    let folder = Folder::new();
    let review = Midway::reach(folder.command(Midway::ARGS));
    review.signal("KILL");
    assert_eq!((review.end().code, folder.names()), (None, vec!["games.pgn".into()]));
}

#[cfg(target_os = "linux")]
#[test]
fn signals_that_were_ignored_stay_ignored() {
    let folder = Folder::new();
    let review = Midway::reach(folder.command_after("trap '' HUP TERM", Midway::ARGS));
    let status = fs::read_to_string(format!("/proc/{}/status", review.0.id())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    let hup_and_term = 1 | 1 << 14;
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & hup_and_term, hup_and_term);
    review.signal("HUP");
    assert_eq!(review.end().code, Some(0));
    assert!(folder.read("out.pgn").contains("Bob"));
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error() {
    let folder = Folder::new();
    for (args, place) in [("show chess --svg a.svg", "a.svg"), ("games >a.txt", "standard output")]
    {
        let run = Run::from(folder.command_after("ulimit -f 1", args).output().unwrap());
        assert_eq!(run.code, Some(1), "{args}");
        assert!(run.errors.contains(place) && run.errors.contains("too large"), "{}", run.errors);
    }
    assert_eq!(folder.names(), ["a.txt", "games.pgn"]);
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let folder = Folder::new();
    let good = format!("{KINGS} ;D1 3\n").repeat(50);
    folder.write("wrong.epd", &format!("{good}{KINGS} ;D1 4\n"));
    folder.write("bad.epd", &format!("{good}nonsense\n"));
    folder.write("bad.pgn", &format!("{}1. e5 *", GAME.repeat(50)));
    folder.write("bad.txt", &format!("{}R Q\n", "R U\n".repeat(50)));
    for (args, code) in [
        ("perft chess --suite wrong.epd", 1),
        ("perft chess --suite bad.epd --json", 2),
        ("perft chess --file bad.epd --depth 1", 2),
        ("show chess --file bad.epd", 2),
        ("analyze chess --file bad.epd --depth 1", 2),
        ("solve cube --file bad.txt --method beginner", 2),
        ("annotate chess bad.pgn --depth 1", 2),
        ("annotate chess bad.pgn --check --json", 2),
        ("tables verify cube-optimal-2432", 1),
    ] {
        assert_eq!(folder.run_unread(args).code, Some(code), "{args}");
    }
}

#[test]
fn a_closed_pipe_ends_what_is_only_printed_and_spares_what_is_written() {
    let folder = Folder::new();
    folder.write("many.pgn", &GAME.repeat(30));
    let (stalemate, rooks) = ("k7/2Q5/1K6/8/8/8/8/8 b - -", "r3k3/8/8/8/8/8/8/R3K3 w - -");
    folder.write("long.epd", &format!("{stalemate}\n{rooks}\n"));
    for args in [
        "annotate chess many.pgn --depth 1 --out out.pgn",
        "perft chess --file long.epd --depth 30 --threads 1",
        "scramble cube --states --count 1000000000000",
    ] {
        let run = folder.run_unread(args);
        assert_eq!((run.code, run.errors.as_str()), (Some(0), ""), "{args}");
    }
    assert_eq!(folder.read("out.pgn").matches("[Result ").count(), 30);

    let mut endless = folder.command("show chess --file -");
    let mut endless = endless.stdin(Stdio::piped()).stdout(closed_pipe()).spawn().unwrap();
    while writeln!(endless.stdin.as_mut().unwrap(), "{KINGS}").is_ok() {}
    assert_eq!(endless.wait().unwrap().code(), Some(141));
}
