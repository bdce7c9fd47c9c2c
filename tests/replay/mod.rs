//! Checks a proof without trusting the engine: its start, every step, and its end.

mod step;

use std::collections::BTreeSet;

use rte::internal::Action;
use rte::{Basis, ClaimVerdict, Excerpt, Label, Step, Store, Verdict};
use rte_syntax::coreference::{self, Referents};
use rte_syntax::rule::{Arrow, RuleRelation, Template};
use rte_syntax::{Dep, Layout, Parser, Pos, Relation, Sentence, Trait, Tree, Word};
use rte_syntax::{Language, models};

use crate::common;
use crate::explicit::fixpoint::derive;
use crate::explicit::key;

/// More than the canonical rules make of any claim of the tests.
const MAX_FORMS: usize = 1_000;

pub struct Replayer {
    parser: Parser,
    canonical: Vec<Template>,
}

impl Replayer {
    pub fn new(language: Language) -> Replayer {
        let store = Store::open(common::options().database()).unwrap();
        let mut rules = store.snapshot().unwrap().grammar(language).unwrap();
        rules.retain(|rule| rule.relation == RuleRelation::Canonical);
        let canonical = rules.into_iter().map(|rule| rule.template).collect();
        let model = models::locate_for(language, Some(&common::model_folder()), &common::home());
        Replayer { parser: Parser::load(&model.unwrap()).unwrap(), canonical }
    }

    /// Replays the proofs of a verdict, if it has any.
    pub fn check(&self, text: &str, hypothesis: &str, verdict: &Verdict) -> Result<(), String> {
        let (text, hypothesis) = (self.read(text), self.read(hypothesis));
        for claim in verdict.claims.iter().filter(|claim| claim.basis == Basis::Proof) {
            let cited = claim.evidence.iter().map(|evidence| text.find(&evidence.excerpt));
            let cited: Vec<_> = cited.map(|at| text.trees[at].clone()).collect();
            let ends = chain_ends(&claim.steps, &cited)?;
            let goals = hypothesis.readings(hypothesis.find(&claim.excerpt), &text);
            if !goals.iter().any(|goal| self.is_shown(claim, goal, &cited, &ends)) {
                let last = ends.last().copied().unwrap_or(&cited[0]);
                return Err(format!("no {:?} of {}\n  ends at {last}", claim.label, goals[0]));
            }
        }
        Ok(())
    }

    fn read<'a>(&self, text: &'a str) -> Parsed<'a> {
        let layout = Layout::of(text);
        let parses = self.parser.parse(&layout.pieces().collect::<Vec<_>>());
        let sentences = layout.assemble(parses.into_iter());
        let mut trees: Vec<_> = sentences.iter().filter_map(Tree::of).collect();
        coreference::resolve(&mut trees);
        Parsed { text, layout, sentences, trees }
    }

    /// Whether chains with these ends settle the claim as its verdict says.
    fn is_shown(&self, claim: &ClaimVerdict, goal: &Tree, cited: &[Tree], ends: &[&Tree]) -> bool {
        let reaches = |goal: &Tree| match ends {
            [] => cited.iter().any(|sentence| alike(sentence, goal)),
            [end] => alike(end, goal),
            _ => false,
        };
        match (claim.label.unwrap(), claim.steps.iter().filter(|step| is_opposite(step)).count()) {
            (Label::Entailment, 0) => reaches(goal) || is_made_of(goal, cited, ends),
            (Label::Contradiction, 1) => reaches(goal),
            (Label::Contradiction, 0) => {
                let forms = derive(&self.canonical, goal, MAX_FORMS).unwrap();
                forms.values().flat_map(denials).any(|denial| reaches(&denial))
            }
            _ => false,
        }
    }
}

struct Parsed<'a> {
    text: &'a str,
    layout: Layout,
    sentences: Vec<Sentence>,
    trees: Vec<Tree>,
}

impl Parsed<'_> {
    fn find(&self, excerpt: &Excerpt) -> usize {
        let (offset, _) = self.text.char_indices().nth(excerpt.span[0]).unwrap();
        let starts =
            |sentence: &Sentence| self.layout.original(sentence.span()).start as usize == offset;
        self.sentences.iter().position(starts).expect("a verdict cites whole sentences")
    }

    /// A claim as parsed, and as parsed after a sentence of the text; its pronouns are replaced.
    fn readings(&self, at: usize, text: &Parsed) -> Vec<Tree> {
        let referents = Referents::of(&self.trees);
        let referent = |pronoun: &Word| {
            let parsed = self.trees[at].words().find(|word| word.span == pronoun.span)?;
            referents.substitutes(parsed).next().map(|referent| referent.tree.clone())
        };
        let reread = text.sentences.iter().filter_map(|like| self.sentences[at].parsed_like(like));
        let all = [self.sentences[at].clone()].into_iter().chain(reread);
        all.filter_map(|sentence| Some(resolved(&Tree::of(&sentence)?, &referent))).collect()
    }
}

