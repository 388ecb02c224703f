//! What a program has to build, if it wants the library alone.

use std::process::Command;

fn dependencies(features: &str) -> Vec<String> {
    let mut tree = Command::new(env!("CARGO"));
    tree.args("tree --offline --package plywood --edges normal --prefix none".split(' '));
    tree.args(["--no-default-features", "--features", features]);
    let output = tree.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    lines.map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn one_game_brings_no_other_and_no_command_line() {
    let (chess, all) = (dependencies("chess,page"), dependencies("cli"));
    assert!(chess.iter().any(|name| name == "plywood-chess"));
    for unwanted in
        "clap axum tokio indicatif rustyline memmap2 plywood-arena plywood-go".split(' ')
    {
        let has_it = |names: &[String]| names.iter().any(|name| name == unwanted);
        assert!(has_it(&all) && !has_it(&chess), "{unwanted}");
    }
}
