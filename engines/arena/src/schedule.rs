//! Who sits where in each game.
//!
//! A table is a group of bots that meet: two, or more if the game has more sides. In each round
//! every table plays one opening, once for each way of turning the bots around it. Twins would play
//! the same game each time, and so may bots that are pinned to their seats, so each of their games
//! has an opening of its own.

use std::ops::Range;

use plywood_core::text::quoted;
use plywood_core::{InputError, Shard};

use crate::plan::{Pairing, Plan};

const MOST_TABLES: u64 = 100_000;
const MOST_GAMES_A_TABLE: u64 = 1_000_000_000;

/// One game to be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub index: u64,
    pub round: u64,
    /// The number of its opening and of its dice.
    pub opening: u64,
    /// The bot in each seat.
    pub bots: Vec<usize>,
    /// The same for two games only if the same bots, or their twins, have the same seats.
    pub line_up: Vec<usize>,
    /// The games of this table in this round, this one among them.
    pub meeting: Range<u64>,
}

#[derive(Clone, Debug)]
pub struct Schedule {
    tables: Vec<Group>,
    /// The side of each seat.
    sides: Vec<usize>,
    games_a_table: u64,
    shard: Option<Shard>,
}

#[derive(Clone, Debug)]
struct Group {
    bots: Vec<usize>,
    is_of_twins: bool,
    /// For each side, the bot that is pinned to it.
    pinned: Vec<Option<usize>>,
    /// The others, which take the sides that are left in turn.
    free: Vec<usize>,
}

impl Group {
    /// None, if two bots want one side, or a side would be left without a bot.
    fn new(plan: &Plan, bots: Vec<usize>, sides: usize, pins: &[Option<usize>]) -> Option<Self> {
        let (mut pinned, mut free) = (vec![None; sides], Vec::new());
        for &bot in &bots {
            match pins[bot] {
                Some(side) if pinned[side].is_some() => return None,
                Some(side) => pinned[side] = Some(bot),
                None => free.push(bot),
            }
        }
        let is_of_twins = bots.iter().all(|&bot| plan.bots[bot].is_twin_of(&plan.bots[bots[0]]));
        let is_full = !free.is_empty() || !pinned.contains(&None);
        is_full.then_some(Self { bots, is_of_twins, pinned, free })
    }

    fn bot_on(&self, side: usize, turn: usize) -> usize {
        let place = self.pinned[..side].iter().filter(|bot| bot.is_none()).count();
        self.pinned[side].unwrap_or_else(|| self.free[(place + turn) % self.free.len()])
    }

    /// Whether it plays one opening in each round, from all sides.
    fn shares_openings(&self) -> bool {
        !self.is_of_twins && self.free.len() == self.bots.len()
    }
}

impl Schedule {
    /// For two or more bots, and two or more sides. `pins` has the side of each bot that has one.
    pub fn new(plan: &Plan, sides: Vec<usize>, pins: &[Option<usize>]) -> Result<Self, InputError> {
        let (bots, pairing, games_a_table) = (plan.bots.len(), plan.pairing, plan.games);
        if !(1..=MOST_GAMES_A_TABLE).contains(&games_a_table) {
            let range = format!("a pairing plays 1 to {MOST_GAMES_A_TABLE} games");
            return Err(InputError::new(format!("{range}, not {games_a_table}")));
        }
        let leaders = if pairing == Pairing::Gauntlet { 1 } else { bots };
        let mut tables: Vec<_> = (0..leaders).map(|bot| vec![bot]).collect();
        for _ in 1..count_sides(&sides).min(bots) {
            let grown = tables.iter().flat_map(|table| {
                (table[table.len() - 1] + 1..bots).map(|bot| [table, &[bot][..]].concat())
            });
            tables = grown.take(MOST_TABLES as usize + 1).collect();
            if tables.len() as u64 > MOST_TABLES {
                return Err(InputError::new(format!("{bots} bots make too many pairings")));
            }
        }
        let seat = |bots| Group::new(plan, bots, count_sides(&sides), pins);
        let tables: Vec<_> = tables.into_iter().filter_map(seat).collect();
        if let Some(idle) = (0..bots).find(|bot| tables.iter().all(|it| !it.bots.contains(bot))) {
            return Err(InputError::new(format!(
                "bot {} would play no game: no other bots can take the seats that it leaves",
                quoted(&plan.bots[idle].name)
            )));
        }
        Ok(Self { tables, sides, games_a_table, shard: plan.shard })
    }

    pub fn for_shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// The games of all shards together.
    pub fn games(&self) -> u64 {
        self.games_a_table * self.tables()
    }

    pub fn is_whole(&self) -> bool {
        self.shard.is_none_or(|shard| shard.count() == 1)
    }

    /// Whether there is such a game, and it is played here. Those of a meeting stay in one shard.
    pub fn owns(&self, index: u64) -> bool {
        let meeting = || self.fixture(index).meeting.start / self.table_size();
        index < self.games() && self.shard.is_none_or(|shard| shard.owns(meeting()))
    }

