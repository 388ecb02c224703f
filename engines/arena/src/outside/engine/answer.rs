//! What an engine says during a search.

use plywood_core::Score;

use super::{Dialect, Message};

/// The commands that a UCI or UGI engine sends, beside `info` and `bestmove`.
const OTHER_COMMANDS: [&str; 8] =
    ["id", "option", "uciok", "ugiok", "readyok", "response", "copyprotection", "registration"];

/// The fields of `info`. One of them ends a line of moves.
const FIELDS: [&str; 18] = [
    "depth",
    "seldepth",
    "time",
    "nodes",
    "pv",
    "multipv",
    "score",
    "currmove",
    "currmovenumber",
    "hashfull",
    "nps",
    "tbhits",
    "sbhits",
    "tthits",
    "cpuload",
    "string",
    "refutation",
    "wdl",
];

/// No position has more moves that an analysis would list.
const MOST_LINES: usize = 1 << 16;

/// In Hub a win counts so many hundredths of a man, less one for each ply that it takes.
pub const HUB_WIN: i32 = 10_000;

/// A mate in so many moves as UGI and Hub count it. Both are negative for a loss.
pub fn plies_to_mate(moves: i32) -> i32 {
    moves.saturating_mul(2).saturating_sub(i32::from(moves > 0))
}

fn mate_in_plies(plies: i32) -> Score {
    Score::Mate(plies / 2 + plies % 2)
}

/// The move that ends a search, and the engine's last word on its best line.
#[derive(Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The move, as the engine wrote it.
    pub best: String,
    /// The reply that it expects.
    pub ponder: Option<String>,
    /// Its score.
    pub score: Option<Score>,
    /// The depth of that score.
    pub depth: Option<u32>,
    /// The deepest ply that it has reached.
    pub selective_depth: Option<u32>,
    /// The nodes that it has searched.
    pub nodes: Option<u64>,
    /// Those of a second.
    pub speed: Option<u64>,
    /// Every line of moves that it has shown, in turn.
    pub(crate) shown: Vec<Shown>,
    /// The first field whose value made no sense.
    pub(crate) garbled: Option<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Shown {
    /// From 1 for the best line.
    pub rank: usize,
    pub score: Option<Score>,
    pub words: String,
}

impl Dialect {
    /// The command of an engine's line, and what follows it. UCI has unknown words before it passed over.
    pub(crate) fn command(self, line: &str) -> (&str, &str) {
        let mut rest = line;
        loop {
            let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            let after = after.trim_start();
            // In a sentence such as `the last bestmove was bad`, no move follows the word.
            let has_move =
                || after.split(' ').next().is_some_and(|mv| mv.contains(char::is_numeric));
            let is_known = word == "info"
                || word == "bestmove" && (rest.len() == line.len() || has_move())
                || OTHER_COMMANDS.contains(&word);
            if is_known || self == Self::Hub || rest.is_empty() {
                return (word, after);
            }
            rest = after;
        }
    }
}

impl Answer {
    /// Takes in a line of a search's output. There is something at the last.
    pub(crate) fn read(&mut self, dialect: Dialect, line: &str) -> Option<()> {
        match (dialect, dialect.command(line)) {
            (Dialect::Hub, ("info", rest)) => self.read_hub_info(&Message::read(rest)),
            (Dialect::Hub, ("done", rest)) => {
                let message = Message::read(rest);
                self.best = message.get("move").unwrap_or_default().to_owned();
                self.ponder = message.get("ponder").map(String::from);
                return Some(());
            }
            (Dialect::Hub, _) => {}
            (_, ("info", rest)) => self.read_info(dialect, rest),
            (_, ("bestmove", rest)) => {
                let mut words = rest.split_ascii_whitespace();
                self.best = words.next().unwrap_or_default().to_owned();
                self.ponder = words.skip_while(|&word| word != "ponder").nth(1).map(String::from);
                return Some(());
            }
            _ => {}
        }
        None
    }

    fn read_info(&mut self, dialect: Dialect, fields: &str) {
        let mut words = fields.split_ascii_whitespace().peekable();
        let (mut line, mut depth) = (Shown { rank: 1, score: None, words: String::new() }, None);
        while let Some(word) = words.next().filter(|&word| word != "string") {
            match word {
                "nodes" => self.nodes = self.number(word, words.next()).or(self.nodes),
                "nps" => self.speed = self.number(word, words.next()).or(self.speed),
                "time" => drop(self.number::<u64>(word, words.next())),
                "seldepth" => self.selective_depth = self.number(word, words.next()),
                "multipv" => line.rank = self.number(word, words.next()).unwrap_or(1),
                "depth" => depth = self.number(word, words.next()),
                "cp" => line.score = self.number(word, words.next()).map(Score::Cp),
                "mate" if dialect == Dialect::Ugi => {
                    line.score = self.number(word, words.next()).map(mate_in_plies);
                }
                "mate" => line.score = self.number(word, words.next()).map(Score::Mate),
                "pv" => {
                    while let Some(mv) = words.next_if(|word| !FIELDS.contains(word)) {
                        line.words.extend([if line.words.is_empty() { "" } else { " " }, mv]);
                    }
                }
                _ => {}
            }
        }
        self.add(line, depth);
    }

