//! A running program that answers in lines, and that may do anything else instead.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use plywood_core::text::{MAX_LINE_BYTES, quoted};

use super::group_killer::GroupKiller;
use super::{Fault, Patience, Program};

/// More output than this in answer to one request is a flood.
const MOST_BYTES_AN_ANSWER: usize = 16 << 20;

/// How often a wait looks whether it was called off, or the program has died.
const TICK: Duration = Duration::from_millis(20);

/// How long a program gets to end by itself.
const GRACE: Duration = Duration::from_millis(500);

pub struct Process {
    child: Child,
    output: Receiver<Vec<u8>>,
    /// Output from `taken` on has arrived, but has not been read.
    pending: Vec<u8>,
    taken: usize,
    asked: Instant,
    found_late: Option<Instant>,
    bytes_since_asked: usize,
    last_words: Option<JoinHandle<String>>,
    _group_killer: GroupKiller,
}

impl Process {
    pub fn start(program: &Program) -> io::Result<Self> {
        let mut command = Command::new(&program.path);
        let group_killer = GroupKiller::over(&mut command)?;
        let ((stdout, to_stdout), (stderr, to_stderr)) = (io::pipe()?, io::pipe()?);
        let (sender, output) = sync_channel(16);
        thread::Builder::new().spawn(move || forward(stdout, &sender))?;
        let last_words = thread::Builder::new().spawn(move || last_words(stderr))?;
        command.args(&program.arguments).stdin(Stdio::piped()).stdout(to_stdout).stderr(to_stderr);
        Ok(Self {
            child: command.spawn()?,
            output,
            pending: Vec::new(),
            taken: 0,
            asked: Instant::now(),
            found_late: None,
            bytes_since_asked: 0,
            last_words: Some(last_words),
            _group_killer: group_killer,
        })
    }

    /// Sends whole lines, and starts the wait for their answer.
    pub fn ask(&mut self, lines: &str) -> Result<(), Fault> {
        (self.asked, self.found_late, self.bytes_since_asked) = (Instant::now(), None, 0);
        match self.child.stdin.as_mut().map(|input| input.write_all(lines.as_bytes())) {
            Some(Ok(())) => Ok(()),
            _ => Err(self.crash()),
        }
    }

    /// The next line, without the spaces around it. Moves are ASCII, so no other byte can harm a game.
    pub fn read_line(&mut self, patience: Patience<'_>) -> Result<Cow<'_, str>, Fault> {
        let mut searched = 0;
        loop {
            let unread = &self.pending[self.taken..];
            if let Some(end) = unread[searched..].iter().position(|&byte| byte == b'\n') {
                let start = self.taken;
                self.taken += searched + end + 1;
                return Ok(String::from_utf8_lossy(self.pending[start..self.taken].trim_ascii()));
            }
            searched = unread.len();
            if searched > MAX_LINE_BYTES || self.bytes_since_asked > MOST_BYTES_AN_ANSWER {
                return Err(Fault::Flooded);
            }
            let block = self.receive(patience)?;
            self.bytes_since_asked += block.len();
            self.pending.drain(..std::mem::take(&mut self.taken));
            self.pending.extend(block);
        }
    }

    /// Sends the lines that end the program, and gives it a moment to do so.
    pub fn dismiss(&mut self, lines: &str) {
        if self.ask(lines).is_ok() {
            self.child.stdin = None;
            self.await_exit();
        }
    }

    fn receive(&mut self, patience: Patience<'_>) -> Result<Vec<u8>, Fault> {
        loop {
            if patience.called_off.is_called() {
                return Err(Fault::Interrupted);
            }
            // One more tick finds an answer that came in time, while we were suspended.
            if self.asked.elapsed() > patience.time
                && self.found_late.get_or_insert_with(Instant::now).elapsed() > TICK
            {
                return Err(Fault::Hung(patience.time));
            }
            match self.output.recv_timeout(TICK) {
                Ok(block) => return Ok(block),
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // A program's children may hold its output open after it has died.
                Err(_) if matches!(self.child.try_wait(), Ok(Some(_))) => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        within(GRACE, || self.child.try_wait().ok().flatten())
    }

    fn crash(&mut self) -> Fault {
        let how = self.await_exit().map_or("it closed its pipe".to_owned(), |end| end.to_string());
        let reader = self.last_words.take();
        let finished =
            reader.filter(|reader| within(TICK, || reader.is_finished().then_some(())).is_some());
        Fault::Crashed(match finished.and_then(|reader| reader.join().ok()) {
            Some(words) if !words.is_empty() => format!("{how}; it said {}", quoted(&words)),
            _ => how,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the program is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What `look` finds, if it does so in time.
fn within<T>(time: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match look() {
            None if started.elapsed() < time => thread::sleep(Duration::from_millis(1)),
            found => return found,
        }
    }
}

/// The channel is bounded, so a program that floods is held up instead of filling our memory.
fn forward(output: impl Read, sender: &SyncSender<Vec<u8>>) {
    let mut output = BufReader::with_capacity(1 << 16, output);
    while let Some(block) = next_block(&mut output) {
        if sender.send(block).is_err() {
            break;
        }
    }
}

/// Drains standard error, and keeps its end: it often says why a program crashed.
fn last_words(errors: impl Read) -> String {
    const KEPT_LINES: usize = 3;
    const KEPT_BYTES: usize = 1024;
    let (mut errors, mut tail) = (BufReader::new(errors), Vec::new());
    while let Some(block) = next_block(&mut errors) {
        tail.extend(block);
        tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
    }
    let text = String::from_utf8_lossy(&tail);
    let lines: Vec<_> = text.trim().lines().collect();
    lines[lines.len().saturating_sub(KEPT_LINES)..].join(" ")
}

fn next_block(source: &mut impl BufRead) -> Option<Vec<u8>> {
    let block = loop {
        match source.fill_buf() {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            read => break read.ok()?.to_vec(),
        }
    };
    source.consume(block.len());
    (!block.is_empty()).then_some(block)
}
