//! A game in progress: whose turn it is, what they may do, and the score.

use std::sync::Arc;

use plywood_core::random::mix;
use plywood_core::{MAX_SEATS, Outcome, Seat, Turn};

use crate::dungeon::{Dungeon, Field, Tile};
use crate::items::{Item, Items};
use crate::moves::{Action, Move};
use crate::rules::Rules;
use crate::runner::{Course, Motion, PRICE_OF_HEALTH, Pause, Runner};

pub const SEATS: [&str; 4] = ["red", "blue", "green", "yellow"];

/// A bit for each card, from bit 1 for the card 1.
pub const FULL_HAND: u8 = 0b111_1110;

/// A position of sinpin, with its level.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) dungeon: Arc<Dungeon>,
    pub(crate) rules: Rules,
    pub(crate) items: Items,
    /// How many of each item are still to be placed.
    pub(crate) stock: [u8; 4],
    pub(crate) runners: [Runner; MAX_SEATS],
    pub(crate) hands: [u8; MAX_SEATS],
    pub(crate) mover: usize,
    pub(crate) round: u8,
}

impl Position {
    pub(crate) fn new(dungeon: Arc<Dungeon>, items: Items, stock: [u8; 4], rules: Rules) -> Self {
        let (runners, hands) = ([Runner::at(dungeon.door); MAX_SEATS], [FULL_HAND; MAX_SEATS]);
        let mut position =
            Self { dungeon, rules, items, stock, runners, hands, mover: 0, round: 1 };
        position.end_placing_if_done();
        position
    }

    pub(crate) fn runners(&self) -> &[Runner] {
        &self.runners[..self.rules.seats]
    }

    pub(crate) fn runner(&self) -> Runner {
        self.runners[self.mover]
    }

    pub(crate) fn inside(&self) -> usize {
        self.runners().iter().filter(|runner| runner.motion.pause != Pause::Out).count()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.round > self.rules.rounds || self.runner().motion.pause == Pause::Out
    }

    pub(crate) fn is_placing(&self) -> bool {
        self.stock != [0; 4]
    }

    pub(crate) fn cards(&self, seat: usize) -> impl Iterator<Item = u8> + use<> {
        let hand = self.hands[seat];
        (1..=6).filter(move |card| hand >> card & 1 == 1)
    }

    pub(crate) fn is_free(&self, field: Field) -> bool {
        self.dungeon.tile(field) == Tile::Air && self.items.at(field).is_none()
    }

