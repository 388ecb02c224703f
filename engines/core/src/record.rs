//! Records of whole games, in each game's usual format.

/// Reads and writes a game's usual record, at the level of text.
pub trait RecordFormat: Send + Sync {}
