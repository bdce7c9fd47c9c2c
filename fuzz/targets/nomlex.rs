//! A NOMLEX file, through to its rules.
#![no_main]

mod importing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    importing::import(rte_importers::nomlex::IMPORTER, bytes);
});
