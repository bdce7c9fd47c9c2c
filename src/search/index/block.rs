//! Neighbouring sentences as one compressed value, from which any can be unpacked alone.

use std::ops::Range;

use lz4_flex::block::{compress_prepend_size, decompress, uncompressed_size};

use super::IndexFault;
use crate::search::parsed::Parsed;
use crate::store::packing::{self, seal, unseal};

pub const SENTENCES: usize = 32;
/// No block unpacks to more: its sentences lie in one text of bounded size.
const MAX_BYTES: usize = 256 << 20;

/// The rowids that the sentences of a block may have.
pub fn places(block: i64) -> Range<i64> {
    block * SENTENCES as i64..(block + 1) * SENTENCES as i64
}

pub fn pack(sentences: &[Parsed]) -> Vec<u8> {
    let packed: Vec<_> = sentences.iter().map(packing::pack).collect();
    seal(compress_prepend_size(&packing::pack(&packed)), 0)
}

/// The sentences at some places of a block. A place past its end has none.
pub fn unpack(
    block: &[u8],
    places: impl Iterator<Item = usize>,
) -> Result<Vec<Parsed>, IndexFault> {
    let unpacked = || -> Option<Vec<_>> {
        let (size, rest) = uncompressed_size(unseal(block, 0)?).ok()?;
        let bytes = decompress(rest, size.min(MAX_BYTES)).ok()?;
        let packed: Vec<&[u8]> = postcard::from_bytes(&bytes).ok()?;
        places
            .filter_map(|place| packed.get(place))
            .map(|it| postcard::from_bytes(it).ok())
            .collect()
    };
    unpacked().ok_or(IndexFault::Damaged)
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::search::Index;

    const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/formats/index-1.db");

    /// Trees are stored by the order of their fields and variants, which this holds in place.
    #[test]
    fn the_first_format_unpacks_to_the_same_trees() {
        let copy = tempfile::NamedTempFile::new().unwrap();
        fs::copy(FIXTURE, &copy).unwrap();
        let db = Index::open(&copy).unwrap().connect().unwrap();
        let only = "SELECT sentences FROM blocks";
        let block: Vec<u8> = db.query_one(only, [], |row| row.get(0)).unwrap();
        let mut shown = String::new();
        for Parsed { lines_in, text, tree, substitutes, .. } in
            unpack(&block, 0..SENTENCES).unwrap()
        {
            writeln!(shown, "{lines_in} {text}\n  {tree}").unwrap();
            for word in tree.words().filter(|word| word.entity.is_some() || word.value.is_some()) {
                let entity = word.entity.map(|kind| kind.to_string()).unwrap_or_default();
                let value = word.value.map(|value| format!(" {value}")).unwrap_or_default();
                writeln!(shown, "  {}: {entity}{value}", word.form).unwrap();
            }
            substitutes.iter().for_each(|(chain, it)| writeln!(shown, "  {chain}: {it}").unwrap());
        }
        assert_eq!(shown, fs::read_to_string(Path::new(FIXTURE).with_extension("txt")).unwrap());
    }
}
