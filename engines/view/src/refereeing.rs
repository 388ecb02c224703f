//! The [`Capabilities`](plywood_core::Capabilities) that only a referee or a protocol asks for.

use plywood_core::{Endgames, Error, InputError, Spelling};

use crate::{AnyGame, AnyState};

impl AnyGame {
    /// How its protocol writes positions and moves, if not as the game does.
    pub fn protocol_spelling(&self) -> Option<&Spelling<AnyState>> {
        self.capabilities.protocol.as_ref()?.spelling.as_ref()
    }

    /// The endgame tables in the folders of `path`, for positions of up to `most_pieces`.
    pub fn endgames(&self, path: &str, most_pieces: u32) -> Result<Endgames<AnyState>, Error> {
        let lacking = || InputError::new(format!("{} has no Syzygy tables", self.about().name));
        self.capabilities.endgames.as_ref().ok_or_else(lacking)?(path, most_pieces)
    }
}
