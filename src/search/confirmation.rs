//! Tries a statement on sentences, with the prover and the classifier that judge any claim.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rte_syntax::Tree;

use super::binding::{self, Filling, Mentions};
use super::parsed::Parsed;
use super::{Error, Hit, corpus};
use crate::engine::Rules;
use crate::forest::NodeId;
use crate::inference::{Bridge, Claim};
use crate::label::Gold;
use crate::logic::{Contexts, Direction, Quantifier};
use crate::methods::Coverage;
use crate::plain::{Statement, Variable};
use crate::proof::{Prover, Searched};
use crate::{Basis, Engine, Label, Step};

/// The sentences that one thread takes at a time, and that share their lookups of rules.
const SHARE: usize = 16;

/// A sentence, and where it stands.
pub(super) struct Candidate {
    file: Arc<Path>,
    line: u64,
    sentence: Parsed,
}

impl Candidate {
    pub fn new(file: &Arc<Path>, first_line: u64, sentence: Parsed) -> Candidate {
        Candidate { file: file.clone(), line: first_line + sentence.lines_in, sentence }
    }
}

pub(super) struct Confirmer<'a> {
    pub rules: Rules<'a>,
    /// The statement with its blanks empty.
    pub claim: Claim,
    pub wanted: Label,
    statement: Statement,
    likely: bool,
}

impl<'a> Confirmer<'a> {
    pub fn new(rules: Rules<'a>, statement: Statement, wanted: Label, likely: bool) -> Self {
        Confirmer {
            claim: Claim::new(&rules.grammar, &statement.tree),
            rules,
            wanted,
            statement,
            likely,
        }
    }

    pub fn engine(&self) -> &'a Engine {
        self.rules.engine
    }

    pub fn variables(&self) -> &[Variable] {
        &self.statement.variables
    }

    /// The hits among some sentences, in their order.
    pub fn hits(&self, candidates: &[Candidate]) -> Result<Vec<Hit>, Error> {
        let shares = candidates.par_chunks(SHARE).map(|share| {
            let mut bridge = Bridge::new(&self.rules.grammar, &self.rules.snapshot, &self.claim)?;
            share.iter().map(|candidate| self.in_sentence(&mut bridge, candidate)).collect()
        });
        let shares = shares.collect::<Result<Vec<Vec<_>>, Error>>()?;
        Ok(shares.into_iter().flatten().flatten().collect())
    }

    fn in_sentence(&self, bridge: &mut Bridge, candidate: &Candidate) -> Result<Vec<Hit>, Error> {
        let Parsed { tree, substitutes, .. } = &candidate.sentence;
        let words = || substitutes.iter().map(|(_, it)| it).chain([tree]).flat_map(Tree::words);
        let mut kinds = self.variables().iter().filter_map(|variable| variable.kind);
        if !kinds.all(|kind| words().any(|word| word.entity == Some(kind))) {
            return Ok(Vec::new());
        }
        let substitutes: Vec<_> = substitutes.iter().map(|(chain, it)| (*chain, it)).collect();
        let text = bridge.extend(vec![self.rules.grammar.close(tree, &substitutes)])?.remove(0);
        let fillings = binding::fillings(&text, &self.claim, self.variables());
        if fillings.is_empty() {
            return Ok(Vec::new());
        }
        let searched =
            Searched { passage: 0, sentence: 0, contexts: Contexts::of(&text.forest), text };
        Trial { confirmer: self, bridge, searched, candidate }.hits(&fillings)
    }
}

/// Those of a binding. "Ann or Bob" is the same as "Bob or Ann".
fn words((_, phrase): &(String, String)) -> BTreeSet<&str> {
    phrase.split(' ').collect()
}

/// One sentence with its forest, on which the fillings are tried.
struct Trial<'a> {
    confirmer: &'a Confirmer<'a>,
    bridge: &'a Bridge<'a>,
    searched: Searched,
    candidate: &'a Candidate,
}

