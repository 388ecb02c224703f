//! The commands, and the game that they work on.

use std::path::Path;

use plywood_core::text::Lines;
use plywood_core::{
    Game, History, InputError, MoveFault, Notation, Position as _, Request, Score, Search, Setup,
    Signals,
};
use plywood_go::{Go, Move, Point, Position, read_first_game, write_lead};

use super::Settings;
use super::arguments::{colour, number, seconds, syntax_error, word};
use super::clock::Timer;

/// It resigns below this win rate, if it has played so many games out.
const HOPELESS: f64 = 0.03;
const PLAYOUTS_TO_RESIGN: u64 = 1000;

type Answer = Result<String, InputError>;
type Handler = fn(&mut Session, &[&str]) -> Answer;

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("name", |_, _| Ok("Plywood".to_owned())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").to_owned())),
    ("known_command", |_, words| Ok(handler(word(words, 0)?).is_some().to_string())),
    ("list_commands", |_, _| Ok(COMMANDS.iter().map(|(name, _)| format!("{name}\n")).collect())),
    ("quit", |_, _| Ok(String::new())),
    ("boardsize", |session, words| session.clear(number::<u32>(words, 0)?.try_into().unwrap_or(0))),
    ("clear_board", |session, _| session.clear(session.position().size())),
    ("komi", Session::set_komi),
    ("fixed_handicap", Session::fixed_handicap),
    ("place_free_handicap", Session::place_free_handicap),
    ("set_free_handicap", Session::set_free_handicap),
    ("play", Session::play),
    ("genmove", |session, words| session.generate(words, true)),
    // It always captures dead stones before it passes.
    ("kgs-genmove_cleanup", |session, words| session.generate(words, true)),
    ("reg_genmove", |session, words| session.generate(words, false)),
    ("undo", Session::undo),
    ("time_settings", Session::time_settings),
    ("time_left", Session::time_left),
    ("final_score", |session, _| {
        let position = session.position();
        Ok(write_lead(position.lead_without(&position.dead_stones())))
    }),
    ("final_status_list", Session::final_status_list),
    ("loadsgf", Session::load_sgf),
    ("showboard", |session, _| {
        Ok(format!("\n{}", crate::board::draw(&session.position().picture(), Default::default())))
    }),
];

fn handler(command: &str) -> Option<Handler> {
    COMMANDS.iter().find(|(name, _)| *name == command).map(|&(_, handler)| handler)
}

fn bad_vertex_list() -> InputError {
    InputError::new("bad vertex list")
}

fn list(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

pub struct Session {
    settings: Settings,
    engine: Box<dyn Search<Position>>,
    /// The first position, and the one after each move.
    positions: Vec<Position>,
    komi: f64,
    /// The clock with which a game begins, and that of each side.
    fresh_timer: Option<Timer>,
    timers: [Option<Timer>; 2],
}

impl Session {
    pub fn new(settings: Settings) -> anyhow::Result<Self> {
        let game = Go::new(&Setup::default())?;
        let (engine, komi) = (game.engine(&settings.options)?, game.start().komi());
        let positions = vec![Position::new(19, komi)?];
        Ok(Self { settings, engine, positions, komi, fresh_timer: None, timers: [None; 2] })
    }

    pub fn answer(&mut self, command: &str, words: &[&str]) -> Answer {
        handler(command).ok_or_else(|| InputError::new("unknown command"))?(self, words)
    }

    fn position(&self) -> Position {
        let last = self.positions[self.positions.len() - 1].clone();
        last.with_komi(self.komi).expect("the komi was checked when it was set")
    }

    fn clear(&mut self, size: u8) -> Answer {
        self.positions =
            vec![Position::new(size, self.komi).map_err(|_| InputError::new("unacceptable size"))?];
        self.timers = [self.fresh_timer; 2];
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

    /// The protocol allows fewer stones than were asked for.
    fn place_free_handicap(&mut self, words: &[&str]) -> Answer {
        let (position, wanted) = (self.position(), number::<usize>(words, 0)?);
        let has_room = |&count: &usize| {
            wanted < usize::from(position.size()).pow(2) && position.handicap_points(count).is_ok()
        };
        let count = (2..=wanted.min(9)).rfind(has_room).unwrap_or(0);
        self.fixed_handicap(&[&count.to_string()])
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
        let (colour, signals) = (colour(words)?, Signals::new());
        let history = History::new(self.position().resumed_by(colour));
        let timer = &mut self.timers[colour as usize];
        let mut limits = timer.map_or(self.settings.limits.clone(), |timer| timer.limits());
        limits.nodes = self.settings.limits.nodes;
        let report = self.engine.search(&history, &Request::new(limits, &signals), &mut |_| {});
        if let Some(timer) = timer {
            timer.charge(report.elapsed);
        }
        let is_lost = report
            .lines
            .iter()
            .all(|line| matches!(line.score, Score::WinRate(rate) if rate < HOPELESS));
        if self.settings.resigns && is_lost && report.nodes >= PLAYOUTS_TO_RESIGN {
            return Ok("resign".to_owned());
        }
        let mv = report.best().copied().unwrap_or(Move::Pass);
        if plays {
            self.positions.push(history.position().after(mv));
        }
        Ok(history.position().write_move(mv))
    }

    fn undo(&mut self, _: &[&str]) -> Answer {
        if self.positions.len() == 1 {
            return Err(InputError::new("cannot undo"));
        }
        self.positions.pop();
        Ok(String::new())
    }

    fn time_settings(&mut self, words: &[&str]) -> Answer {
        self.fresh_timer = Timer::new(seconds(words, 0)?, seconds(words, 1)?, number(words, 2)?);
        self.timers = [self.fresh_timer; 2];
        Ok(String::new())
    }

    fn time_left(&mut self, words: &[&str]) -> Answer {
        let timer = &mut self.timers[colour(words)? as usize];
        *timer = Some(Timer::told(*timer, seconds(words, 1)?, number(words, 2)?));
        Ok(String::new())
    }

    /// Area scoring needs no word for seki, so such stones are listed as alive.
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
        let positions = lines.and_then(|lines| {
            read_first_game(lines.in_encoding(self.settings.encoding), self.komi)
        });
        self.positions = positions.map_err(|error| error.at("cannot load file"))?;
        self.positions.truncate(before.max(1));
        self.komi = self.positions[0].komi();
        Ok(String::new())
    }
}
