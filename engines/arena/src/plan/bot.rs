//! A bot as users describe it: `KIND[:key=value,...]`.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::text::quoted;
use plywood_core::{InputError, MAX_DEPTH, MAX_THREADS, parse_duration};
use plywood_view::AnyState;
use serde::Serialize;

use super::Allowance;
use super::fields::{self, Field};
use super::function::Function;
use crate::outside::engine::Dialect;
use crate::outside::{Launch, Log, Program};

const KEYS: &str = "name, seat, level, depth, nodes, time, tc, threads, hash, cmd, dir, ponder, restart, option.NAME";

/// What makes a bot's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Engine,
    Mcts,
    Random,
    Uci,
    Ugi,
    Hub,
    Gtp,
    Gnubg,
    /// Only a program that holds the function can name it.
    Function,
}

impl Kind {
    const NAMED: [(&str, Self); 8] = [
        ("engine", Self::Engine),
        ("mcts", Self::Mcts),
        ("random", Self::Random),
        ("uci", Self::Uci),
        ("ugi", Self::Ugi),
        ("hub", Self::Hub),
        ("gtp", Self::Gtp),
        ("gnubg", Self::Gnubg),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.into_iter().find(|&(_, kind)| kind == self).map_or("function", |it| it.0)
    }

    /// Whether limits of time and effort apply to it.
    pub fn takes_limits(self) -> bool {
        !matches!(self, Self::Random | Self::Function)
    }

    /// The protocol that it speaks, if it is an outside program.
    pub fn protocol(self) -> Option<&'static str> {
        (!matches!(self, Self::Engine | Self::Mcts | Self::Random | Self::Function))
            .then(|| self.name())
    }

    pub fn dialect(self) -> Option<Dialect> {
        match self {
            Self::Uci => Some(Dialect::Uci),
            Self::Ugi => Some(Dialect::Ugi),
            Self::Hub => Some(Dialect::Hub),
            _ => None,
        }
    }
}

impl FromStr for Kind {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let found = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|&(_, kind)| kind).ok_or_else(|| {
            InputError::new(format!(
                "there is no kind of bot {}; the kinds are: {} (as in uci:cmd=PROGRAM)",
                quoted(text),
                Self::NAMED.map(|(name, _)| name).join(", ")
            ))
        })
    }
}

/// A player in a tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bot {
    pub(crate) kind: Kind,
    pub(crate) name: String,
    /// The only seat that it plays, by its name or from 1.
    pub(crate) seat: Option<String>,
    /// Its limits: those of its description, and in a settled plan those of the tournament too.
    pub(crate) allowance: Allowance,
    /// Whether its time is only the default, which nobody has asked for.
    pub(super) has_default_time: bool,
    /// Whether its description gives a depth.
    pub(crate) has_own_depth: bool,
    pub(crate) threads: Option<usize>,
    pub(crate) hash_mib: Option<usize>,
    /// The command of an outside program; empty for the others.
    pub(crate) command: String,
    /// The working folder of an outside program.
    pub(crate) dir: Option<PathBuf>,
    /// Whether it thinks on its rival's time.
    pub(crate) ponders: bool,
    /// Whether it is started anew for each game.
    pub(crate) restarts: bool,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) function: Option<Function>,
    /// The description, which also names a bot that has no better name.
    typed: String,
    pub(crate) named_by_user: bool,
}

impl FromStr for Bot {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let typed = text.trim();
        let (kind, list) = typed.split_once(':').unwrap_or((typed, ""));
        let mut bot = Self {
            kind: kind.trim().parse()?,
            name: typed.to_owned(),
            seat: None,
            allowance: Allowance::default(),
            has_default_time: false,
            has_own_depth: false,
            threads: None,
            hash_mib: None,
            command: String::new(),
            dir: None,
            ponders: false,
            restarts: false,
            options: Vec::new(),
            function: None,
            typed: typed.to_owned(),
            named_by_user: false,
        };
        fields::split(list)?.into_iter().try_for_each(|field| bot.set(field))?;
        bot.has_own_depth = bot.allowance.depth.is_some();
        if bot.kind == Kind::Gnubg && bot.command.is_empty() {
            bot.command = "gnubg".to_owned();
            return bot.check().map(|()| bot);
        }
        bot.check()?;
        let program = Path::new(&bot.command).file_name().filter(|_| !bot.named_by_user);
        if let Some(program) = program {
            bot.name = program.to_string_lossy().into_owned();
        }
        Ok(bot)
    }
}

