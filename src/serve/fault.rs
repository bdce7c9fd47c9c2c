//! Errors as clients get them.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::store::{self, StoreError};
use crate::{Error, search};

/// Why a request, or one pair of it, has no answer.
#[derive(Debug, Serialize)]
pub struct Fault {
    #[serde(skip)]
    pub status: StatusCode,
    pub error: String,
    error_type: &'static str,
}

/// The kinds of fault.
#[derive(Clone, Copy)]
pub enum Kind {
    Malformed,
    Empty,
    Unauthorized,
    Forbidden,
    NotFound,
    WrongMethod,
    SlowClient,
    TooLarge,
    NotJson,
    Invalid,
    Unreadable,
    Backend,
    Overloaded,
    Bug,
    SlowSearch,
}

impl Kind {
    /// Where text-embeddings-inference has the same fault, the status and the type are its own.
    pub fn because(self, cause: impl ToString) -> Fault {
        let (status, error_type) = match self {
            Kind::Malformed => (StatusCode::BAD_REQUEST, "Validation"),
            Kind::Empty => (StatusCode::BAD_REQUEST, "Empty"),
            Kind::Unauthorized => (StatusCode::UNAUTHORIZED, "Unauthorized"),
            Kind::Forbidden => (StatusCode::FORBIDDEN, "Forbidden"),
            Kind::NotFound => (StatusCode::NOT_FOUND, "NotFound"),
            Kind::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "Validation"),
            Kind::SlowClient => (StatusCode::REQUEST_TIMEOUT, "Timeout"),
            Kind::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "Validation"),
            Kind::NotJson => (StatusCode::UNSUPPORTED_MEDIA_TYPE, "Validation"),
            Kind::Invalid => (StatusCode::UNPROCESSABLE_ENTITY, "Validation"),
            Kind::Unreadable => (StatusCode::UNPROCESSABLE_ENTITY, "Tokenizer"),
            Kind::Backend => (StatusCode::FAILED_DEPENDENCY, "Backend"),
            Kind::Overloaded => (StatusCode::TOO_MANY_REQUESTS, "Overloaded"),
            Kind::Bug => (StatusCode::INTERNAL_SERVER_ERROR, "Backend"),
            Kind::SlowSearch => (StatusCode::GATEWAY_TIMEOUT, "Timeout"),
        };
        Fault { status, error: cause.to_string(), error_type }
    }
}

impl Fault {
    /// What a request gets whose work panicked.
    pub fn bug() -> Fault {
        Kind::Bug.because("this request met a bug in rte; the server's log has its place")
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let advice = match self.status {
            StatusCode::TOO_MANY_REQUESTS => Some((header::RETRY_AFTER, "1")),
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            _ => None,
        };
        let mut response = (self.status, Json(self)).into_response();
        response
            .headers_mut()
            .extend(advice.map(|(name, it)| (name, HeaderValue::from_static(it))));
        response
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        let kind = match error {
            Error::Store(cause) => return cause.into(),
            Error::TooLong { .. } | Error::LongClaim { .. } | Error::ManyClaims(_) => {
                Kind::TooLarge
            }
            Error::EmptyText | Error::EmptyHypothesis => Kind::Empty,
            Error::Language { .. } | Error::MixedLanguages { .. } => Kind::Unreadable,
            _ => Kind::Backend,
        };
        kind.because(error)
    }
}

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Fault {
        match *error.fault {
            store::Fault::UnknownSource { .. } => Kind::Invalid.because(error.fault),
            _ => Kind::Backend.because(error),
        }
    }
}

impl From<search::Error> for Fault {
    fn from(error: search::Error) -> Fault {
        match error {
            search::Error::Engine(cause) => cause.into(),
            search::Error::Store(cause) => cause.into(),
            search::Error::Statement(cause) => Kind::Invalid.because(cause),
            _ => Kind::Backend.because(error),
        }
    }
}
