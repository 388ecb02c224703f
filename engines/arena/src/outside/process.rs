//! A running program that answers in lines, and that may do anything else instead.

use std::borrow::Cow;
use std::io::{self, BufRead, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use plywood_core::InputError;
use plywood_core::text::{MAX_LINE_BYTES, quoted};

use super::group_killer::GroupKiller;
use super::log::Channel;
use super::output::{Arrival, Output, last_words};
use super::transcript::Transcript;
use super::{Fault, Launch, Patience, Program, cannot_start};

/// More output than this in answer to one request is a flood.
const MOST_BYTES_AN_ANSWER: usize = 16 << 20;

/// How often a wait looks whether it was called off, or the program has died.
const TICK: Duration = Duration::from_millis(20);

/// How long a program gets to end by itself.
const GRACE: Duration = Duration::from_millis(500);

pub struct Process {
    child: Child,
    output: Output,
    /// Output from `taken` on has arrived, but has not been read.
    pending: Vec<u8>,
    taken: usize,
    asked: Instant,
    found_late: Option<Instant>,
    bytes_since_asked: usize,
    last_words: Option<JoinHandle<String>>,
    transcript: Transcript,
    log: Option<Channel>,
    _group_killer: GroupKiller,
}

impl Process {
    /// Starts a program, with `arguments` after those of its command.
    pub fn start(launch: &Launch<'_>, arguments: &[&str]) -> Result<Self, InputError> {
        let mut program = Program::find(launch.command, launch.dir)?;
        program.arguments.extend(arguments.iter().map(|&argument| argument.to_owned()));
        Self::spawn(&program, launch).map_err(|cause| cannot_start(launch.command, cause))
    }

    fn spawn(program: &Program, launch: &Launch<'_>) -> io::Result<Self> {
        let mut command = Command::new(&program.path);
        let group_killer = GroupKiller::over(&mut command)?;
        let log = launch.log.map(|log| log.channel(launch.name));
        log.iter()
            .for_each(|log| log.write(Channel::EVENT, &format!("starts: {}", launch.command)));
        let [heard, errors] =
            [Channel::HEARD, Channel::ERRORS].map(|mark| log.as_ref().map(|log| log.stream(mark)));
        let ((stdout, to_stdout), (stderr, to_stderr)) = (io::pipe()?, io::pipe()?);
        let output = Output::new(stdout, heard, launch.ponders)?;
        let last_words = thread::Builder::new().spawn(move || last_words(stderr, errors))?;
        command.args(&program.arguments).stdin(Stdio::piped()).stdout(to_stdout).stderr(to_stderr);
        if let Some(dir) = launch.dir {
            command.current_dir(dir);
        }
        Ok(Self {
            child: command.spawn()?,
            output,
            pending: Vec::new(),
            taken: 0,
            asked: Instant::now(),
            found_late: None,
            bytes_since_asked: 0,
            last_words: Some(last_words),
            transcript: Transcript::default(),
            log,
            _group_killer: group_killer,
        })
    }

    /// The last lines to it and from it.
    pub fn last_lines(&self) -> Vec<String> {
        self.transcript.lines()
    }

    /// Adds an event to the log, if there is one.
    pub fn note(&self, event: impl std::fmt::Display) {
        self.log.iter().for_each(|log| log.write(Channel::EVENT, &event.to_string()));
    }

    /// Sends whole lines, and starts the wait for their answer.
    pub fn ask(&mut self, lines: &str) -> Result<(), Fault> {
        self.transcript.sent(lines);
        self.log.iter().for_each(|log| log.write(Channel::SENT, lines));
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
            let end = searched + (&unread[searched..]).skip_until(b'\n').unwrap_or(0);
            if unread[..end].ends_with(b"\n") {
                let start = self.taken;
                self.taken += end;
                let bytes = self.pending[start..self.taken].trim_ascii();
                // The strict reader is by far the quicker.
                let line = str::from_utf8(bytes)
                    .map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
                self.transcript.heard(&line);
                return Ok(line);
            }
            searched = unread.len();
            if searched > MAX_LINE_BYTES || self.bytes_since_asked > MOST_BYTES_AN_ANSWER {
                return Err(Fault::Flooded);
            }
            self.pending.drain(..std::mem::take(&mut self.taken));
            self.bytes_since_asked += self.receive(patience)?;
        }
    }

    /// Sends the lines that end the program, and gives it a moment to do so.
    pub fn dismiss(&mut self, lines: &str) {
        if self.ask(lines).is_ok() {
            self.child.stdin = None;
            self.await_exit();
        }
    }

    /// Whether it ends in time: after these lines, or else because its input does.
    pub fn ends(&mut self, lines: Option<&str>, time: Duration) -> bool {
        match lines {
            Some(lines) => drop(self.ask(lines)),
            None => self.child.stdin = None,
        }
        within(time, || self.child.try_wait().ok().flatten()).is_some()
    }

    /// Adds to what is pending, and returns the number of bytes.
    fn receive(&mut self, patience: Patience<'_>) -> Result<usize, Fault> {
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
            match self.output.receive(TICK, &mut self.pending) {
                Arrival::Bytes(count) => return Ok(count),
                // A program's children may hold its output open after it has died.
                Arrival::Nothing if !matches!(self.child.try_wait(), Ok(Some(_))) => {}
                Arrival::Nothing | Arrival::End => return Err(self.crash()),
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
        let end = self.child.wait();
        if let (Some(_), Ok(end)) = (&self.log, end) {
            within(TICK, || (!self.output.is_being_read()).then_some(()));
            self.note(format_args!("has ended: {end}"));
        }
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
