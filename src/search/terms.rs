//! The terms under which a sentence is posted, and conditions on them in the syntax of FTS5.

use rte_syntax::Tree;

use super::parsed::Parsed;
use crate::proof::parts;

/// Stands for any number, amount or date: one may well entail another.
pub(super) const VALUE: &str = "0value";
/// A condition with more alternatives than this is slower than having none.
const MAX_ALTERNATIVES: usize = 1_500;

/// The lemmas and forms of a sentence, and of the phrases that its mentions stand for.
pub(super) fn of(sentence: &Parsed) -> String {
    let substitutes = sentence.substitutes.iter().map(|(_, phrase)| phrase);
    let mut terms = String::new();
    for word in substitutes.chain([&sentence.tree]).flat_map(Tree::words) {
        terms.extend([word.lemma.as_str(), " "]);
        if !word.form.eq_ignore_ascii_case(&word.lemma) {
            terms.extend([word.form.as_str(), " "]);
        }
        if word.value.is_some() {
            terms.extend([VALUE, " "]);
        }
    }
    terms
}

/// What a sentence must have; none if every sentence will do.
pub(super) type Need = Option<String>;

/// A lemma or a form. Of a name, initials and particles may be missing.
pub(super) fn spelled(spelling: &str) -> Need {
    let telling: Vec<_> = parts(spelling).collect();
    let wanted = if telling.is_empty() { vec![spelling] } else { telling };
    // These are the separators of SQLite's `ascii` tokenizer, so no quotation mark is left.
    let is_separator = |letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric();
    let terms = wanted.into_iter().flat_map(|part| part.split(is_separator));
    all(terms.filter(|term| !term.is_empty()).map(|term| Some(format!("\"{term}\""))))
}

pub(super) fn all(needs: impl IntoIterator<Item = Need>) -> Need {
    joined(needs.into_iter().flatten().collect(), " AND ")
}

pub(super) fn any(needs: impl IntoIterator<Item = Need>) -> Need {
    let alternatives: Vec<_> = needs.into_iter().collect::<Option<_>>()?;
    joined(alternatives, " OR ")
}

fn joined(mut needs: Vec<String>, operator: &str) -> Need {
    needs.sort_unstable();
    needs.dedup();
    match needs.len() {
        0 | MAX_ALTERNATIVES.. => None,
        1 => needs.pop(),
        _ => Some(format!("({})", needs.join(operator))),
    }
}
