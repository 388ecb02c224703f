//! One player on the move: steps, gravity, and what the fields do.

use crate::dungeon::{Dungeon, Field, Tile};
use crate::items::{Item, Items, Slots};

pub const FULL_HEALTH: u8 = 3;
pub const PRICE_OF_HEALTH: u16 = 3;

/// How often blades give new points in one turn. Without a limit, luck could go on for ever.
pub const MOST_LUCKY_ROLLS: u8 = 6;

/// The most that a card gives, and that blades can bring the points to.
const MOST_POINTS: u8 = 6;

/// What one point buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Left,
    Right,
    /// A jump, or a climb.
    Up,
    Down,
    /// Walled in, the point is spent on the spot.
    Stay,
}

impl Step {
    pub const ALL: [Self; 5] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::Stay];

    pub fn from(self, field: Field) -> Field {
        match self {
            Self::Left => field.left(),
            Self::Right => field.right(),
            Self::Up => field.above(),
            Self::Down => field.below(),
            Self::Stay => field,
        }
    }

    fn is_sideways(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    fn reversed(self) -> Self {
        [Self::Right, Self::Left, Self::Down, Self::Up, Self::Stay][self as usize]
    }
}

/// What a runner waits for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pause {
    /// Its next turn.
    #[default]
    Rest,
    /// The choice of how to spend its points.
    Steps,
    /// The die.
    Blades,
    /// The choice of another teleporter.
    Teleporter,
    /// The choice between the door and paying.
    Fainted,
    /// Nothing: it has left.
    Out,
}

/// How far a turn has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Motion {
    pub pause: Pause,
    pub points: u8,
    /// The sideways step that it is bound to, until it bounces or enters a ladder.
    pub facing: Option<Step>,
    /// Gravity has yet to act on the last point.
    pub owes_fall: bool,
    /// A springboard has just thrown it, so it may jump without ground.
    pub is_thrown: bool,
    /// Whether a springboard, or a teleporter, has fired since the last point.
    pub has_sprung: bool,
    pub has_teleported: bool,
    pub lucky_rolls: u8,
    /// The columns, a bit each, whose ladders it has gone down and up since its last pause.
    pub climbed: [u32; 2],
}

impl Motion {
    pub fn flags(&self) -> [bool; 4] {
        [self.owes_fall, self.is_thrown, self.has_sprung, self.has_teleported]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Runner {
    pub field: Field,
    pub health: u8,
    pub gems: u16,
    pub motion: Motion,
    /// The items that it has met on this move.
    pub visited: Slots,
}

impl Runner {
    /// A healthy runner between two turns.
    pub fn at(field: Field) -> Self {
        Self { field, health: FULL_HEALTH, gems: 0, motion: Motion::default(), visited: 0 }
    }

    fn stop(&mut self) {
        self.motion.points = 0;
    }

    fn hurt(&mut self) {
        self.stop();
        self.health -= 1;
        if self.health == 0 {
            self.motion.pause = Pause::Fainted;
        }
    }
}

/// The dungeon as it lies before a move. `witness` hears of each field that is entered.
pub struct Course<'a, W> {
    pub dungeon: &'a Dungeon,
    pub items: &'a Items,
    pub chest_gems: u8,
    pub witness: W,
}

impl<W: FnMut(Field)> Course<'_, W> {
    /// Begins a turn of so many points.
    pub fn begin(&mut self, mut runner: Runner, points: u8) -> Runner {
        runner.motion = Motion { pause: Pause::Steps, points, ..Motion::default() };
        if self.dungeon.tile(runner.field) == Tile::Springboard {
            self.spring(&mut runner);
        }
        self.settle(runner)
    }

