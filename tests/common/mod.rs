//! What the tests share: one home under `target`, so that the user's own is left alone.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rte::{Basis, Engine, Label, Options, Verdict};
use rte_syntax::models;

pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new(options()).unwrap());

pub fn home() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("home")
}

/// The English model's folder. Both models are installed once, where the user has them anyway.
pub fn model_folder() -> PathBuf {
    let named = std::env::var_os("RTE_MODELS").map(PathBuf::from);
    if named.is_none() {
        models::locate_for(rte::Language::Chinese, None, &models::default_home()).unwrap();
    }
    models::locate(named.as_deref(), &models::default_home()).unwrap()
}

pub fn options() -> Options {
    Options { home: home(), models: Some(model_folder()), cache: false, ..Options::default() }
}

/// A copy of the default database, for a test to change.
pub fn database_in(folder: &Path) -> PathBuf {
    rte::Store::open(options().database()).unwrap();
    let copy = folder.join("rules.db");
    std::fs::copy(options().database(), &copy).unwrap();
    copy
}

pub fn proved(verdict: &Verdict) -> Option<Label> {
    (verdict.basis == Basis::Proof).then_some(verdict.label)
}

/// `TEXT => CLAIM` is proved, `TEXT >< CLAIM` is proved false, and `TEXT =/> CLAIM` is neither.
pub fn example(written: &str) -> (&str, &str, Option<Label>) {
    let arrows =
        [(" => ", Some(Label::Entailment)), (" >< ", Some(Label::Contradiction)), (" =/> ", None)];
    let split =
        |(arrow, label)| written.split_once(arrow).map(|(text, claim)| (text, claim, label));
    arrows.into_iter().find_map(split).unwrap_or_else(|| panic!("no arrow in {written}"))
}

pub fn holds(engine: &Engine, written: &str) -> bool {
    let (text, claim, expected) = example(written);
    proved(&engine.check(text, claim).unwrap()) == expected
}
