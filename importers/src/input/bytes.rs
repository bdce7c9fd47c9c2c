//! From a path to bytes, from those to their content, and from that to UTF-8.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use bzip2::read::MultiBzDecoder;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use liblzma::read::XzDecoder;

use super::InputError;

/// A source of bytes.
pub type Bytes = Box<dyn Read + Send>;

/// What errors call a file.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The bytes of a file as they are, or of standard input for `-`.
pub fn bytes(path: &Path) -> Result<Bytes, InputError> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|cause| InputError::new(name(path), cause))?))
}

/// What gzip, bzip2 or xz has packed, in one stream or in several; other bytes as they are.
pub(crate) fn decompressed(bytes: Bytes) -> io::Result<Bytes> {
    let (start, bytes) = peeked(bytes)?;
    Ok(match start[..] {
        [0x1F, 0x8B, ..] => Box::new(MultiGzDecoder::new(bytes)),
        [b'B', b'Z', b'h', b'1'..=b'9'] => Box::new(MultiBzDecoder::new(bytes)),
        [0xFD, b'7', b'z', b'X'] => Box::new(XzDecoder::new_multi_decoder(bytes)),
        _ => bytes,
    })
}

/// The bytes as UTF-8, and the encoding that they are converted from.
pub(super) fn decoded(
    bytes: Bytes,
    named: Option<&'static Encoding>,
) -> io::Result<(Bytes, &'static Encoding)> {
    let (start, bytes) = peeked(bytes)?;
    let marked = Encoding::for_bom(&start).map(|(encoding, _)| encoding);
    let encoding = marked.or(named).unwrap_or(UTF_8);
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding((encoding != UTF_8).then_some(encoding))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    Ok((Box::new(decoded), encoding))
}

/// The first four bytes, and all of them.
fn peeked(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}
