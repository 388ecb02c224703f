//! Nine men's morris and its engine.
