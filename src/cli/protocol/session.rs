//! When each command of a conversation is carried out.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use plywood_arena::outside::engine::Dialect;
use plywood_core::Signals;
use plywood_core::text::{MAX_LINE_BYTES, quoted};
use plywood_core::threads::STACK_BYTES;

use super::{Event, Job, Manner, Speaker, Work, remark, say, split_at_word};

/// A search whose last line has not been sent yet.
struct Running {
    signals: Arc<Signals>,
    manner: Manner,
    /// Its last line, while that must wait for `stop` or `ponderhit`.
    held: Option<String>,
}

impl Running {
    /// Whether it goes on until the other side says something.
    fn is_open_ended(&self) -> bool {
        self.manner.infinite || self.signals.is_pondering()
    }

    fn ponder_hit(&mut self) {
        self.signals.set_pondering(false);
        self.manner.infinite |= !self.manner.has_limits;
    }
}

pub struct Session<S> {
    speaker: S,
    /// To the thread that searches. It ends each job with an [`Event::Finished`].
    jobs: Sender<(Work, Arc<Signals>)>,
    running: Option<Running>,
    /// Commands that came during a search, with their arguments. A script sends all of its at once.
    waiting: VecDeque<(&'static str, String)>,
    input_ended: bool,
}

impl<S: Speaker> Session<S> {
    pub fn new(speaker: S, events: Sender<Event>) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::channel::<(Work, Arc<Signals>)>();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            for (work, signals) in inbox {
                // The session is gone only when the program is ending.
                let _ = events.send(Event::Finished(work(&signals)));
            }
        })?;
        Ok(Self { speaker, jobs, running: None, waiting: VecDeque::new(), input_ended: false })
    }

    pub fn is_over(&self) -> bool {
        self.input_ended && self.running.is_none()
    }

    pub fn handle(&mut self, event: Event) -> anyhow::Result<()> {
        match event {
            Event::Line(_) | Event::Overlong if self.input_ended => {}
            Event::Line(line) => self.receive(&line)?,
            Event::Overlong => {
                say(remark(
                    S::DIALECT,
                    format_args!("a line of more than {MAX_LINE_BYTES} bytes was skipped"),
                ))?;
                // It may have been a position, so the old one no longer counts.
                self.waiting.push_back((S::POSITION, String::new()));
            }
            Event::EndOfInput => self.input_ended = true,
            Event::Finished(last_line) => {
                if let Some(running) = &mut self.running {
                    running.held = Some(last_line);
                }
            }
        }
        self.advance()
    }

    /// Takes a line in. As UCI asks, unknown words before a command are passed over. Hub asks that
    /// such a line be ignored.
    fn receive(&mut self, line: &str) -> anyhow::Result<()> {
        let (words, is_hub) = (S::DIALECT.words(), S::DIALECT == Dialect::Hub);
        let common =
            [words.hello, words.ping, words.new_game, words.ponder_hit, "go", "stop", "quit"];
        let known = || common.iter().chain(S::OWN_COMMANDS).chain([&S::POSITION]).copied();
        let mut candidates = line.split_whitespace().take(if is_hub { 1 } else { usize::MAX });
        let command = candidates.find_map(|word| known().find(|&command| command == word));
        let Some((command, (skipped, arguments))) =
            command.and_then(|command| Some((command, split_at_word(line, command)?)))
        else {
            if !line.is_empty() && !is_hub {
                say(remark(S::DIALECT, format_args!("unknown command {}", quoted(line))))?;
            }
            return Ok(());
        };
        if !skipped.is_empty() {
            say(remark(S::DIALECT, format_args!("skipped {} before {command}", quoted(skipped))))?;
        }
        match (command, &self.running) {
            // Once a search is stopped, `readyok` must follow its `bestmove`, and mean what it says.
            (_, Some(running)) if command == words.ping && !running.signals.is_stopped() => {
                say(words.pong)?
            }
            ("stop", Some(running)) => {
                running.signals.stop();
                // It also ends a search that is still waiting to start.
                self.waiting.push_back((command, String::new()));
            }
            // A partial count is worth nothing, and scripts send `go perft` and `quit` together.
            ("quit", running) => {
                if let Some(running) = running.as_ref().filter(|running| !running.manner.is_perft) {
                    running.signals.stop();
                }
                self.waiting.retain(|(command, arguments)| {
                    *command != "go" || arguments.starts_with("perft")
                });
                self.input_ended = true;
            }
            _ => self.waiting.push_back((command, arguments.to_owned())),
        }
        Ok(())
    }

    /// Sends a last line that may go out, and runs the waiting commands while no search does.
    fn advance(&mut self) -> anyhow::Result<()> {
        loop {
            self.steer()?;
            if let Some(running) = &mut self.running {
                let may_answer = running.signals.is_stopped() || !running.is_open_ended();
                let Some(last_line) = running.held.take_if(|_| may_answer) else { return Ok(()) };
                say(last_line)?;
                self.running = None;
            }
            let Some((command, arguments)) = self.waiting.pop_front() else { return Ok(()) };
            self.execute(command, &arguments)?;
        }
    }

    /// Acts on the waiting commands that are meant for the running search: those before the next `go`.
    fn steer(&mut self) -> io::Result<()> {
        let Some(running) = &mut self.running else { return Ok(()) };
        let (words, mut index) = (S::DIALECT.words(), 0);
        while let Some(&(command, _)) =
            self.waiting.get(index).filter(|(command, _)| *command != "go")
        {
            match command {
                "stop" => running.signals.stop(),
                _ if command == words.ponder_hit => running.ponder_hit(),
                _ if command == words.ping && !running.signals.is_stopped() => say(words.pong)?,
                _ => {
                    index += 1;
                    continue;
                }
            }
            self.waiting.remove(index);
        }
        let next_go_waits = index < self.waiting.len();
        // Nothing else would ever end it, and what waits behind it would never run.
        if running.is_open_ended() && (next_go_waits || self.input_ended) {
            running.signals.stop();
        }
        Ok(())
    }

    fn execute(&mut self, command: &str, arguments: &str) -> anyhow::Result<()> {
        if command == S::DIALECT.words().ping {
            say(S::DIALECT.words().pong)?;
        } else if let Some(Job { manner, work }) = self.speaker.execute(command, arguments)? {
            let signals = Arc::new(Signals::new());
            signals.set_pondering(manner.ponder);
            self.running = Some(Running { signals: Arc::clone(&signals), manner, held: None });
            self.jobs
                .send((work, signals))
                .map_err(|_| anyhow::anyhow!("the search thread has ended"))?;
        }
        Ok(())
    }
}
