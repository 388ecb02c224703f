//! Sinpin, a dungeon race, and its engine.
