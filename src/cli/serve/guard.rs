//! Keeps strangers and other sites' pages away from the server.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;

use super::Token;
use super::refusal::Refusal;

/// Any name but `localhost` could be a stranger's, pointed at this machine to get past the browser.
pub fn admit(headers: &HeaderMap, is_private: bool) -> Result<(), Refusal> {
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

/// What a request asks for, if it has the token that it needs.
pub fn past_token<'a>(path: &'a str, token: Option<&Token>) -> Result<&'a str, Refusal> {
    token.map_or(Some(path), |token| token.strip_from(path)).ok_or_else(|| {
        let cause = "the token is missing or wrong; use the address that plywood serve printed";
        Refusal::new(StatusCode::FORBIDDEN, cause)
    })
}

pub fn harden(mut response: Response) -> Response {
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
