//! The method of Pakray et al., section 3.3: each dependency relation of the claim is looked for
//! among those of the text, by eleven comparisons.

use std::sync::LazyLock;

use rte_syntax::Dep;
use serde::Serialize;
use strum::{Display, EnumCount, VariantNames};

use super::coverage::Coverage;
use super::dependencies::{Dependency, dependencies};
use crate::store::{Snapshot, StoreError};

/// The paper takes verbs to be close under a WordNet distance of 0.5, on a scale that it does not
/// define. Here they are close up to this many links: synonyms, a hypernym or its own, and sisters.
const CLOSE_VERBS: u8 = 2;

/// The paper's score: the matched fraction of the claim's relations.
pub(super) const SCORE: &str = "relations_matched";

pub(super) static NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| [&[SCORE], Comparison::VARIANTS].concat());

/// The paper's comparisons a to k, in that order, which is also the order in which they are tried.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Display, EnumCount, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "the names are the paper's")]
pub enum Comparison {
    SubjectVerb,
    WordnetSubjectVerb,
    SubjectSubject,
    ObjectVerb,
    WordnetObjectVerb,
    CrossSubjectObject,
    Number,
    Noun,
    Preposition,
    Determiner,
    OtherRelation,
}

/// The paper's scores.
const COMPLETE: f32 = 1.0;
const PARTIAL: f32 = 0.5;

/// Why `--method relations` judged a claim as it did.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matching {
    /// The mean score of the relations, before the learned weights.
    pub score: f32,
    /// Those of the claim, in its order.
    pub matches: Vec<RelationMatch>,
}

/// A relation of the claim, and what matched it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RelationMatch {
    /// Such as `nsubj(seizes, Nigeria)`.
    pub hypothesis: String,
    /// The relation of the text, if one matched.
    pub text: Option<String>,
    /// The first that the two passed.
    pub comparison: Option<Comparison>,
    /// 1 for a complete match, 0.5 for a partial one, and else 0.
    pub score: f32,
}

/// A comparison that a relation of the text passed.
#[derive(Clone, Copy)]
struct Passed<'a> {
    comparison: Comparison,
    score: f32,
    text: Dependency<'a>,
}

/// Each relation of a claim, with its best match.
pub(super) struct Relations<'a>(Vec<(Dependency<'a>, Option<Passed<'a>>)>);

impl<'a> Relations<'a> {
    pub fn new(coverage: &Coverage<'a>, snapshot: &Snapshot) -> Result<Self, StoreError> {
        let sentences = coverage.searched.iter();
        let text: Vec<_> = sentences.flat_map(|found| dependencies(&found.text.forest)).collect();
        let mut claim = dependencies(&coverage.claim.written);
        if claim.len() > 1 {
            claim.retain(|wanted| wanted.head.is_some());
        }
        claim.sort_by_key(|wanted| wanted.dependent.word.span);
        let best_match = |wanted: Dependency<'a>| {
            let mut matches = Vec::new();
            for &text in text.iter().filter(|found| found.dependent.gives(wanted.dependent)) {
                let passed = compare(&text, &wanted, snapshot)?;
                matches.extend(passed.map(|(comparison, score)| Passed {
                    comparison,
                    score,
                    text,
                }));
            }
            let rank = |passed: &Passed| (passed.score < COMPLETE, passed.comparison);
            Ok((wanted, matches.into_iter().min_by_key(rank)))
        };
        claim.into_iter().map(best_match).collect::<Result<_, _>>().map(Relations)
    }

    pub fn score(&self) -> f32 {
        self.matches().fold(0.0, |sum, passed| sum + passed.score) / self.0.len() as f32
    }

    /// The score, then each comparison's part of it. A classifier's weights on the parts are the
    /// paper's learned weights, and its bias is the threshold.
    pub fn features(&self) -> Vec<f32> {
        let mut parts = [0.0; Comparison::COUNT];
        for passed in self.matches() {
            parts[passed.comparison as usize] += passed.score / self.0.len() as f32;
        }
        [&[self.score()], &parts[..]].concat()
    }

    pub fn explain(&self) -> Matching {
        let matches = self.0.iter().map(|(wanted, found)| RelationMatch {
            hypothesis: wanted.to_string(),
            text: found.map(|passed| passed.text.to_string()),
            comparison: found.map(|passed| passed.comparison),
            score: found.map_or(0.0, |passed| passed.score),
        });
        Matching { score: self.score(), matches: matches.collect() }
    }

    fn matches(&self) -> impl Iterator<Item = Passed<'a>> {
        self.0.iter().filter_map(|(_, found)| *found)
    }
}

/// The first comparison that two relations pass, and its score, given that their dependents agree.
fn compare(
    text: &Dependency,
    claim: &Dependency,
    snapshot: &Snapshot,
) -> Result<Option<(Comparison, f32)>, StoreError> {
    use Comparison::*;
    let Some((ours, theirs)) = text.head.zip(claim.head) else {
        return Ok(claim.head.is_none().then_some((OtherRelation, COMPLETE)));
    };
    let same_head = ours.gives(theirs);
    let close_verbs = || {
        let [ours, theirs] = [ours, theirs].map(|verb| snapshot.entry(verb.word.lemma));
        Ok::<_, StoreError>(ours?.distance(&*theirs?).is_some_and(|links| links <= CLOSE_VERBS))
    };
    let by_head = if same_head { COMPLETE } else { PARTIAL };
    Ok(Some(match (claim.relation.dep, text.relation.dep) {
        (Dep::Nsubj, Dep::Nsubj) if same_head => (SubjectVerb, COMPLETE),
        (Dep::Nsubj, Dep::Nsubj) if close_verbs()? => (WordnetSubjectVerb, PARTIAL),
        (Dep::Nsubj, Dep::Nsubj) => (SubjectSubject, PARTIAL),
        (Dep::Obj, Dep::Obj) if same_head => (ObjectVerb, PARTIAL),
        (Dep::Obj, Dep::Obj) if close_verbs()? => (WordnetObjectVerb, PARTIAL),
        (Dep::Nsubj, Dep::Obj) | (Dep::Obj, Dep::Nsubj) if same_head => {
            (CrossSubjectObject, PARTIAL)
        }
        // A measure or a date is one node, which holds the unit as well as the number.
        (role, _) if role != Dep::Nummod && claim.dependent.word.value.is_some() => {
            (Number, COMPLETE)
        }
        _ if !text.relation.agrees(claim.relation) => return Ok(None),
        (Dep::Nummod, _) if same_head => (Number, COMPLETE),
        (Dep::Det, _) if same_head => (Determiner, COMPLETE),
        (Dep::Obj | Dep::Nummod | Dep::Det, _) => return Ok(None),
        (Dep::Compound | Dep::Flat, _) => (Noun, by_head),
        (Dep::Obl | Dep::Nmod, _) if !matches!(claim.relation.detail(), "" | "poss") => {
            (Preposition, by_head)
        }
        _ => (OtherRelation, by_head),
    }))
}
