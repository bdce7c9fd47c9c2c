//! Gold labels as files spell them.

use std::collections::BTreeSet;
use std::str::FromStr;

use rte_importers::table::folded;

use crate::label::Gold;

/// What one row says about its label. Spellings such as `NO` mean different
/// things in different files, so [`golds`] settles a whole file at once.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Annotation {
    /// The row is unlabelled.
    #[default]
    Missing,
    /// A known spelling, folded, and what it usually means. It is empty if [`Meanings`] has the label.
    Spelled(&'static str, Gold),
    /// The row can be judged but not scored or trained on, for this reason.
    Unreadable(String),
}

/// Spellings by usual meaning, in lower case without punctuation. The single
/// letters include RITE's: forward, bidirectional, reverse and independent.
const SPELLINGS: [(Gold, &str); 4] = [
    (
        Gold::ENTAILMENT,
        "entailment entails entailed entail e yes y true t supports supported f b 蕴含 蕴涵",
    ),
    (Gold::NEUTRAL, "neutral n unknown unk u notenoughinfo nei r i 中立 中性"),
    (
        Gold::CONTRADICTION,
        "contradiction contradicts contradicted contradictory contradict c refutes refuted 矛盾",
    ),
    (
        Gold::NotEntailment,
        "notentailment nonentailment noentailment notentailed notentails notsupported unsupported no false",
    ),
];

/// What the user says that a file's labels mean: `0=entailment,1=neutral,2=contradiction,-1=none`.
#[derive(Debug, Clone, Default)]
pub struct Meanings(Vec<(String, Option<Gold>)>);

impl Meanings {
    /// Reads a label in any letter case. Numbers are never guessed.
    pub(super) fn read(&self, written: &str) -> Annotation {
        let written = written.trim();
        if let Some(meaning) = self.stated(written) {
            return meaning.map_or(Annotation::Missing, |gold| Annotation::Spelled("", gold));
        }
        let folded = folded(written);
        if matches!(written, "" | "-") || matches!(&*folded, "undef" | "na" | "null" | "hidden") {
            return Annotation::Missing;
        }
        for (gold, spellings) in SPELLINGS {
            if let Some(spelling) = spellings.split(' ').find(|known| *known == folded) {
                return Annotation::Spelled(spelling, gold);
            }
        }
        let fault = match written.parse::<f64>() {
            _ if !self.0.is_empty() => "is not among --labels; add it there, as in",
            Ok(_) => {
                "is a number, and data sets number their labels in different orders; \
                 say what each one means with --labels, as in"
            }
            Err(_) => "is not known; say what it means with --labels, as in",
        };
        Annotation::Unreadable(format!("the label \"{written:.40}\" {fault} {EXAMPLE}"))
    }

    /// A column with gaps comes out of pandas as `1.0`.
    fn stated(&self, written: &str) -> Option<Option<Gold>> {
        let is_same = |label: &str| match (label.parse::<f64>(), written.parse::<f64>()) {
            (Ok(stated), Ok(written)) => stated == written,
            _ => label.to_lowercase() == written.to_lowercase(),
        };
        self.0.iter().find(|(label, _)| is_same(label)).map(|&(_, meaning)| meaning)
    }
}

const EXAMPLE: &str = "0=entailment,1=neutral,2=contradiction,-1=none";

impl FromStr for Meanings {
    type Err = LabelError;

    fn from_str(list: &str) -> Result<Meanings, LabelError> {
        let mut meanings = Meanings::default();
        for item in list.split(',') {
            let parts = item.split_once('=').map(|(label, meaning)| (label.trim(), meaning.trim()));
            let (label, meaning) =
                parts.ok_or(LabelError(format!("expected a list like {EXAMPLE}")))?;
            let unknown = |_| {
                let known = "entailment, neutral, contradiction, not_entailment or none";
                LabelError(format!("`{meaning}` is no meaning; write {known}"))
            };
            let gold = match folded(meaning).as_str() {
                "none" => None,
                "notentailment" => Some(Gold::NotEntailment),
                name => Some(Gold::Is(name.parse().map_err(unknown)?)),
            };
            if meanings.stated(label).is_some() {
                return Err(LabelError(format!("`{label}` is given twice")));
            }
            meanings.0.push((label.to_owned(), gold));
        }
        Ok(meanings)
    }
}

