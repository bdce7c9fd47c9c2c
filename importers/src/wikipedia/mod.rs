//! Lexical rules from a Wikipedia dump, by the four methods of Bar-Haim et al. (2008), section 4.2.
//!
//! One pass over the dump, in parallel, fills two sorted tables on disk: pages by title, and links
//! by anchor. The rules then come from walking both, looking up pages as needed.

mod definition;
mod dump;
mod methods;
mod name;
mod page;
mod streams;
mod wikitext;

use std::collections::BTreeMap;
use std::iter;
use std::path::Path;

use crate::input::{self, Input, InputError};
use crate::sorted::Unsorted;
use crate::{Context, Importer, Record, Stream};
use dump::{Dump, Page};
use methods::Tables;

/// `rte import wikipedia`
pub const IMPORTER: Importer =
    Importer { name: "wikipedia", about: "An XML dump of an English Wikipedia", read };

/// Pages are read in batches of about this size, each while the one before is worked on.
const BATCH_BYTES: usize = 2 << 20;
/// What each table sorts in memory at a time.
const BUFFER_BYTES: usize = 16 << 20;

fn read<'a>(path: &Path, context: &'a dyn Context) -> Result<Stream<'a>, InputError> {
    let input = if path.extension().is_some_and(|extension| extension == "bz2") {
        let content = streams::decompressed(context.bytes(path)?);
        Input::plain(&input::name(path), content, context.encoding())?
    } else {
        context.text(path)?
    };
    let parser = context.parser()?;
    let mut dump = Dump::new(input);
    let mut pages = Unsorted::new(BUFFER_BYTES, |_, later| later);
    let mut links = Unsorted::new(BUFFER_BYTES, u32::saturating_add);
    let mut skips = BTreeMap::new();
    let mut batch = next_batch(&mut dump)?;
    while !batch.is_empty() {
        let work = || -> Result<(), InputError> {
            for (page, reading) in batch.iter().zip(page::read_all(&batch, parser)) {
                reading.entry.iter().try_for_each(|entry| pages.add(&page.title, entry))?;
                reading.links.iter().try_for_each(|key| links.add(key, &1))?;
                reading.skipped.into_iter().for_each(|why| *skips.entry(why).or_insert(0) += 1);
            }
            Ok(())
        };
        let (next, stored) = rayon::join(|| next_batch(&mut dump), work);
        stored?;
        batch = next?;
    }
    let (pages, links) = rayon::join(|| pages.sort(), || links.sort());
    let mut tables = Tables::new(pages?, links?, context);
    let skips = skips.into_iter().flat_map(|(why, count)| iter::repeat_n(why, count));
    let rules = iter::from_fn(move || tables.next_record().transpose());
    Ok(Box::new(skips.map(|why| Ok(Record::Skipped(why))).chain(rules)))
}

fn next_batch(dump: &mut Dump) -> Result<Vec<Page>, InputError> {
    let mut pages = iter::from_fn(|| dump.next_page().transpose());
    input::batch(&mut pages, BATCH_BYTES, |page| page.title.len() + page.text.len())
}
