//! `plywood tournament` and `plywood perft --against`, from the command line.
#![cfg(unix)]

mod against;
mod bad_engines;
mod bad_input;
mod check_engine;
mod distinct;
mod hired;
mod identity;
mod peers;
mod play;
mod protocols;
mod report;
mod resume;
mod running;
mod seats;
mod study;
mod support;
mod tune;
mod watching;
