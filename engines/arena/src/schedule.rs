//! Who sits where in each game.
//!
//! A table is a group of bots that meet: two, or more if the game has more sides. In each round
//! every table plays one opening, once for each way of turning the bots around it. Twins would play
//! the same game each time, so each of their games has an opening of its own.

use std::ops::Range;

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
}

impl Schedule {
    /// For two or more bots, and two or more sides.
    pub fn new(plan: &Plan, sides: Vec<usize>) -> Result<Self, InputError> {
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
        let seat = |bots: Vec<usize>| Group {
            is_of_twins: bots.iter().all(|&bot| plan.bots[bot].is_twin_of(&plan.bots[bots[0]])),
            bots,
        };
        let tables = tables.into_iter().map(seat).collect();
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
        let has_twins = self.tables.iter().any(|table| table.is_of_twins);
        if has_twins { self.games_a_table } else { self.games_a_table.div_ceil(self.table_size()) }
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
        let bot_of = |&side: &usize| table.bots[(side + turn as usize) % table.bots.len()];
        let bots: Vec<_> = self.sides.iter().map(bot_of).collect();
        let (opening, line_up) = match table.is_of_twins {
            true => (round * size + turn, table.bots.clone()),
            false => (round, bots.clone()),
        };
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
        Schedule::new(&plan, sides.to_vec()).ok()
    }

    fn seatings(bots: usize, sides: &[usize], pairing: Pairing, games: u64) -> String {
        let schedule = schedule(bots, sides, pairing, games).unwrap();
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
