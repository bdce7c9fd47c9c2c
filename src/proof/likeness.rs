//! Compares two words without any rule: by spelling, as names, or as quantities.

use rte_syntax::{Overlap, Pos, Trait, Word};

/// How a word of the text stands to a word of the claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Same,
    /// The claim has a person's surname or given name alone.
    ShortName,
    /// A value that lies within the claim's.
    Within,
    /// A value that the claim's lies within.
    Contains,
    /// Values that exclude each other.
    Disjoint,
    /// Names with a part in common.
    Akin,
    Different,
}

impl Likeness {
    /// Compares a word of the text with one of the claim.
    pub fn of(text: &Word, claim: &Word) -> Likeness {
        if let Some((ours, theirs)) = text.value.zip(claim.value) {
            return match ours.compare(&theirs) {
                Overlap::Same => Likeness::Same,
                Overlap::Within => Likeness::Within,
                Overlap::Contains => Likeness::Contains,
                Overlap::Disjoint => Likeness::Disjoint,
                Overlap::Unrelated => Likeness::Different,
            };
        }
        // Equal forms with unequal lemmas are a slip of the tagger.
        if text.lemma == claim.lemma || text.form == claim.form && !text.form.is_empty() {
            return Likeness::Same;
        }
        if text.pos != Pos::Propn && claim.pos != Pos::Propn
            || text.pos == Pos::Det
            || claim.pos == Pos::Det
        {
            return Likeness::Different;
        }
        let (full, short) = (text.lemma.as_str(), claim.lemma.as_str());
        let has_parts = |name: &str| name.bytes().any(|byte| byte == b' ' || byte == b'-');
        if !has_parts(full) && !has_parts(short) {
            return Likeness::Different;
        }
        let ends = || [full.split(' ').next(), full.rsplit(' ').next()];
        let (first, last) = (short.split(' ').next(), short.rsplit(' ').next());
        if text.is(Trait::Person)
            && (ends().contains(&Some(short))
                || ends() == [first, last] && short.split(' ').count() == 2)
        {
            Likeness::ShortName
        } else if parts(short).any(|part| parts(full).any(|other| other == part)) {
            Likeness::Akin
        } else {
            Likeness::Different
        }
    }

    /// Whether the text's word says at least what the claim's does.
    pub fn covers(self) -> bool {
        matches!(self, Likeness::Same | Likeness::ShortName | Likeness::Within)
    }
}

/// The words of a name, without "of", "de" and the like.
pub fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split([' ', '-']).filter(|part| part.len() > 2 && !matches!(*part, "the" | "and" | "for"))
}
