//! Makes sure that no program outlives us, even if we are killed.

use std::io;
use std::process::{Child, Command};

/// A tiny process that leads a process group, and kills all of it when its input closes.
///
/// We hold the other end of that input, so it closes however we end. The group also takes in
/// whatever a program starts, and keeps the terminal's Ctrl-C from looking like a crash.
pub struct Warden(Option<Child>);

impl Warden {
    /// Puts what `command` will start under a new warden.
    #[cfg(unix)]
    pub fn over(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let warden = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(warden.id().cast_signed());
        Ok(Self(Some(warden)))
    }

    /// Without process groups, a program that is left behind sees only its input close.
    #[cfg(not(unix))]
    pub fn over(_command: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        if let Some(warden) = &mut self.0 {
            // Waiting closes its input first. An error means that it is gone already.
            let _ = warden.wait();
        }
    }
}
