//! Wolf and sheep, solved.
