//! Neighbouring sentences as one compressed value, from which any can be unpacked alone.

use std::ops::Range;

use super::IndexFault;
use crate::search::parsed::Parsed;

pub const SENTENCES: usize = 32;
/// No block unpacks to more: its sentences lie in one text of bounded size.
const MAX_BYTES: usize = 256 << 20;

/// The rowids that the sentences of a block may have.
pub fn places(block: i64) -> Range<i64> {
    block * SENTENCES as i64..(block + 1) * SENTENCES as i64
}

pub fn pack(sentences: &[Parsed]) -> Vec<u8> {
    let packed = sentences.iter().map(postcard::to_stdvec).collect::<Result<Vec<_>, _>>();
    let bytes = packed.and_then(|packed| postcard::to_stdvec(&packed));
    lz4_flex::block::compress_prepend_size(&bytes.expect("a sentence is plain data"))
}

/// The sentences at some places of a block. A place past its end has none.
pub fn unpack(
    block: &[u8],
    places: impl Iterator<Item = usize>,
) -> Result<Vec<Parsed>, IndexFault> {
    let unpacked = || -> Option<Vec<_>> {
        let (size, rest) = lz4_flex::block::uncompressed_size(block).ok()?;
        let bytes =
            lz4_flex::block::decompress(rest, Some(size).filter(|&size| size <= MAX_BYTES)?)
                .ok()?;
        let packed: Vec<&[u8]> = postcard::from_bytes(&bytes).ok()?;
        places
            .filter_map(|place| packed.get(place))
            .map(|it| postcard::from_bytes(it).ok())
            .collect()
    };
    unpacked().ok_or(IndexFault::Damaged)
}
