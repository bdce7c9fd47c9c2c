//! The label of a dependency: a universal relation, and often a folded preposition.

use std::fmt;
use std::str::FromStr;

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use ustr::Ustr;

/// The universal relations of UD v2.
#[derive(
    Debug, Hash, PartialOrd, Ord, EnumSetType, Display, EnumString, Serialize, Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Dep {
    Acl,
    Advcl,
    Advmod,
    Amod,
    Appos,
    Aux,
    Case,
    Cc,
    Ccomp,
    Clf,
    Compound,
    Conj,
    Cop,
    Csubj,
    Dep,
    Det,
    Discourse,
    Dislocated,
    Expl,
    Fixed,
    Flat,
    Goeswith,
    Iobj,
    List,
    Mark,
    Nmod,
    Nsubj,
    Nummod,
    Obj,
    Obl,
    Orphan,
    Parataxis,
    Punct,
    Reparandum,
    Root,
    Vocative,
    Xcomp,
}

/// A relation with its subtype, as in `obl:for` or `nsubj:pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Relation {
    /// The universal part.
    pub dep: Dep,
    /// What follows the colon.
    pub subtype: Option<Ustr>,
}

impl Relation {
    /// `dep:subtype`.
    pub fn with(dep: Dep, subtype: &str) -> Relation {
        let subtype = Some(Ustr::from(subtype));
        Relation { dep, subtype }
    }

    /// The subtype, or an empty string.
    pub fn detail(self) -> &'static str {
        self.subtype.map_or("", |subtype| subtype.as_str())
    }

    /// Whether both name one role. A phrase keeps its role when its head turns from noun to verb.
    pub fn agrees(self, other: Relation) -> bool {
        let phrase = |dep| matches!(dep, Dep::Obl | Dep::Nmod);
        let premodifier = |dep| matches!(dep, Dep::Amod | Dep::Compound);
        self.subtype == other.subtype
            && (self.dep == other.dep
                || phrase(self.dep) && phrase(other.dep)
                || premodifier(self.dep) && premodifier(other.dep))
    }
}

impl From<Dep> for Relation {
    fn from(dep: Dep) -> Relation {
        Relation { dep, subtype: None }
    }
}

impl FromStr for Relation {
    type Err = strum::ParseError;

    fn from_str(label: &str) -> Result<Relation, Self::Err> {
        Ok(match label.split_once(':') {
            Some((dep, subtype)) => Relation::with(dep.parse()?, subtype),
            None => label.parse::<Dep>()?.into(),
        })
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.subtype {
            Some(subtype) => write!(f, "{}:{subtype}", self.dep),
            None => write!(f, "{}", self.dep),
        }
    }
}
