//! Values as bytes in a column, and a checksum for those that must not change unnoticed.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("what is stored is plain data")
}

/// The bytes with their checksum after them.
pub fn seal(mut bytes: Vec<u8>, seed: u64) -> Vec<u8> {
    bytes.extend(xxh3_64_with_seed(&bytes, seed).to_le_bytes());
    bytes
}

/// The bytes that were sealed with this seed, if they are still the same.
pub fn unseal(sealed: &[u8], seed: u64) -> Option<&[u8]> {
    let (bytes, sum) = sealed.split_last_chunk()?;
    (*sum == xxh3_64_with_seed(bytes, seed).to_le_bytes()).then_some(bytes)
}
