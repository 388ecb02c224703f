//! Where UCI, UGI and Hub differ: in their words, and in how they write moves and limits.

use std::time::Duration;

use plywood_core::{Clock, Outcome};
use plywood_view::{AnyGame, AnyState};

use super::Message;
use crate::plan::Allowance;

/// One of the protocols in which an engine gets a position, searches, and names a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The Universal Chess Interface.
    Uci,
    /// The Universal Game Interface, which is UCI for any game.
    Ugi,
    /// The protocol of draughts engines.
    Hub,
}

/// What a dialect calls the commands that all have.
#[non_exhaustive]
pub struct Words {
    /// The first command, which is also the dialect's name.
    pub hello: &'static str,
    /// The last line of its answer.
    pub welcome: &'static str,
    /// What begins the declaration of an option.
    pub option: &'static str,
    /// Asks whether the engine listens.
    pub ping: &'static str,
    /// The answer to that.
    pub pong: &'static str,
    /// Makes it forget the last game.
    pub new_game: &'static str,
    /// Tells it that the expected move was played.
    pub ponder_hit: &'static str,
    /// Ends a search.
    pub best: &'static str,
}

const UCI: Words = Words {
    hello: "uci",
    welcome: "uciok",
    option: "option",
    ping: "isready",
    pong: "readyok",
    new_game: "ucinewgame",
    ponder_hit: "ponderhit",
    best: "bestmove",
};
const UGI: Words = Words { hello: "ugi", welcome: "ugiok", new_game: "uginewgame", ..UCI };
const HUB: Words = Words {
    hello: "hub",
    welcome: "wait",
    option: "param",
    ping: "ping",
    pong: "pong",
    new_game: "new-game",
    ponder_hit: "ponder-hit",
    best: "done",
};

/// What one search is asked for.
#[derive(Clone, Default)]
pub(crate) struct Go<'a> {
    pub allowance: Allowance,
    /// The clock of each seat that has one.
    pub clocks: &'a [Option<Clock>],
    pub mover: usize,
    /// Moves to choose among, as the dialect writes them. Hub cannot be told those.
    pub only: Vec<String>,
    pub ponder: bool,
    /// Whether the score matters more than a move to play.
    pub is_analysis: bool,
}

impl Dialect {
    /// Its commands.
    pub fn words(self) -> &'static Words {
        match self {
            Self::Uci => &UCI,
            Self::Ugi => &UGI,
            Self::Hub => &HUB,
        }
    }

    /// What stands before `time` and `inc` in the limits of a seat's clock.
    pub fn clock_prefix(self, seat: usize) -> String {
        match (self, seat) {
            (Self::Uci, 0) => "w".to_owned(),
            (Self::Uci, _) => "b".to_owned(),
            _ => format!("p{}", seat + 1),
        }
    }

    /// UGI's answer to `query result`. A win that partners share is that of the first.
    pub fn result(outcome: Option<&Outcome>) -> String {
        match outcome {
            None => "none".to_owned(),
            Some(outcome) if outcome.is_draw() => "draw".to_owned(),
            Some(outcome) => {
                let most = outcome.scores().iter().copied().fold(0.0, f64::max);
                let winner = outcome.scores().iter().position(|&score| score == most);
                format!("p{}win", winner.unwrap_or(0) + 1)
            }
        }
    }

    /// A legal move as one word, with commas for any spaces.
    pub fn write_move(self, game: &AnyGame, state: &AnyState, mv: &str) -> String {
        let spelling = game.protocol_spelling().filter(|_| self == Self::Hub);
        spelling.and_then(|own| (own.write_move)(state, mv)).unwrap_or_else(|| mv.replace(' ', ","))
    }

    /// Each legal move as a word.
    pub fn legal_words(self, game: &AnyGame, state: &AnyState) -> Vec<String> {
        state.legal_moves().iter().map(|mv| self.write_move(game, state, &mv.text)).collect()
    }

    /// Plays a word as a move, and returns that in the game's notation. If there is none, `state` is
    /// of no more use.
    pub fn play(self, game: &AnyGame, state: &mut AnyState, word: &str) -> Option<String> {
        match self {
            // People may write a move in many ways, but an engine must use the one that all others read.
            Self::Uci => state.play_and_write(word).ok().filter(|mv| mv.eq_ignore_ascii_case(word)),
            Self::Ugi => state.play_and_write(&word.replace(',', " ")).ok(),
            Self::Hub => (game.protocol_spelling()?.read_move)(state, word)
                .filter(|mv| state.play(mv).is_ok()),
        }
    }

    /// The legal start of a line of words in the game's notation, and the first word that is not.
    pub(crate) fn read_line<'a>(
        self,
        game: &AnyGame,
        state: &AnyState,
        words: &'a str,
    ) -> (Vec<String>, Option<&'a str>) {
        let (mut state, mut moves) = (state.clone(), Vec::new());
        // What follows a null move cannot be played, but is no fault.
        for word in words.split_ascii_whitespace().take_while(|&word| word != "0000") {
            let Some(mv) = self.play(game, &mut state, word) else { return (moves, Some(word)) };
            moves.push(mv);
        }
        (moves, None)
    }

    /// The command that sets `start` up, without its moves or its line end.
    pub(crate) fn start(self, game: &AnyGame, start: &AnyState) -> String {
        match (self, game.protocol_spelling(), start.position()) {
            (Self::Hub, Some(own), _) => format!("pos pos={}", (own.write_position)(start)),
            // An agent that knows only this one start need not read positions at all.
            (Self::Ugi, _, text) if text == game.start().position() => "position startpos".into(),
            (.., text) => format!("position fen {text}"),
        }
    }

    /// The whole command, given its [start](Self::start) and the moves from there.
    pub(crate) fn position(self, start: &str, moves: &str) -> String {
        match (self, moves.trim_start()) {
            (_, "") => format!("{start}\n"),
            (Self::Hub, moves) => format!("{start} moves=\"{moves}\"\n"),
            (_, moves) => [start, " moves ", moves, "\n"].concat(),
        }
    }

    pub(crate) fn set_option(self, name: &str, value: &str) -> String {
        match self {
            Self::Hub => {
                format!(
                    "set-param {} {}\n",
                    Message::pair("name", name),
                    Message::pair("value", value)
                )
            }
            _ => format!("setoption name {name} value {value}\n"),
        }
    }

    /// The lines that start a search. Without a limit, it goes on until it is stopped.
    pub(crate) fn go(self, go: &Go<'_>) -> String {
        if self == Self::Hub { go.in_hub() } else { go.in_uci(self) }
    }
}

