//! A level as plain text: a letter for each field.

use std::fmt::Display;

use plywood_core::InputError;
use plywood_core::text::quoted;

use super::Level;
use crate::dungeon::{Dungeon, Field, MAX_COLUMNS, MAX_ROWS, Tile};
use crate::items::{Item, Items};
use crate::rules::Rulings;

const MAX_TELEPORTERS: usize = 16;

/// What a letter stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Tile(Tile),
    Item(Item),
    OpenedChest,
}

impl Symbol {
    pub const AIR: Self = Self::Tile(Tile::Air);

    /// Each symbol with its name and its letters, the usual one first.
    pub const ALL: [(Self, &'static str, &'static str); 14] = [
        (Self::Tile(Tile::Wall), "wall", "#█"),
        (Self::AIR, "air", ". \u{a0}"),
        (Self::Tile(Tile::Door), "door", "AαΑ"),
        (Self::Tile(Tile::Exit), "exit", "OωΩ"),
        (Self::Tile(Tile::Ladder), "ladder", "H"),
        (Self::Tile(Tile::Spikes), "spikes", "^"),
        (Self::Tile(Tile::Blades), "blades", "X"),
        (Self::Tile(Tile::Springboard), "springboard", "S"),
        (Self::Tile(Tile::Teleporter), "teleporter", "T"),
        (Self::Item(Item::Gem), "gem", "*"),
        (Self::Item(Item::Heart), "heart", "+♥"),
        (Self::Item(Item::Chest), "chest", "C"),
        (Self::Item(Item::Web), "web", "W"),
        (Self::OpenedChest, "opened chest", "U"),
    ];

    pub fn at(dungeon: &Dungeon, items: &Items, field: Field) -> Self {
        match items.at(field) {
            Some((_, slot)) if items.is_opened(slot) => Self::OpenedChest,
            Some((item, _)) => Self::Item(item),
            None => Self::Tile(dungeon.tile(field)),
        }
    }

    pub fn letter(self) -> char {
        let known = Self::ALL.iter().find(|(symbol, ..)| *symbol == self);
        known.and_then(|(.., letters)| letters.chars().next()).unwrap_or('.')
    }

    fn read(letter: char) -> Result<Self, String> {
        let known =
            Self::ALL.iter().find(|(.., letters)| letters.contains(letter.to_ascii_uppercase()));
        known.map(|&(symbol, ..)| symbol).ok_or_else(|| {
            let legend = Self::ALL.map(|(symbol, name, _)| format!("{} {name}", symbol.letter()));
            format!("{} is no field; they are: {}", quoted(&letter.to_string()), legend.join(", "))
        })
    }
}

/// A grid of symbols, which may not be a sound level yet.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub rows: Vec<Vec<Symbol>>,
    /// The line of the text that each row came from, and the spaces before them all.
    lines: Vec<usize>,
    indent: usize,
}

impl Sketch {
    pub fn new(rows: Vec<Vec<Symbol>>) -> Self {
        Self { lines: (1..=rows.len()).collect(), rows, indent: 0 }
    }

    pub fn of(dungeon: &Dungeon, items: &Items) -> Self {
        let symbols: Vec<_> = dungeon.fields().map(|at| Symbol::at(dungeon, items, at)).collect();
        Self::new(symbols.chunks(dungeon.columns).map(<[_]>::to_vec).collect())
    }

