//! Times each stage of the engine by itself: `cargo bench --bench stages`.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use rte::internal::Grammar;
use rte::{Engine, Options, Source, Store};
use rte_syntax::{Language, Parser, Tree, models};

const TEXT: &str = "The shipyard, which was founded by two brothers in 1921, was bought on Monday \
    by a Danish rival for $40 million, and will not close, the owners said.";
const CLAIM: &str = "A foreign company purchased the yard.";
/// Enough sentences to fill the parser's batch.
const BATCH: usize = 20;

fn stages(criterion: &mut Criterion) {
    let options = Options { cache: false, ..Options::default() };
    let parser = Parser::load(&models::locate(None, &options.home).unwrap()).unwrap();
    criterion.bench_function("parse a batch", |run| run.iter(|| parser.parse(&[TEXT; BATCH])));

    let tree = Tree::of(&parser.parse(&[TEXT])[0][0]).unwrap();
    let open = || Store::open(options.database()).unwrap();
    let look_up = |store: &Store| {
        let snapshot = store.snapshot().unwrap();
        let entries: Vec<_> =
            tree.words().map(|word| snapshot.entry(word.lemma).unwrap()).collect();
        for left in &entries {
            entries.iter().for_each(|right| drop(black_box(snapshot.between(left, right))));
        }
    };
    criterion.bench_function("look up a sentence, cold", |run| {
        run.iter_batched_ref(open, |store| look_up(store), BatchSize::PerIteration);
    });
    let store = open();
    criterion.bench_function("look up a sentence, cached", |run| run.iter(|| look_up(&store)));

    let grammar = Grammar::new(store.snapshot().unwrap().grammar(Language::English).unwrap());
    criterion.bench_function("apply the grammar", |run| run.iter(|| grammar.close(&tree, &[])));

    let engine = Engine::new(options.clone()).unwrap();
    let [text, claim] = [TEXT, CLAIM].map(|text| engine.read(text).unwrap());
    let passages = [Source { id: "0", reading: &text }];
    criterion.bench_function("search, align and compute features", |run| {
        run.iter(|| engine.judge(&passages, &claim).unwrap());
    });
}

criterion_group!(benches, stages);
criterion_main!(benches);
