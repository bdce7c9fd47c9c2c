//! Converts the trees of spaCy's English models into Universal Dependencies v2.
//!
//! The passes reshape the tree while it still carries spaCy's labels, and
//! `labels` translates those that are left. `docs/conllu.md` describes the result.

mod clauses;
mod coordination;
mod draft;
mod existentials;
mod labels;
mod multiword;
mod nominals;
mod prepositions;
mod punctuation;
mod repairs;
mod words;

use crate::Sentence;
use draft::Draft;

/// Each pass visits every token before the next begins.
const PASSES: &[fn(&mut Draft, usize)] = &[
    words::expand_contraction,
    words::mend_lemma,
    multiword::join_prefix,
    nominals::join_places,
    existentials::find_participle,
    repairs::find_pronoun,
    repairs::find_verb,
    repairs::free_main_verb,
    repairs::name_argument,
    repairs::split_subjects,
    repairs::find_relative,
    repairs::settle_voice,
    repairs::find_quantifier,
    multiword::fix,
    repairs::lower_subordinator,
    coordination::join_not_only,
    coordination::deny_second,
    coordination::find_list,
    coordination::find_conjunct,
    coordination::find_exception,
    // Before any head is demoted, so that coordinated clauses and their coordinated parts stay apart.
    coordination::flatten,
    coordination::attach_conjunction,
    clauses::split_run_on,
    clauses::raise_object,
    nominals::head_amount,
    nominals::flatten_name,
    prepositions::find_path,
    prepositions::join_adjective,
    prepositions::join_stranded,
    prepositions::demote,
    // Before the copula goes, so that a modifier of "be" is not taken for one of its noun.
    labels::name_modifier,
    clauses::demote_copula,
    labels::translate,
    words::settle_pos,
];

/// Turns a sentence as `en_core_web_sm` parses it into basic Universal Dependencies.
///
/// The tokens keep their order, forms and spans. Their heads form one tree, whatever came in.
pub fn to_universal(sentence: Sentence) -> Sentence {
    let mut draft = Draft::new(sentence);
    for pass in PASSES {
        for token in 0..draft.len() {
            pass(&mut draft, token);
        }
    }
    punctuation::attach(&mut draft);
    draft.finish()
}
