//! Decompresses the streams of a multistream bzip2 file in parallel.

use std::io::{self, Cursor, Read};

use bzip2::bufread::BzDecoder;
use bzip2::read::MultiBzDecoder;
use memchr::memmem;
use rayon::prelude::*;

use crate::input::Bytes;

/// A stream's header at the block size that dumps use, and the mark of its first block.
const START: &[u8] = b"BZh91AY&SY";
/// The compressed bytes that are searched for whole streams.
const WINDOW: usize = 4 << 20;
/// The streams that are decompressed at once, for each thread and in all.
const STREAMS_PER_THREAD: usize = 4;
const MAX_STREAMS: usize = 32;
/// A dump's stream holds 100 pages, which are far less than this.
const MAX_STREAM_BYTES: u64 = 32 << 20;

/// The content of a bzip2 file of one stream or many.
pub fn decompressed(file: Bytes) -> Bytes {
    Box::new(Streams { file: Some(file), window: Vec::new(), ready: Vec::new() })
}

struct Streams {
    /// None once the last of `ready` has taken it over.
    file: Option<Bytes>,
    /// Compressed bytes, from the start of a stream.
    window: Vec<u8>,
    /// Decompressed streams, the next one last.
    ready: Vec<Bytes>,
}

impl Streams {
    fn refill(&mut self, mut file: Bytes) -> io::Result<()> {
        file.by_ref().take((WINDOW - self.window.len()) as u64).read_to_end(&mut self.window)?;
        let later = memmem::find_iter(&self.window, START).filter(|&at| at > 0);
        let at_once = MAX_STREAMS.min(STREAMS_PER_THREAD * rayon::current_num_threads());
        let starts: Vec<_> = std::iter::once(0).chain(later.take(at_once)).collect();
        let streams: Vec<_> =
            starts.par_windows(2).map(|ends| whole(&self.window[ends[0]..ends[1]])).collect();
        let streams = streams.into_iter().map_while(|stream| stream);
        self.ready.extend(streams.map(|stream| Box::new(Cursor::new(stream)) as Bytes));
        if self.ready.is_empty() {
            // The last stream, a very long one or a damaged one: the rest is read in order.
            let rest = Cursor::new(std::mem::take(&mut self.window)).chain(file);
            self.ready.push(Box::new(MultiBzDecoder::new(rest)));
        } else {
            self.window.drain(..starts[self.ready.len()]);
            self.ready.reverse();
            self.file = Some(file);
        }
        Ok(())
    }
}

/// The content of exactly one sound stream.
fn whole(compressed: &[u8]) -> Option<Vec<u8>> {
    let (mut decoder, mut content) =
        (BzDecoder::new(compressed).take(MAX_STREAM_BYTES), Vec::new());
    decoder.read_to_end(&mut content).ok()?;
    (decoder.limit() > 0 && decoder.get_ref().get_ref().is_empty()).then_some(content)
}

impl Read for Streams {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            if let Some(stream) = self.ready.last_mut() {
                match stream.read(buffer)? {
                    0 => drop(self.ready.pop()),
                    amount => return Ok(amount),
                }
            } else if let Some(file) = self.file.take() {
                self.refill(file)?;
            } else {
                break;
            }
        }
        Ok(0)
    }
}
