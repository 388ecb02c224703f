//! Keeps strangers and other sites' pages away from the server.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;
use super::token::Token;

pub struct Guard {
    /// Whether only this machine can reach the server.
    pub is_private: bool,
    pub token: Option<Token>,
}

/// Stands before every route, and before the answer that there is none.
pub async fn watch_over(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let admitted = admit(request.headers(), guard.is_private)
        .and_then(|()| check_token(request.uri().path(), guard.token.as_ref()));
    harden(match admitted {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    })
}

/// Any name but `localhost` could be a stranger's, pointed at this machine to get past the browser.
fn admit(headers: &HeaderMap, is_private: bool) -> Result<(), Refusal> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_ours = |authority: Authority| {
        let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
        authority.host().eq_ignore_ascii_case("localhost")
            || address.is_ok_and(|address| address.is_loopback() || !is_private)
    };
    if host.contains('@') || !host.parse().is_ok_and(is_ours) {
        let cause = "the Host is not this server; use the address that plywood serve printed";
        return Err(Refusal::new(StatusCode::FORBIDDEN, cause));
    }
    let own_origin = format!("http://{host}");
    if headers.get_all(header::ORIGIN).iter().any(|origin| *origin != *own_origin) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "the Origin is another site"));
    }
    Ok(())
}

fn check_token(path: &str, token: Option<&Token>) -> Result<(), Refusal> {
    if token.is_some_and(|token| !token.begins(path)) {
        let cause = "the token is missing or wrong; use the address that plywood serve printed";
        return Err(Refusal::new(StatusCode::FORBIDDEN, cause));
    }
    Ok(())
}

fn harden(mut response: Response) -> Response {
    for (name, value) in [
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
