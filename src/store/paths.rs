//! Where a synset's links lead, worked out once at import.

use std::collections::BTreeMap;

use rte_importers::{Link, Sense, WordRule};
use rte_syntax::Pos;
use rte_syntax::rule::RuleRelation;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::trust::{DECAY, VERB_DECAY};

/// WordNet's longest chain of hypernyms is shorter.
const MAX_DISTANCE: u8 = 20;

/// One or more links in a row.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Path {
    /// The number of the synset at the other end.
    pub synset: u32,
    /// That of the first link.
    pub relation: RuleRelation,
    distance: u8,
    percent: u8,
}

impl Path {
    /// The path that stays in a synset, and so joins its synonyms.
    pub fn within(synset: u32) -> Path {
        Path { synset, relation: RuleRelation::Synonym, distance: 0, percent: 100 }
    }

    /// The rule along this path, from a sense at its start to one at its end.
    pub fn rule(self, from: Sense, to: Sense) -> Option<WordRule> {
        let further = i32::from(self.distance.saturating_sub(1));
        let kept = match (to.term.pos, self.relation) {
            // Verbs drift: to marry is to unite, and that to join. So does a rare sense of one.
            (Some(Pos::Verb), RuleRelation::Synonym | RuleRelation::Hypernym) => {
                VERB_DECAY.powi(further) * to.share.powf(0.125)
            }
            _ => DECAY.powi(further),
        };
        from.rule_to(to, self.relation, f32::from(self.percent) / 100.0 * kept)
    }

    /// How far up the hierarchy it goes; none for a path of another kind.
    pub fn height(self) -> Option<u8> {
        // An adjective has no hypernym, but entails the head of its cluster.
        use RuleRelation::{Entailment, Hypernym, Instance, Synonym};
        matches!(self.relation, Synonym | Hypernym | Instance | Entailment).then_some(self.distance)
    }

    fn then(self, link: &Link) -> Path {
        let percent = (f32::from(self.percent) * link.strength.clamp(0.0, 1.0)).round() as u8;
        let relation = if self.distance == 0 { link.relation } else { self.relation };
        Path { synset: link.synset, relation, distance: self.distance + 1, percent }
    }

    fn goes_on(self, link: &Link) -> bool {
        use RuleRelation::{Hypernym, Instance};
        let climbs = matches!((self.relation, link.relation), (Hypernym | Instance, Hypernym));
        self.distance == 0 || climbs && self.distance < MAX_DISTANCE
    }
}

/// The key of a synset.
pub fn synset_id(part: i64, number: u32) -> i64 {
    part << 32 | i64::from(number)
}

/// The part that a synset belongs to.
pub fn part(synset: i64) -> i64 {
    synset >> 32
}

/// The key of the synset with this number in the same part as `id`.
pub fn beside(id: i64, number: u32) -> i64 {
    synset_id(part(id), number)
}

/// The paths that start at a synset, and those that end there. Both have the one within it.
#[derive(Default)]
pub struct Paths {
    pub outgoing: Vec<Path>,
    pub incoming: Vec<Path>,
}

/// The shortest paths of every synset.
pub fn trace(links: &FxHashMap<u32, Vec<Link>>) -> BTreeMap<u32, Paths> {
    let mut starts: Vec<_> = links.keys().copied().collect();
    starts.sort_unstable();
    let mut all = FxHashMap::<u32, Paths>::default();
    for start in starts {
        let outgoing = search(start, links);
        for &path in &outgoing {
            all.entry(path.synset).or_default().incoming.push(Path { synset: start, ..path });
        }
        all.entry(start).or_default().outgoing = outgoing;
    }
    all.into_iter().collect()
}

/// Breadth first, so that the first path to a synset is the shortest.
fn search(start: u32, links: &FxHashMap<u32, Vec<Link>>) -> Vec<Path> {
    let mut found = vec![Path::within(start)];
    let mut next = 0;
    while let Some(&path) = found.get(next) {
        next += 1;
        let onward = links.get(&path.synset).into_iter().flatten();
        for longer in onward.filter(|link| path.goes_on(link)).map(|link| path.then(link)) {
            let repeats =
                |old: &Path| (old.synset, old.relation) == (longer.synset, longer.relation);
            if longer.synset != start && !found.iter().any(repeats) {
                found.push(longer);
            }
        }
    }
    found
}
