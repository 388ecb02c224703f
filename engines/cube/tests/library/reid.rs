//! Runs Michael Reid's optimal solver: `$REID_SOLVER`, or else Debian's `rubiks_optimal`.
//!
//! Its metric is fixed when it is compiled. Debian's counts quarter turns.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// The facelets of each place, in the order in which it reads a cube.
#[rustfmt::skip]
const PLACES: [&[usize]; 20] = [
    &[7, 19], &[5, 10], &[1, 46], &[3, 37], &[28, 25], &[32, 16], &[34, 52], &[30, 43],
    &[23, 12], &[21, 41], &[48, 14], &[50, 39],
    &[8, 20, 9], &[2, 11, 45], &[0, 47, 36], &[6, 38, 18],
    &[29, 15, 26], &[27, 24, 44], &[33, 42, 53], &[35, 51, 17],
];

pub struct Reid {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
    /// Whether a half turn counts as one move, as it does for us.
    pub counts_face_turns: bool,
}

impl Reid {
    /// Starts it, and waits until it has built its table.
    pub fn start() -> Self {
        let program = std::env::var_os("REID_SOLVER").unwrap_or("rubiks_optimal".into());
        let mut command = Command::new("stdbuf");
        command.arg("-oL").arg(program).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().expect("stdbuf runs");
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut reid = Self { child, output, counts_face_turns: false };
        reid.counts_face_turns = reid.until_prompt().iter().any(|line| line.contains("face turn"));
        reid
    }

    /// The solutions that are shortest in its metric: one or all, as it was compiled.
    pub fn solve(&mut self, facelets: &str) -> Vec<String> {
        let piece =
            |place: &[usize]| place.iter().map(|&at| &facelets[at..=at]).collect::<String>();
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", PLACES.map(piece).join(" ")).unwrap();
        let moves =
            |line: &String| Some(line.split_once('(').filter(|_| line.contains('*'))?.0.to_owned());
        self.until_prompt().iter().filter_map(moves).collect()
    }

    fn until_prompt(&mut self) -> Vec<String> {
        let next = || self.output.next().expect("Reid's solver is installed and runs").unwrap();
        std::iter::repeat_with(next).take_while(|line| !line.starts_with("enter cube")).collect()
    }
}

impl Drop for Reid {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