    fn read_hub_info(&mut self, info: &Message<'_>) {
        let mut number = |name| self.number::<f64>(name, Some(info.get(name)?));
        let [depth, men, nodes, speed] = ["depth", "score", "nodes", "nps"].map(&mut number);
        self.nodes = nodes.map(|nodes| nodes as u64).or(self.nodes);
        self.speed = speed.map(|millions| (1e6 * millions).round() as u64).or(self.speed);
        let score = men.map(|men| match (100.0 * men).round() as i32 {
            lead if (HUB_WIN - 500..=HUB_WIN).contains(&lead.saturating_abs()) => {
                mate_in_plies(lead.signum() * HUB_WIN - lead)
            }
            lead => Score::Cp(lead),
        });
        let words = info.get("pv").unwrap_or_default().to_owned();
        self.add(Shown { rank: 1, score, words }, depth.map(|depth| depth as u32));
    }

    fn number<T: std::str::FromStr>(&mut self, field: &str, value: Option<&str>) -> Option<T> {
        let (value, garbled) = (value.unwrap_or_default(), &mut self.garbled);
        value.parse().inspect_err(|_| _ = garbled.get_or_insert(format!("{field} {value}"))).ok()
    }

    fn add(&mut self, mut line: Shown, depth: Option<u32>) {
        line.rank = line.rank.clamp(1, MOST_LINES);
        if line.score.is_some() && line.rank == 1 {
            (self.score, self.depth) = (line.score, depth.or(self.depth));
        }
        if !line.words.is_empty() {
            self.shown.push(line);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(dialect: Dialect, lines: &[&str]) -> Answer {
        let mut answer = Answer::default();
        let last = lines.iter().position(|line| answer.read(dialect, line).is_some());
        assert_eq!(last, Some(lines.len() - 1));
        answer
    }

    #[test]
    fn the_last_score_of_the_best_line_counts() {
        let lines = [
            "a banner",
            "info depth 6 score cp 20 pv d2d4",
            "info  depth 7\tseldepth 9 multipv 1 score mate -3 upperbound pv e2e4 e7e5 nps 12",
            "info depth 7 multipv 2 score cp -80 pv a2a3",
            "info depth 8 currmove e2e4 nodes 5000000000",
            "info string depth 30 score cp 999 bestmove a2a4",
            "the last bestmove was bad",
            "joho bestmove e2e4 ponder e7e5",
        ];
        let answer = read(Dialect::Uci, &lines);
        assert_eq!((&*answer.best, answer.ponder.as_deref()), ("e2e4", Some("e7e5")));
        assert_eq!((answer.score, answer.depth), (Some(Score::Mate(-3)), Some(7)));
        assert_eq!((answer.nodes, answer.speed), (Some(5_000_000_000), Some(12)));
        let shown: Vec<_> = answer.shown.iter().map(|line| (line.rank, &*line.words)).collect();
        assert_eq!(shown, [(1, "d2d4"), (1, "e2e4 e7e5"), (2, "a2a3")]);
    }

    #[test]
    fn ugi_counts_a_mate_in_plies() {
        for (plies, moves) in [(1, 1), (5, 3), (-4, -2), (0, 0)] {
            let answer = read(Dialect::Ugi, &[&format!("info score mate {plies}"), "bestmove d2"]);
            assert_eq!((answer.score, plies_to_mate(moves)), (Some(Score::Mate(moves)), plies));
        }
    }

    #[test]
    fn hub_counts_men_and_millions() {
        for (men, score) in
            [("-0.31", Score::Cp(-31)), ("99.97", Score::Mate(2)), ("-99.96", Score::Mate(-2))]
        {
            let info = format!(r#"info depth=21 score={men} nodes=312 nps=8.1 pv="32-28 17-22""#);
            let answer = read(Dialect::Hub, &[&info, "done move=32-28 ponder=17-22"]);
            assert_eq!((answer.score, answer.depth), (Some(score), Some(21)));
            assert_eq!((&*answer.best, answer.speed), ("32-28", Some(8_100_000)));
        }
    }
}
