//! The experiment of Zhang et al.: each classifier with and without the tree feature.
//!
//! Usage: `cargo run --release --example clipping_experiment -- TRAIN TEST [RULE_DATABASE]`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rte::internal::{Evaluation, Example, Kind, Model, Recipe, weakest};
use rte::{Engine, Method, Options, pairs};

const METHOD: Method = Method::Clipping;

fn main() -> Result<()> {
    let args: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [train, test, db @ ..] = &args[..] else { bail!("name a training file and a test file") };
    let models = std::env::var_os("RTE_MODELS").map(PathBuf::from);
    let options = Options { method: METHOD, db: db.first().cloned(), models, ..Options::default() };
    let engine = Engine::new(options)?;
    let (train, test) = (examples(&engine, train)?, examples(&engine, test)?);

    println!("classifier  tree feature  accuracy  macro-F1  two-way accuracy");
    for kind in [Kind::Bayes, Kind::Svm, Kind::Tree, Kind::Vote] {
        for with_tree in [false, true] {
            let mut recipe = Recipe::new(&METHOD.to_string(), kind, METHOD.features());
            recipe.features.retain(|name| with_tree || name != "tree_similarity");
            let model =
                Model::train(&recipe, METHOD.features(), &train)?.bind(METHOD.features())?;
            let mut evaluation = Evaluation::default();
            for example in &test {
                let estimate = model.predict(&example.features);
                evaluation.add(example.gold, estimate.label(0.5), &estimate, false);
            }
            let report = evaluation.report();
            let [accuracy, f1, two_way] =
                [report.accuracy, report.macro_f1, report.two_way_accuracy]
                    .map(|rate| 100.0 * rate);
            println!("{kind:<12}{with_tree:<12}{accuracy:>10.1}{f1:>10.1}{two_way:>18.1}");
        }
    }
    Ok(())
}

/// The labelled pairs of a file that can be judged.
fn examples(engine: &Engine, path: &Path) -> Result<Vec<Example>> {
    let pairs: Vec<_> = pairs::open(path, &pairs::Options::default())?.flatten().collect();
    let golds = pairs::golds(pairs.iter().map(|pair| &pair.gold))?;
    let verdicts = pairs.chunks(512).flat_map(|batch| engine.check_all(batch));
    let examples = verdicts.zip(golds).filter_map(|(verdict, gold)| {
        let claims = verdict.ok()?.claims.into_iter().map(|claim| claim.features);
        Some(Example { features: weakest(METHOD.features(), claims), gold: gold?, weight: 1.0 })
    });
    Ok(examples.collect())
}