impl Trial<'_> {
    /// Estimates are tried only for the things about which nothing is proved.
    fn hits(&self, fillings: &[Filling]) -> Result<Vec<Hit>, Error> {
        let bases = [Some(Basis::Proof), self.confirmer.likely.then_some(Basis::Estimate)];
        let mut hits = Vec::new();
        for basis in bases.into_iter().flatten() {
            for filling in fillings {
                let mentions = Mentions::of(&self.searched.text.forest, filling);
                if hits.iter().all(|(taken, _)| !mentions.are(taken)) {
                    hits.extend(self.hit(filling, basis)?.map(|hit| (mentions, hit)));
                }
            }
        }
        hits.sort_by(|(a, _), (b, _)| a.cmp(b));
        let mut hits: Vec<_> = hits.into_iter().map(|(_, hit)| hit).collect();
        hits.dedup_by(|a, b| a.bindings.iter().map(words).eq(b.bindings.iter().map(words)));
        Ok(hits)
    }

    fn hit(&self, filling: &Filling, basis: Basis) -> Result<Option<Hit>, Error> {
        let forest = &self.searched.text.forest;
        let whole: Vec<_> = filling.iter().map(|&node| forest.current_tree(node)).collect();
        let cores: Vec<_> = whole.iter().map(Tree::core).collect();
        // "Every town in Norway" cannot do without its last words.
        let whole = Some(whole).filter(|whole| basis == Basis::Proof && *whole != cores);
        for phrases in [cores].into_iter().chain(whole) {
            let Some((probability, steps)) = self.judge(&phrases, basis)? else { continue };
            let names = self.confirmer.variables().iter().map(|variable| variable.name.clone());
            let spelled = filling.iter().zip(&phrases).map(|(&node, it)| self.spelling(node, it));
            return Ok(Some(Hit {
                file: corpus::shown(&self.candidate.file).to_owned(),
                line: self.candidate.line,
                sentence: self.candidate.sentence.text.clone(),
                bindings: names.zip(spelled).collect(),
                label: self.confirmer.wanted,
                basis,
                probability,
                steps,
            }));
        }
        Ok(None)
    }

    /// The probability and the proof, if the statement with these phrases has the wanted label on
    /// this basis.
    fn judge(&self, phrases: &[Tree], basis: Basis) -> Result<Option<(f32, Vec<Step>)>, Error> {
        let Confirmer { rules, claim: blank, wanted, statement, .. } = self.confirmer;
        let tree = binding::filled(&statement.tree, &statement.variables, phrases);
        let claim = Claim::new(&rules.grammar, &tree);
        // "No firm bought it" names no buyer.
        let direction = |claim: &Claim| claim.at(claim.root).head.direction;
        if direction(&claim) != direction(blank) {
            return Ok(None);
        }
        let (bridge, searched) = (self.bridge, std::slice::from_ref(&self.searched));
        let finding = Prover { bridge, searched, focus: 1 }.examine(&claim);
        let proved = finding.proof.as_ref().map(|proof| proof.label);
        if proved != (basis == Basis::Proof).then_some(*wanted) {
            return Ok(None);
        }
        let weighed = rules.weigh(&Coverage::new(&claim, searched, bridge), &finding)?;
        let steps = finding.proof.map(|proof| proof.steps).unwrap_or_default();
        Ok((weighed.label == *wanted).then(|| (weighed.probabilities.of(Gold::Is(*wanted)), steps)))
    }

    /// A phrase whose "no" has gone to its verb is not as written: it is "any firm".
    fn spelling(&self, node: NodeId, phrase: &Tree) -> String {
        let mut contexts = self.searched.contexts.at(node).iter();
        let is_denied = Quantifier::of(&self.searched.text.forest, node).takes_scope()
            && contexts.any(|placed| placed.phrase.direction == Direction::Down);
        if is_denied { phrase.sentence() } else { self.candidate.sentence.spelling(phrase) }
    }
}
