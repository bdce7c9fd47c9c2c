//! Turns a parsed sentence into a [`Tree`].
//!
//! Prepositions, subordinators and conjunctions move into the relation, auxiliaries into traits, and
//! punctuation goes. Unlike in UD, the copula heads its clause, as "become" does: a noun is then
//! never a clause too, and negation and tense sit in one place for every predicate.

use std::borrow::Cow;
use std::ops::Range;

use ustr::Ustr;

use super::{traits, units, values};
use crate::sentence::lineage;
use crate::value::Mention;
use crate::{
    Dep, EntityKind, Pos, Relation, Sentence, Token, Trait, Tree, Value, Word, chinese, fold,
};

impl Tree {
    /// The tree of a sentence; none if it has no token.
    pub fn of(sentence: &Sentence) -> Option<Tree> {
        let mentions = units::values(&sentence.tokens);
        let mut tokens = Cow::from(&sentence.tokens);
        if !mentions.is_empty() {
            values::mend(tokens.to_mut(), &mentions);
        }
        let folder = Folder::new(&tokens, &mentions);
        let root = tokens.iter().position(|token| token.head.is_none())?;
        let (_, mut tree) = folder.phrase(root);
        let mut closing = sentence.tokens.iter().rev().take_while(|token| token.pos == Pos::Punct);
        if closing.any(|token| token.form.contains(['?', '？'])) {
            tree.word.traits.insert(Trait::Question);
        }
        if sentence.is_fragment {
            tree.word.traits.insert(Trait::Fragment);
        }
        Some(tree)
    }
}

struct Folder<'a> {
    tokens: &'a [Token],
    mentions: &'a [Mention],
    relations: Vec<Relation>,
    /// For the head of a unit, its tokens.
    extents: Vec<Range<usize>>,
    dependents: Vec<Vec<usize>>,
}

impl<'a> Folder<'a> {
    fn new(tokens: &'a [Token], mentions: &'a [Mention]) -> Self {
        let depth = |&at: &usize| lineage(tokens, at).count();
        let mut heads: Vec<usize> = (0..tokens.len()).collect();
        let mut extents: Vec<_> = (0..tokens.len()).map(|at| at..at + 1).collect();
        for unit in units::find(tokens, mentions) {
            let head = unit.clone().min_by_key(depth).unwrap_or(unit.start);
            heads[unit.clone()].fill(head);
            extents[head] = unit;
        }
        let mut dependents = vec![Vec::new(); tokens.len()];
        for (at, token) in tokens.iter().enumerate().filter(|&(at, _)| heads[at] == at) {
            if let Some(head) = token.head {
                dependents[heads[head]].push(at);
            }
        }
        let relations =
            tokens.iter().map(|token| token.relation.parse().unwrap_or(Dep::Dep.into()));
        Folder { tokens, mentions, relations: relations.collect(), extents, dependents }
    }

    fn find(&self, among: &[usize], deps: &[Dep]) -> Option<usize> {
        among.iter().copied().find(|&at| deps.contains(&self.relations[at].dep))
    }

