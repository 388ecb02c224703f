//! How soon the server answers, and whether its memory grows.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::harness::{Bench, Measurement, Spread, memory_mib, timed};

pub const MEASUREMENTS: &[Measurement] = &[("answers", answers), ("clients", clients)];

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(bench: &Bench) -> Self {
        let mut child = bench.command("serve --port 0").stdout(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { host: first.split('/').nth(2).expect("an address").to_owned(), child }
    }

    /// The open response, and the milliseconds until its first line.
    fn post(&self, route: &str, body: &Value) -> (impl BufRead + use<>, f64) {
        let (body, host) = (body.to_string(), &self.host);
        let head = format!("Host: {host}\r\nConnection: close\r\nContent-Length: {}", body.len());
        let (response, seconds) = timed(|| {
            let mut response = BufReader::new(TcpStream::connect(host).unwrap());
            let request = format!("POST /api/{route} HTTP/1.1\r\n{head}\r\n\r\n{body}");
            response.get_mut().write_all(request.as_bytes()).unwrap();
            let first =
                (&mut response).lines().map(Result::unwrap).find(|line| line.starts_with('{'));
            assert!(
                first.as_ref().is_some_and(|line| !line.starts_with("{\"error\"")),
                "{first:?}"
            );
            response
        });
        (response, 1e3 * seconds)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn sicilian(seconds: f64) -> Value {
    json!({ "game": "chess", "moves": ["e4", "c5"], "time": seconds })
}

fn answers(bench: &Bench) {
    let server = Server::start(bench);
    for game in plywood::GAMES.iter().map(|entry| entry.about().name) {
        let moves: &[_] = match game {
            "backgammon" => &["31"],
            "cube" => &["R", "U"],
            _ => &[],
        };
        let question = json!({ "game": game, "moves": moves, "lines": 3, "time": 5 });
        let times = (0..bench.rounds).map(|_| server.post("analyze", &question).1);
        println!("  the first lines of {game}: {:.0} ms", Spread::of(times));
    }
    let _search = server.post("analyze", &sicilian(20.0));
    let times = (0..200).map(|_| server.post("board", &sicilian(1.0)).1);
    println!("  the board beside a search: {} ms", Spread::of(times));
}

fn clients(bench: &Bench) {
    let server = Server::start(bench);
    let client = || {
        for route in ["board", "analyze", "board", "move"] {
            server.post(route, &sicilian(0.2)).0.lines().for_each(|line| drop(line.unwrap()));
        }
    };
    let round = |_| {
        std::thread::scope(|scope| (0..50).for_each(|_| drop(scope.spawn(client))));
        memory_mib(server.child.id(), "VmRSS:").unwrap().round()
    };
    println!("  MiB after each round of 50 clients: {:?}", (0..12).map(round).collect::<Vec<_>>());
}
