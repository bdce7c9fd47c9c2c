//! Features of whether each word has the company in the text that it has in the claim, and whether
//! another name or number has it instead.

use rte_syntax::{EntityKind, Pos, Trait, Word};

use super::coverage::Coverage;
use super::parents::Parents;
use crate::forest::NodeId;

/// How much less a neighbour matters for each link between it and the word, in the claim.
const FADING: f32 = 0.5;
/// How much less it counts for each further link between them in the text.
const STRETCHING: f32 = 0.6;
/// The most words of the text that are tried in the place of one name or number.
const MAX_RIVALS: usize = 16;

pub(super) const NAMES: [&str; 8] = [
    "company_kept",
    "least_company_kept",
    "name_alone",
    "name_displaced",
    "name_replaced",
    "value_alone",
    "value_displaced",
    "value_replaced",
];

/// A word as written: its sentence, and its index there.
type Place = (usize, usize);

/// Words of one kind can stand in each other's place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Name(Option<EntityKind>),
    Time,
    Amount,
}

fn kind(word: &Word) -> Option<Kind> {
    match word.pos {
        _ if word.is(Trait::Time) => Some(Kind::Time),
        Pos::Num => Some(Kind::Amount),
        Pos::Propn => Some(Kind::Name(word.entity)),
        _ => (word.entity == Some(EntityKind::Norp)).then_some(Kind::Name(word.entity)),
    }
}

pub(super) fn features(coverage: &Coverage) -> [f32; NAMES.len()] {
    let company = Company::new(coverage);
    let is_taken = |place: &Place| company.words.iter().any(|(_, places)| places.contains(place));
    let spare = coverage.written().filter_map(|spot| {
        Some(((spot.sentence, spot.node.index()), kind(&coverage.forest(spot)[spot.node].word)?))
    });
    let spare: Vec<_> = spare.filter(|(place, _)| !is_taken(place)).collect();

    let (mut kept, mut names, mut values) = (Vec::new(), [0f32; 3], [0f32; 3]);
    for (id, places) in &company.words {
        let own = company.best_kept(*id, places.iter().copied());
        kept.extend(own);
        let Some(wanted) = kind(&coverage.claim.tree[*id].word) else { continue };
        let rivals = spare.iter().filter(|(_, kind)| *kind == wanted).take(MAX_RIVALS);
        let rival = company.best_kept(*id, rivals.map(|(place, _)| *place)).unwrap_or(0.0);
        let found = own.map_or([0.0, 0.0, rival], |own| [1.0 - own, rival - own, 0.0]);
        let worst = if matches!(wanted, Kind::Name(_)) { &mut names } else { &mut values };
        *worst = std::array::from_fn(|at| worst[at].max(found[at]));
    }
    let mean = kept.iter().sum::<f32>() / kept.len().max(1) as f32;
    let least = kept.into_iter().fold(1.0, f32::min);
    [mean, least, names[0], names[1], names[2], values[0], values[1], values[2]]
}

struct Company<'a> {
    claim: &'a Parents<'a>,
    sentences: &'a [Parents<'a>],
    /// The claim's content words, each with where the text has it.
    words: Vec<(NodeId, Vec<Place>)>,
}

impl<'a> Company<'a> {
    fn new(coverage: &'a Coverage) -> Self {
        let places = |id| {
            let spots = coverage.of(id).iter();
            let mut places: Vec<_> =
                spots.filter_map(|&spot| Some((spot.sentence, coverage.place(spot)?))).collect();
            places.sort_unstable();
            places.dedup();
            (id, places)
        };
        let words = coverage.claim.content().map(places).collect();
        Company { claim: &coverage.claim_parents, sentences: &coverage.parents, words }
    }

    /// The share of a word's neighbours in the claim that are as near to the best of some places.
    fn best_kept(&self, word: NodeId, places: impl Iterator<Item = Place>) -> Option<f32> {
        places.map(|place| self.kept(word, place)).reduce(f32::max)
    }

    fn kept(&self, word: NodeId, (sentence, index): Place) -> f32 {
        let distance = |tree: &Parents, from, to| {
            let path = tree.path(from, to);
            (path.links - path.sideways).max(1) as i32
        };
        let (mut kept, mut all) = (0.0, 0.0);
        for (other, places) in self.words.iter().filter(|(id, at)| *id != word && !at.is_empty()) {
            let wanted = distance(self.claim, word.index(), other.index());
            let near = places.iter().filter(|&&(own, at)| own == sentence && at != index);
            let found = near.map(|&(_, at)| distance(&self.sentences[sentence], index, at)).min();
            let weight = FADING.powi(wanted);
            all += weight;
            kept += found.map_or(0.0, |found| weight * STRETCHING.powi((found - wanted).max(0)));
        }
        if all > 0.0 { kept / all } else { 1.0 }
    }
}
