//! Waiting for what a program prints, but not for ever.

use std::io::{self, PipeReader, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::log::Stream;

const BLOCK_BYTES: usize = 8 << 10;

/// A program that floods is held up after so many, instead of filling our memory.
const BLOCKS_IN_WAITING: usize = 1024;

/// A program's standard output.
pub enum Output {
    /// Read by whoever waits for it, which saves a switch of threads for each answer.
    #[cfg(unix)]
    Direct(PipeReader, Box<[u8]>),
    /// Read at all times, by a thread of its own.
    Forwarded(Receiver<Vec<u8>>, JoinHandle<()>),
}

pub enum Arrival {
    Bytes(usize),
    Nothing,
    End,
}

impl Output {
    /// A log needs the time at which a line came, and a program that `ponders` prints unasked.
    pub fn new(pipe: PipeReader, log: Option<Stream>, ponders: bool) -> io::Result<Self> {
        #[cfg(unix)]
        if log.is_none() && !ponders {
            return Ok(Self::Direct(pipe, vec![0; BLOCK_BYTES].into()));
        }
        let _ = ponders;
        let (sender, blocks) = sync_channel(BLOCKS_IN_WAITING);
        let forward = move || read_all(pipe, log, |block| sender.send(block.to_vec()).is_ok());
        Ok(Self::Forwarded(blocks, thread::Builder::new().spawn(forward)?))
    }

    /// Adds to `bytes` what comes within `time`.
    pub fn receive(&mut self, time: Duration, bytes: &mut Vec<u8>) -> Arrival {
        let mut add = |block: &[u8]| {
            bytes.extend_from_slice(block);
            if block.is_empty() { Arrival::End } else { Arrival::Bytes(block.len()) }
        };
        match self {
            #[cfg(unix)]
            Self::Direct(pipe, block) => {
                use rustix::event::{PollFd, PollFlags, poll};
                let mut watched = [PollFd::new(&*pipe, PollFlags::IN)];
                match poll(&mut watched, Some(&time.try_into().unwrap_or_default())) {
                    Ok(1..) => add(read_block(pipe, block)),
                    _ => Arrival::Nothing,
                }
            }
            Self::Forwarded(blocks, _) => match blocks.recv_timeout(time) {
                Ok(block) => add(&block),
                Err(RecvTimeoutError::Timeout) => Arrival::Nothing,
                Err(RecvTimeoutError::Disconnected) => Arrival::End,
            },
        }
    }

    /// Whether a thread is still reading it.
    pub fn is_being_read(&self) -> bool {
        matches!(self, Self::Forwarded(_, reader) if !reader.is_finished())
    }
}

/// Drains standard error, and keeps its end: it often says why a program crashed.
pub fn last_words(errors: PipeReader, log: Option<Stream>) -> String {
    const KEPT_LINES: usize = 3;
    const KEPT_BYTES: usize = 1024;
    let mut tail = Vec::new();
    read_all(errors, log, |block| {
        tail.extend(block);
        tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
        true
    });
    let text = String::from_utf8_lossy(&tail);
    let lines: Vec<_> = text.trim().lines().collect();
    lines[lines.len().saturating_sub(KEPT_LINES)..].join(" ")
}

/// Shows `take` each block, for as long as it wants more.
fn read_all(mut pipe: PipeReader, mut log: Option<Stream>, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; BLOCK_BYTES];
    while let block @ [_, ..] = read_block(&mut pipe, &mut buffer) {
        log.iter_mut().for_each(|log| log.add(block));
        if !take(block) {
            break;
        }
    }
}

/// It is empty at the end.
fn read_block<'a>(pipe: &mut PipeReader, buffer: &'a mut [u8]) -> &'a [u8] {
    loop {
        match pipe.read(buffer) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            read => return &buffer[..read.unwrap_or(0)],
        }
    }
}
