//! Features of how far apart the text holds the words that the claim puts together.

use rte_syntax::Pos;

use super::coverage::Coverage;
use super::parents::Path;
use crate::forest::NodeId;

/// Words this many links apart, or in different sentences, have little to do with each other.
const FAR: usize = 6;

pub(super) const NAMES: [&str; 5] =
    ["mean_stretch", "most_stretch", "noun_stretch", "sentences_apart", "clauses_between"];

pub(super) fn features(coverage: &Coverage) -> [f32; NAMES.len()] {
    let claim = coverage.claim;
    let mut found: Vec<_> = claim.content().filter(|&id| !coverage.of(id).is_empty()).collect();
    found.sort_by_key(|&id| claim.tree[id].word.span);
    // The fewest links and, along them, verbs; none across sentences.
    let gap = |a: NodeId, b: NodeId| {
        let pairs =
            coverage.of(a).iter().flat_map(|x| coverage.of(b).iter().map(move |y| (*x, *y)));
        pairs
            .filter(|(x, y)| x.sentence == y.sentence)
            .filter_map(|(x, y)| {
                Some(coverage.parents[x.sentence].path(coverage.place(x)?, coverage.place(y)?))
            })
            .min()
    };
    let stretches = |words: &[NodeId]| -> Vec<(f32, bool, f32)> {
        let stretch = |pair: &[NodeId]| {
            let (wanted, found) = (
                coverage.claim_parents.path(pair[0].index(), pair[1].index()),
                gap(pair[0], pair[1]),
            );
            let Path { links, verbs, .. } =
                found.unwrap_or(Path { links: FAR + wanted.links, ..wanted });
            (
                links.saturating_sub(wanted.links).min(FAR) as f32 / FAR as f32,
                found.is_none(),
                verbs.saturating_sub(wanted.verbs).min(2) as f32,
            )
        };
        words.windows(2).map(stretch).collect()
    };
    let all = stretches(&found);
    found.retain(|&id| matches!(claim.tree[id].word.pos, Pos::Noun | Pos::Propn | Pos::Num));
    let mean = |pairs: &[(f32, bool, f32)]| {
        pairs.iter().map(|pair| pair.0).sum::<f32>() / pairs.len().max(1) as f32
    };
    [
        mean(&all),
        all.iter().map(|pair| pair.0).fold(0.0, f32::max),
        mean(&stretches(&found)),
        all.iter().any(|pair| pair.1).into(),
        all.iter().map(|pair| pair.2).fold(0.0, f32::max),
    ]
}