    /// The tree under a token, and its relation to its head.
    fn phrase(&self, at: usize) -> (Relation, Tree) {
        let mut rest = self.dependents[at].clone();
        let Some(copula) = self.find(&rest, &[Dep::Cop]) else {
            let relation = self.relation(at, self.relations[at], &mut rest);
            return (relation, self.tree(at, &rest));
        };
        rest.retain(|&other| other != copula);
        let (mut outer, mut inner): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|&other| self.belongs_to_clause(other, copula, at));
        outer.extend(&self.dependents[copula]);
        outer.sort_unstable();
        let relation = self.relation(at, self.relations[at], &mut outer);
        let role = if self.find(&inner, &[Dep::Case]).is_some() { Dep::Obl } else { Dep::Xcomp };
        let role = self.relation(at, role.into(), &mut inner);
        let mut clause = self.tree(copula, &outer);
        let place =
            clause.children.partition_point(|(_, child)| child.word.span < self.tokens[at].span);
        clause.children.insert(place, (role, self.tree(at, &inner)));
        (relation, clause)
    }

    fn belongs_to_clause(&self, at: usize, copula: usize, predicate: usize) -> bool {
        let (token, kind) = (&self.tokens[at], self.tokens[predicate].pos);
        match self.relations[at].dep {
            Dep::Nsubj | Dep::Csubj | Dep::Aux | Dep::Mark | Dep::Expl | Dep::Cc => true,
            Dep::Advcl | Dep::Parataxis | Dep::Discourse | Dep::Vocative => true,
            Dep::Obl => at < copula || kind != Pos::Adj,
            Dep::Advmod => {
                let negative =
                    token.has("Polarity=Neg") || matches!(&*token.lemma, "not" | "never");
                at < copula || negative || kind != Pos::Adj
            }
            Dep::Conj => {
                let clausal = self.find(&self.dependents[at], &[Dep::Cop, Dep::Nsubj]).is_some();
                clausal || matches!(token.pos, Pos::Verb | Pos::Aux) && kind != Pos::Verb
            }
            _ => at < copula && copula < predicate,
        }
    }

    /// Folds function words into a relation, and takes them out of `rest`.
    fn relation(&self, at: usize, base: Relation, rest: &mut Vec<usize>) -> Relation {
        let dep = base.dep;
        if dep == Dep::Conj {
            // "in Oslo and in Bergen" says the preposition twice.
            let first = self.tokens[at].head.map(|first| self.markers(&self.dependents[first]));
            if first == Some(self.markers(rest)) {
                rest.retain(|&other| !self.is_marker(other));
            }
            return Relation::with(dep, &self.coordinator(at));
        }
        let clausal = matches!(dep, Dep::Acl | Dep::Advcl | Dep::Ccomp | Dep::Csubj | Dep::Xcomp);
        if !clausal && !matches!(dep, Dep::Obl | Dep::Nmod) {
            return base;
        }
        let markers = self.markers(rest);
        rest.retain(|&other| !self.is_marker(other));
        match (base.detail(), dep, markers.as_str()) {
            ("poss" | "agent" | "relcl", ..) => base,
            (_, _, "")
            | (_, Dep::Ccomp | Dep::Csubj | Dep::Acl, "that")
            | (_, Dep::Xcomp, "to") => dep.into(),
            _ => Relation::with(dep, &markers),
        }
    }

    fn is_marker(&self, at: usize) -> bool {
        // "not before noon": a marker with dependents of its own stays a node.
        matches!(self.relations[at].dep, Dep::Case | Dep::Mark) && self.dependents[at].is_empty()
    }

    fn markers(&self, among: &[usize]) -> String {
        let markers = among.iter().filter(|&&at| self.is_marker(at));
        let words: Vec<_> = markers.map(|&at| self.spelling(at).replace(' ', "_")).collect();
        words.join("_")
    }

    /// The conjunction of a conjunct, which in a list stands before the last one.
    fn coordinator(&self, at: usize) -> Ustr {
        let siblings = self.tokens[at].head.map_or(&[][..], |head| &self.dependents[head]);
        let later =
            siblings.iter().filter(|&&other| other >= at && self.relations[other].dep == Dep::Conj);
        let found =
            later.filter_map(|&other| self.find(&self.dependents[other], &[Dep::Cc])).next();
        match found.map(|conjunction| self.spelling(conjunction)).as_deref() {
            None | Some("but" | "yet" | "&" | "plus" | "as well as" | "so") => "and".into(),
            Some(other) => chinese::coordinator(other)
                .map_or_else(|| other.replace(' ', "_").into(), Ustr::from),
        }
    }

    /// Whether a conjunction says more than "and" of a phrase that is no conjunct, so that no
    /// relation can hold it.
    fn is_stray(&self, conjunction: usize) -> bool {
        let head = self.tokens[conjunction].head;
        head.is_some_and(|head| self.relations[head].dep != Dep::Conj)
            && matches!(&*self.spelling(conjunction), "or" | "nor" | "rather than" | "instead of")
    }

    fn tree(&self, at: usize, dependents: &[usize]) -> Tree {
        let token = &self.tokens[at];
        let mut tree = Tree::leaf(self.word(at));
        let (mut auxiliaries, mut particles) = (Vec::new(), Vec::new());
        for &child in dependents {
            let (own, relation) = (&self.tokens[child], self.relations[child]);
            let folded = match (relation.dep, relation.detail()) {
                // A parser may give any label to a noun, which still says something.
                (Dep::Punct | Dep::Cc, _) if is_noun(own) => false,
                (Dep::Punct, _) => true,
                (Dep::Cc, "") => !self.is_stray(child),
                (Dep::Cc, _) => own.lemma != "neither",
                (Dep::Aux, _) => {
                    auxiliaries.push(own);
                    traits::is_grammatical(own) || chinese::is_silent(own)
                }
                (Dep::Compound, "prt") => {
                    particles.push(own);
                    true
                }
                _ => chinese::is_silent(own),
            };
            if folded {
                tree.children
                    .extend(self.dependents[child].iter().filter_map(|&at| self.content(at)));
            } else {
                tree.children.push(self.phrase(child));
            }
        }
        if !particles.is_empty() {
            tree.word = with_particles(tree.word, &particles);
        }
        if matches!(token.pos, Pos::Verb | Pos::Aux) && self.relations[at].dep != Dep::Aux {
            let subject = self.find(dependents, &[Dep::Nsubj, Dep::Csubj, Dep::Expl]);
            tree.word.pos = Pos::Verb;
            tree.word.traits |=
                traits::of_clause(token, &auxiliaries, subject.map(|at| &self.tokens[at]));
        }
        tree
    }

    fn content(&self, at: usize) -> Option<(Relation, Tree)> {
        (self.relations[at].dep != Dep::Punct).then(|| self.phrase(at))
    }

    fn word(&self, at: usize) -> Word {
        let (token, extent) = (&self.tokens[at], &self.tokens[self.extents[at].clone()]);
        let as_written = extent.len() > 1 || token.pos == Pos::Propn || token.lemma.is_empty();
        let word = Word {
            lemma: if as_written { self.spelling(at) } else { fold(&token.lemma) },
            pos: token.pos,
            form: self.form(at),
            traits: traits::of_word(token),
            span: extent.iter().fold(token.span, |span, token| span.join(token.span)),
            entity: token.entity.map(|entity| entity.kind),
            chain: extent.iter().find_map(|token| token.chain),
            value: None,
        };
        if word.is_common_noun() && as_written && word.is(Trait::Plural) {
            return Word {
                lemma: word.lemma.strip_suffix('s').map_or(word.lemma, Ustr::from),
                ..word
            };
        }
        let Some(value) = self.value(at) else { return word };
        let entity = match value {
            Value::Moment(_) => Some(EntityKind::Date),
            Value::Amount(_) => word.entity.filter(|&kind| !units::is_name(kind)),
        };
        let (lemma, traits) = (value.to_string().into(), value.traits());
        Word { lemma, pos: Pos::Num, traits, entity, value: Some(value), ..word }
    }

    fn value(&self, at: usize) -> Option<Value> {
        let next = self.mentions.partition_point(|mention| mention.tokens.end <= at);
        self.mentions
            .get(next)
            .filter(|mention| mention.tokens.contains(&at))
            .map(|mention| mention.value)
    }

    fn spelling(&self, at: usize) -> Ustr {
        fold(&self.form(at))
    }

    fn form(&self, at: usize) -> Ustr {
        let extent = &self.tokens[self.extents[at].clone()];
        if let [only] = extent {
            return only.form;
        }
        let mut form = extent[0].form.to_string();
        for pair in extent.windows(2) {
            form += if pair[0].span.end < pair[1].span.start { " " } else { "" };
            form += &pair[1].form;
        }
        form.into()
    }
}

/// A phrasal verb is one word.
fn with_particles(verb: Word, particles: &[&Token]) -> Word {
    let (mut lemma, mut form) = (verb.lemma.to_string(), verb.form.to_string());
    for particle in particles {
        lemma.extend([" ", &particle.lemma]);
        form.extend([" ", &particle.form]);
    }
    Word { lemma: fold(&lemma), form: form.into(), ..verb }
}

fn is_noun(token: &Token) -> bool {
    matches!(token.pos, Pos::Noun | Pos::Propn) && token.form.contains(char::is_alphabetic)
}
