//! The paths, and what each asks of the engine.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::rejection::QueryRejection;
use axum::extract::{self, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::body::{Load, Posted, at_most, fields, within_batch};
use super::fault::{Fault, Kind};
use super::{Service, Shared, guard, page, predict};
use crate::engine::Drawings;
use crate::pairs::{self, Pair};
use crate::search::{Hit, Search};
use crate::store::Query;
use crate::{ListedRule, Verdict};

const OPENAPI: &str = include_str!("openapi.json");
/// The most rules or hits in an answer.
const MAX_RESULTS: usize = 1000;

pub fn router(service: Arc<Service>) -> Router {
    let engine = Router::new()
        .route("/check", post(check))
        .route("/predict", post(predict::predict))
        .route("/trees", post(trees))
        .route("/query", get(query))
        .route("/search", post(search))
        .route_layer(from_fn_with_state(service.clone(), guard::engine));
    let files = page::FILES.iter().chain(&[("/openapi.json", "application/json", OPENAPI)]);
    let with_file = |router: Router<_>, &(path, kind, body): &(_, &'static str, &'static str)| {
        router.route(path, get(([(CONTENT_TYPE, kind)], body)))
    };
    files
        .fold(engine, with_file)
        .route("/health", get(health))
        .fallback(async || Kind::NotFound.because("no such path; /openapi.json lists them"))
        .method_not_allowed_fallback(async || Kind::WrongMethod.because("see the Allow header"))
        .layer(from_fn_with_state(service.clone(), guard::all))
        .with_state(service)
}

/// Reads `{"text", "hypothesis"}`. Other fields are left alone, as in a pair file.
fn pair(json: Value) -> Result<Pair, Fault> {
    #[derive(Deserialize)]
    struct Fields {
        text: Value,
        hypothesis: String,
    }
    let Fields { text, hypothesis } = fields(json)?;
    Ok(Pair::new(pairs::passages(text).map_err(|cause| Kind::Invalid.because(cause))?, hypothesis))
}

async fn check(State(service): Shared, Posted(json, load): Posted) -> Result<Response, Fault> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Row {
        Judged(Verdict),
        Failed(Fault),
    }
    let lane = service.lanes.of(&load);
    let Value::Array(items) = json else {
        let verdict = lane.check(vec![pair(json)?], load).await?.pop().ok_or_else(Fault::bug)?;
        return Ok(Json(verdict?).into_response());
    };
    within_batch(items.len())?;
    let mut pairs = Vec::new();
    let read: Vec<_> = items.into_iter().map(|it| pair(it).map(|pair| pairs.push(pair))).collect();
    let mut verdicts = lane.check(pairs, load).await?.into_iter();
    let mut judged = |()| Ok(verdicts.next().ok_or_else(Fault::bug)??);
    let rows = read.into_iter().map(|it| it.and_then(&mut judged));
    let rows: Vec<_> = rows.map(|row| row.map_or_else(Row::Failed, Row::Judged)).collect();
    Ok(Json(rows).into_response())
}

async fn trees(
    State(service): Shared,
    Posted(json, load): Posted,
) -> Result<Json<Drawings>, Fault> {
    let (pair, engine) = (pair(json)?, service.engine.clone());
    service.lanes.of(&load).run(load, move || Ok(Json(engine.drawings(&pair)?))).await
}

/// A form sends its empty fields too, so those count as missing.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct QueryFields {
    lemma: String,
    pos: String,
    source: String,
    reverse: String,
    limit: String,
}

async fn query(
    State(service): Shared,
    fields: Result<extract::Query<QueryFields>, QueryRejection>,
) -> Result<Json<Vec<ListedRule>>, Fault> {
    let fields = fields.map_err(|cause| Kind::Invalid.because(cause.body_text()))?.0;
    let lemma = parameter(&fields.lemma, "`lemma` must be a word")?;
    let reverse = fields.reverse.to_ascii_lowercase();
    let query = Query {
        lemma: lemma.ok_or_else(|| Kind::Invalid.because("`lemma` is missing"))?,
        pos: parameter(&fields.pos, "`pos` must be a universal part of speech, such as VERB")?,
        source: parameter(&fields.source, "`source` must be a name")?,
        reverse: parameter(&reverse, "`reverse` must be true or false")?.unwrap_or_default(),
        limit: parameter(&fields.limit, "`limit` must be a whole number")?.unwrap_or(50),
    };
    at_most(MAX_RESULTS, query.limit, "rules")?;
    let (engine, load) = (service.engine.clone(), Load::default());
    service.lanes.of(&load).run(load, move || Ok(Json(engine.query(&query)?))).await
}

fn parameter<T: std::str::FromStr>(text: &str, rule: &str) -> Result<Option<T>, Fault> {
    let given = Some(text.trim()).filter(|text| !text.is_empty());
    given.map(str::parse).transpose().map_err(|_| Kind::Invalid.because(rule))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SearchFields {
    statement: String,
    #[serde(default)]
    contradicts: bool,
    #[serde(default)]
    likely: bool,
    limit: Option<usize>,
}

async fn search(
    State(service): Shared,
    Posted(json, load): Posted,
) -> Result<Json<Vec<Hit>>, Fault> {
    let index = service.settings.index.clone();
    let index = index.ok_or_else(|| Kind::NotFound.because("start the server with --index"))?;
    let SearchFields { statement, contradicts, likely, limit } = fields(json)?;
    let limit = limit.unwrap_or(100);
    at_most(MAX_RESULTS, limit, "hits")?;
    let search = Search { statement, contradicts, likely, limit: Some(limit) };
    let (engine, waiting) = (service.engine.clone(), Waiting::default());
    let stop = waiting.is_over.clone();
    let searching = service.lanes.search.run(load, move || {
        let mut hits = Vec::new();
        search.prepare(&engine)?.until(&stop).in_index(&index, |hit| {
            hits.push(hit);
            ControlFlow::Continue(())
        })?;
        Ok(Json(hits))
    });
    let advice = "the search took too long; lower `limit`, or leave out `likely`";
    let found = tokio::time::timeout(service.settings.search_timeout, searching).await;
    found.map_err(|_| Kind::SlowSearch.because(advice))?
}

/// Stops a search when it is dropped: because the time is up, or the client has gone.
#[derive(Default)]
struct Waiting {
    is_over: Arc<AtomicBool>,
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
    }
}

async fn health(State(service): Shared) -> Json<Value> {
    let (version, search) = (env!("CARGO_PKG_VERSION"), service.settings.index.is_some());
    Json(json!({"status": "ok", "version": version, "search": search}))
}
