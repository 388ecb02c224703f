//! The game as numbers, for learners.

use plywood_core::Seat;
use plywood_core::learning::{Encoded, Layout, fill};

use crate::dungeon::Tile;
use crate::items::Item;
use crate::moves::{Action, Move};
use crate::position::Position;
use crate::runner::{Motion, Step};

// The first planes and actions of each kind. Actions that pick a field come last.
const ITEM_PLANES: usize = Tile::Teleporter as usize + 1;
const OPENED_PLANE: usize = ITEM_PLANES + Item::ALL.len();
const TURN_PLANES: usize = OPENED_PLANE + 1;
const RUNNER_PLANES: usize = TURN_PLANES + 8;
const PLANES_OF_A_RUNNER: usize = 9;
const STEPS: usize = 6;
const RESTART: usize = STEPS + 6 * Step::ALL.len();
const PAY: usize = RESTART + 1;
const ITEMS: usize = PAY + 1;
const FIELDS: usize = ITEMS + Item::ALL.len();

impl Encoded for Position {
    fn layout(&self) -> Layout {
        let (rows, columns) = (self.dungeon.rows, self.dungeon.columns);
        let planes = RUNNER_PLANES + PLANES_OF_A_RUNNER * self.rules.seats;
        Layout {
            actions: FIELDS + rows * columns,
            shape: [planes, rows, columns],
            is_stepwise: true,
        }
    }

    fn spell(&self, Move(action): Move, layout: Layout, mut add: impl FnMut(usize)) {
        match action {
            Action::Run(card, path) => {
                card.into_iter().for_each(|card| add(usize::from(card) - 1));
                for (first, step) in (STEPS..).step_by(Step::ALL.len()).zip(path.steps()) {
                    add(first + step as usize);
                }
            }
            Action::Place(item, field) => {
                add(ITEMS + item as usize);
                add(FIELDS + layout.index(field.cell()));
            }
            Action::Teleport(field) => add(FIELDS + layout.index(field.cell())),
            Action::Restart => add(RESTART),
            Action::Pay => add(PAY),
            Action::Roll(_) => {}
        }
    }

    fn observe(&self, seat: Seat, layout: Layout, planes: &mut [u8]) {
        let cells = layout.cells();
        for field in self.dungeon.fields() {
            let mut mark = |plane: usize| planes[plane * cells + layout.index(field.cell())] = 1;
            mark(self.dungeon.tile(field) as usize);
            if let Some((item, slot)) = self.items.at(field) {
                mark(ITEM_PLANES + item as usize);
                self.items.is_opened(slot).then(|| mark(OPENED_PLANE));
            }
        }
        let Motion { pause, points, facing, .. } = self.runner().motion;
        let turn = [self.round, pause as u8, points, facing.map_or(0, |step| step as u8 + 1)];
        let numbers = turn.into_iter().chain(self.stock).map(u32::from);
        fill(layout, &mut planes[TURN_PLANES * cells..], numbers);

        let seats = (0..self.rules.seats).map(|later| (seat.index() + later) % self.rules.seats);
        let of_runners = planes[RUNNER_PLANES * cells..].chunks_mut(PLANES_OF_A_RUNNER * cells);
        for (seat, planes) in seats.zip(of_runners) {
            let runner = self.runners[seat];
            planes[layout.index(runner.field.cell())] = 1;
            let cards = (1..=6).map(|card| u32::from(self.hands[seat] >> card & 1));
            let numbers = [runner.gems.into(), runner.health.into()].into_iter().chain(cards);
            fill(layout, &mut planes[cells..], numbers);
        }
    }
}
