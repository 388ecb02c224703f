//! `serve`, over its socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::{plywood, root};

const TOKEN: &str = "only-for-these-tests";

struct Server {
    process: Child,
    url: String,
    host: String,
}

impl Server {
    fn start() -> Self {
        Self::with_token("")
    }

    fn with_token(token: &str) -> Self {
        let mut command = plywood(&["serve", "--port", "0", "--threads", "1", "--json"]);
        command.env("PLYWOOD_TOKEN", token).stdout(Stdio::piped());
        let (mut process, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
        Self { process, host: url.split('/').nth(2).unwrap().to_owned(), url }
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
fn an_error_has_its_kind_and_a_wrong_method_its_status() {
    let server = Server::start();
    let (status, body) = server.post("show", json!({ "game": "chess", "moves": ["e5"] }));
    assert_eq!((status, &body["kind"]), (400, &json!("illegal_move")));
    for (request, expected) in
        [("GET /api/show", 405), ("POST /api/games", 405), ("POST /api/none", 404)]
    {
        let (status, body) = answer(server.send(request, "Host: localhost", ""));
        assert!(status == expected && body["error"].is_string(), "{request}: {status} {body}");
    }
}

#[test]
fn a_token_is_asked_of_every_request() {
    let (server, body) = (Server::with_token(TOKEN), r#"{"game": "chess"}"#);
    assert_eq!(server.url, format!("http://{}/{TOKEN}/", server.host));
    let headers = format!("Host: localhost\r\nContent-Length: {}", body.len());
    let status = |request: String| {
        let mut line = String::new();
        BufReader::new(server.send(&request, &headers, body)).read_line(&mut line).unwrap();
        line[9..12].to_owned()
    };
    for (method, path) in
        [("GET", ""), ("GET", "main.js"), ("GET", "api/games"), ("POST", "api/show")]
    {
        assert_eq!(status(format!("{method} /{TOKEN}/{path}")), "200", "{path}");
        for wrong in ["", "only-for-these-testz/", "only-for-these/"] {
            assert_eq!(status(format!("{method} /{wrong}{path}")), "403", "{wrong}{path}");
        }
    }
    assert_eq!(status(format!("GET /{TOKEN}")), "307");
    let weak = plywood(&["serve", "--port", "0"]).env("PLYWOOD_TOKEN", "short").output();
    crate::Run::from(weak.unwrap()).assert_refused(&["PLYWOOD_TOKEN", "at least 16"]);
}

#[test]
fn a_request_that_is_never_finished_is_dropped() {
    let server = Server::start();
    let head = "POST /api/show HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n";
    let sockets = ["", head, &format!("{head}\r\n{{")].map(|sent| {
        let mut socket = TcpStream::connect(&server.host).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        socket.write_all(sent.as_bytes()).unwrap();
        socket
    });
    let [_, _, half_a_body] = sockets.map(|socket| std::io::read_to_string(socket).unwrap());
    assert!(half_a_body.starts_with("HTTP/1.1 408"), "{half_a_body}");
}

#[test]
fn every_route_tells_what_it_assumed() {
    let (server, position) = (Server::start(), "r3k3/8/8/8/8/8/8/R3K3 w");
    let asked = json!({ "game": "chess", "position": position, "moves": ["Rb1"], "depth": 2 });
    let routes = ["show", "board", "record", "move", "analyze", "review"];
    let pasted = ("read", json!({ "game": "chess", "text": position }));
    for (route, asked) in routes.map(|route| (route, asked.clone())).into_iter().chain([pasted]) {
        let expected = json!(["the FEN has no castling field, so neither side may castle"]);
        assert_eq!(server.post(route, asked).1["warnings"], expected, "{route}");
    }
    let solved = server.post("solve", json!({ "game": "cube", "method": "beginner", "ply": 1 })).1;
    assert_eq!(solved["warnings"], json!(["ply is 1, but the game ends at ply 0"]));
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

/// The board after legs that are given by the names of their points.
fn entered(server: &Server, route: &str, mut asked: Value, legs: &[[&str; 2]]) -> Value {
    let board = server.post("board", asked.clone()).1;
    let points = board["scene"]["points"].as_array().unwrap();
    let place = |name| points.iter().position(|point| point["name"] == name).unwrap();
    asked["entered"] = legs.iter().map(|leg| json!(leg.map(place))).collect();
    server.post(route, asked).1
}

#[test]
fn a_move_is_entered_step_by_step() {
    let server = Server::start();
    let choices = |asked: Value, legs: &[[&str; 2]]| {
        let board = entered(&server, "board", asked, legs);
        let choices = board["choices"].as_array().unwrap().iter();
        let mut moves: Vec<_> = choices.map(|choice| choice["ply"]["move"].to_string()).collect();
        moves.sort();
        moves.join(" ").replace('"', "")
    };
    let promotion = json!({ "game": "chess", "position": "4k3/P7/8/8/8/8/8/4K3 w - -" });
    assert_eq!(choices(promotion, &[["a7", "a8"]]), "a7a8b a7a8n a7a8q a7a8r");
    let rolled = |dice| json!({ "game": "backgammon", "moves": [dice] });
    assert_eq!(choices(rolled("65"), &[["24", "18"], ["13", "8"]]), "24/18 13/8");
    assert_eq!(choices(rolled("22"), &[["13", "9"], ["9", "5"]]), "13/5");
}

#[test]
fn a_checker_that_is_hit_in_mid_move_goes_to_the_bar() {
    let asked = json!({ "game": "backgammon", "moves": ["21", "24/23 13/11", "31", "8/5 6/5", "62", "24/16", "41"] });
    let board = entered(&Server::start(), "board", asked, &[["13", "9"]]);
    let points = board["scene"]["points"].as_array().unwrap().iter();
    let on_bar: Vec<_> =
        points.filter(|point| point["name"] == "bar").map(|point| &point["holds"]).collect();
    assert_eq!(json!(on_bar), json!(["white checker", null]));
}

#[test]
fn a_refused_leg_gets_the_reason_that_the_rules_give() {
    let server = Server::start();
    for (asked, legs, reason) in [
        (json!({ "game": "chess" }), &[["g1", "g3"]][..], "the knight on g1 cannot move to g3"),
        (json!({ "game": "chess" }), &[["e7", "e7"]], "this black pawn must wait: White to move"),
        (
            json!({ "game": "backgammon", "moves": ["65"] }),
            &[["13", "7"], ["24", "19"]],
            "19 is blocked",
        ),
        (json!({ "game": "wolf" }), &[["e1", "e2"]], "one step diagonally"),
        (json!({ "game": "draughts", "variant": "english" }), &[["9", "18"]], "nothing to capture"),
        (
            json!({ "game": "go", "position": "1w7/w8/9/9/9/9/9/9/9 b -" }),
            &[["A9", "A9"]],
            "suicide",
        ),
        (
            json!({ "game": "mills", "moves": ["a1", "d2", "d1", "d6"] }),
            &[["g1", "g1"], ["a1", "a1"]],
            "a1",
        ),
    ] {
        let told = entered(&server, "objection", asked, legs)["reason"].to_string();
        assert!(told.contains(reason) && !told.contains("no move leads"), "{legs:?}: {told}");
    }
}

#[test]
fn every_position_of_every_variant_can_be_set_up_by_hand() {
    let server = Server::start();
    for (about, variant) in plywood::games()
        .iter()
        .flat_map(|about| about.variants.iter().map(move |name| (about, name)))
    {
        let setup = plywood::Setup { variant: Some(variant.to_string()), rules: Vec::new() };
        let mut board = plywood::Board::with_rules(about.game, &setup).unwrap();
        let mut rng = plywood::base::random::generator(1, 0);
        // A sketch of a level has no runners.
        for _ in 0..if about.game == "sinpin" { 0 } else { 5 } {
            board.play(&board.state().random_move(&mut rng).unwrap()).unwrap();
        }
        let mut asked =
            json!({ "game": about.game, "variant": variant, "position": board.state().position() });
        let sketch = server.post("sketch", asked.clone()).1;
        // Its text and its settings alone must give the position, from whichever they began with.
        asked["settings"] =
            sketch["settings"].as_array().unwrap().iter().map(|it| it["value"].clone()).collect();
        (asked["position"], asked["text"]) = (Value::Null, sketch["text"].clone());
        let position = server.post("sketch", asked).1["position"].clone();
        let set_up = board
            .at(position.as_str().unwrap_or_else(|| panic!("{}: {sketch}", about.game)))
            .unwrap();
        assert_eq!(
            set_up.state().key(),
            board.state().key(),
            "{} {variant}: {position}",
            about.game
        );
    }
}

#[test]
fn scores_keep_one_sides_view_and_a_threat_is_the_others_move() {
    let server = Server::start();
    let page = |mut asked: Value| {
        asked["depth"] = json!(if asked["game"] == "chess" { 4 } else { 1 });
        server.post("analyze", asked).1["page"].clone()
    };
    let queen_up = |side| json!({ "game": "chess", "position": format!("4k3/pppp4/8/8/8/8/PPPP4/3QK3 {side} - -") });
    for page in ["w", "b"].map(queen_up).map(page) {
        assert!(
            page["score"].as_str().unwrap().starts_with('+') && page["share"].as_f64() > Some(0.9),
            "{page}"
        );
    }
    let threat = page(
        json!({ "game": "chess", "moves": ["e4", "e5", "Bc4", "Nc6", "Qh5"], "threat": true }),
    );
    assert_eq!(
        (&threat["lines"][0]["plies"][0]["text"], &threat["score"]),
        (&json!("Qxf7#"), &json!("#1"))
    );
    // Black is on roll, and all but home.
    let unrolled = page(
        json!({ "game": "backgammon", "position": "XGID=-BB--------------o--------:0:0:1:00:0:0:0:0:10" }),
    );
    assert!(
        unrolled["score"].as_str().unwrap().starts_with('-')
            && unrolled["share"].as_f64() < Some(0.01),
        "{unrolled}"
    );
}

#[test]
#[ignore = "needs Chromium and Playwright"]
fn a_browser_plays_analyses_and_solves() {
    let server = Server::with_token(TOKEN);
    let mut browser = Command::new("python3");
    browser
        .current_dir(root())
        .args(["-B", "-m", "tests.browser"])
        .args([&server.url, env!("CARGO_BIN_EXE_plywood")]);
    assert!(browser.status().unwrap().success());
}
