//! Ctrl-C, and the other signals that would end the program.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use plywood_core::Signals;

pub use system::survive_file_size_limit;

static SIGNALS: Signals = Signals::new();
static ENDS_AT_ONCE: AtomicBool = AtomicBool::new(false);

/// The shell's code for a death by Ctrl-C.
const INTERRUPTED: i32 = 130;
/// Two signals this close are one: `timeout` sends its own to the program, and then to its group.
const ECHO: Duration = Duration::from_millis(20);

/// From now on the first Ctrl-C, SIGTERM or SIGHUP stops the returned signals, and a second Ctrl-C
/// or SIGTERM ends the program.
pub fn catch() -> &'static Signals {
    static LISTENING: Once = Once::new();
    // If no handler can be set, the signals keep their usual effect.
    LISTENING.call_once(|| _ = system::listen());
    &SIGNALS
}

/// From now on the first signal ends the program, as if none were caught. That is for work that
/// waits for input, and keeps all as it goes.
pub fn end_at_once() {
    ENDS_AT_ONCE.store(true, Relaxed);
}

fn stop_or_exit() {
    if ENDS_AT_ONCE.load(Relaxed) {
        std::process::exit(INTERRUPTED);
    }
    static FIRST: OnceLock<Instant> = OnceLock::new();
    if FIRST.set(Instant::now()).is_err() && FIRST.get().is_some_and(|at| at.elapsed() > ECHO) {
        std::process::exit(INTERRUPTED);
    }
    SIGNALS.stop();
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithRawSiginfo;

    use super::{SIGNALS, stop_or_exit};

    /// Makes a write beyond `ulimit -f` fail like any other, where it would end the program unheard.
    pub fn survive_file_size_limit() {
        let _ = signal_hook::flag::register(SIGXFSZ, Default::default());
    }

    pub fn listen() -> std::io::Result<()> {
        // Where it cannot be told whether `nohup` is at work, SIGHUP is left alone.
        let wanted = [
            Some(SIGINT),
            (is_ignored(SIGTERM) != Some(true)).then_some(SIGTERM),
            (is_ignored(SIGHUP) == Some(false)).then_some(SIGHUP),
        ];
        // A script's background jobs ignore SIGINT to be safe from the keyboard, not from `kill`.
        let ignores_keyboard = is_ignored(SIGINT) == Some(true);
        let mut caught = SignalsInfo::<WithRawSiginfo>::new(wanted.into_iter().flatten())?;
        let respond = move || {
            for signal in &mut caught {
                let is_from_kernel = signal.si_code > 0;
                match signal.si_signo {
                    SIGINT if ignores_keyboard && is_from_kernel => {}
                    // A closed terminal and its shell each send one.
                    SIGHUP if !super::ENDS_AT_ONCE.load(super::Relaxed) => SIGNALS.stop(),
                    _ => stop_or_exit(),
                }
            }
        };
        std::thread::Builder::new().spawn(respond).map(drop)
    }

    fn is_ignored(signal: c_int) -> Option<bool> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
    }
}

#[cfg(not(unix))]
mod system {
    pub fn survive_file_size_limit() {}

    pub fn listen() -> Result<(), ctrlc::Error> {
        ctrlc::set_handler(super::stop_or_exit)
    }
}