    /// Why the next point cannot buy `step`, if it cannot.
    pub fn objection(&self, runner: &Runner, step: Step) -> Option<&'static str> {
        let (dungeon, Runner { field, motion, .. }) = (self.dungeon, *runner);
        let is_wall = |step: Step| dungeon.tile(step.from(field)) == Tile::Wall;
        let is_ladder = |field| dungeon.tile(field) == Tile::Ladder;
        let is_walled_in = || is_wall(Step::Left) && is_wall(Step::Right);
        let pays_for_bounce = dungeon.rulings.bounce_cost && step.is_sideways();
        let (holds, objection) = match step {
            Step::Stay => (is_walled_in(), "there is room to step"),
            _ if is_wall(step) && (!pays_for_bounce || is_walled_in()) => {
                (false, "a wall is in the way")
            }
            _ if self.rung(field, step) & motion.climbed[usize::from(step == Step::Down)] != 0 => {
                (false, "a move goes up a ladder or down it, never both")
            }
            Step::Up => (dungeon.holds(field) || motion.is_thrown, "a jump needs ground"),
            Step::Down => (is_ladder(field) || is_ladder(field.below()), "there is no ladder"),
            _ => (
                motion.facing.is_none_or(|way| way == step || is_wall(way) && !pays_for_bounce),
                "the direction changes only at a wall or a ladder",
            ),
        };
        (!holds).then_some(objection)
    }

    /// The bit of its column, if a step climbs a ladder on which the direction holds.
    fn rung(&self, field: Field, step: Step) -> u32 {
        let is_climb = matches!(step, Step::Up | Step::Down)
            && !self.dungeon.rulings.ladder_turns
            && [field, step.from(field)].iter().any(|&at| self.dungeon.tile(at) == Tile::Ladder);
        u32::from(is_climb) << field.cell().column
    }

    /// Spends a point on a step that meets no objection.
    pub fn step(&mut self, mut runner: Runner, step: Step) -> Runner {
        let Runner { field, mut motion, .. } = runner;
        let bounces = self.dungeon.tile(step.from(field)) == Tile::Wall;
        motion.climbed[usize::from(step == Step::Up)] |= self.rung(field, step);
        let heading = if bounces { step.reversed() } else { step };
        runner.motion = Motion {
            points: motion.points - 1,
            facing: if step.is_sideways() { Some(heading) } else { motion.facing },
            owes_fall: step != Step::Up,
            is_thrown: false,
            has_sprung: false,
            has_teleported: false,
            ..motion
        };
        if step != Step::Stay && !bounces {
            self.enter(&mut runner, step.from(field));
        }
        self.settle(runner)
    }

    /// Rolls the die at blades.
    pub fn roll(&mut self, mut runner: Runner, pips: u8) -> Runner {
        runner.motion.pause = Pause::Steps;
        match pips {
            ..=3 => runner.hurt(),
            _ if runner.motion.lucky_rolls == MOST_LUCKY_ROLLS => runner.stop(),
            _ => {
                runner.motion.points = MOST_POINTS.min(runner.motion.points + pips - 3);
                runner.motion.lucky_rolls += 1;
            }
        }
        self.settle(runner)
    }

    pub fn teleport(&mut self, mut runner: Runner, to: Field) -> Runner {
        (runner.field, runner.motion.pause) = (to, Pause::Steps);
        if self.dungeon.tile(to) == Tile::Air {
            self.enter(&mut runner, to);
        }
        self.settle(runner)
    }

    /// Buys a fainted runner one health.
    pub fn pay(&mut self, mut runner: Runner) -> Runner {
        (runner.gems, runner.health) = (runner.gems - PRICE_OF_HEALTH, 1);
        runner.motion.pause = Pause::Steps;
        self.settle(runner)
    }

    /// Sends a fainted runner back to the door, which ends its turn.
    pub fn restart(&self, runner: Runner) -> Runner {
        let gems = if self.dungeon.rulings.keep_gems { runner.gems } else { 0 };
        Runner { gems, ..Runner::at(self.dungeon.door) }
    }

    /// Lets gravity act, until the runner has a choice, a roll or its turn behind it.
    fn settle(&mut self, mut runner: Runner) -> Runner {
        while runner.motion.pause == Pause::Steps {
            let (field, is_last_fall) = (runner.field, runner.motion.points == 0);
            let falls = std::mem::take(&mut runner.motion.owes_fall)
                || is_last_fall && self.dungeon.rulings.last_fall;
            if falls && !self.dungeon.holds(field) {
                runner.motion.has_sprung |= is_last_fall;
                self.enter(&mut runner, field.below());
            } else if is_last_fall {
                runner.motion = Motion::default();
            } else {
                return runner;
            }
        }
        runner.motion.climbed = [0; 2];
        runner
    }

    fn enter(&mut self, runner: &mut Runner, field: Field) {
        (self.witness)(field);
        (runner.field, runner.motion.is_thrown) = (field, false);
        match self.dungeon.tile(field) {
            Tile::Air => self.meet_item(runner),
            Tile::Ladder => runner.motion.facing = None,
            Tile::Spikes => runner.hurt(),
            Tile::Blades => {
                if !self.dungeon.rulings.blades_add {
                    runner.stop();
                }
                runner.motion.pause = Pause::Blades;
            }
            Tile::Springboard if !runner.motion.has_sprung => self.spring(runner),
            Tile::Teleporter if !runner.motion.has_teleported => {
                (runner.motion.pause, runner.motion.has_teleported) = (Pause::Teleporter, true);
            }
            Tile::Exit => runner.motion = Motion { pause: Pause::Out, ..Motion::default() },
            _ => {}
        }
    }

    fn spring(&mut self, runner: &mut Runner) {
        let above = runner.field.above();
        runner.motion.has_sprung = true;
        if self.dungeon.tile(above) != Tile::Wall {
            runner.motion.owes_fall = false;
            self.enter(runner, above);
            runner.motion.is_thrown = true;
        }
    }

    fn meet_item(&self, runner: &mut Runner) {
        let Some((item, slot)) = self.items.at(runner.field) else { return };
        let is_new = runner.visited & slot == 0 && !self.items.is_opened(slot);
        let rulings = self.dungeon.rulings;
        if item != Item::Web || rulings.webs_tear {
            runner.visited |= slot;
        }
        match item {
            Item::Chest if is_new || rulings.chests_stay => {
                runner.stop();
                runner.gems += u16::from(self.chest_gems) * u16::from(is_new);
            }
            _ if !is_new => {}
            Item::Gem => runner.gems += 1,
            Item::Heart => runner.health = rulings.most_health.min(runner.health + 1),
            Item::Chest | Item::Web => runner.stop(),
        }
    }
}
