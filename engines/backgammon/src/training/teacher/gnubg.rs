//! Labels from GNU Backgammon, which runs as a program of its own.
//!
//! Each evaluation that is asked of its command line waits 10 ms for a worker thread. Its
//! `external` interface, on a port of the loopback address, answers at once.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Running, as_chances};
use crate::evaluation::Chances;
use crate::rules::board::{BAR, Board, opposite};

const PATIENCE: Duration = Duration::from_secs(120);
const PAUSE: Duration = Duration::from_millis(50);
const TRIES: u32 = 200;

pub struct Gnubg {
    line: BufReader<TcpStream>,
    _program: Running,
}

impl Gnubg {
    pub fn start(program: &Path) -> io::Result<Self> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let mut command = Command::new(program);
        command.args(["-t", "-q", "-r"]).stdin(Stdio::piped());
        let mut program = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        writeln!(program.0.stdin.take().expect("it is piped"), "external {address}")?;
        for _ in 0..TRIES {
            std::thread::sleep(PAUSE);
            if program.0.try_wait()?.is_some() {
                break;
            }
            if let Ok(stream) = TcpStream::connect(address) {
                stream.set_nodelay(true)?;
                stream.set_read_timeout(Some(PATIENCE))?;
                return Ok(Self { line: BufReader::new(stream), _program: program });
            }
        }
        Err(io::Error::other("it did not open its port"))
    }

    /// The chances of the side on roll.
    pub fn label(&mut self, board: &Board, plies: u32) -> io::Result<Chances> {
        let mut request = String::from("evaluation fibsboard board:a:b:0:0:0:");
        for place in 0..=BAR {
            let own = if place == 0 { 0 } else { board.mover[place] };
            let other = if place == BAR { 0 } else { board.other[opposite(place)] };
            request += &(i16::from(own) - i16::from(other)).to_string();
            request.push(':');
        }
        // The first player is to roll, with the cube in the centre, and moves from 24 to 1.
        request += &format!("1:0:0:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:0 plies {plies} cubeless\n");
        self.line.get_mut().write_all(request.as_bytes())?;
        let mut answer = String::new();
        (&mut self.line).take(1024).read_line(&mut answer)?;
        let numbers = answer.split_ascii_whitespace().map_while(|word| word.parse().ok());
        as_chances(numbers)
    }
}
