//! Who sits where in each game.
//!
//! A table is a group of bots that meet: two, or more if the game has more sides. In each round
//! every table plays one opening, once for each way of turning the bots around it.

use std::ops::Range;

use plywood_core::InputError;

use crate::plan::Pairing;

const MOST_TABLES: u64 = 100_000;
const MOST_GAMES_A_TABLE: u64 = 1_000_000_000;

/// One game to be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub index: u64,
    /// The games of a round share their opening and their dice.
    pub round: u64,
    /// The bot in each seat.
    pub bots: Vec<usize>,
    /// The games of this table in this round, this one among them.
    pub meeting: Range<u64>,
}

#[derive(Clone, Debug)]
pub struct Schedule {
    tables: Vec<Vec<usize>>,
    /// The side of each seat.
    sides: Vec<usize>,
    games_a_table: u64,
}

impl Schedule {
    /// For two or more bots, and two or more sides.
    pub fn new(
        bots: usize,
        sides: Vec<usize>,
        pairing: Pairing,
        games_a_table: u64,
    ) -> Result<Self, InputError> {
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
        Ok(Self { tables, sides, games_a_table })
    }

    pub fn games(&self) -> u64 {
        self.games_a_table * self.tables.len() as u64
    }

    pub fn rounds(&self) -> u64 {
        self.games_a_table.div_ceil(self.table_size())
    }

    /// The bots at a table, which is also the games that it plays from each opening.
    pub fn table_size(&self) -> u64 {
        self.tables[0].len() as u64
    }

    /// The game with this index, which is below [`games`](Self::games).
    pub fn fixture(&self, index: u64) -> Fixture {
        let size = self.table_size();
        let games_a_round = size * self.tables.len() as u64;
        let (round, within) = (index / games_a_round, index % games_a_round);
        // The last round may be short.
        let turns = size.min(self.games_a_table - round * size);
        let (table, turn) = (&self.tables[(within / turns) as usize], within % turns);
        let bot_of = |&side: &usize| table[(side + turn as usize) % table.len()];
        let bots = self.sides.iter().map(bot_of).collect();
        Fixture { index, round, bots, meeting: index - turn..index - turn + turns }
    }
}

/// The number of sides, given the side of each seat.
pub fn count_sides(sides: &[usize]) -> usize {
    sides.iter().max().map_or(0, |last| last + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seatings(bots: usize, sides: &[usize], pairing: Pairing, games: u64) -> String {
        let schedule = Schedule::new(bots, sides.to_vec(), pairing, games).unwrap();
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
        assert!(Schedule::new(256, vec![0, 1, 2, 3], Pairing::RoundRobin, 1).is_err());
    }
}
