//! What the methods of Pakray et al. and Zhang et al. show for an estimate.

use serde::Serialize;

use super::{Clipping, Matching};

/// In JSON, a field of the claim that is named after the method.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Explanation {
    /// From `--method relations`.
    Relations(Matching),
    /// From `--method clipping`.
    Clipping(Box<Clipping>),
}
