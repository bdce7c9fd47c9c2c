//! Tables that are sorted in temporary files, so that memory does not grow with the input.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, BufWriter};

use grenad::{MergeFunction, Reader, ReaderCursor, Sorter, Writer};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::input::InputError;

/// Sorted runs are merged into one at this count, which stays under any limit on open files.
const MAX_RUNS: usize = 100;
/// With fewer, one block of the index would grow with the table.
const INDEX_LEVELS: u8 = 3;
/// What one lookup reads of each level.
const BLOCK_BYTES: usize = 2048;

/// Collects values by key, in any order.
pub struct Unsorted<V>(Sorter<Merge<V>>);

/// Makes one value of an earlier and a later one with the same key.
struct Merge<V>(fn(V, V) -> V);

impl<V: Serialize + DeserializeOwned> MergeFunction for Merge<V> {
    type Error = postcard::Error;

    fn merge<'a>(&self, _: &[u8], values: &[Cow<'a, [u8]>]) -> postcard::Result<Cow<'a, [u8]>> {
        if let [only] = values {
            return Ok(only.clone());
        }
        let mut merged = postcard::from_bytes(&values[0])?;
        for value in &values[1..] {
            merged = self.0(merged, postcard::from_bytes(value)?);
        }
        postcard::to_stdvec(&merged).map(Cow::Owned)
    }
}

impl<V: Serialize + DeserializeOwned> Unsorted<V> {
    /// Sorts `buffer_bytes` in memory at a time. Of two values with one key, `merge` makes one.
    pub fn new(buffer_bytes: usize, merge: fn(V, V) -> V) -> Self {
        let mut sorter = Sorter::builder(Merge(merge));
        sorter.dump_threshold(buffer_bytes).allow_realloc(false);
        sorter.max_nb_chunks(MAX_RUNS).index_levels(INDEX_LEVELS);
        Unsorted(sorter.build())
    }

    /// Adds a row.
    pub fn add(&mut self, key: impl AsRef<[u8]>, value: &V) -> Result<(), InputError> {
        self.0.insert(key, postcard::to_stdvec(value).map_err(fault)?).map_err(fault)
    }

    /// Ends the adding, and sorts.
    pub fn sort(self) -> Result<Sorted<V>, InputError> {
        let file = tempfile::tempfile().map_err(fault)?;
        let mut writer = Writer::builder()
            .index_levels(INDEX_LEVELS)
            .block_size(BLOCK_BYTES)
            .build(BufWriter::new(&file));
        self.0.write_into_stream_writer(&mut writer).map_err(fault)?;
        writer.finish().map_err(fault)?;
        let cursor = || {
            Reader::new(BufReader::with_capacity(2 * BLOCK_BYTES, file.try_clone()?))?.into_cursor()
        };
        let (mut walker, finder) = (cursor().map_err(fault)?, cursor().map_err(fault)?);
        Ok(Sorted { next: decode(walker.move_on_first())?, walker, finder })
    }
}

/// A key and its value.
pub type Row<V> = (Vec<u8>, V);

/// Values in the order of their keys. The cursors share a file, and seek before each read.
pub struct Sorted<V> {
    next: Option<Row<V>>,
    walker: ReaderCursor<BufReader<File>>,
    finder: ReaderCursor<BufReader<File>>,
}

impl<V: DeserializeOwned> Sorted<V> {
    /// The next row.
    pub fn advance(&mut self) -> Result<Option<Row<V>>, InputError> {
        self.advance_if(|_| true)
    }

    /// The next row, if its key is wanted.
    pub(crate) fn advance_if(
        &mut self,
        wanted: impl Fn(&[u8]) -> bool,
    ) -> Result<Option<Row<V>>, InputError> {
        let Some(row) = self.next.take_if(|(key, _)| wanted(key)) else { return Ok(None) };
        self.next = decode(self.walker.move_on_next())?;
        Ok(Some(row))
    }

    /// The value of a key, without moving on.
    pub(crate) fn get(&mut self, key: &str) -> Result<Option<V>, InputError> {
        Ok(decode(self.finder.move_on_key_equal_to(key))?.map(|(_, value)| value))
    }
}

fn decode<V: DeserializeOwned>(
    row: grenad::Result<Option<(&[u8], &[u8])>>,
) -> Result<Option<Row<V>>, InputError> {
    let Some((key, value)) = row.map_err(fault)? else { return Ok(None) };
    Ok(Some((key.to_vec(), postcard::from_bytes(value).map_err(fault)?)))
}

fn fault(cause: impl Display) -> InputError {
    let cause = format!("cannot keep temporary files here (TMPDIR names another folder): {cause}");
    InputError::new(std::env::temp_dir().display(), cause)
}
