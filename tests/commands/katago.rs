//! Our run of a net, beside KataGo's own.

use std::fmt::Write;
use std::path::Path;

use plywood_core::random::{Generator, generator};
use plywood_core::{Notation, Position as _};
use plywood_go::{Colour, Judge, Move, Net, Opinion, Position};
use rand::Rng;
use rand::seq::IndexedRandom;

/// Each with KataGo's name for the rules.
const GAMES: [(u8, f64, &str); 6] = [
    (9, 7.5, "chinese-kgs"),
    (9, 6.5, "japanese"),
    (8, 7.0, "aga"),
    (7, -3.0, "new-zealand"),
    (13, 0.5, "tromp-taylor"),
    (19, 7.5, "chinese-kgs"),
];

/// Plays careless games, which have many ladders, and compares every `stride`th position.
///
/// About one position in 20,000 differs: KataGo may miss a ladder if the chain's last liberty is also
/// one of two points on which its side can capture.
fn compare(net: &Path, stride: usize, most_plies: usize) {
    let mut judge = Judge::new(Net::from_bytes(&std::fs::read(net).unwrap()).unwrap().into());
    let (mut rng, mut commands, mut seen) = (generator(1, 0), String::new(), Vec::new());
    for (size, komi, rules) in GAMES {
        let mut position = Position::new(size, komi).unwrap().with_rules(rules.parse().unwrap());
        writeln!(commands, "boardsize {size}\nclear_board\nkata-set-rules {rules}\nkata-set-rule friendlyPassOk false\nkomi {komi}").unwrap();
        let mut moves = String::new();
        for ply in 0..most_plies.min(usize::from(size).pow(2) * 4 / 3) {
            let opinion = judge.opinion(&position, 0);
            let Ok(&(mv, _)) = opinion.priors.choose_weighted(&mut rng, |it| it.1.powf(0.6)) else {
                break;
            };
            if ply % (stride * usize::from(size / 7)) == 0 {
                commands += "kata-raw-nn 0\n";
                seen.push((position.clone(), opinion, moves.clone()));
            }
            writeln!(commands, "play {:?} {}", position.mover(), position.write_move(mv)).unwrap();
            write!(moves, " {}", position.write_move(mv)).unwrap();
            position.play(mv);
        }
    }
    let mut katago = assert_cmd::Command::new("katago");
    katago.args(["gtp", "-config", "tests/commands/katago.cfg", "-model"]).arg(net);
    let output = katago.write_stdin(commands).output().unwrap();
    let answers = String::from_utf8(output.stdout).unwrap();
    let answers: Vec<_> = answers.split("symmetry 0").skip(1).collect();
    assert_eq!(answers.len(), seen.len(), "{}", String::from_utf8_lossy(&output.stderr));
    for (answer, (position, opinion, moves)) in answers.into_iter().zip(seen) {
        let gap = largest_gap(answer, &position, &opinion);
        assert!(gap < 2e-4, "{gap} under {} rules after{moves}", position.rules());
    }
}

fn largest_gap(answer: &str, position: &Position, ours: &Opinion) -> f32 {
    let list = |name: &str| -> Vec<f32> {
        let words = answer.split_whitespace().skip_while(|&word| word != name).skip(1);
        words.map_while(|word| word.parse().ok()).collect()
    };
    let [win, loss, void, lead] =
        ["whiteWin", "whiteLoss", "noResult", "whiteLead"].map(|name| list(name)[0]);
    let sign = if position.mover() == Colour::White { 1.0 } else { -1.0 };
    // Illegal moves have no number.
    let priors: Vec<_> = [list("policy"), list("policyPass")]
        .concat()
        .into_iter()
        .filter(|it| !it.is_nan())
        .collect();
    let owners = list("whiteOwnership");
    assert_eq!((priors.len(), owners.len()), (ours.priors.len(), ours.owners.len()));
    assert_eq!(ours.priors.last().unwrap().0, Move::Pass);
    let priors = priors.iter().zip(&ours.priors).map(|(theirs, ours)| theirs - ours.1);
    let owners = owners.iter().zip(&ours.owners).map(|(theirs, ours)| sign * theirs - ours);
    let values = [
        0.5 + sign * (win / (win + loss) - 0.5) - ours.win,
        (sign * lead / (1.0 - void) - ours.lead) / 50.0,
    ];
    priors.chain(owners).chain(values).map(f32::abs).max_by(f32::total_cmp).unwrap()
}

