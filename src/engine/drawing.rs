//! The trees and forests behind a verdict, as data that a page can draw.

use std::collections::BTreeSet;

use rte_syntax::Tree;
use serde::Serialize;

use super::examiner::{Examiner, Inquiry};
use super::{Engine, Error, Evidence, Excerpt};
use crate::forest::{Derivation, EdgeId, Forest, NodeId, Shift};
use crate::methods::Method;
use crate::pairs::Pair;
use crate::proof::rule_of;

const MAX_CLAIMS: usize = 50;
const MAX_SENTENCES: usize = 6;
const MAX_NODES: usize = 120;

/// What was searched to judge a pair.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Drawings {
    /// For the first 50 claims of the verdict, in its order.
    pub claims: Vec<ClaimDrawing>,
}

/// A sentence of the hypothesis, and the sentences in which it was looked for.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClaimDrawing {
    #[serde(flatten)]
    pub excerpt: Excerpt,
    /// With its pronouns replaced.
    pub tree: Diagram,
    /// At most six, those of the proof or the closest alignment first; none for a skipped claim.
    pub sentences: Vec<SentenceDrawing>,
}

/// A sentence of the text, and what the rules made of it for one claim.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SentenceDrawing {
    #[serde(flatten)]
    pub evidence: Evidence,
    pub tree: Diagram,
    pub forest: Diagram,
}

/// A compact forest, or a tree, which is a forest without alternatives.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagram {
    /// At most 120, oldest first. The roots are those of edge 0.
    pub nodes: Vec<DrawnNode>,
    /// How many more the forest has.
    pub omitted: usize,
}

/// A word of a diagram.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DrawnNode {
    pub lemma: String,
    /// As written; empty for a word that a rule made.
    pub form: String,
    pub pos: String,
    pub traits: Vec<String>,
    /// The disjunction edge of which it is a target. Nodes of one edge are alternatives.
    pub edge: EdgeId,
    /// Its dependents, in the order of the text.
    pub links: Vec<DrawnLink>,
    /// The rule that added it; none for a word of the sentence.
    pub rule: Option<DrawnRule>,
    /// Whether a canonical form has replaced it.
    pub superseded: bool,
    /// Its part in the proof, or else in the closest alignment.
    pub role: Option<Role>,
}

/// A node's end of a disjunction edge.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DrawnLink {
    pub relation: String,
    pub edge: EdgeId,
}

/// The application of a rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DrawnRule {
    pub id: String,
    /// In the notation.
    pub rule: String,
    pub source: String,
    pub shift: Shift,
    /// Whether it may be a step of a proof here.
    pub trusted: bool,
}

/// How a node serves a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It is laid over a word of the claim.
    Aligned,
    /// An aligned node is derived from it.
    Premise,
}

impl Engine {
    /// The dependency trees and compact forests in which a pair's claims are looked for.
    #[doc(hidden)]
    pub fn drawings(&self, pair: &Pair) -> Result<Drawings, Error> {
        let passages: Vec<_> = pair.text.iter().map(|it| (&*it.id, &*it.text)).collect();
        self.with_readings(&passages, &pair.hypothesis, |engine, passages, hypothesis| {
            engine.examiner(passages, hypothesis)?.drawings()
        })
    }
}

impl Examiner<'_> {
    fn drawings(&self) -> Result<Drawings, Error> {
        let skipped = self.hypothesis.skipped().into_iter().take(MAX_CLAIMS);
        let claims = skipped.enumerate().map(|(index, skipped)| {
            Ok(ClaimDrawing {
                excerpt: self.hypothesis.excerpt(self.hypothesis.sentences[index].span()),
                tree: Diagram::of_tree(&self.claim_tree(index)),
                sentences: if skipped { Vec::new() } else { self.sentence_drawings(index)? },
            })
        });
        Ok(Drawings { claims: claims.collect::<Result<_, Error>>()? })
    }

    fn sentence_drawings(&self, index: usize) -> Result<Vec<SentenceDrawing>, Error> {
        let claim = self.claim(index);
        let Inquiry { bridge, searched, finding, .. } = self.inquire(&claim)?;
        let takes_proofs = self.rules.engine.options.method == Method::Combined;
        let aligned: Vec<_> = match finding.proof.filter(|_| takes_proofs) {
            Some(proof) => {
                [proof].into_iter().chain(finding.dissent).flat_map(|it| it.aligned).collect()
            }
            None => finding.closest.iter().flat_map(|(at, closest)| closest.nodes(*at)).collect(),
        };
        let aligned_in = |sentence| aligned.iter().filter(move |(at, _)| *at == sentence);
        let mut order: Vec<_> = (0..searched.len()).collect();
        order.sort_by_key(|&at| aligned_in(at).next().is_none());
        let draw = |at: usize| {
            let (passage, sentence) = (searched[at].passage, searched[at].sentence);
            let forest = &searched[at].text.forest;
            let aligned = aligned_in(at).map(|&(_, node)| node).collect();
            SentenceDrawing {
                evidence: self.evidence(passage, sentence),
                tree: Diagram::of_tree(&self.passages[passage].reading.trees[sentence]),
                forest: Diagram::new(forest, &aligned, |id| {
                    let maker = forest.maker(id)?;
                    let derivation = forest[maker].derivation.as_ref()?;
                    let (id, rule, source) = rule_of(&bridge, forest, maker, derivation);
                    let &Derivation { shift, trusted, .. } = derivation;
                    Some(DrawnRule { id: id.into(), rule, source: source.into(), shift, trusted })
                }),
            }
        };
        Ok(order.into_iter().take(MAX_SENTENCES).map(draw).collect())
    }
}

impl Diagram {
    fn of_tree(tree: &Tree) -> Diagram {
        Diagram::new(&Forest::new(tree), &BTreeSet::new(), |_| None)
    }

    fn new(
        forest: &Forest,
        aligned: &BTreeSet<NodeId>,
        rule: impl Fn(NodeId) -> Option<DrawnRule>,
    ) -> Diagram {
        let premises = forest.ancestry(aligned.iter().copied());
        let draw = |id: NodeId| {
            let node = &forest[id];
            let links = node.links.iter();
            let role = if aligned.contains(&id) { Role::Aligned } else { Role::Premise };
            DrawnNode {
                lemma: node.word.lemma.to_string(),
                form: node.word.form.to_string(),
                pos: node.word.pos.to_string(),
                traits: node.word.traits.iter().map(|it| it.to_string()).collect(),
                edge: node.edge,
                links: links
                    .map(|link| DrawnLink { relation: link.relation.to_string(), edge: link.edge })
                    .collect(),
                rule: rule(id),
                superseded: node.superseded,
                role: premises.contains(&id).then_some(role),
            }
        };
        let kept = foremost(forest, &premises);
        Diagram { omitted: forest.size() - kept.len(), nodes: kept.into_iter().map(draw).collect() }
    }
}

/// As many nodes as fit, each reached from the root through others that are kept: first those that
/// are used, then the words of the sentence, then the oldest.
fn foremost(forest: &Forest, used: &BTreeSet<NodeId>) -> BTreeSet<NodeId> {
    let ranked = |edge| forest.alternatives(edge).map(|id| (!used.contains(&id), id));
    let (mut kept, mut reached) = (BTreeSet::new(), BTreeSet::from_iter(ranked(EdgeId::ROOT)));
    while kept.len() < MAX_NODES
        && let Some((_, id)) = reached.pop_first()
    {
        if kept.insert(id) {
            reached.extend(forest[id].links.iter().flat_map(|link| ranked(link.edge)));
        }
    }
    kept
}
