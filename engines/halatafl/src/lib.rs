//! Halatafl, or fox and geese, and its engine.