/// A label that cannot be used, with its place and the reason.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LabelError(String);

/// The gold labels of one file's rows, `None` for an unlabelled row.
///
/// "No" is a contradiction where the file has a neutral label too, and a file
/// with no contradiction is two-way, whatever it calls its negative class.
pub fn golds<'a>(
    file: impl IntoIterator<Item = &'a Annotation>,
) -> Result<Vec<Option<Gold>>, LabelError> {
    let rows = file
        .into_iter()
        .map(|annotation| match annotation {
            Annotation::Missing => Ok(None),
            Annotation::Spelled(spelling, gold) => Ok(Some((*spelling, *gold))),
            Annotation::Unreadable(reason) => Err(LabelError(reason.clone())),
        })
        .collect::<Result<Vec<_>, _>>()?;
    let seen: BTreeSet<_> = rows.iter().flatten().copied().collect();
    let uses = |spelling| seen.iter().any(|&(other, _)| other == spelling);
    let says_no = |spelling| match spelling {
        "n" => uses("y"),
        "f" => uses("t"),
        other => matches!(other, "no" | "false"),
    };
    let has_neutral =
        seen.iter().any(|&(spelling, gold)| gold == Gold::NEUTRAL && !says_no(spelling));
    let meaning = |(spelling, usual)| match (says_no(spelling), has_neutral) {
        (true, true) => Gold::CONTRADICTION,
        (true, false) => Gold::NotEntailment,
        (false, _) => usual,
    };
    let three_way = seen.iter().any(|&row| meaning(row) == Gold::CONTRADICTION);
    let settle = |gold: Gold| if three_way { gold } else { gold.two_way() };
    Ok(rows.into_iter().map(|row| row.map(meaning).map(settle)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file's comma-separated labels as one letter each; `x` is not_entailment.
    fn settled(labels: &str) -> Result<String, LabelError> {
        settled_by(&Meanings::default(), labels)
    }

    fn settled_by(meanings: &Meanings, labels: &str) -> Result<String, LabelError> {
        let file: Vec<_> = labels.split(',').map(|label| meanings.read(label)).collect();
        let letter = |gold| match gold {
            Some(Gold::ENTAILMENT) => 'e',
            Some(Gold::NEUTRAL) => 'n',
            Some(Gold::CONTRADICTION) => 'c',
            Some(Gold::NotEntailment) => 'x',
            None => '-',
        };
        Ok(golds(&file)?.into_iter().map(letter).collect())
    }

    #[test]
    fn a_spelling_is_read_in_the_light_of_its_file() {
        for (labels, expected) in [
            ("YES,NO", "ex"),
            ("YES,NO,UNKNOWN", "ecn"),
            ("TRUE,False", "ex"),
            ("E,N", "ex"),
            ("E,N,C", "enc"),
            ("Y,N", "ex"),
            ("Y,N,U", "ecn"),
            ("T,F", "ex"),
            ("F,B,R,C,I", "eencn"),
            ("entails,neutral", "ex"),
            ("SUPPORTS,REFUTES,NOT ENOUGH INFO", "ecn"),
            ("non-entailment,neutral,contradiction", "xnc"),
            ("-,undef,, Entailment ", "---e"),
        ] {
            assert_eq!(settled(labels).unwrap(), expected, "{labels}");
        }
    }

    #[test]
    fn numbers_and_strange_words_are_not_guessed() {
        assert!(settled("yes,0").unwrap_err().0.contains("\"0\" is a number"));
        assert!(settled("maybe").unwrap_err().0.contains("\"maybe\" is not known"));
    }

    #[test]
    fn stated_meanings_come_first() {
        let meanings =
            "2=Entailment, 1=neutral,0=contradiction,-1=none,N=contradiction".parse().unwrap();
        assert_eq!(settled_by(&meanings, "0,1,2.0,-1,n,yes").unwrap(), "cne-ce");
        assert!(settled_by(&meanings, "3").unwrap_err().0.contains("is not among --labels"));
        for wrong in ["entailment,neutral", "0=maybe", "1=none,1.0=neutral", ""] {
            assert!(wrong.parse::<Meanings>().is_err(), "{wrong}");
        }
    }
}
