//! A table of DIRT paths, through to its rules.
#![no_main]

mod importing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    importing::import(rte_importers::dirt::IMPORTER, bytes);
});
