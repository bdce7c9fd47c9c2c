//! Features of the price of what is missing: a rare word is dearer than a common one, and a word
//! that only a doubtful rule gives is partly missing.

use rte_syntax::{Dep, Pos, Trait, Word};

use super::coverage::Coverage;
use crate::forest::NodeId;
use crate::inference::rarity::{self, RAREST};

/// A word of at most this rarity says next to nothing.
const COMMONEST: u32 = 4;
/// The support that a word has from another with its stem.
const BY_STEM: f32 = 0.9;

pub(super) const NAMES: [&str; 25] = [
    "support",
    "weighted_support",
    "information_found",
    "information_lacking",
    "dearest_lack",
    "lacking_names",
    "lacking_times",
    "lacking_amounts",
    "lacking_nouns",
    "lacking_verbs",
    "lacking_modifiers",
    "lacking_subjects",
    "lacking_objects",
    "lacking_obliques",
    "lacking_attributes",
    "lacking_adverbs",
    "lacking_conjuncts",
    "lacking_clauses",
    "lacking_under_found",
    "lacking_under_lacking",
    "longest_lack",
    "lacking_first",
    "lacking_last",
    "spare_words",
    "spare_information",
];

/// A content word of the claim.
struct Priced {
    id: NodeId,
    word: Word,
    /// From 0 to 1, as are the others.
    lack: f32,
    information: f32,
    head: Option<(NodeId, Dep)>,
}

pub(super) fn features(coverage: &Coverage) -> [f32; NAMES.len()] {
    let claim = coverage.claim;
    let priced = |id| {
        let (word, by_rule) = (claim.tree[id].word, coverage.confidence(id).sqrt());
        let by_stem = if by_rule < BY_STEM { BY_STEM * coverage.stems_found(id) } else { 0.0 };
        let head = claim.at(id).parent.map(|(head, link)| (head, link.relation.dep));
        Priced { id, word, lack: 1.0 - by_rule.max(by_stem), information: information(&word), head }
    };
    let mut words: Vec<_> = claim.content().map(priced).collect();
    words.sort_by_key(|it| it.word.span);
    let sum = |of: &dyn Fn(&Priced) -> f32| words.iter().map(of).sum::<f32>();
    let price = |it: &Priced| it.lack * it.information;
    let (all, lacking) = (sum(&|it| it.information), sum(&price));
    let of_kind =
        |test: fn(&Word) -> bool| sum(&|it| price(it) * f32::from(test(&it.word))).ln_1p();
    let in_role = |roles: &[Dep]| {
        sum(&|it| it.lack * f32::from(it.head.is_some_and(|(_, dep)| roles.contains(&dep)))).ln_1p()
    };
    let lack_of_head = |it: &Priced| {
        let (head, _) = it.head?;
        words.iter().find(|other| other.id == head).map(|head| head.lack)
    };
    let runs = words.split(|it| it.lack < 0.5);
    let longest = runs.map(|run| run.iter().map(|it| it.lack).sum()).fold(0.0, f32::max);

    let text = coverage.written().map(|spot| coverage.forest(spot)[spot.node].word);
    let (mut spare, mut spare_information, mut text_information) = (0f32, 0.0, f32::EPSILON);
    for word in text.filter(Word::is_content) {
        let (own, is_spare) =
            (information(&word), words.iter().all(|it| it.word.lemma != word.lemma));
        spare += f32::from(is_spare);
        spare_information += own * f32::from(is_spare);
        text_information += own;
    }
    [
        1.0 - sum(&|it| it.lack) / words.len().max(1) as f32,
        1.0 - lacking / all.max(f32::EPSILON),
        (all - lacking).max(0.0).ln_1p(),
        lacking.ln_1p(),
        words.iter().map(price).fold(0.0, f32::max),
        of_kind(|word| word.pos == Pos::Propn),
        of_kind(|word| word.is(Trait::Time)),
        of_kind(|word| word.pos == Pos::Num && !word.is(Trait::Time)),
        of_kind(|word| word.pos == Pos::Noun),
        of_kind(|word| word.pos == Pos::Verb),
        of_kind(|word| matches!(word.pos, Pos::Adj | Pos::Adv)),
        in_role(&[Dep::Nsubj]),
        in_role(&[Dep::Obj, Dep::Xcomp]),
        in_role(&[Dep::Obl, Dep::Nmod]),
        in_role(&[Dep::Amod, Dep::Compound]),
        in_role(&[Dep::Advmod]),
        in_role(&[Dep::Conj]),
        in_role(&[Dep::Advcl, Dep::Acl, Dep::Ccomp]),
        sum(&|it| it.lack * lack_of_head(it).map_or(0.0, |lack| 1.0 - lack)).ln_1p(),
        sum(&|it| it.lack * lack_of_head(it).unwrap_or(0.0)).ln_1p(),
        longest.ln_1p(),
        words.first().map_or(0.0, |it| it.lack),
        words.last().map_or(0.0, |it| it.lack),
        spare.ln_1p(),
        spare_information / text_information,
    ]
}

fn information(word: &Word) -> f32 {
    rarity::of(word).saturating_sub(COMMONEST) as f32 / (RAREST - COMMONEST) as f32
}
