//! Decides whether an alignment that fails by one opposite or one value proves a contradiction.

use rte_syntax::rule::Mark;
use rte_syntax::{Dep, Pos};

use super::aligner::Pairing;
use super::{Alignment, Flaw, Likeness, licence};
use crate::forest::{Link, NodeId, Shift};
use crate::inference::{Bridged, Claim};
use crate::logic::{Direction, Quantifier, Truth};

impl Alignment {
    /// Whether text and claim describe the very same thing, and say what excludes each other of it.
    /// "A man rose" and "a man fell", or "3 red cars" and "5 cars", may both be true.
    pub(super) fn is_clash(&self, text: &Bridged, claim: &Claim) -> bool {
        let mut flaws = self.flaws();
        let (Some((Flaw::Clash, word)), None) = (flaws.next(), flaws.next()) else {
            return false;
        };
        let clash = Clash { text, claim, word, path: claim.lineage(word).collect() };
        clash.path.iter().all(|&id| clash.is_predicated(id) && clash.is_asserted(id))
            && self.pairings.iter().all(|pairing| clash.is_about_the_same(pairing))
    }
}

/// The one word of a claim that the text excludes.
struct Clash<'a> {
    text: &'a Bridged,
    claim: &'a Claim,
    word: NodeId,
    /// From that word up to the root.
    path: Vec<NodeId>,
}

impl Clash<'_> {
    /// Whether a word on the path has a role that holds only one thing at a time.
    fn is_predicated(&self, id: NodeId) -> bool {
        let Some((_, link)) = self.claim.at(id).parent else { return true };
        match link.relation.dep {
            // What lasted two years lasted one.
            _ if link.relation.detail() == "for" => false,
            Dep::Xcomp => true,
            // Any other phrase can clash only by being, or being counted by, a value.
            Dep::Nsubj | Dep::Obj | Dep::Obl | Dep::Nummod | Dep::Advmod => {
                self.claim.tree[self.word].word.value.is_some()
            }
            _ => false,
        }
    }

    fn is_asserted(&self, id: NodeId) -> bool {
        let place = self.claim.at(id);
        place.phrase.direction == Direction::Up
            && (self.claim.tree[id].word.pos != Pos::Verb || place.head.truth == Truth::True)
    }

    fn is_about_the_same(&self, pairing: &Pairing) -> bool {
        let counts_one =
            pairing.claim == self.word && licence::is_one(&self.text.forest[pairing.text].word);
        !counts_one
            && (self.is_in_definite_phrase(pairing.claim)
                || self.drops_nothing_narrower(pairing)
                    && self.has_equal_words(pairing)
                    && !self.may_be_another(pairing))
    }

    /// A definite phrase is the same thing however it is described.
    fn is_in_definite_phrase(&self, id: NodeId) -> bool {
        self.claim.lineage(id).any(|id| {
            !self.path.contains(&id)
                && Quantifier::of(&self.claim.tree, id) == Quantifier::Referential
        })
    }

    fn drops_nothing_narrower(&self, pairing: &Pairing) -> bool {
        let harmless = Mark::Idle | Mark::Aside | Mark::Apart | Mark::Presupposed;
        let links = &self.text.forest[pairing.text].links;
        pairing.dropped.iter().all(|&at| {
            links[at].relation.dep == Dep::Nsubj || !links[at].marks.is_disjoint(harmless)
        })
    }

    fn has_equal_words(&self, pairing: &Pairing) -> bool {
        let forest = &self.text.forest;
        let shifts =
            |step: NodeId| matches!(forest[step].shift(), Shift::General | Shift::Specific);
        !self.text.steps(pairing.text).any(shifts)
            && Likeness::of(&forest[pairing.text].word, &self.claim.tree[pairing.claim].word)
                != Likeness::Within
    }

    /// Whether an argument beside the clash is indefinite on either side.
    fn may_be_another(&self, pairing: &Pairing) -> bool {
        let parent = self.claim.at(pairing.claim).parent;
        let is_predicate = parent.is_some_and(|(_, link)| link.relation.dep == Dep::Xcomp);
        let is_indefinite = |link: &Link| {
            link.relation.dep == Dep::Det
                && link.marks.is_disjoint(Mark::Definite | Mark::Universal)
        };
        let (ours, theirs) = (&self.text.forest[pairing.text], &self.claim.tree[pairing.claim]);
        !is_predicate
            && !self.path.contains(&pairing.claim)
            && ours.links.iter().chain(&theirs.links).any(is_indefinite)
    }
}