    pub fn own_games(&self) -> u64 {
        let count = || (0..self.games()).filter(|&index| self.owns(index)).count() as u64;
        if self.is_whole() { self.games() } else { count() }
    }

    /// The first game from this index on that is played here, or else the end of the schedule.
    pub fn next_own(&self, index: u64) -> u64 {
        (index..self.games()).find(|&index| self.owns(index)).unwrap_or(self.games())
    }

    /// The number of openings that it needs.
    pub fn openings(&self) -> u64 {
        let all_share = self.tables.iter().all(Group::shares_openings);
        if all_share { self.games_a_table.div_ceil(self.table_size()) } else { self.games_a_table }
    }

    /// Whether the last round leaves some bots without their turn in a seat.
    pub fn is_uneven(&self) -> bool {
        !self.games_a_table.is_multiple_of(self.table_size())
            && self.tables.iter().any(Group::shares_openings)
    }

    pub fn sides(&self) -> &[usize] {
        &self.sides
    }

    pub fn tables(&self) -> u64 {
        self.tables.len() as u64
    }

    /// The bots at a table, which is also the games that it plays in each round.
    pub fn table_size(&self) -> u64 {
        self.tables[0].bots.len() as u64
    }

    /// The game with this index, which is below [`games`](Self::games).
    pub fn fixture(&self, index: u64) -> Fixture {
        let size = self.table_size();
        let games_a_round = size * self.tables();
        let (round, within) = (index / games_a_round, index % games_a_round);
        // The last round may be short.
        let turns = size.min(self.games_a_table - round * size);
        let (table, turn) = (&self.tables[(within / turns) as usize], within % turns);
        let bots: Vec<_> =
            self.sides.iter().map(|&side| table.bot_on(side, turn as usize)).collect();
        let opening = if table.shares_openings() { round } else { round * size + turn };
        let line_up = if table.is_of_twins { table.bots.clone() } else { bots.clone() };
        let meeting = index - turn..index - turn + turns;
        Fixture { index, round, opening, bots, line_up, meeting }
    }
}

/// The number of sides, given the side of each seat.
pub fn count_sides(sides: &[usize]) -> usize {
    sides.iter().max().map_or(0, |last| last + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schedule(bots: usize, sides: &[usize], pairing: Pairing, games: u64) -> Option<Schedule> {
        let plan = Plan { pairing, ..Plan::new(vec!["random".parse().unwrap(); bots], games) };
        Schedule::new(&plan, sides.to_vec(), &vec![None; bots]).ok()
    }

    fn seatings(bots: usize, sides: &[usize], pairing: Pairing, games: u64) -> String {
        spelled(&schedule(bots, sides, pairing, games).unwrap())
    }

    fn spelled(schedule: &Schedule) -> String {
        let seating = |index| {
            let fixture = schedule.fixture(index);
            let bots: String = fixture.bots.iter().map(|&bot| (b'a' + bot as u8) as char).collect();
            format!("{}{bots}", fixture.round)
        };
        (0..schedule.games()).map(seating).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_opening_is_played_from_both_seats() {
        let round_robin = seatings(3, &[0, 1], Pairing::RoundRobin, 3);
        assert_eq!(round_robin, "0ab 0ba 0ac 0ca 0bc 0cb 1ab 1ac 1bc");
        assert_eq!(seatings(3, &[0, 1], Pairing::Gauntlet, 2), "0ab 0ba 0ac 0ca");
    }

    #[test]
    fn pinned_bots_keep_their_sides_and_the_others_turn() {
        let pinned = |sides: &[usize], pins: &[Option<usize>]| {
            let plan = Plan::new(vec!["random".parse().unwrap(); pins.len()], 2);
            Schedule::new(&plan, sides.to_vec(), pins).ok().map(|schedule| spelled(&schedule))
        };
        assert_eq!(pinned(&[0, 1], &[Some(1), None]).unwrap(), "0ba 0ba");
        assert_eq!(pinned(&[0, 1], &[Some(0), Some(0), Some(1)]).unwrap(), "0ac 0ac 0bc 0bc");
        assert_eq!(pinned(&[0, 1, 2], &[None, Some(1), None]).unwrap(), "0abc 0cba");
        assert_eq!(pinned(&[0, 1], &[Some(0), Some(0)]), None);
        assert_eq!(pinned(&[0, 1, 2], &[Some(0), Some(1)]), None);
    }

    #[test]
    fn partners_share_a_bot() {
        let teams = seatings(3, &[0, 1, 0, 1], Pairing::Gauntlet, 2);
        assert_eq!(teams, "0abab 0baba 0acac 0caca");
    }

    #[test]
    fn larger_tables_turn() {
        assert_eq!(seatings(3, &[0, 1, 2], Pairing::RoundRobin, 4), "0abc 0bca 0cab 1abc");
        assert_eq!(seatings(2, &[0, 1, 2], Pairing::RoundRobin, 2), "0aba 0bab");
        assert_eq!(seatings(4, &[0, 1, 2], Pairing::Gauntlet, 1), "0abc 0abd 0acd");
        assert!(schedule(256, &[0, 1, 2, 3], Pairing::RoundRobin, 1).is_none());
    }
}
