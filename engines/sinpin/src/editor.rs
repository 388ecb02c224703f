//! Painting levels.

use plywood_core::editor::{Brush, Editor};
use plywood_core::picture::Picture;
use plywood_core::{Game, InputError, Notation};

use crate::Sinpin;
use crate::level::{Sketch, Symbol};
use crate::notation::{draw, look};

impl Editor for Sinpin {
    fn brushes(&self) -> Vec<Brush> {
        let brush = |(symbol, name, _): (Symbol, _, _)| {
            let (ground, mark) = look(symbol);
            Brush::new(symbol.letter(), name, ground, mark)
        };
        Symbol::ALL
            .into_iter()
            .filter(|(symbol, ..)| *symbol != Symbol::OpenedChest)
            .map(brush)
            .collect()
    }

    fn is_resizable(&self) -> bool {
        true
    }

    fn sketch(&self, position: &str) -> Result<String, InputError> {
        let position = self.read_position(position, &mut Vec::new())?;
        Ok(Sketch::of(&position.dungeon, &position.items).write("\n") + "\n")
    }

    fn preview(&self, sketch: &str) -> Result<Picture, InputError> {
        Ok(draw(&Sketch::read(sketch)?))
    }

    fn finish(&self, sketch: &str) -> Result<String, InputError> {
        Ok(self.open(&Sketch::read(sketch)?)?.write_position())
    }
}
