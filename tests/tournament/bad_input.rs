//! Bad flags and bad books are refused with their cause, before anything is written.

use crate::support::Scratch;

#[track_caller]
fn assert_refused(scratch: &Scratch, bots: &[&str], flags: &str, cause: &str) {
    let finished = scratch.run(bots, flags).expect_code(2).expect_message(cause);
    assert!(finished.stderr.contains("error: ") && finished.stdout.is_empty());
    assert!(!scratch.path("out").exists());
}

#[test]
fn bad_flags_name_their_cause() {
    for (bots, flags, cause) in [
        (&[][..], "", "--bot"),
        (&["stockfish"], "", "uci:cmd=PROGRAM"),
        (&["engine:depht=3"], "", "no key 'depht'"),
        (&["mcts:name=a", "random:name=a"], "", "two bots are named 'a'"),
        (&["random"; 3], "--sprt 0,5", "two bots, not 3"),
        (&["random"], "--sprt 5,0", "ELO0 must be below ELO1"),
        (&["random"], "--sprt nan,5", "ELO0 must be below ELO1"),
        (&["random"], "--sprt 0,5,0,1", "ALPHA and BETA"),
        (&["random"], "--games 0", "not 0"),
        (&["random"], "--tc 10+0,1", "not a time control"),
        (&["random"], "--tc 1 --time 1", "cannot be used with"),
        (&["random"], "--time 0", "1ms or more"),
        (&["random"], "--resign 600", "'600' is not KEY=VALUE"),
        (&["random"], "--openings nowhere.epd", "cannot read nowhere.epd"),
    ] {
        assert_refused(&Scratch::new(), bots, flags, cause);
    }
}

#[test]
fn a_bad_book_names_its_line_even_beyond_the_games_to_be_played() {
    for (name, book, cause) in [
        ("a.epd", "4k3/8/8/8/8/8/8/R3K3 w - -\n\n8/8/8 w - -", "a.epd, line 3: "),
        ("a.epd", "R3k3/8/4K3/8/8/8/8/8 b - -", "line 1: the game is already over (checkmate)"),
        ("a.epd", "# nothing\n", "a.epd holds no openings"),
        ("a.txt", "1. e4 *\n\n1. d4 d5\n2. Ke3 *", "a.txt, line 4: illegal move 'Ke3'"),
        ("a.txt", "[Event \"?\"]\n1. f3 e5 2. g4 Qh4# 0-1", "--opening-plies"),
    ] {
        let scratch = Scratch::new();
        scratch.write(name, book);
        assert_refused(&scratch, &["random"], &format!("--games 2 --openings {name}"), cause);
    }
}
