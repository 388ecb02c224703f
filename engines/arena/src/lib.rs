//! Tournaments between bots, for any game.
