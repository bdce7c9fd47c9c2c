//! Judges the claims of one hypothesis: search, proof, features, verdict.

use rte_syntax::{Span, Tree};

use super::rules::{Rules, Weighed};
use super::{
    Basis, ClaimVerdict, Consultation, Error, Evidence, Reading, Source, Verdict, premise,
};
use crate::inference::{Bridge, Claim, Closure, Selection};
use crate::label::Label;
use crate::logic::Contexts;
use crate::methods::Coverage;
use crate::proof::{Finding, Proof, Prover, Searched};

/// One pair, under one generation of the rules.
pub(super) struct Examiner<'a> {
    pub rules: Rules<'a>,
    pub passages: &'a [Source<'a>],
    pub hypothesis: &'a Reading,
}

impl Examiner<'_> {
    pub fn verdict(&self) -> Result<Verdict, Error> {
        let (mut claims, mut budget_hit) = (Vec::new(), false);
        let skipped = self.hypothesis.skipped();
        for (index, sentence) in self.hypothesis.sentences.iter().enumerate() {
            if skipped[index] {
                claims.push(ClaimVerdict::skipped(self.hypothesis.excerpt(sentence.span())));
                continue;
            }
            let claim = self.claim(index);
            let mut bridge = Bridge::new(&self.rules.grammar, &self.rules.snapshot, &claim)?;
            let (searched, selection) = self.search(&mut bridge)?;
            let Selection { focus, budget_hit: cut_short, .. } = selection;
            let finding = Prover { bridge: &bridge, searched: &searched, focus }.examine(&claim);
            budget_hit |=
                cut_short || finding.closest.iter().any(|(_, alignment)| alignment.budget_hit);
            let coverage = Coverage::new(&claim, &searched[..focus], &bridge);
            let weighed = self.rules.weigh(&coverage, &finding)?;
            let is_open = weighed.basis != Basis::Proof && self.rules.engine.cascade.is_some();
            let judge = is_open.then(|| self.question(index, &selection, &weighed));
            let verdict = self.explain(sentence.span(), &coverage, &searched, finding, weighed);
            claims.push(ClaimVerdict { judge, ..verdict });
        }
        Ok(Verdict::of(claims, budget_hit))
    }

    /// The forests that are searched, one graph for each claim and sentence.
    pub fn graphviz(&self) -> Result<String, Error> {
        let mut graphs = String::new();
        for index in 0..self.hypothesis.trees.len() {
            let claim = self.claim(index);
            let (searched, _) =
                self.search(&mut Bridge::new(&self.rules.grammar, &self.rules.snapshot, &claim)?)?;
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

    /// The forests of the sentences that matter, and how they were chosen.
    pub fn search(&self, bridge: &mut Bridge) -> Result<(Vec<Searched>, Selection), Error> {
        let all = self.places();
        let mut selection = bridge.select(all.iter().map(|&(passage, sentence)| {
            let reading = self.passages[passage].reading;
            reading
                .substitutes(sentence)
                .map(|(_, referent)| &referent.tree)
                .chain([&reading.trees[sentence]])
        }))?;
        let places = selection.sentences.iter().map(|&at| all[at]);
        let closures = places
            .clone()
            .map(|(passage, sentence)| self.closure(self.passages[passage].reading, sentence));
        let searched =
            places.zip(bridge.extend(closures.collect())?).map(|((passage, sentence), text)| {
                Searched { passage, sentence, contexts: Contexts::of(&text.forest), text }
            });
        let searched: Vec<_> = searched.collect();
        selection.budget_hit |= searched.iter().any(|searched| searched.text.budget_hit);
        Ok((searched, selection))
    }

    fn closure(&self, reading: &Reading, sentence: usize) -> Closure {
        let tree = &reading.trees[sentence];
        let substitutes = reading.phrases(sentence);
        let slot = self.rules.engine.cache.as_ref().and_then(|cache| {
            Some((cache, cache.key(&("closure", self.rules.grammar.hash(), tree, &substitutes))?))
        });
        slot.and_then(|(cache, key)| cache.get(key)).unwrap_or_else(|| {
            let closure = self.rules.grammar.close(tree, &substitutes);
            slot.inspect(|(cache, key)| cache.put(*key, &closure));
            closure
        })
    }

    fn explain(
        &self,
        span: Span,
        coverage: &Coverage,
        searched: &[Searched],
        Finding { proof, dissent, closest, .. }: Finding,
        Weighed { label, basis, probabilities, features, explanation }: Weighed,
    ) -> ClaimVerdict {
        let mut verdict = ClaimVerdict {
            label: Some(label),
            basis,
            probabilities,
            explanation,
            features,
            ..ClaimVerdict::skipped(self.hypothesis.excerpt(span))
        };
        let Some(proof) = proof.filter(|_| basis == Basis::Proof) else {
            let related = coverage.uncovered().count() < coverage.claim.content().count();
            let used = coverage.searched.iter().filter(|_| related);
            verdict.evidence.extend(used.map(|it| self.evidence(it.passage, it.sentence)));
            let mut words: Vec<_> = coverage.uncovered().collect();
            if words.is_empty() && label != Label::Entailment {
                // Every word is there, so what fails is how they are put together.
                words.extend(
                    closest
                        .iter()
                        .flat_map(|(_, alignment)| alignment.flaws())
                        .map(|(_, word)| word),
                );
            }
            let mut spans: Vec<_> = words
                .into_iter()
                .map(|word| coverage.claim.tree[word].word.span)
                .filter(|span| span.start < span.end)
                .collect();
            spans.sort_unstable();
            spans.dedup();
            verdict.unsupported =
                spans.into_iter().map(|span| self.hypothesis.excerpt(span)).collect();
            return verdict;
        };
        let mut places: Vec<_> = [&proof]
            .into_iter()
            .chain(&dissent)
            .flat_map(|proof| self.sentences(proof, searched))
            .collect();
        places.sort_unstable();
        places.dedup();
        verdict.evidence = places
            .into_iter()
            .map(|(passage, sentence)| self.evidence(passage, sentence))
            .collect();
        verdict.steps = proof
            .steps
            .into_iter()
            .chain(dissent.into_iter().flat_map(|denial| denial.steps))
            .collect();
        verdict
    }

    /// The passage and sentence of all that a proof uses, antecedents included.
    fn sentences(&self, proof: &Proof, searched: &[Searched]) -> Vec<(usize, usize)> {
        let antecedents = proof.mentions.iter().filter_map(|substitution| {
            let passage = searched[substitution.sentence].passage;
            let mut referents =
                self.passages[passage].reading.referents.substitutes(&substitution.mention);
            referents
                .find(|referent| referent.tree.word.lemma == substitution.phrase.lemma)
                .map(|referent| (passage, referent.sentence))
        });
        proof
            .sentences
            .iter()
            .map(|&at| (searched[at].passage, searched[at].sentence))
            .chain(antecedents)
            .collect()
    }

    pub fn evidence(&self, passage: usize, sentence: usize) -> Evidence {
        let Source { id, reading } = self.passages[passage];
        Evidence {
            passage: id.to_owned(),
            excerpt: reading.excerpt(reading.sentences[sentence].span()),
        }
    }
}