impl Go<'_> {
    fn own_clock(&self) -> Option<Clock> {
        self.clocks.get(self.mover).copied().flatten()
    }

    fn in_uci(&self, dialect: Dialect) -> String {
        let Allowance { time, depth, nodes, .. } = self.allowance;
        let mut words = Vec::new();
        if let Some(own) = self.own_clock() {
            // Some engines expect every clock, even if a rival has none.
            let clocks = self.clocks.iter().map(|clock| clock.unwrap_or(own));
            let named = clocks.enumerate().map(|(seat, clock)| (dialect.clock_prefix(seat), clock));
            for (seat, clock) in named.clone() {
                // A time of zero would mean no limit to many.
                words.push(format!("{seat}time {}", clock.remaining.as_millis().max(1)));
            }
            if dialect == Dialect::Ugi || named.clone().any(|(_, it)| !it.increment.is_zero()) {
                words.extend(
                    named.map(|(seat, it)| format!("{seat}inc {}", it.increment.as_millis())),
                );
            }
            words.extend(own.moves_to_go.map(|moves| format!("movestogo {moves}")));
        }
        words.extend(time.map(|time| format!("movetime {}", time.as_millis())));
        words.extend(depth.map(|depth| format!("depth {depth}")));
        words.extend(nodes.map(|nodes| format!("nodes {nodes}")));
        words.extend(words.is_empty().then(|| "infinite".to_owned()));
        // This comes last, since some engines take all that follows it for moves.
        words.extend(
            (!self.only.is_empty()).then(|| format!("searchmoves {}", self.only.join(" "))),
        );
        format!("go {}{}\n", if self.ponder { "ponder " } else { "" }, words.join(" "))
    }

    fn in_hub(&self) -> String {
        let Allowance { time, depth, nodes, .. } = self.allowance;
        let seconds = |time: Duration| format!("{:.3}", time.as_secs_f64());
        let clock = self.own_clock().map(|Clock { remaining, increment, moves_to_go, .. }| {
            let moves = moves_to_go.map(|moves| format!("moves={moves} ")).unwrap_or_default();
            // Hub adds the increment before a move, where our clock has it already.
            let time = remaining.saturating_sub(increment);
            format!("{moves}time={} inc={}", seconds(time), seconds(remaining - time))
        });
        let limits = [
            depth.map(|depth| format!("depth={depth}")),
            nodes.map(|nodes| format!("nodes={nodes}")),
            time.map(|time| format!("move-time={}", seconds(time))),
            clock,
        ];
        let limits = limits.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let mode = match self {
            Self { ponder: true, .. } => "ponder",
            Self { is_analysis: true, .. } => "analyze",
            _ => "think",
        };
        format!("level {}\ngo {mode}\n", if limits.is_empty() { "infinite" } else { &limits })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dialect_is_told_the_clock_in_its_own_way() {
        let clock =
            |seconds| Some(Clock::new(Duration::from_secs(seconds), Duration::from_millis(100)));
        let go = Go { clocks: &[clock(9), clock(5)], mover: 1, ponder: true, ..Go::default() };
        assert_eq!(Dialect::Uci.go(&go), "go ponder wtime 9000 btime 5000 winc 100 binc 100\n");
        assert_eq!(Dialect::Ugi.go(&go), "go ponder p1time 9000 p2time 5000 p1inc 100 p2inc 100\n");
        assert_eq!(Dialect::Hub.go(&go), "level time=4.900 inc=0.100\ngo ponder\n");
    }
}
