//! The commands, and the game that they work on.

use std::path::Path;

use plywood_core::text::{Encoding, Lines};
use plywood_core::{Game, InputError, MoveFault, Notation, Position as _, Signals};
use plywood_go::{Go, Move, Point, Position, Rules, read_first_game, write_lead};

use super::Settings;
use super::analysis::{Analysis, Dialect};
use super::arguments::{colour, number, seconds, syntax_error, word};
use super::clock::Timer;
use super::player::Player;

pub enum Reply {
    Text(String),
    /// It is still to be [run](Session::analyse).
    Analysis(Box<Analysis>),
}

type Answer = Result<String, InputError>;
type Handler = fn(&mut Session, &[&str]) -> Answer;

/// Each with whether it plays a move.
const ANALYSES: [(&str, Dialect, bool); 4] = [
    ("lz-analyze", Dialect::LeelaZero, false),
    ("kata-analyze", Dialect::KataGo, false),
    ("lz-genmove_analyze", Dialect::LeelaZero, true),
    ("kata-genmove_analyze", Dialect::KataGo, true),
];

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("name", |_, _| Ok("Plywood".to_owned())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").to_owned())),
    ("known_command", |_, words| {
        word(words, 0).map(|asked| names().any(|name| name == asked).to_string())
    }),
    ("list_commands", |_, _| Ok(names().map(|name| format!("{name}\n")).collect())),
    ("quit", |_, _| Ok(String::new())),
    ("boardsize", |session, words| session.clear(number::<u32>(words, 0)?.try_into().unwrap_or(0))),
    ("clear_board", |session, _| session.clear(session.position().size())),
    ("komi", Session::set_komi),
    ("kgs-rules", Session::set_rules),
    ("kata-set-rules", Session::set_rules),
    ("fixed_handicap", Session::fixed_handicap),
    ("place_free_handicap", Session::place_free_handicap),
    ("set_free_handicap", Session::set_free_handicap),
    ("play", Session::play),
    ("genmove", |session, words| session.generate(words, true)),
    ("kgs-genmove_cleanup", Session::clean_up),
    ("reg_genmove", |session, words| session.generate(words, false)),
    ("undo", Session::undo),
    ("time_settings", Session::time_settings),
    ("kgs-time_settings", |session, words| session.set_clocks(Timer::of_kgs(words)?)),
    ("time_left", Session::time_left),
    ("final_score", |session, _| {
        let position = session.position();
        Ok(write_lead(position.lead_without(&position.dead_stones())))
    }),
    ("final_status_list", Session::final_status_list),
    ("loadsgf", Session::load_sgf),
    ("showboard", |session, _| {
        Ok(format!(
            "\n{}",
            crate::cli::board::draw(&session.position().picture(), Default::default())
        ))
    }),
];

fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|it| it.0).chain(ANALYSES.map(|it| it.0))
}

fn bad_vertex_list() -> InputError {
    InputError::new("bad vertex list")
}

