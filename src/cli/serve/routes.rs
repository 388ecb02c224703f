//! Which path leads to what.

use std::sync::Arc;

use axum::Router;
use axum::body::{HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::from_fn_with_state;
use axum::response::{Redirect, Response};
use axum::routing::{any, get, post};
use plywood::page::{Allowance, Pace, Query, ROUTES, Route};
use plywood::{InputError, Signals, Watch};

use super::assets;
use super::connections::TIME_TO_SEND;
use super::deck::SharedDeck;
use super::guard::{self, Guard};
use super::jobs::Jobs;
use super::refusal::{Refusal, json, json_line};

const MOST_BODY_BYTES: usize = 1 << 20;

#[derive(serde::Serialize)]
struct Status {
    searches: usize,
}

pub fn router(guard: Guard, jobs: Jobs, deck: SharedDeck) -> Router {
    let base = guard.token.as_ref().map(|token| format!("/{token}")).unwrap_or_default();
    let status =
        |State(jobs): State<Jobs>| async move { json(&Status { searches: jobs.running() }) };
    let mut router = Router::new()
        .route(&format!("{base}/api/games"), get(|| async { json(&plywood::games()) }))
        .route(&format!("{base}/api/status"), get(status))
        .route(
            &format!("{base}/api/deck"),
            post(|request| async move { deck.exchange(&read_query(request).await?) }),
        );
    for (name, asset) in assets::all() {
        router = router.route(&format!("{base}/{name}"), get(move || async move { asset }));
    }
    for &route in ROUTES {
        let handler = move |State(jobs), request| answer(route, jobs, request);
        router = router.route(&format!("{base}/api/{}", route.name), post(handler));
    }
    if !base.is_empty() {
        // Without the last slash, the page would look for its files outside the token.
        router = router.route(&base, any(Redirect::temporary(&format!("{base}/"))));
    }
    let wrong_method =
        "the routes games and status and the page's files take GET, and all others POST";
    router
        .method_not_allowed_fallback(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, wrong_method))
        .fallback(Refusal::new(StatusCode::NOT_FOUND, "there is no such page or route"))
        .layer(from_fn_with_state(Arc::new(guard), guard::watch_over))
        .with_state(jobs)
}

async fn answer(route: Route, jobs: Jobs, request: Request) -> Result<Response, Refusal> {
    let query = read_query(request).await?;
    match route.pace {
        Pace::Quick => {
            let work =
                move || route.answer(&query, Allowance::default(), Watch::new(&Signals::new()));
            let answer = tokio::task::spawn_blocking(work).await;
            Ok(json_line(answer.map_err(|_| Refusal::unfinished())??))
        }
        Pace::Search => jobs.start(route, query)?.last().await,
        Pace::Stream => jobs.start(route, query)?.stream().await,
    }
}

async fn read_query(request: Request) -> Result<Query, Refusal> {
    let too_large = || {
        let cause = format!("a request has at most {MOST_BODY_BYTES} bytes");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
    };
    if request.body().size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let body =
        tokio::time::timeout(TIME_TO_SEND, to_bytes(request.into_body(), MOST_BODY_BYTES)).await;
    let body =
        body.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body never came"))?;
    let body = body.map_err(|_| too_large())?;
    let unreadable = |cause| InputError::new(format!("cannot read the request: {cause}"));
    Ok(str::from_utf8(&body).map_err(unreadable)?.parse()?)
}
