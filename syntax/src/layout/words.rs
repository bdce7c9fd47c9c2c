//! The English words by which layout is told from prose.

use crate::lists::{among, among_any_case};

/// Abbreviations that stand before a name or a number, and so end no sentence.
const TITLES: &str = "\
    adm amb approx atty brig ca capt cdr cf ch cmdr col cpl det dr drs e.g eq fr gen gov hon i.e \
    insp lt maj messrs mlle mme mr mrs ms msgr mt pres prof pvt rep reps rev sen sens sgt ste \
    supt v viz vs";

/// Abbreviations that may end a sentence.
const ABBREVIATIONS: &str = "\
    al ala apr ariz assn assoc asst aug ave avg bldg blvd bros calif cia cie co colo conn corp \
    dec dept dist div ed eds esp esq est etc excl feb fla fri ft ga govt hwy inc incl ind inst \
    intl jan jr jul jun kan ky la lb lbs ltd md mfg mich minn mo mont natl neb nev nov oct okla \
    oz pa ph pty rd sep sept sp spp sq sr st tel tenn tex thu thurs tue tues univ va vt wis wyo";

/// Abbreviations only before a number, or with a capital: "No. 5", "Boston, Mass.".
const ALSO_WORDS: &str = "\
    ark art del ext fig figs ill mar mass max min miss mon no nos op ore pp ref sat sec vol vols \
    wash wed";

/// With a capital, these begin a sentence rather than continue a name.
const OPENERS: &str = "\
    A According After Although An As At But During He Her His However If In It Its Many \
    Meanwhile Most On Our She Since Some That The Their Then There These They This Those We When \
    While You";

/// Words that need another after them.
const DANGLING: &str = "\
    a an and are as at be because been between but by for from had has have his if in into is \
    its never no not of on or than that the their to was were whether which who will with \
    without would";

/// Whether the full stop between two words ends a sentence, for all that the words can tell.
pub fn stop_ends_sentence(word: &str, next: &str) -> bool {
    let letters = |part: &str| part.len() <= 2 && part.starts_with(char::is_alphabetic);
    let initials =
        word.split('.').all(letters) && (word.contains('.') || word.chars().count() == 1);
    let capitalised = word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    let marked = capitalised || next.starts_with(|letter: char| letter.is_ascii_digit());
    let shortened = initials
        || among_any_case(ABBREVIATIONS, word)
        || marked && among_any_case(ALSO_WORDS, word);
    !among_any_case(TITLES, word) && (!shortened || opens_sentence(next))
}

/// Whether a word is hardly ever written so but at the start of a sentence.
pub fn opens_sentence(word: &str) -> bool {
    among(OPENERS, word)
}

/// Whether a text breaks off with a word that needs another after it.
pub fn dangles(text: &str) -> bool {
    let word = text.trim_end().rsplit(' ').next().unwrap_or_default();
    // "Sign In" is whole.
    let capitalised = word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    among_any_case(DANGLING, word) && (!capitalised || word == "The")
}