fn list(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

pub struct Session {
    player: Player,
    /// The first position, and the one after each move.
    positions: Vec<Position>,
    komi: f64,
    rules: Rules,
    encoding: Option<Encoding>,
}

impl Session {
    pub fn new(mut settings: Settings) -> anyhow::Result<Self> {
        settings.setup.check(Go::ABOUT)?;
        settings.setup.variant.get_or_insert_with(|| "19x19".to_owned());
        let game = Go::new(&settings.setup)?;
        let (player, start, encoding) =
            (Player::new(&game, &settings)?, game.start(), settings.encoding);
        Ok(Self {
            player,
            komi: start.komi(),
            rules: start.rules(),
            positions: vec![start],
            encoding,
        })
    }

    pub fn answer(&mut self, command: &str, words: &[&str]) -> Result<Reply, InputError> {
        if let Some(&(_, dialect, plays)) = ANALYSES.iter().find(|it| it.0 == command) {
            return Ok(Reply::Analysis(
                Analysis::read(dialect, plays, self.position(), words)?.into(),
            ));
        }
        let known = COMMANDS.iter().find(|it| it.0 == command);
        known.ok_or_else(|| InputError::new("unknown command"))?.1(self, words).map(Reply::Text)
    }

    /// Tells the lines of the answer as they come.
    pub fn analyse(&mut self, analysis: &Analysis, signals: &Signals, tell: impl Fn(String)) {
        let mv = self.player.analyse(analysis, signals, &tell);
        if analysis.plays {
            tell(format!("play {}", self.make(&analysis.position, mv, true)));
        }
    }

    fn position(&self) -> Position {
        let last = self.positions[self.positions.len() - 1].clone().with_rules(self.rules);
        last.with_komi(self.komi).expect("the komi was checked when it was set")
    }

    fn clear(&mut self, size: u8) -> Answer {
        self.positions =
            vec![Position::new(size, self.komi).map_err(|_| InputError::new("unacceptable size"))?];
        self.player.reset_clocks();
        Ok(String::new())
    }

    fn set_rules(&mut self, words: &[&str]) -> Answer {
        self.rules = words.join(" ").parse()?;
        Ok(String::new())
    }

    fn set_komi(&mut self, words: &[&str]) -> Answer {
        self.komi = self.position().with_komi(number(words, 0)?)?.komi();
        Ok(String::new())
    }

    fn fixed_handicap(&mut self, words: &[&str]) -> Answer {
        let points = self.position().handicap_points(number(words, 0)?);
        let points = points.map_err(|_| InputError::new("invalid number of stones"))?;
        self.set_handicap(&points).map(|_| list(points))
    }

    fn place_free_handicap(&mut self, words: &[&str]) -> Answer {
        let points = self.position().free_handicap_points(number(words, 0)?);
        let points = points.ok_or_else(|| InputError::new("invalid number of stones"))?;
        self.set_handicap(&points).map(|_| list(points))
    }

    fn set_free_handicap(&mut self, words: &[&str]) -> Answer {
        let position = self.position();
        let points: Option<Vec<_>> =
            words.iter().map(|word| position.read_point(word).ok()).collect();
        self.set_handicap(&points.filter(|points| points.len() > 1).ok_or_else(bad_vertex_list)?)
    }

    fn set_handicap(&mut self, points: &[Point]) -> Answer {
        let position = self.position();
        if position.stones().next().is_some() {
            return Err(InputError::new("board not empty"));
        }
        self.positions = vec![position.with_handicap(points).map_err(|_| bad_vertex_list())?];
        Ok(String::new())
    }

    fn play(&mut self, words: &[&str]) -> Answer {
        let position = self.position().resumed_by(colour(words)?);
        let after = position.after_foreign_move(word(words, 1)?).map_err(|fault| match fault {
            MoveFault::Unreadable => syntax_error(),
            _ => InputError::new("illegal move"),
        })?;
        self.positions.push(after);
        Ok(String::new())
    }

    fn generate(&mut self, words: &[&str], plays: bool) -> Answer {
        let position = self.position().resumed_by(colour(words)?);
        let mv = self.player.choose(&position);
        Ok(self.make(&position, mv, plays))
    }

    /// Where it counts area, it captures dead stones before it passes.
    fn clean_up(&mut self, words: &[&str]) -> Answer {
        let position = self.position().resumed_by(colour(words)?);
        let mv = self.player.choose(&position.clone().counted_by_area());
        Ok(self.make(&position, mv, true))
    }

    fn make(&mut self, position: &Position, mv: Option<Move>, plays: bool) -> String {
        self.positions.extend(mv.filter(|_| plays).map(|mv| position.after(mv)));
        mv.map_or("resign".to_owned(), |mv| position.write_move(mv))
    }

    fn undo(&mut self, _: &[&str]) -> Answer {
        if self.positions.len() == 1 {
            return Err(InputError::new("cannot undo"));
        }
        self.positions.pop();
        Ok(String::new())
    }

    fn time_settings(&mut self, words: &[&str]) -> Answer {
        self.set_clocks(Timer::new(seconds(words, 0)?, seconds(words, 1)?, number(words, 2)?))
    }

    fn set_clocks(&mut self, timer: Option<Timer>) -> Answer {
        self.player.set_clocks(timer);
        Ok(String::new())
    }

    fn time_left(&mut self, words: &[&str]) -> Answer {
        let timer = &mut self.player.timers[colour(words)? as usize];
        *timer = Some(Timer::told(*timer, seconds(words, 1)?, number(words, 2)?));
        Ok(String::new())
    }

    /// Stones in seki are listed as alive.
    fn final_status_list(&mut self, words: &[&str]) -> Answer {
        let position = self.position();
        let dead = position.dead_stones();
        match word(words, 0)? {
            "dead" => Ok(list(dead)),
            "alive" => Ok(list(position.stones().filter(|stone| !dead.contains(stone)))),
            "seki" => Ok(String::new()),
            _ => Err(syntax_error()),
        }
    }

    /// The position before the move of a number, or else the last.
    fn load_sgf(&mut self, words: &[&str]) -> Answer {
        let (path, before) = match words {
            [] => return Err(syntax_error()),
            [path @ .., last] if !path.is_empty() && last.parse::<usize>().is_ok() => {
                (path, number(&[last], 0)?)
            }
            path => (path, usize::MAX),
        };
        // As a path, `-` would be our own input.
        let lines = Lines::open(&Path::new(".").join(path.join(" ")));
        let positions = lines
            .and_then(|lines| read_first_game(lines.in_encoding(self.encoding), &self.position()));
        self.positions = positions.map_err(|error| error.at("cannot load file"))?;
        self.positions.truncate(before.max(1));
        (self.komi, self.rules) = (self.positions[0].komi(), self.positions[0].rules());
        Ok(String::new())
    }
}
