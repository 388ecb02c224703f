//! Sinpin in the list of games.

use std::sync::Arc;

use plywood_core::primer::Primer;
use plywood_core::{About, Capabilities, EngineOptions, Error, Game, InputError, Search, Setup};

use crate::items::{Item, Items};
use crate::level::{Level, Sketch, check, generate};
use crate::position::SEATS;
use crate::rules::{self, Rules, Rulings};
use crate::{Position, engine, notation, survey};

const LEVELS: [(&str, &str); 3] = [
    ("cellar", include_str!("../levels/cellar.txt")),
    ("mine", include_str!("../levels/mine.txt")),
    ("abyss", include_str!("../levels/abyss.txt")),
];

/// The game of sinpin, on one level.
#[derive(Clone, Debug)]
pub struct Sinpin {
    pub(crate) start: Position,
    /// The items to place on a level that has none.
    stock: [u8; 4],
    /// Whether to place them, if that was said.
    places: Option<bool>,
    checks: bool,
}

impl Sinpin {
    /// The first position of a level.
    pub(crate) fn open(&self, sketch: &Sketch) -> Result<Position, InputError> {
        let level = sketch.level(self.start.dungeon.rulings)?;
        if self.checks {
            check(&level, sketch)?;
        }
        let (Level { dungeon, items }, none) = (level, Items::default());
        let places = self.places.unwrap_or(items == none);
        let (items, stock) = if places { (none, self.stock) } else { (items, [0; 4]) };
        Ok(Position::new(Arc::new(dungeon), items, stock, self.start.rules))
    }
}

fn sketch(level: &str) -> Result<Sketch, InputError> {
    if let Ok(seed) = level.parse() {
        return Ok(generate(seed));
    }
    let shipped = LEVELS.iter().find(|(name, _)| *name == level);
    Sketch::read(shipped.map_or(level, |(_, text)| text)).map_err(|fault| {
        match level.lines().count() {
            1 => InputError::new(format!("{fault} (to read a file, write level=@PATH)")),
            _ => fault,
        }
    })
}

impl Game for Sinpin {
    type Position = Position;

    const ABOUT: &'static About = &About {
        name: "sinpin",
        title: "Sinpin",
        variants: &[LEVELS[0].0, LEVELS[1].0, LEVELS[2].0],
        rules: rules::SWITCHES,
    };

    const README: &'static str = include_str!("../README.md");

    const FIRST_DEFAULTS: &'static [(&'static str, &'static str)] = &[("ladder-turns", "true")];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        setup.check(Self::ABOUT)?;
        let (rules, mut stock) = (Rules::of(setup)?, [0; 4]);
        for item in Item::ALL {
            let key = format!("{}s", item.name());
            stock[item as usize] = setup.number(&key, 0..=item.most(), item.most())?;
        }
        let own = setup.rule::<String>("level")?;
        let name = own.as_deref().or(setup.variant.as_deref()).unwrap_or(LEVELS[0].0);
        let in_level = |fault: InputError| fault.at("the level");
        let sketch = sketch(name).map_err(in_level)?;
        let Level { dungeon, items } = sketch.level(Rulings::of(setup)?).map_err(in_level)?;
        let start = Position::new(Arc::new(dungeon), items, [0; 4], rules);
        let checks = setup.rule("check")?.unwrap_or(true);
        // The check takes longer than all the rest, and the built-in levels have passed it.
        let places = setup.rule("place")?;
        let game = Self { start, stock, places, checks: checks && own.is_some() };
        Ok(Self { start: game.open(&sketch).map_err(in_level)?, checks, ..game })
    }

    fn seats(&self) -> &[&'static str] {
        &SEATS[..self.start.rules.seats]
    }

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn read_position(
        &self,
        text: &str,
        _warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        // Only a whole position has a colon; a level alone stands for its start.
        if text.contains(':') && !text.trim().contains('\n') {
            notation::read_position(text, self.start.rules, self.start.dungeon.rulings)
        } else {
            self.open(&Sketch::read(text)?)
        }
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        engine::new(options)
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn opening_plies(&self) -> usize {
        2 * self.start.rules.seats
    }

    fn capabilities(&self) -> Capabilities<Position> {
        let runner = |seat: usize| (seat, format!("{} runner", SEATS[seat]), notation::pawn(seat));
        let primer = Primer::new(include_str!("../GUIDE.md"))
            .with_pieces((0..self.start.rules.seats).map(runner))
            .with_choice("players", &["2", "3", "4"])
            .with_choice("movement", rules::MOVEMENTS)
            .with_choice("blade-points", rules::BLADES)
            .with_choice("teleport", rules::TELEPORTS)
            .with_choice("place", &["", "true", "false"]);
        Capabilities {
            editor: Some(Box::new(self.clone())),
            primer,
            survey: Some(Box::new(survey::of)),
            study_nodes: 640,
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}