#[test]
#[ignore = "needs katago and ../shared"]
fn a_published_net_gives_what_it_gives_in_katago() {
    compare(Path::new("../shared/data/go/g170-b6c96.bin.gz"), 3, 500);
}

#[test]
#[ignore = "needs katago"]
fn katago_runs_the_built_in_net_as_we_do() {
    compare(Path::new("engines/go/net.bin.gz"), 7, 80);
}

/// From version 11 on there is Mish, from 12 and 16 more policies, from 13 units, and from 15 switches.
#[test]
#[ignore = "needs katago"]
fn random_nets_of_later_versions_give_what_they_give_in_katago() {
    for version in [10, 11, 14, 15, 16] {
        let file = tempfile::Builder::new().suffix(".txt").tempfile().unwrap();
        std::fs::write(&file, Draft { version, rng: generator(version.into(), 0) }.net()).unwrap();
        compare(file.path(), 12, 40);
    }
}

struct Draft {
    version: u32,
    rng: Generator,
}

impl Draft {
    fn since(&self, version: u32, words: &'static str) -> &'static str {
        if self.version >= version { words } else { "" }
    }

    fn numbers(&mut self, count: usize, middle: f32, most: f32) -> String {
        (0..count).map(|_| format!("{} ", middle + self.rng.random_range(-most..most))).collect()
    }

    fn convolution(&mut self, size: usize, from: usize, to: usize) -> String {
        let weights =
            self.numbers(size * size * from * to, 0.0, 1.5 / (size * from.isqrt()) as f32);
        format!("c {size} {size} {from} {to} 1 1 {weights}")
    }

    fn matrix(&mut self, from: usize, to: usize) -> String {
        format!("m {from} {to} {}", self.numbers(from * to, 0.0, 0.3))
    }

    fn dense(&mut self, from: usize, to: usize) -> String {
        format!("{} b {to} {}", self.matrix(from, to), self.numbers(to, 0.0, 0.3))
    }

    fn units(&self) -> String {
        format!("a {} ", self.since(11, "ACTIVATION_MISH"))
    }

    fn norm(&mut self, count: usize) -> String {
        let lists = [0.0, 1.0, 1.0, 0.0].map(|middle| self.numbers(count, middle, 0.4)).concat();
        format!("n {count} 0.01 1 1 {lists} {}", self.units())
    }

    fn pooling(&mut self, size: usize, from: usize, to: usize) -> String {
        [
            self.convolution(size, from, to),
            self.convolution(size, from, 4),
            self.norm(4),
            self.matrix(12, to),
            self.norm(to),
        ]
        .concat()
    }

    fn net(mut self) -> String {
        let (units, switches) =
            (self.since(13, "20 20 20 13 40 0.25 30"), self.since(15, "0 0 0 0 0 0"));
        let head = format!(
            "random {} 22 19 {units} {switches} {} trunk 1 20 10 6 4 4 {switches} ",
            self.version,
            self.since(15, "0 0")
        );
        let stem = [self.convolution(3, 22, 20), self.matrix(19, 20)].concat();
        let inner = [
            "gpool_block g ".to_owned(),
            self.norm(10),
            self.pooling(3, 10, 6),
            self.convolution(3, 6, 10),
        ]
        .concat();
        let block = [
            "nested_bottleneck_block o 1 ".to_owned(),
            self.norm(20),
            self.convolution(1, 20, 10),
            inner,
            self.norm(10),
            self.convolution(1, 10, 20),
        ];
        let policies = [12, 16, 16].into_iter().filter(|&since| self.version >= since).count() + 1;
        let pass = match self.version {
            15.. => [self.dense(12, 5), self.units(), self.matrix(5, policies)].concat(),
            _ => self.matrix(12, policies),
        };
        let policy = [
            self.norm(20),
            "policy ".to_owned(),
            self.pooling(1, 20, 5),
            self.convolution(1, 5, policies),
            pass,
        ];
        let value = [
            "value ".to_owned(),
            self.convolution(1, 20, 7),
            self.norm(7),
            self.dense(21, 9),
            self.units(),
        ];
        let outputs = [self.dense(9, 3), self.dense(9, 6), self.convolution(1, 7, 1)];
        [head, stem, block.concat(), policy.concat(), value.concat(), outputs.concat()].concat()
    }
}
