//! Ctrl-C.

use plywood_core::Signals;

static SIGNALS: Signals = Signals::new();

/// The shell's code for a death by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// From now on the first Ctrl-C or SIGTERM stops the returned signals, and the second ends the program.
pub fn catch() -> &'static Signals {
    // If the handler cannot be set, Ctrl-C keeps its usual effect, or that of an earlier call.
    let _ = ctrlc::set_handler(|| {
        if SIGNALS.is_stopped() {
            std::process::exit(INTERRUPTED);
        }
        SIGNALS.stop();
    });
    &SIGNALS
}