    pub(crate) fn course(&self) -> Course<'_, impl FnMut(Field)> {
        let chest_gems = self.rules.chest_gems;
        Course { dungeon: &self.dungeon, items: &self.items, chest_gems, witness: |_| {} }
    }

    /// The mover with the points of `card`, if it plays one.
    pub(crate) fn set_out(&self, card: Option<u8>) -> Runner {
        card.map_or(self.runner(), |points| self.course().begin(self.runner(), points))
    }

    /// The mover after a legal action.
    pub(crate) fn runner_after(&self, action: Action) -> Runner {
        self.runner_along(action, |_| {})
    }

    /// The same, and `witness` hears of each field that it enters.
    pub(crate) fn runner_along(&self, action: Action, witness: impl FnMut(Field)) -> Runner {
        let Course { dungeon, items, chest_gems, .. } = self.course();
        let (mut course, runner) = (Course { dungeon, items, chest_gems, witness }, self.runner());
        match action {
            Action::Place(..) => runner,
            Action::Run(card, path) => {
                let start = card.map_or(runner, |points| course.begin(runner, points));
                path.steps().fold(start, |runner, step| course.step(runner, step))
            }
            Action::Roll(pips) if runner.motion.pause == Pause::Rest => course.begin(runner, pips),
            Action::Roll(pips) => course.roll(runner, pips),
            Action::Teleport(to) => course.teleport(runner, to),
            Action::Restart => course.restart(runner),
            Action::Pay => course.pay(runner),
        }
    }

    fn end_placing_if_done(&mut self) {
        if !self.is_placing() || !self.dungeon.fields().any(|field| self.is_free(field)) {
            (self.stock, self.mover) = ([0; 4], 0);
        }
    }

    fn pass_turn(&mut self) {
        while self.inside() > 0 {
            self.mover = (self.mover + 1) % self.rules.seats;
            self.round += u8::from(self.mover == 0);
            if self.runner().motion.pause != Pause::Out {
                return;
            }
        }
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = Vec<Move>;

    fn turn(&self) -> Turn {
        match self.runner().motion.pause {
            _ if self.is_over() || self.is_placing() => Turn::Player(Seat(self.mover as u8)),
            Pause::Blades => Turn::Chance,
            Pause::Rest if self.rules.rolls_points => Turn::Chance,
            _ => Turn::Player(Seat(self.mover as u8)),
        }
    }

    fn legal_moves(&self, out: &mut Vec<Move>) {
        let (runner, mut add) = (self.runner(), |action| out.push(Move(action)));
        let mut add_runs = |card| {
            let runs = self.course().runs(self.set_out(card));
            runs.into_iter().for_each(|(_, path)| add(Action::Run(card, path)));
        };
        match runner.motion.pause {
            _ if self.is_over() => {}
            _ if self.is_placing() => {
                for item in Item::ALL.into_iter().filter(|&item| self.stock[item as usize] > 0) {
                    let free = self.dungeon.fields().filter(|&field| self.is_free(field));
                    free.for_each(|field| add(Action::Place(item, field)));
                }
            }
            _ if self.turn() == Turn::Chance => (1..=6).map(Action::Roll).for_each(add),
            Pause::Rest => self.cards(self.mover).map(Some).for_each(add_runs),
            Pause::Teleporter => {
                self.dungeon.destinations(runner.field).map(Action::Teleport).for_each(add);
            }
            Pause::Fainted => {
                add(Action::Restart);
                (runner.gems >= PRICE_OF_HEALTH).then_some(Action::Pay).map(add);
            }
            _ => add_runs(None),
        }
    }

    fn play(&mut self, Move(action): Move) {
        if let Action::Place(item, field) = action {
            self.items.add(item, field);
            self.stock[item as usize] -= 1;
            self.mover = (self.mover + 1) % self.rules.seats;
            return self.end_placing_if_done();
        }
        let (mut runner, hand) = (self.runner_after(action), &mut self.hands[self.mover]);
        if let Action::Run(Some(card), _) = action {
            *hand = Some(*hand ^ 1 << card).filter(|&left| left != 0).unwrap_or(FULL_HAND);
        }
        self.items.use_up(std::mem::take(&mut runner.visited));
        if runner.motion.pause == Pause::Out {
            let gems = runner.gems + self.inside() as u16 + u16::from(runner.health);
            runner = Runner { gems, motion: runner.motion, ..Runner::at(self.dungeon.exit) };
            self.hands[self.mover] = FULL_HAND;
        }
        self.runners[self.mover] = runner;
        if matches!(runner.motion.pause, Pause::Rest | Pause::Out) {
            self.pass_turn();
        }
    }

    fn key(&self) -> u64 {
        let Motion { pause, points, facing, lucky_rolls, .. } = self.runner().motion;
        let flags =
            self.runner().motion.flags().iter().fold(0, |bits, &set| bits * 2 + u8::from(set));
        let facing = facing.map_or(0, |step| step as u8 + 1);
        let turn =
            [pause as u8, points, facing, lucky_rolls, flags, self.mover as u8, self.round, 0];
        let player = |(runner, hand): (&Runner, u8)| {
            let place = (runner.field.index() as u64) << 16 | u64::from(runner.gems);
            place << 16 | u64::from(runner.health) << 8 | u64::from(hand)
        };
        let shared =
            [self.items.key(), u64::from_le_bytes(turn), u32::from_le_bytes(self.stock).into()];
        let words = self.runners().iter().zip(self.hands).map(player).chain(shared);
        words.fold(self.dungeon.key, |key, word| mix(key ^ word))
    }

    fn outcome(&self, _earlier: &[u64]) -> Option<Outcome> {
        let gems = || self.runners().iter().map(|runner| runner.gems);
        let most = gems().max().filter(|_| self.is_over())?;
        let winners = gems().filter(|&gems| gems == most).count() as f64;
        let reason = match self.rules.rounds {
            last if self.round <= last => "most gems",
            60 => "most gems after 60 rounds",
            _ => "most gems after the last round",
        };
        Some(Outcome::new(gems().map(|gems| f64::from(gems == most) / winners), reason))
    }
}
