//! Tries a statement on sentences, with the prover and the classifier that judge any claim.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rte_syntax::Tree;

use super::parsed::Parsed;
use super::{Error, Hit, binding, corpus};
use crate::engine::Rules;
use crate::inference::{Bridge, Claim};
use crate::label::Gold;
use crate::logic::Contexts;
use crate::methods::Coverage;
use crate::plain::{Statement, Variable};
use crate::proof::{Prover, Searched};
use crate::{Basis, Engine, Label};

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
        Ok(shares
            .collect::<Result<Vec<Vec<_>>, Error>>()?
            .into_iter()
            .flatten()
            .flatten()
            .collect())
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
            [Searched { passage: 0, sentence: 0, contexts: Contexts::of(&text.forest), text }];
        let (forest, mut hits) = (&searched[0].text.forest, Vec::new());
        // Estimates are tried only for the things about which nothing is proved.
        for basis in [Basis::Proof, Basis::Estimate].into_iter().take(1 + usize::from(self.likely))
        {
            for filling in &fillings {
                let mentions = binding::Mentions::of(forest, filling);
                if hits.iter().any(|(taken, _)| mentions.are(taken)) {
                    continue;
                }
                let whole: Vec<_> = filling.iter().map(|&node| forest.current_tree(node)).collect();
                let cores: Vec<_> = whole.iter().map(binding::core).collect();
                // "Every town in Norway" cannot do without its last words.
                let whole = Some(&whole).filter(|whole| basis == Basis::Proof && **whole != cores);
                for phrases in [&cores].into_iter().chain(whole) {
                    if let Some(hit) = self.judge(bridge, &searched, phrases, basis, candidate)? {
                        hits.push((mentions, hit));
                        break;
                    }
                }
            }
        }
        hits.sort_by(|(a, _), (b, _)| a.cmp(b));
        let mut hits: Vec<_> = hits.into_iter().map(|(_, hit)| hit).collect();
        hits.dedup_by(|a, b| a.bindings == b.bindings);
        Ok(hits)
    }

    /// The hit, if the statement with these phrases has the wanted label on this basis.
    fn judge(
        &self,
        bridge: &Bridge,
        searched: &[Searched],
        phrases: &[Tree],
        basis: Basis,
        candidate: &Candidate,
    ) -> Result<Option<Hit>, Error> {
        let tree = binding::filled(&self.statement.tree, self.variables(), phrases);
        let claim = Claim::new(&self.rules.grammar, &tree);
        // "No firm bought it" names no buyer.
        let direction = |claim: &Claim| claim.at(claim.root).head.direction;
        if direction(&claim) != direction(&self.claim) {
            return Ok(None);
        }
        let finding = Prover { bridge, searched, focus: 1 }.examine(&claim);
        let proved = finding.proof.as_ref().map(|proof| proof.label);
        if proved != (basis == Basis::Proof).then_some(self.wanted) {
            return Ok(None);
        }
        let weighed = self.rules.weigh(&Coverage::new(&claim, searched, bridge), &finding)?;
        let names = self.variables().iter().map(|variable| variable.name.clone());
        Ok((weighed.label == self.wanted).then(|| Hit {
            file: corpus::shown(&candidate.file).to_owned(),
            line: candidate.line,
            sentence: candidate.sentence.text.clone(),
            bindings: names
                .zip(phrases.iter().map(|phrase| candidate.sentence.spelling(phrase)))
                .collect(),
            label: weighed.label,
            basis,
            probability: weighed.probabilities.of(Gold::Is(weighed.label)),
            steps: finding.proof.map(|proof| proof.steps).unwrap_or_default(),
        }))
    }
}