    /// Reads rows that end with a line break or `/`.
    pub fn read(text: &str) -> Result<Self, InputError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let ends: &[char] = if text.contains(['\n', '\r']) { &['\n', '\r'] } else { &['/'] };
        let is_comment = |line: &str| [";", "//"].iter().any(|mark| line.trim().starts_with(mark));
        let numbered = (1..).zip(text.split(ends));
        let mut lines: Vec<_> = numbered.filter(|(_, line)| !is_comment(line)).collect();
        let width = lines.iter().map(|(_, line)| line.trim_end().chars().count()).max();
        let width = width.filter(|&width| width > 0);
        let width = width.ok_or_else(|| InputError::new("the level is empty"))?;
        // Spaces across the whole level are a row of air. So is a blank line between rows, unless
        // dots are the air.
        let is_drawn = |line: &str| !line.trim_end().is_empty() || line.chars().count() >= width;
        let is_dotted = lines.iter().any(|(_, line)| line.contains('.'));
        let drawn = || lines.iter().filter(|(_, line)| is_drawn(line)).map(|&(number, _)| number);
        let span = drawn().min().unwrap_or(0)..=drawn().max().unwrap_or(0);
        lines.retain(|(number, line)| is_drawn(line) || !is_dotted && span.contains(number));
        lines.iter_mut().for_each(|(_, line)| *line = line.trim_end());
        let indents = lines.iter().filter_map(|(_, line)| line.find(|letter| letter != ' '));
        let mut sketch =
            Self { rows: Vec::new(), lines: Vec::new(), indent: indents.min().unwrap_or(0) };
        for (number, line) in lines {
            sketch.add_row(number, line.get(sketch.indent..).unwrap_or_default())?;
        }
        let columns = sketch.rows.iter().map(Vec::len).max().unwrap_or(0);
        sketch.rows.iter_mut().for_each(|row| row.resize(columns, Symbol::AIR));
        Ok(sketch)
    }

    fn add_row(&mut self, line: usize, letters: &str) -> Result<(), InputError> {
        let row = self.rows.len();
        self.lines.push(line);
        if row == MAX_ROWS {
            return Err(self.fault_at(0, row, format!("a level has at most {MAX_ROWS} rows")));
        }
        let read = |(column, letter)| {
            match column {
                MAX_COLUMNS => Err(format!("a level has at most {MAX_COLUMNS} columns")),
                _ => Symbol::read(letter),
            }
            .map_err(|cause| self.fault_at(column, row, cause))
        };
        let symbols = letters.chars().enumerate().map(read).collect::<Result<_, _>>()?;
        self.rows.push(symbols);
        Ok(())
    }

    /// The rows as text, joined by `end`.
    pub fn write(&self, end: &str) -> String {
        let letters = |row: &Vec<Symbol>| row.iter().map(|symbol| symbol.letter()).collect();
        self.rows.iter().map(letters).collect::<Vec<String>>().join(end)
    }

    fn fault_at(&self, column: usize, row: usize, cause: impl Display) -> InputError {
        let (line, column) = (self.lines[row], self.indent + column + 1);
        InputError::new(format!("line {line}, column {column}: {cause}"))
    }

    /// An error that names a field by its place in the text.
    pub fn fault(&self, field: Field, cause: impl Display) -> InputError {
        let cell = field.cell();
        self.fault_at(cell.column.into(), cell.row.into(), cause).marking([cell])
    }

    /// The level, if it has the right number of each thing.
    pub fn level(&self, rulings: Rulings) -> Result<Level, InputError> {
        let dungeon = Dungeon::new(self.rows[0].len(), self.rows.len(), rulings, |column, row| {
            if let Symbol::Tile(tile) = self.rows[row][column] { tile } else { Tile::Air }
        });
        let mut items = Items::default();
        for (field, &symbol) in dungeon.fields().zip(self.rows.iter().flatten()) {
            let item = match symbol {
                Symbol::Item(item) => item,
                Symbol::OpenedChest => Item::Chest,
                Symbol::Tile(_) => continue,
            };
            let excess = || format!("a level has at most {} {}s", item.most(), item.name());
            let slot = items.add(item, field).ok_or_else(|| self.fault(field, excess()))?;
            items.use_up(if symbol == Symbol::OpenedChest { slot } else { 0 });
        }
        for (tile, name) in [(Tile::Door, "door"), (Tile::Exit, "exit")] {
            match dungeon.fields().filter(|&field| dungeon.tile(field) == tile).collect::<Vec<_>>()
                [..]
            {
                [] => {
                    let letter = Symbol::Tile(tile).letter();
                    return Err(InputError::new(format!(
                        "there is no {name}; draw it as {letter}"
                    )));
                }
                [_] => {}
                [_, second, ..] => return Err(self.fault(second, format!("a second {name}"))),
            }
        }
        match dungeon.teleporters[..] {
            [only] => Err(self.fault(only, "this teleporter has no other to lead to")),
            ref all if all.len() > MAX_TELEPORTERS => {
                let cause = format!("a level has at most {MAX_TELEPORTERS} teleporters");
                Err(self.fault(all[MAX_TELEPORTERS], cause))
            }
            _ => Ok(Level { dungeon, items }),
        }
    }
}