fn resolved(tree: &Tree, referent: &impl Fn(&Word) -> Option<Tree>) -> Tree {
    let phrase = referent(&tree.word).filter(|_| tree.word.pos == Pos::Pron);
    let mut head = phrase.unwrap_or(Tree::leaf(tree.word));
    head.children
        .extend(tree.children.iter().map(|(own, child)| (*own, resolved(child, referent))));
    head
}

/// Checks every step, and that each chain of them starts at a cited sentence.
fn chain_ends<'a>(steps: &'a [Step], cited: &[Tree]) -> Result<Vec<&'a Tree>, String> {
    if let Some(step) = steps.iter().find(|step| !step::is_valid(step, cited)) {
        return Err(format!("{} does not make\n  {}\n  of {}", step.rule, step.after, step.before));
    }
    // The way back to the claim's wording starts from the claim's own canonical tree.
    let follows = |last: &Step, next: &Step| match next.action {
        Action::Undo(_) => alike(&last.after, &next.before),
        _ => key(&last.after) == key(&next.before),
    };
    let end = |chain: &'a [Step]| match cited.iter().any(|tree| alike(tree, &chain[0].before)) {
        true => Ok(&chain[chain.len() - 1].after),
        false => Err(format!("nothing leads to {}", chain[0].before)),
    };
    steps.chunk_by(follows).map(end).collect()
}

fn is_opposite(step: &Step) -> bool {
    match &step.action {
        Action::Apply(template) => template.arrow() == Some(Arrow::Opposes),
        Action::Reword => step.rule.contains(" >< "),
        _ => false,
    }
}

/// Whether two trees are the same but for what a proof does not spell out: articles, "any" and
/// "ever", number, aspect, a past or present that one side leaves unsaid, `obl` for `nmod`, and how
/// the tagger classed a word.
fn alike(ours: &Tree, theirs: &Tree) -> bool {
    let (a, b) = (&ours.word, &theirs.word);
    let fixed = Trait::Future
        | Trait::Passive
        | Trait::Question
        | Trait::Command
        | Trait::Comparative
        | Trait::Superlative;
    let same_word = (a.lemma == b.lemma || a.form == b.form && !a.form.is_empty())
        && a.traits & fixed == b.traits & fixed
        && (a.tense().is_subset(b.tense()) || b.tense().is_empty());
    let mut free: Vec<_> =
        theirs.children.iter().filter(|(_, child)| !is_idle(&child.word)).collect();
    let mut spoken = ours.children.iter().filter(|(_, child)| !is_idle(&child.word));
    let paired = |(relation, child): &(Relation, Tree)| {
        let twin =
            free.iter().position(|(role, other)| relation.agrees(*role) && alike(child, other));
        twin.map(|at| free.remove(at)).is_some()
    };
    same_word && spoken.all(paired) && free.is_empty()
}

fn is_idle(word: &Word) -> bool {
    matches!(&*word.lemma, "a" | "an" | "the" | "some" | "any" | "ever" | "一")
}

/// The clause with its "not" put in or taken out, and perhaps one "every" turned "some" or back.
fn denials(claim: &Tree) -> Vec<Tree> {
    fn toggle(tree: &mut Tree, dep: Dep, lemmas: &[&str], pos: Pos) {
        match tree.children.iter().position(|(_, child)| lemmas.contains(&&*child.word.lemma)) {
            Some(at) => drop(tree.children.remove(at)),
            None => tree.children.push((dep.into(), Tree::leaf(Word::new(lemmas[0], pos)))),
        }
    }
    let mut denial = claim.clone();
    toggle(&mut denial, Dep::Advmod, &[claim.word.language().negation()], Pos::Part);
    let duals = (0..denial.children.len()).map(|at| {
        let mut dual = denial.clone();
        toggle(&mut dual.children[at].1, Dep::Det, &["every", "each", "all"], Pos::Det);
        dual
    });
    duals.chain([denial.clone()]).collect()
}

/// Whether a claim has separable parts, and several chains end in just its words between them.
fn is_made_of(claim: &Tree, cited: &[Tree], ends: &[&Tree]) -> bool {
    let content = |tree: &Tree| -> BTreeSet<_> {
        let words = tree.words().filter(|word| !is_idle(word) && word.pos != Pos::Pron);
        words.map(|word| word.lemma).filter(|lemma| lemma != "be").collect()
    };
    let mut relations = claim.subtrees().flat_map(|tree| &tree.children);
    let separable =
        relations.any(|(relation, _)| matches!(relation.dep, Dep::Conj | Dep::Appos | Dep::Acl));
    let wanted = content(claim);
    let stepless = cited.iter().map(content).filter(|words| words.is_subset(&wanted));
    let parts: Vec<_> = stepless.chain(ends.iter().copied().map(content)).collect();
    separable && parts.len() > 1 && parts.into_iter().flatten().collect::<BTreeSet<_>>() == wanted
}
