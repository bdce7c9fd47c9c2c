//! Where each word of a claim occurs in the forests of its text.

use rte_syntax::Pos;
use smallvec::SmallVec;

use super::parents::Parents;
use crate::forest::{Forest, NodeId, Shift};
use crate::inference::{Bridge, Claim};
use crate::logic::Direction;
use crate::proof::{Likeness, Searched, parts};

/// Features weigh every pair of two words' matches, and a long list can repeat a word very often.
const MAX_SPOTS: usize = 24;

/// A node of one of the searched sentences.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub sentence: usize,
    pub node: NodeId,
}

/// The matches of a claim's words, which all features start from.
pub(crate) struct Coverage<'a> {
    pub claim: &'a Claim,
    pub searched: &'a [Searched],
    pub(super) claim_parents: Parents<'a>,
    /// For each searched sentence.
    pub(super) parents: Vec<Parents<'a>>,
    bridge: &'a Bridge<'a>,
    spots: Vec<SmallVec<[Spot; 4]>>,
}

impl<'a> Coverage<'a> {
    pub fn new(claim: &'a Claim, searched: &'a [Searched], bridge: &'a Bridge) -> Self {
        let claim_parents = Parents::of(&claim.tree);
        let parents = searched.iter().map(|searched| Parents::of(&searched.text.forest)).collect();
        let mut coverage =
            Coverage { claim, searched, claim_parents, parents, bridge, spots: Vec::new() };
        coverage.spots = claim.tree.nodes().map(|id| coverage.find(id)).collect();
        coverage
    }

    fn find(&self, id: NodeId) -> SmallVec<[Spot; 4]> {
        let (word, downward) =
            (&self.claim.tree[id].word, self.claim.at(id).head.direction == Direction::Down);
        // A name is there if all its parts are, however the parser grouped them.
        let spelled = || {
            parts(&word.lemma).all(|part| {
                self.all().any(|spot| {
                    parts(&self.forest(spot)[spot.node].word.lemma).any(|other| other == part)
                })
            })
        };
        let covers = |spot: &Spot| {
            let node = &self.forest(*spot)[spot.node];
            match (Likeness::of(&node.word, word), node.shift()) {
                (Likeness::Different, _) | (_, Shift::Opposite) => false,
                (Likeness::Contains, _) | (_, Shift::Specific) => downward,
                (Likeness::Akin, _) => word.pos != Pos::Propn || spelled(),
                (likeness, _) => likeness.covers(),
            }
        };
        self.all().filter(covers).take(MAX_SPOTS).collect()
    }

    /// Every node of every sentence.
    pub fn all(&self) -> impl Iterator<Item = Spot> {
        let sentences = self.searched.iter().enumerate();
        sentences.flat_map(|(sentence, searched)| {
            searched.text.forest.nodes().map(move |node| Spot { sentence, node })
        })
    }

    /// The words of every sentence as written.
    pub fn written(&self) -> impl Iterator<Item = Spot> {
        let sentences = self.searched.iter().enumerate();
        sentences.flat_map(|(sentence, searched)| {
            searched.text.forest.written().map(move |node| Spot { sentence, node })
        })
    }

    pub fn forest(&self, spot: Spot) -> &'a Forest {
        &self.searched[spot.sentence].text.forest
    }

    /// The nodes that match a word of the claim.
    pub fn of(&self, word: NodeId) -> &[Spot] {
        &self.spots[word.index()]
    }

    /// The index of the written word that a node is, or was made from.
    pub fn place(&self, spot: Spot) -> Option<usize> {
        self.parents[spot.sentence].at(self.forest(spot)[spot.node].word.span.start)
    }

    /// That of the surest rules that give a word: 1 if it needs none, and 0 if nothing matches it.
    pub fn confidence(&self, word: NodeId) -> f32 {
        let of_spot = |spot: &Spot| {
            let text = &self.searched[spot.sentence].text;
            let steps = text.steps(spot.node).filter_map(|id| text.forest[id].derivation.as_ref());
            let rules = steps.filter_map(|step| self.bridge.rule(step.rule));
            rules.map(|(rule, _)| rule.confidence).product()
        };
        self.of(word).iter().map(of_spot).fold(0.0, f32::max)
    }

    /// The share of a word's parts that the text has but for an ending or a slip: "Iraqi" and
    /// "Iraq", "motorcyle".
    pub fn stems_found(&self, word: NodeId) -> f32 {
        let alike = |ours: &str, theirs: &str| {
            let shared = ours.bytes().zip(theirs.bytes()).take_while(|(a, b)| a == b).count();
            ours == theirs
                || shared >= 4 && shared + 1 >= ours.len().min(theirs.len())
                || shared >= 6
        };
        let is_written = |part: &&str| {
            let lemmas =
                self.written().map(|spot| self.forest(spot)[spot.node].word.lemma.as_str());
            lemmas.flat_map(parts).any(|other| alike(part, other))
        };
        let word = &self.claim.tree[word].word;
        let own = || parts(&word.lemma).filter(|_| word.value.is_none());
        super::share(own().filter(is_written).count(), own().count())
    }

    /// The content words that nothing matches.
    pub fn uncovered(&self) -> impl Iterator<Item = NodeId> {
        self.claim.content().filter(|&id| self.of(id).is_empty())
    }

    /// The indices of a node's links with an alternative that matches a word of the claim.
    pub fn links_to(&self, head: Spot, word: NodeId) -> impl Iterator<Item = (usize, Spot)> {
        let forest = self.forest(head);
        let spots = self.of(word).iter().filter(move |spot| spot.sentence == head.sentence);
        spots.filter_map(move |&spot| {
            Some((
                forest[head.node]
                    .links
                    .iter()
                    .position(|link| link.edge == forest[spot.node].edge)?,
                spot,
            ))
        })
    }
}
