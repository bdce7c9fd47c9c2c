//! Reads JSON bodies within bounds of size, of time, and of the memory that all take together.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::header;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Service;
use super::fault::{Fault, Kind};

/// A body up to this size is short. It needs no room, so long ones cannot crowd it out.
pub const SHORT_BYTES: usize = 8 << 10;
/// Enough for the longest text, even if every character is escaped.
const MAX_BYTES: usize = 32 << 20;
/// For all the bodies that are being read, or wait, or are worked on.
const ROOM_BYTES: usize = 4 * MAX_BYTES;
/// A value takes far more memory than its two bytes of JSON, so values are bounded too.
const MAX_VALUES: usize = 100_000;
const MAX_PAIRS: usize = 1024;

/// The memory that is left for long bodies.
pub struct Room(Arc<Semaphore>);

impl Room {
    pub fn new() -> Room {
        Room(Arc::new(Semaphore::new(ROOM_BYTES)))
    }

    pub fn is_in_use(&self) -> bool {
        self.0.available_permits() < ROOM_BYTES
    }
}

/// The size of a request, and its share of the [`Room`], which it gives back when it is dropped.
#[derive(Default)]
pub struct Load {
    pub bytes: usize,
    share: Option<OwnedSemaphorePermit>,
}

impl Load {
    /// Room is taken as bytes arrive, so that a client cannot hold it by promising them.
    fn grow(&mut self, bytes: usize, room: &Room) -> Result<(), Fault> {
        self.bytes += bytes;
        within_size(self.bytes as u64)?;
        let held = self.share.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
        let wanted = self.bytes.saturating_sub(SHORT_BYTES) - held;
        let more = room.0.clone().try_acquire_many_owned(wanted as u32);
        let more = more.map_err(|_| Kind::Overloaded.because("too many long requests at once"))?;
        match &mut self.share {
            Some(share) => share.merge(more),
            None => self.share = Some(more),
        }
        Ok(())
    }
}

/// The body of a POST.
pub struct Posted(pub Value, pub Load);

impl FromRequest<Arc<Service>> for Posted {
    type Rejection = Fault;

    async fn from_request(request: Request, service: &Arc<Service>) -> Result<Posted, Fault> {
        // No page can send this type to another origin without asking first.
        let kind = request.headers().get(header::CONTENT_TYPE).and_then(|it| it.to_str().ok());
        let kind = kind.and_then(|kind| kind.split(';').next()).unwrap_or_default();
        if !kind.trim().eq_ignore_ascii_case("application/json") {
            return Err(Kind::NotJson.because("send `Content-Type: application/json`"));
        }
        let reading = read(request.into_body(), &service.room);
        let read = tokio::time::timeout(service.settings.timeout, reading).await;
        let (json, load) =
            read.map_err(|_| Kind::SlowClient.because("the body came too slowly"))??;
        let value = if load.bytes < 1 << 20 {
            parse(&json)
        } else {
            tokio::task::block_in_place(|| parse(&json))
        };
        Ok(Posted(value?, load))
    }
}

async fn read(body: Body, room: &Room) -> Result<(Vec<u8>, Load), Fault> {
    within_size(body.size_hint().lower())?;
    let (mut chunks, mut json, mut load) = (body.into_data_stream(), Vec::new(), Load::default());
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|cause| Kind::Malformed.because(cause))?;
        load.grow(chunk.len(), room)?;
        json.extend_from_slice(&chunk);
    }
    Ok((json, load))
}

fn parse(json: &[u8]) -> Result<Value, Fault> {
    at_most(MAX_VALUES, values(json), "JSON values")?;
    serde_json::from_slice(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json))
        .map_err(|cause| Kind::Malformed.because(format!("invalid JSON: {cause}")))
}

/// About how many values there are, told without making them.
fn values(json: &[u8]) -> usize {
    let (mut count, mut is_quoted, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            b',' | b'[' | b'{' if !is_quoted => count += 1,
            _ => {}
        }
    }
    count
}

/// Reads the fields of a request. A fault names the one that is wrong.
pub fn fields<T: DeserializeOwned>(json: Value) -> Result<T, Fault> {
    if !json.is_object() {
        return Err(Kind::Invalid.because("expected a JSON object"));
    }
    serde_path_to_error::deserialize(json).map_err(|cause| Kind::Invalid.because(cause))
}

fn within_size(bytes: u64) -> Result<(), Fault> {
    at_most(MAX_BYTES, bytes.try_into().unwrap_or(usize::MAX), "bytes")
}

/// Refuses a list of too many pairs.
pub fn within_batch(pairs: usize) -> Result<(), Fault> {
    at_most(MAX_PAIRS, pairs, "pairs")
}

/// Refuses a request with more than `limit` `things`.
pub fn at_most(limit: usize, count: usize, things: &str) -> Result<(), Fault> {
    if count > limit {
        return Err(Kind::TooLarge.because(format!("a request is limited to {limit} {things}")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_bodies_share_the_room_and_short_ones_need_none() {
        let room = Room::new();
        let load = |bytes| {
            let mut load = Load::default();
            load.grow(bytes / 2, &room).and_then(|()| load.grow(bytes / 2, &room)).map(|()| load)
        };
        let mut held: Vec<_> = (0..4).map(|_| load(MAX_BYTES).unwrap()).collect();
        held.push(load(5 * SHORT_BYTES).unwrap());
        assert_eq!(load(SHORT_BYTES + 2).err().unwrap().status, 429);
        assert!(load(SHORT_BYTES).is_ok());
        held.remove(0);
        assert_eq!(load(MAX_BYTES + 2).err().unwrap().status, 413);
        assert!(load(MAX_BYTES).is_ok());
    }

    #[test]
    fn punctuation_in_strings_is_no_value() {
        assert_eq!(values(br#"{"a,\"[": [1, "\\", 3]}"#), 4);
    }
}
