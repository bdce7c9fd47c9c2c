//! Whether one step does what it says, and nothing else.

use rte::Step;
use rte::internal::Action;
use rte_syntax::rule::{Arrow, Template};
use rte_syntax::{Dep, Overlap, Pos, TENSES, Tree, Word};

use crate::explicit::{anywhere, key, rewrites};

/// `cited` are the sentences from which a substituted phrase may come.
pub fn is_valid(step: &Step, cited: &[Tree]) -> bool {
    let Step { before, after, .. } = step;
    match &step.action {
        Action::Apply(template) => applies(template, before, after),
        Action::Undo(template) => {
            template.arrow() == Some(Arrow::Equals) && applies(template, after, before)
        }
        Action::Drop => is_among(after, anywhere(before, &without_a_dependent)),
        Action::Add => is_among(before, anywhere(after, &without_a_dependent)),
        Action::Reword => {
            let reword = |old: &Tree| {
                let fitting = after.words().filter(|new| compares(&step.rule, &old.word, new));
                fitting.map(|&word| Tree { word, ..old.clone() }).collect()
            };
            is_among(after, anywhere(before, &reword))
        }
        Action::Substitute => {
            let known =
                |word: &Word| cited.iter().flat_map(Tree::words).any(|own| own.lemma == word.lemma);
            let substitute = |mention: &Tree| {
                let fits = |phrase: &&Tree| {
                    mention.word.chain.is_some()
                        && phrase.word.span == mention.word.span
                        && phrase.words().all(known)
                };
                after.subtrees().filter(fits).cloned().collect()
            };
            is_among(after, anywhere(before, &substitute))
        }
    }
}

fn is_among(wanted: &Tree, trees: Vec<Tree>) -> bool {
    trees.iter().any(|tree| key(tree) == key(wanted))
}

/// An introduction may also take a tense and a "not" from its surroundings.
fn applies(template: &Template, from: &Tree, to: &Tree) -> bool {
    let mut made = rewrites(template, from);
    if template.arrow() == Some(Arrow::Introduces) {
        for mut statement in made.clone() {
            if statement.word.tense().is_empty() {
                statement.word.traits |= to.word.traits & TENSES;
                made.push(statement.clone());
            }
            let not = Word::new(statement.word.language().negation(), Pos::Part);
            statement.children.push((Dep::Advmod.into(), Tree::leaf(not)));
            made.push(statement);
        }
    }
    is_among(to, made)
}

fn without_a_dependent(tree: &Tree) -> Vec<Tree> {
    let without = |at| {
        let mut smaller = tree.clone();
        smaller.children.remove(at);
        smaller
    };
    (0..tree.children.len()).map(without).collect()
}

/// Whether `rule` names both words, with the arrow that holds between them.
fn compares(rule: &str, old: &Word, new: &Word) -> bool {
    let shortened = || new.lemma.split(' ').all(|part| old.lemma.split(' ').any(|own| own == part));
    let arrow = match old.value.zip(new.value).map(|(old, new)| old.compare(&new)) {
        Some(Overlap::Same) => "<=>",
        Some(Overlap::Within) => "=>",
        Some(Overlap::Contains) => "<=",
        Some(Overlap::Disjoint) => "><",
        None if shortened() => "<=>",
        _ => return false,
    };
    rule == format!("{} {arrow} {}", old.form, new.form)
}
