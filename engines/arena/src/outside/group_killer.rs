//! Makes sure that no program outlives us, even if we are killed.

use std::io;
use std::process::{Child, Command};

/// A tiny process that leads a process group, and kills all of it when its input closes.
///
/// We hold the other end of that input, so it closes however we end. The group also takes in
/// whatever a program starts, and keeps the terminal's Ctrl-C from looking like a crash.
pub struct GroupKiller(Option<Child>);

impl GroupKiller {
    /// Puts what `command` will start under a new one.
    #[cfg(unix)]
    pub fn over(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let group_killer = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(group_killer.id().cast_signed());
        Ok(Self(Some(group_killer)))
    }

    /// Without process groups, a program that is left behind sees only its input close.
    #[cfg(not(unix))]
    pub fn over(_command: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }
}

impl Drop for GroupKiller {
    fn drop(&mut self) {
        if let Some(group_killer) = &mut self.0 {
            // Waiting closes its input first. An error means that it is gone already.
            let _ = group_killer.wait();
        }
    }
}
