//! Setting stones up by hand.

use plywood_core::arranger::{Arrangement, Arranger};
use plywood_core::{Game, InputError, Notation};

use crate::Go;

impl Arranger for Go {
    fn write(&self, arrangement: &Arrangement<'_>) -> Result<String, InputError> {
        let terms = arrangement.like.split(' ').filter(|field| field.contains('='));
        let own_rules: String = terms.flat_map(|field| [" ", field]).collect();
        Ok(format!("{} {} -{own_rules}", arrangement.ranks(), arrangement.side("bw")))
    }

    fn after_pass(&self, position: &str) -> Option<String> {
        let position = self.read_position(position, &mut Vec::new()).ok()?;
        let next = !position.mover;
        Some(position.resumed_by(next).write_position())
    }
}
