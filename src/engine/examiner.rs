//! Judges the claims of one hypothesis: search, proof, features, verdict.

use rte_syntax::Tree;

use super::error::check_quoted;
use super::rules::{Rules, Weighed};
use super::{Basis, ClaimVerdict, Consultation, Error, Reading, Source, Verdict, premise};
use crate::inference::{Bridge, Claim, Closure, Selection};
use crate::logic::Contexts;
use crate::methods::Coverage;
use crate::proof::{Finding, Prover, Searched};
use crate::store::Cache;

/// One pair, under one generation of the rules.
pub(super) struct Examiner<'a> {
    pub rules: Rules<'a>,
    pub passages: &'a [Source<'a>],
    pub hypothesis: &'a Reading,
}

/// What the search for one claim came to.
pub(super) struct Inquiry<'a> {
    pub bridge: Bridge<'a>,
    pub selection: Selection,
    /// The forests of the selected sentences.
    pub searched: Vec<Searched>,
    pub finding: Finding,
}

impl Examiner<'_> {
    pub fn verdict(&self) -> Result<Verdict, Error> {
        let (mut claims, mut budget_hit) = (Vec::new(), false);
        let readings = self.passages.iter().map(|it| it.reading).chain([self.hypothesis]);
        let (given, mut quoted) = (readings.map(|it| it.text.len()).sum(), 0);
        let skipped = self.hypothesis.skipped();
        for (index, sentence) in self.hypothesis.sentences.iter().enumerate() {
            let excerpt = self.hypothesis.excerpt(sentence.span());
            if skipped[index] {
                claims.push(ClaimVerdict::skipped(excerpt));
                continue;
            }
            let claim = self.claim(index);
            let Inquiry { bridge, selection, searched, finding } = self.inquire(&claim)?;
            budget_hit |= claim.budget_hit
                || selection.budget_hit
                || searched.iter().any(|it| it.text.budget_hit || self.is_fragment(it))
                || finding.closest.iter().any(|(_, alignment)| alignment.budget_hit);
            let coverage = Coverage::new(&claim, &searched[..selection.focus], &bridge);
            let weighed = self.rules.weigh(&coverage, &finding)?;
            let is_open = weighed.basis != Basis::Proof && self.rules.engine.cascade.is_some();
            let judge = is_open.then(|| self.question(index, &selection, &weighed));
            let verdict = self.explain(excerpt, &coverage, &searched, finding, weighed);
            quoted += verdict.quoted_bytes();
            check_quoted(quoted, given)?;
            claims.push(ClaimVerdict { judge, ..verdict });
        }
        Ok(Verdict::of(claims, budget_hit))
    }

    /// The forests that are searched, one graph for each claim and sentence.
    pub fn graphviz(&self) -> Result<String, Error> {
        let mut graphs = String::new();
        for index in 0..self.hypothesis.trees.len() {
            let searched = self.inquire(&self.claim(index))?.searched;
            graphs.extend(searched.iter().map(|searched| searched.text.forest.graphviz()));
        }
        Ok(graphs)
    }

    pub fn claim(&self, index: usize) -> Claim {
        Claim::new(&self.rules.grammar, &self.claim_tree(index))
    }

    pub fn claim_tree(&self, index: usize) -> Tree {
        let text = self.passages.iter().flat_map(|source| &source.reading.sentences);
        self.hypothesis.claim(index, text)
    }

    fn is_fragment(&self, searched: &Searched) -> bool {
        self.passages[searched.passage].reading.sentences[searched.sentence].is_fragment
    }

    /// The passage and the index there of each sentence of the text.
    fn places(&self) -> Vec<(usize, usize)> {
        let all = self.passages.iter().enumerate().flat_map(|(passage, source)| {
            (0..source.reading.trees.len()).map(move |sentence| (passage, sentence))
        });
        all.collect()
    }

    /// What to ask the neural judge about a claim. Until it answers, the estimate stands in.
    fn question(&self, claim: usize, selection: &Selection, estimate: &Weighed) -> Consultation {
        let ranked = selection.sentences.iter().chain(&selection.runners_up).copied();
        Consultation {
            premise: premise::of(self.passages, &self.places(), ranked),
            hypothesis: self.hypothesis.standalone(claim),
            probabilities: estimate.probabilities,
            language: self.rules.language,
        }
    }

    /// Picks the sentences that matter, grows their forests towards the claim, and seeks a proof.
    pub fn inquire<'a>(&'a self, claim: &'a Claim) -> Result<Inquiry<'a>, Error> {
        let mut bridge = Bridge::new(&self.rules.grammar, &self.rules.snapshot, claim)?;
        let (all, reading) = (self.places(), |passage: usize| self.passages[passage].reading);
        let selection = bridge.select(all.iter().map(|&(passage, sentence)| {
            let phrases = reading(passage).substitutes(sentence).map(|(_, it)| &it.tree);
            phrases.chain([&reading(passage).trees[sentence]])
        }))?;
        let places = selection.sentences.iter().map(|&at| all[at]);
        let closures = places.clone().map(|(passage, at)| self.closure(reading(passage), at));
        let searched =
            places.zip(bridge.extend(closures.collect())?).map(|((passage, sentence), text)| {
                Searched { passage, sentence, contexts: Contexts::of(&text.forest), text }
            });
        let searched: Vec<_> = searched.collect();
        let prover = Prover { bridge: &bridge, searched: &searched, focus: selection.focus };
        Ok(Inquiry { finding: prover.examine(claim), bridge, selection, searched })
    }

    fn closure(&self, reading: &Reading, sentence: usize) -> Closure {
        let tree = &reading.trees[sentence];
        let substitutes = reading.phrases(sentence);
        let Rules { engine, grammar, .. } = &self.rules;
        let inputs = ("closure", grammar.hash(), tree, &substitutes);
        Cache::recall(engine.cache.as_ref(), inputs, || grammar.close(tree, &substitutes))
    }
}
