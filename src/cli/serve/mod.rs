//! The server behind the browser's board. It keeps nothing: each request brings its whole game.

mod assets;
mod board;
mod connections;
mod guard;
mod jobs;
mod paste;
mod query;
mod refusal;
mod searches;
mod sketch;
mod solutions;
mod token;

use std::net::TcpListener;
use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use serde_json::{Value, json};

use crate::commands::{games, show::Shown};
use jobs::Jobs;
use query::Query;
use refusal::{Answer, Refusal};
pub use token::Token;

const MOST_BODY_BYTES: usize = 1 << 20;

struct Server {
    jobs: Jobs,
    is_private: bool,
    token: Option<Token>,
}

/// How a route is answered.
#[derive(Clone, Copy)]
enum Route {
    /// At once.
    Quick(fn(&Query) -> Answer),
    /// By a search, with one object.
    Search(jobs::Search),
    /// By a search, with an object a line as it goes on.
    Stream(jobs::Search),
}

fn route(name: &str) -> Option<Route> {
    Some(match name {
        "show" => Route::Quick(|query| {
            let game = query.game()?;
            Ok(json!(Shown::new(&game, &query.state(&game)?)?))
        }),
        "board" => Route::Quick(board::board),
        "read" => Route::Quick(paste::read),
        "record" => Route::Quick(paste::write),
        "rules" => Route::Quick(assets::rules),
        "sketch" => Route::Quick(sketch::sketch),
        "move" => Route::Search(searches::choose_move),
        "solve" => Route::Search(solutions::solve),
        "scramble" => Route::Search(solutions::scramble),
        "analyze" => Route::Stream(searches::analyze),
        "review" => Route::Stream(searches::review),
        _ => return None,
    })
}

/// Serves until the program is ended.
pub fn run(listener: TcpListener, token: Option<Token>, threads: usize) -> std::io::Result<()> {
    let is_private = listener.local_addr()?.ip().is_loopback();
    let server = Arc::new(Server { jobs: Jobs::new(threads), is_private, token });
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.max_blocking_threads(2 * threads).enable_all().build()?;
    runtime.block_on(connections::serve(listener, move |request| {
        respond(Arc::clone(&server), request)
    }))
}

async fn respond(server: Arc<Server>, request: Request) -> Response {
    guard::harden(answer(&server, request).await.into_response())
}

async fn answer(server: &Server, request: Request) -> Result<Response, Refusal> {
    guard::admit(request.headers(), server.is_private)?;
    let path = guard::past_token(request.uri().path(), server.token.as_ref())?.to_owned();
    if path.is_empty() {
        // Without the last slash, the page would look for its files outside the token.
        return Ok(Redirect::temporary(&format!("{}/", request.uri().path())).into_response());
    }
    let route = path.strip_prefix("/api/").and_then(route);
    match (request.method(), route) {
        (&Method::POST, Some(route)) => match (route, read_query(request).await?) {
            (Route::Quick(answer), query) => {
                let answer = tokio::task::spawn_blocking(move || {
                    answer(&query).map(|value| refusal::with_warnings(value, &query.warnings()))
                })
                .await;
                Ok(refusal::json(&answer.map_err(|_| Refusal::unfinished())??))
            }
            (Route::Search(search), query) => server.jobs.start(search, query)?.last().await,
            (Route::Stream(search), query) => server.jobs.start(search, query)?.stream().await,
        },
        (&Method::GET | &Method::HEAD, None) if path == "/api/games" => {
            let games = plywood::GAMES.iter().map(|entry| games::as_json(entry.about()));
            Ok(refusal::json(&games.collect::<Value>()))
        }
        (&Method::GET | &Method::HEAD, None) if path == "/api/status" => {
            Ok(refusal::json(&json!({ "searches": server.jobs.running() })))
        }
        (&Method::GET | &Method::HEAD, None) => assets::file(&path).ok_or_else(Refusal::not_found),
        (_, None) => Err(Refusal::not_found()),
        (_, Some(_)) => Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes POST")),
    }
}

async fn read_query(request: Request) -> Result<Query, Refusal> {
    let too_large = || {
        let cause = format!("a request has at most {MOST_BODY_BYTES} bytes");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
    };
    if axum::body::HttpBody::size_hint(request.body()).lower() > MOST_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let body = to_bytes(request.into_body(), MOST_BODY_BYTES);
    let body = tokio::time::timeout(connections::TIME_TO_SEND, body).await;
    let body =
        body.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body never came"))?;
    serde_json::from_slice(&body.map_err(|_| too_large())?).map_err(|cause| {
        Refusal::new(StatusCode::BAD_REQUEST, format!("cannot read the request: {cause}"))
    })
}
