//! `serve`, over its socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::{plywood, root};

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        let mut command = plywood(&["serve", "--port", "0", "--threads", "1", "--json"]);
        let (mut process, mut line) =
            (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url: Value = serde_json::from_str(&line).unwrap();
        Self { process, host: url["url"].as_str().unwrap().replace("http://", "").replace('/', "") }
    }

    /// HTTP 1.0, so that no answer comes in chunks.
    fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        write!(socket, "{request} HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
        socket
    }

    fn begin(&self, route: &str, body: &Value) -> TcpStream {
        let headers = format!("Host: {}\r\nContent-Length: {}", self.host, body.to_string().len());
        self.send(&format!("POST /api/{route}"), &headers, &body.to_string())
    }

    fn post(&self, route: &str, body: Value) -> (u16, Value) {
        answer(self.begin(route, &body))
    }

    fn wait_for_searches(&self, count: usize) {
        let status = || answer(self.send("GET /api/status", "Host: localhost", "")).1;
        let pause = || std::thread::sleep(Duration::from_millis(20));
        assert!(
            (0..1500).inspect(|_| pause()).any(|_| status()["searches"] == count),
            "{}",
            status()
        );
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The status, and the last line of the body.
fn answer(mut socket: TcpStream) -> (u16, Value) {
    let mut text = String::new();
    socket.read_to_string(&mut text).unwrap();
    let body = serde_json::from_str(text.lines().last().unwrap()).unwrap_or_default();
    (text[9..12].parse().unwrap(), body)
}

#[test]
fn routes_share_their_shapes_with_the_commands() {
    let (server, asked) =
        (Server::start(), json!({ "game": "chess", "moves": ["e4"], "depth": 3 }));
    assert_eq!(
        server.post("show", asked.clone()),
        (200, crate::json(&["show", "chess", "--moves", "e4"]))
    );
    let (served, printed) =
        (server.post("analyze", asked).1, crate::json(&["analyze", "chess", "--depth", "3"]));
    assert!(printed.as_object().unwrap().keys().all(|key| served.get(key).is_some()), "{served}");
}

#[test]
fn other_sites_paths_and_excess_are_refused() {
    let server = Server::start();
    let status = |request, headers: &str| answer(server.send(request, headers, "")).0;
    assert_eq!(status("GET /", "Host: localhost:1\r\nOrigin: http://localhost:1"), 200);
    for headers in
        ["Host: other.example", "Host: 192.0.2.1", "Host: localhost\r\nOrigin: null", "A: b"]
    {
        assert_eq!(status("GET /", headers), 403, "{headers}");
    }
    assert_eq!(status("GET /../Cargo.toml", "Host: localhost"), 404);
    assert_eq!(status("POST /api/show", "Host: localhost\r\nContent-Length: 2000000"), 413);
    for (route, body, cause) in [
        ("analyze", json!({ "game": "chess", "time": 61 }), "0 to 60"),
        (
            "analyze",
            json!({ "game": "chess", "options": { "EvalFile": "a" } }),
            "no field 'options'",
        ),
        ("show", json!({ "game": "chess", "moves": ["e4", "e4"] }), "ply 2"),
        (
            "show",
            json!({ "game": "sinpin", "rules": { "level": "@engines/sinpin/levels/mine.txt" } }),
            "'@'",
        ),
        ("solve", json!({ "game": "cube", "method": "optimal" }), "fast or beginner"),
        ("board", json!({ "game": "chess", "entered": [[64, 0]] }), "no such point"),
    ] {
        let (status, body) = server.post(route, body);
        assert!(status == 400 && body["error"].as_str().unwrap().contains(cause), "{body}");
    }
}

#[test]
fn searches_at_once_have_a_limit_and_end_with_their_connections() {
    let (server, long) = (Server::start(), json!({ "game": "chess", "time": 60 }));
    let sockets: Vec<_> = ["move", "analyze"]
        .repeat(32)
        .into_iter()
        .map(|route| server.begin(route, &long))
        .collect();
    server.wait_for_searches(64);
    assert_eq!(server.post("analyze", long.clone()).0, 503);
    assert_eq!(server.post("board", long).0, 200);
    drop(sockets);
    server.wait_for_searches(0);
}

#[test]
fn a_promotion_is_entered_step_by_step() {
    let asked =
        json!({ "game": "chess", "position": "4k3/P7/8/8/8/8/8/4K3 w - -", "entered": [[48, 56]] });
    let board = Server::start().post("board", asked).1;
    let moves: Vec<_> =
        board["complete"].as_array().unwrap().iter().map(|choice| &choice["move"]).collect();
    assert!(moves.len() == 4 && moves.contains(&&json!("a7a8n")), "{moves:?}");
}

#[test]
#[ignore = "needs Chromium and Playwright"]
fn a_browser_plays_analyses_and_solves() {
    let server = Server::start();
    let mut browser = Command::new("python3");
    browser.arg(root().join("tests/browser.py")).arg(format!("http://{}/", server.host));
    assert!(browser.status().unwrap().success());
}
