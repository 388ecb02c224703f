//! Heaven and Hell toroidal checkers and its engine.
