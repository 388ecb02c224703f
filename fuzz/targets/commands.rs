//! The commands of UCI, UGI, Hub and GTP, without the searches that they start.
#![no_main]
#![allow(dead_code, reason = "the command's own modules are taken whole")]

#[path = "../../src/cli/gtp/mod.rs"]
mod gtp;
#[path = "../../src/cli/hub.rs"]
mod hub;
#[path = "../../src/cli/input.rs"]
mod input;
#[path = "../../src/cli/protocol/mod.rs"]
mod protocol;
#[path = "../../src/cli/uci/mod.rs"]
mod uci;
#[path = "../../src/cli/ugi.rs"]
mod ugi;

mod cli {
    pub(crate) use crate::{batch, board, input, protocol};
}

mod batch {
    pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
        mutex.lock().unwrap()
    }
}

mod board {
    pub fn draw(_: &plywood_core::picture::Picture, _look: u8) -> String {
        String::new()
    }
}

use plywood_arena::outside::engine::Dialect;
use plywood_core::{EngineOptions, Limits, Setup};
use protocol::Speaker;
use protocol::desk::Desk;

/// Lines with these would open files, fill the memory or search.
const COSTLY: [&str; 8] =
    ["file", "path", "weights", "loadsgf", "hash", "threads", "genmove", "final_"];

fn command(mut speaker: impl Speaker, lines: &[&str]) {
    for line in lines {
        let (command, arguments) = line.split_once(' ').unwrap_or((line, ""));
        speaker.execute(command, arguments.trim()).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let is_cheap =
        |line: &&str| !COSTLY.iter().any(|word| line.to_ascii_lowercase().contains(word));
    let lines: Vec<_> = text.lines().filter(is_cheap).collect();
    let mut options = EngineOptions::default();
    options.hash_mib = 1;
    let mills = || plywood::find_game("mills").unwrap().open(&Setup::default()).unwrap();
    match lines.first().map(|line| line.trim()) {
        Some("uci") => command(uci::Uci::new(0).unwrap(), &lines),
        Some("ugi") => {
            command(ugi::Ugi(Desk::new(Dialect::Ugi, mills(), options).unwrap()), &lines)
        }
        Some("hub") => command(hub::Hub::new(options).unwrap(), &lines),
        _ => {
            let settings = gtp::Settings {
                setup: Setup::default(),
                options,
                limits: Limits::depth(1),
                resigns: false,
                encoding: None,
            };
            let mut session = gtp::Session::new(settings).unwrap();
            for words in lines.iter().map(|line| Vec::from_iter(line.split_whitespace())) {
                if let [command, arguments @ ..] = &words[..] {
                    _ = session.answer(command, arguments);
                }
            }
        }
    }
});