impl Bot {
    /// A bot that plays what `choose` returns, and is held to no limits. An error costs it the game.
    pub fn function(
        name: &str,
        choose: impl Fn(&AnyState) -> Result<String, String> + Send + Sync + 'static,
    ) -> Result<Self, InputError> {
        let named: Self = format!("random:name={}", name.replace(',', ",,")).parse()?;
        let (function, typed) = (Some(Function(Arc::new(choose))), named.name.clone());
        Ok(Self { kind: Kind::Function, function, typed, named_by_user: false, ..named })
    }

    /// The threads of one search.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or(1)
    }

    /// The limits of its description.
    pub fn limits(&self) -> &Allowance {
        &self.allowance
    }

    /// Whether it also searches while its rivals do.
    pub fn ponders(&self) -> bool {
        self.ponders
    }

    /// The protocol that it speaks, if it is an outside program.
    pub fn protocol(&self) -> Option<&'static str> {
        self.kind.protocol()
    }

    pub(crate) fn program(&self) -> Result<Program, InputError> {
        Program::find(&self.command, self.dir.as_deref())
    }

    pub(crate) fn launch<'a>(&'a self, log: Option<&'a Log>) -> Launch<'a> {
        let Self { command, name, ponders, .. } = self;
        Launch { command, dir: self.dir.as_deref(), log, name, ponders: *ponders }
    }

    pub(crate) fn option(&self, name: &str) -> Option<&str> {
        let found = self.options.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Whether it was asked to play from solved tables, which know no limits.
    pub(crate) fn uses_tables(&self) -> bool {
        self.kind == Kind::Engine
            && self.option("tables").is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// Whether the two differ only in name, and do not play by chance.
    pub(crate) fn is_twin_of(&self, other: &Self) -> bool {
        !matches!(self.kind, Kind::Random | Kind::Mcts | Kind::Function)
            && (self.kind, &self.command, &self.dir, self.ponders, &self.options)
                == (other.kind, &other.command, &other.dir, other.ponders, &other.options)
            && (&self.allowance, self.threads(), self.hash_mib)
                == (&other.allowance, other.threads(), other.hash_mib)
    }

    /// The opponent in self-play.
    pub(super) fn twin(&self) -> Self {
        Self { name: format!("{} #2", self.name), seat: None, ..self.clone() }
    }

    fn set(&mut self, field: Field) -> Result<(), InputError> {
        let at_key = |error: InputError| error.at(&field.key);
        let allowance = &mut self.allowance;
        match field.key.to_ascii_lowercase().as_str() {
            "name" => (self.name, self.named_by_user) = (field.value, true),
            "seat" => self.seat = Some(field.value),
            "level" if self.kind == Kind::Engine => self.options.push((field.key, field.value)),
            "level" => return Err(InputError::new("only the kind engine takes a level")),
            "depth" => allowance.depth = Some(field.number(0..=MAX_DEPTH)?),
            "nodes" => allowance.nodes = Some(field.number(1..=u64::MAX)?),
            "time" => allowance.time = Some(parse_duration(&field.value).map_err(at_key)?),
            "tc" => allowance.clock = Some(field.value.parse().map_err(at_key)?),
            "threads" => self.threads = Some(field.number(1..=MAX_THREADS)?),
            "hash" => self.hash_mib = Some(field.number(1..=MAX_HASH_MIB)?),
            "cmd" => self.command = field.value,
            "dir" => self.dir = Some(field.value.into()),
            "ponder" => self.ponders = field.switch()?,
            "restart" => self.restarts = field.switch()?,
            key if key.starts_with("option.") && key != "option." => {
                self.options.push((field.key["option.".len()..].to_owned(), field.value));
            }
            _ => return Err(field.unknown(KEYS)),
        }
        Ok(())
    }

    fn check(&self) -> Result<(), InputError> {
        let is_outside = self.kind.protocol().is_some();
        let has_option = |name| self.option(name).is_some();
        let has_nodes_or_hash = self.allowance.nodes.is_some() || self.hash_mib.is_some();
        let fault = if self.name.is_empty() {
            "the name is empty"
        } else if is_outside && self.command.is_empty() {
            "an outside program needs cmd=PROGRAM"
        } else if !is_outside && !self.command.is_empty() {
            "only an outside program takes cmd, as in uci:cmd=PROGRAM"
        } else if !is_outside && self.dir.is_some() {
            "only an outside program takes dir"
        } else if self.ponders && self.kind.dialect().is_none() {
            "only the kinds uci, ugi and hub ponder; Plywood's engine does as uci:cmd=plywood uci"
        } else if self.ponders && has_option("ponder") {
            "give ponder or option.Ponder, not both"
        } else if self.kind == Kind::Random && !self.options.is_empty() {
            "random has no options"
        } else if self.kind == Kind::Gtp && (has_nodes_or_hash || self.threads() > 1) {
            "GTP cannot set nodes, threads or hash; give them in cmd"
        } else if self.kind == Kind::Gnubg && has_nodes_or_hash {
            "gnubg takes neither nodes nor hash; give it a depth"
        } else if self.hash_mib.is_some() && has_option("hash") {
            "give hash or option.Hash, not both"
        } else if self.threads.is_some() && has_option("threads") {
            "give threads or option.Threads, not both"
        } else {
            return self.allowance.check();
        };
        Err(InputError::new(fault))
    }
}

/// Bots that would share a name go by their descriptions, and then get numbers.
pub(super) fn give_distinct_names(bots: &mut [Bot]) -> Result<(), InputError> {
    let wanted: Vec<_> = bots.iter().map(|bot| bot.name.clone()).collect();
    let mut taken = Vec::new();
    for bot in bots.iter().filter(|bot| bot.named_by_user) {
        if taken.contains(&bot.name) {
            return Err(InputError::new(format!("two bots are named {}", quoted(&bot.name))));
        }
        taken.push(bot.name.clone());
    }
    for bot in bots.iter_mut().filter(|bot| !bot.named_by_user) {
        let is_shared = wanted.iter().filter(|&name| *name == bot.name).count() > 1;
        let stem = if is_shared { bot.typed.clone() } else { bot.name.clone() };
        bot.name.clone_from(&stem);
        let mut number = 1;
        while taken.contains(&bot.name) {
            number += 1;
            bot.name = format!("{stem} #{number}");
        }
        taken.push(bot.name.clone());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_taken_as_they_stand() {
        let text = r#"uci:cmd=C:\my bots\x.exe, name=a,, "b"=c,option.Skill Level=3,tc=1+0.01"#;
        let bot: Bot = text.parse().unwrap();
        assert_eq!((bot.command.as_str(), bot.name.as_str()), (r"C:\my bots\x.exe", r#"a, "b"=c"#));
        assert_eq!(bot.options, [("Skill Level".to_owned(), "3".to_owned())]);
        assert_eq!(bot.allowance.to_string(), "tc=1+0.01");
    }

    #[test]
    fn a_bad_description_names_its_fault() {
        for (text, fault) in [
            ("stockfish", "no kind of bot 'stockfish'"),
            ("engine:dept=3", "no key 'dept'"),
            ("engine:depth=x", "depth takes a whole number"),
            ("engine:depth=1,DEPTH=2", "given twice"),
            ("engine:name=a,b", "'b' is not KEY=VALUE"),
            ("engine:name=a\nb", "control character"),
            ("engine:time=1,tc=1", "not both"),
            ("engine:time=0", "1ms or more"),
            ("engine:tc=soon", "tc: 'soon' is not a time control"),
            ("engine:cmd=x", "only an outside program"),
            ("uci", "needs cmd"),
            ("engine:dir=x", "only an outside program takes dir"),
            ("gtp:cmd=x,ponder=true", "only the kinds uci, ugi and hub"),
            ("uci:cmd=x,restart=1", "restart takes true or false"),
            ("uci:cmd=x,hash=1,option.Hash=2", "not both"),
        ] {
            let error = text.parse::<Bot>().unwrap_err().to_string();
            assert!(error.contains(fault), "{text}: {error}");
        }
    }

    #[test]
    fn names_become_distinct() {
        let texts =
            ["mcts", "mcts", "random:name=mcts #2", "uci:cmd=a/x", "uci:cmd=b/x", "uci:cmd=y"];
        let mut bots = texts.map(|text| text.parse::<Bot>().unwrap());
        give_distinct_names(&mut bots).unwrap();
        let names = bots.map(|bot| bot.name);
        assert_eq!(names, ["mcts", "mcts #3", "mcts #2", "uci:cmd=a/x", "uci:cmd=b/x", "y"]);
    }
}
