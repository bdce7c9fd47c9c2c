//! The languages that are read, and how a text's is told.

use strum::{Display, EnumString, VariantNames};

use crate::chinese::is_han;
use crate::lists::among_any_case;

/// So much of a text tells its language.
const SAMPLE_BYTES: usize = 4_000;
/// Characters that Chinese prose is full of, and that names seldom have.
const CHINESE: &str = "的了是在有不没沒把被也都这這那我你他她们們很个個";
const ENGLISH: &str = "the of and to is are was were has have had with for that this it he she they \
    not by from at his her its be will an on";
/// Frequent words of other languages in Latin letters that English has neither as words nor in names.
const FOREIGN: &str = "est sont une dans avec pas qui que nous vous elle cette été à ist sind nicht \
    ein eine einen wurde wird mit auf für sich ich auch está están fue una por para pero muy è che \
    sono gli não uma foi em een het niet zijn är och att inte jest nie się yang tidak bir ve là của";
/// Their small words that also stand in names: "Charles de Gaulle".
const PARTICLES: &str =
    "le la les un de du des et en der das dem den im und el los las del y es il di da";

/// A language that `rte` reads, shown as its ISO 639-1 code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Language {
    #[default]
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "zh")]
    Chinese,
}

/// A text is in some other language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("is in neither English nor Chinese, the only languages read (--lang overrides this check)")]
pub struct UnsupportedLanguage;

impl Language {
    /// How many there are; each one's number is below this.
    pub const COUNT: usize = 2;

    /// The language's name in English.
    pub fn name(self) -> &'static str {
        match self {
            Language::English => "English",
            Language::Chinese => "Chinese",
        }
    }

    /// The word that denies a clause.
    pub fn negation(self) -> &'static str {
        match self {
            Language::English => "not",
            Language::Chinese => "不",
        }
    }

    /// The language of a text; none if it has only names and numbers. Names count for little, so
    /// that English may be full of foreign ones.
    pub fn of(text: &str) -> Result<Option<Language>, UnsupportedLanguage> {
        let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end));
        let signs = Signs::of(&text[..end.unwrap_or(0)]);
        let Signs { han, chinese, latin, lower, english, foreign, particles, .. } = signs;
        let other_script = signs.other_words > 2 * lower + 1 && 8 * signs.other_words > han
            || latin == 0 && signs.other_letters > 2 + han / 4;
        let other_words = foreign > 4 * english && foreign + particles > 1 && han == 0;
        if other_script || other_words {
            Err(UnsupportedLanguage)
        } else if han > 0 && (chinese > lower || han >= latin.max(8 * lower)) {
            Ok(Some(Language::Chinese))
        } else {
            Ok((lower > 0).then_some(Language::English))
        }
    }
}

/// Counts of what speaks for one language or another.
#[derive(Clone, Copy, Default)]
struct Signs {
    han: usize,
    chinese: usize,
    /// Words in Latin letters, and those of them without a capital.
    latin: usize,
    lower: usize,
    english: usize,
    foreign: usize,
    particles: usize,
    /// Words of other scripts, but for those with a capital.
    other_words: usize,
    other_letters: usize,
}

impl Signs {
    fn of(text: &str) -> Signs {
        let mut signs = Signs::default();
        for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_ascii()) {
            // English leaves a space after a Chinese name, and has its own punctuation.
            let next = text[at + letter.len_utf8()..].chars().next();
            let glued = is_han(letter) && next.is_some_and(|next| next.is_ascii_lowercase());
            signs.han += usize::from(is_han(letter));
            signs.chinese += usize::from(CHINESE.contains(letter));
            signs.chinese += 3 * usize::from(glued || "。，".contains(letter));
        }
        let words = text.split(|letter: char| !letter.is_alphabetic() || is_han(letter));
        for (at, word) in words.filter(|word| !word.is_empty()).enumerate() {
            let small = !word.starts_with(char::is_uppercase);
            if word.starts_with(is_latin) {
                signs.add_latin(word, small, at == 0);
            } else if small {
                signs.other_words += 1;
                signs.other_letters += word.chars().count();
            }
        }
        signs
    }

    fn add_latin(&mut self, word: &str, small: bool, first: bool) {
        self.latin += 1;
        self.lower += usize::from(word.len() > 1 && !word.contains(char::is_uppercase));
        // Two English words settle it, which spares most of the look-ups.
        if (small || first) && self.english < 2 + self.foreign {
            self.english += usize::from(among_any_case(ENGLISH, word));
            self.foreign += usize::from(small && among_any_case(FOREIGN, word));
            self.particles += usize::from(among_any_case(PARTICLES, word));
        }
    }
}

fn is_latin(letter: char) -> bool {
    matches!(letter, '\0'..='\u{2ff}' | '\u{1e00}'..='\u{1eff}' | 'ﬀ'..='ﬆ' | 'Ａ'..='ｚ')
}
