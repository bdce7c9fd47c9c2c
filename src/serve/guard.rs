//! Who may ask. With a token, whoever shows it; without, programs on this machine and the server's
//! own page, but no other page that the user's browser has open.

use std::net::IpAddr;
use std::panic::AssertUnwindSafe;
use std::str::FromStr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use subtle::ConstantTimeEq;

use super::fault::{Fault, Kind};
use super::{Error, Shared};

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The secret that clients send as `Authorization: Bearer`.
pub struct Token(pub(super) String);

impl Token {
    pub(super) const LEAST: usize = 16;
}

impl FromStr for Token {
    type Err = Error;

    fn from_str(text: &str) -> Result<Token, Error> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let is_fit = text.len() >= Token::LEAST && text.bytes().all(|it| it.is_ascii_graphic());
        is_fit.then(|| Token(text.to_owned())).ok_or(Error::Token)
    }
}

/// Stands before every path.
pub(super) async fn all(State(service): Shared, request: Request, next: Next) -> Response {
    // A site that has pointed its name at this machine still sends that name. It has no token.
    let mut response = if service.settings.token.is_none() && !is_local(request.headers()) {
        let cause = "without a token, the Host header must be localhost or a loopback address";
        Kind::Forbidden.because(cause).into_response()
    } else {
        let answer = AssertUnwindSafe(next.run(request)).catch_unwind().await;
        answer.unwrap_or_else(|_| Fault::bug().into_response())
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Stands before the paths that use the engine.
pub(super) async fn engine(
    State(service): Shared,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    if is_cross_origin(request.headers()) {
        return Err(Kind::Forbidden.because("pages of other origins may not call this server"));
    }
    if service.settings.token.as_ref().is_some_and(|token| !shows(request.headers(), token)) {
        return Err(Kind::Unauthorized.because("send the token as `Authorization: Bearer TOKEN`"));
    }
    Ok(next.run(request).await)
}

fn text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Any port will do, since a tunnel may have changed it.
fn is_local(headers: &HeaderMap) -> bool {
    let authority = text(headers, header::HOST).and_then(|it| it.parse::<Authority>().ok());
    authority.is_some_and(|authority| match authority.host().trim_matches(['[', ']']).parse() {
        Ok(address) => IpAddr::to_canonical(&address).is_loopback(),
        Err(_) => authority.host().eq_ignore_ascii_case("localhost"),
    })
}

/// A browser's own word comes first, since a proxy may have rewritten the Host header.
fn is_cross_origin(headers: &HeaderMap) -> bool {
    match (text(headers, "sec-fetch-site"), text(headers, header::ORIGIN)) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            let hosts = origin.split_once("://").zip(text(headers, header::HOST));
            !hosts.is_some_and(|((_, own), host)| own.eq_ignore_ascii_case(host))
        }
        (None, None) => false,
    }
}

fn shows(headers: &HeaderMap, token: &Token) -> bool {
    let shown = text(headers, header::AUTHORIZATION).and_then(|it| it.split_once(' '));
    shown.is_some_and(|(scheme, shown)| {
        scheme.eq_ignore_ascii_case("bearer")
            && shown.trim().as_bytes().ct_eq(token.0.as_bytes()).into()
    })
}
