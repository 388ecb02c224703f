//! The rules and the engines of the games that the shared alpha-beta plays.

mod draughts;
mod engines;
mod halatafl;
mod halma;
mod mills;
mod suites;
mod support;
mod tafl;
mod toroidal;
