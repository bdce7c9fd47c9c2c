//! Loads the classifiers that the options call for: the user's, or those that ship.

use std::path::Path;

use rte_syntax::Language;

use super::cascade::Cascade;
use super::{Error, Options};
use crate::classifier::{Classifier, Model};
use crate::methods::{Method, opinions};

/// With a judge, the user's model is the cascade's, and the engine's own is the shipped one.
pub fn estimator(options: &Options, language: Language) -> Result<Classifier, Error> {
    let Options { method, model, judge, .. } = options;
    let own = model.as_deref().filter(|_| judge.is_none());
    load(own, method.shipped_model(language), &method.to_string(), method.features())
}

pub fn cascade(options: &Options, expected: Language) -> Result<Option<Cascade>, Error> {
    let Some(model) = options.judge.clone() else { return Ok(None) };
    if options.method != Method::Combined {
        return Err(Error::Judge(format!(
            "it goes with `--method combined`, not `{}`",
            options.method
        )));
    }
    let (method, features) = options.classifier();
    let classifier = load(options.model.as_deref(), opinions::SHIPPED_MODEL, &method, features)?;
    Cascade::new(model, expected, classifier).map(Some)
}

fn load(
    own: Option<&Path>,
    shipped: &str,
    method: &str,
    features: &[&str],
) -> Result<Classifier, Error> {
    let path = own.unwrap_or("the shipped model".as_ref());
    let fault =
        |cause: &dyn ToString| Error::Classifier { path: path.into(), cause: cause.to_string() };
    let bytes = own.map(std::fs::read).transpose().map_err(|cause| fault(&cause))?;
    let json = bytes.as_deref().map(String::from_utf8_lossy);
    let model =
        Model::from_json(json.as_deref().unwrap_or(shipped)).map_err(|cause| fault(&cause))?;
    if model.method() != method {
        let flag = |method| {
            if method == opinions::METHOD { "--judge".into() } else { format!("--method {method}") }
        };
        return Err(fault(&format!(
            "it was trained for `{}`, not `{}`",
            flag(model.method()),
            flag(method)
        )));
    }
    model.bind(features).map_err(|cause| fault(&cause))
}
