//! `plywood tournament` and `plywood perft --against`, from the command line.
#![cfg(unix)]

mod against;
mod bad_engines;
mod bad_input;
mod distinct;
mod identity;
mod peers;
mod play;
mod report;
mod resume;
mod seats;
mod support;
mod tune;
