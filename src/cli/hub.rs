//! The engine's side of the Hub protocol.

use std::time::Duration;

use plywood_arena::Eval;
use plywood_arena::outside::engine::{Dialect, HUB_WIN, Message, plies_to_mate};
use plywood_core::text::quoted;
use plywood_core::{Clock, EngineOptions, Error, InputError, MAX_DEPTH, Report, Setup};
use plywood_view::{AnyGame, GameEntry};

use crate::cli::protocol::desk::{Desk, Teller};
use crate::cli::protocol::go::{FALLBACK_TIME, Go};
use crate::cli::protocol::{Job, Speaker, remark, say};

/// What Hub calls the variant that its programs play unless they are told another.
const USUAL_VARIANT: &str = "normal";

pub struct Hub {
    desk: Desk,
    /// The limits of the next search.
    next: Go<String>,
}

/// Each variant that Hub can play, by Hub's name for it.
fn variants() -> impl Iterator<Item = (String, AnyGame)> {
    let speaks =
        |entry: &&GameEntry| entry.open(&Setup::default()).is_ok_and(|it| it.speaks("hub"));
    plywood::GAMES.iter().copied().find(speaks).into_iter().flat_map(|entry| {
        entry.about().variants.iter().filter_map(|&variant| {
            let game = entry
                .open(&Setup { variant: Some(variant.to_owned()), ..Setup::default() })
                .ok()?;
            Some((game.protocol_setup(&game.start()).pop()?, game))
        })
    })
}

fn open_variant(name: &str) -> Result<AnyGame, InputError> {
    let found = variants().find(|(known, _)| known == name);
    found
        .map(|(_, game)| game)
        .ok_or(InputError::new(format!("there is no variant {}", quoted(name))))
}

pub fn usual_game() -> Result<AnyGame, InputError> {
    open_variant(USUAL_VARIANT)
}

impl Hub {
    pub fn new(options: EngineOptions) -> Result<Self, Error> {
        Ok(Self { desk: Desk::new(Dialect::Hub, usual_game()?, options)?, next: Go::default() })
    }

    fn greet(&self) -> std::io::Result<()> {
        let (version, options) = (env!("CARGO_PKG_VERSION"), self.desk.declarations().join("\n"));
        let variants = variants().map(|(name, _)| name).collect::<Vec<_>>().join(" ");
        say(format_args!(
            "id name=Plywood version={version} author=\"the Plywood authors\"\n\
             param name=variant value={USUAL_VARIANT} type=enum values=\"{variants}\"\n{options}\nwait"
        ))
    }

    fn set_parameter(&mut self, message: &Message<'_>) -> Result<(), Error> {
        match (message.get("name"), message.get("value").unwrap_or_default()) {
            (Some("variant"), name) => self.desk.change_game(open_variant(name)?),
            (Some(name), value) => self.desk.set_option(name, value),
            (None, _) => Err(InputError::new("expected `set-param name=NAME value=VALUE`").into()),
        }
    }

    fn set_position(&mut self, message: &Message<'_>) -> std::io::Result<()> {
        let spelled = message.get("pos").zip(self.desk.game.protocol_spelling());
        let start = spelled.map(|(text, spelling)| (spelling.read_position)(text));
        let start = start.unwrap_or(Err(InputError::new("expected `pos pos=POSITION`")));
        let moves = message.get("moves").unwrap_or_default();
        self.desk
            .set_position(start.as_deref().map(|start| (Some(start), moves)).map_err(Clone::clone))
    }

    /// Limits add up until the next search.
    fn set_level(&mut self, message: &Message<'_>) -> Result<(), InputError> {
        let number = |name| {
            let read = |text: &str| {
                let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
                number
                    .ok_or(InputError::new(format!("{name} needs a number, not {}", quoted(text))))
            };
            message.get(name).map(read).transpose()
        };
        let time = |seconds: f64| Duration::from_secs_f64(seconds.clamp(0.0, u32::MAX.into()));
        let limits = &mut self.next.limits;
        limits.depth = number("depth")?.map(|it| (it as u32).min(MAX_DEPTH)).or(limits.depth);
        limits.nodes = number("nodes")?.map(|it| it as u64).or(limits.nodes);
        limits.time = number("move-time")?.map(time).or(limits.time);
        if let Some(left) = number("time")? {
            // The increment is added before the move.
            let increment = time(number("inc")?.unwrap_or(0.0));
            let clock = limits.clock.insert(Clock::new(time(left) + increment, increment));
            clock.moves_to_go = number("moves")?.map(|it| it as u32).filter(|&moves| moves > 0);
            clock.overhead = self.desk.overhead;
        }
        self.next.infinite |= message.get("infinite").is_some();
        Ok(())
    }

    fn go(&mut self, message: &Message<'_>) -> Job {
        const TELLER: Teller = Teller { info, last_line };
        let mut go =
            Go { ponder: message.get("ponder").is_some(), ..std::mem::take(&mut self.next) };
        if go.limits.is_unbounded() && !go.infinite {
            go.infinite = message.get("analyze").is_some();
            go.limits.time = (!go.infinite).then_some(FALLBACK_TIME);
        }
        self.desk.search(go, &TELLER)
    }
}

impl Speaker for Hub {
    const DIALECT: Dialect = Dialect::Hub;
    const POSITION: &str = "pos";
    const OWN_COMMANDS: &[&str] = &["set-param", "init", "level"];

    fn execute(&mut self, command: &str, arguments: &str) -> anyhow::Result<Option<Job>> {
        let message = Message::read(arguments);
        let complain = |error: Error| say(remark(Dialect::Hub, format_args!("error: {error}")));
        match command {
            "hub" => self.greet()?,
            "set-param" => self.set_parameter(&message).or_else(complain)?,
            "init" => say("ready")?,
            "new-game" => self.desk.new_game(),
            "pos" => self.set_position(&message)?,
            "level" => self.set_level(&message).map_err(Error::from).or_else(complain)?,
            "go" => return Ok(Some(self.go(&message))),
            _ => {}
        }
        Ok(None)
    }
}

fn info(report: &Report<String>) -> Vec<String> {
    let Report { depth, nodes, elapsed, .. } = *report;
    let (seconds, line) = (elapsed.as_secs_f64(), report.lines.first());
    let told = line.and_then(|line| Some((Eval::of(line.score)?, line.pv.join(" "))));
    Vec::from_iter(told.map(|(score, pv)| {
        let lead = match score {
            Eval::Cp(lead) => lead,
            Eval::Mate(moves) => (if moves > 0 { HUB_WIN } else { -HUB_WIN }) - plies_to_mate(moves),
        };
        let (men, millions) = (f64::from(lead) / 100.0, nodes as f64 / seconds.max(1e-6) / 1e6);
        format!("info depth={depth} score={men:.2} nodes={nodes} time={seconds:.3} nps={millions:.1} pv=\"{pv}\"")
    }))
}

fn last_line(pv: &[String]) -> String {
    let pairs = ["move", "ponder"].iter().zip(pv).map(|(name, mv)| format!(" {name}={mv}"));
    format!("done{}", pairs.collect::<String>())
}
