//! Picks what the neural judge reads of a text.

use std::collections::BTreeSet;

use super::Source;

/// A text of up to this many bytes is read whole, and of a longer one this much: about 180 tokens.
const BUDGET: usize = 800;

/// The sentences that fit, in the order of the text. `places` has the passage and the index there
/// of each sentence, and `ranked` the indices of those that matter, the most important first.
pub(super) fn of(
    passages: &[Source],
    places: &[(usize, usize)],
    ranked: impl Iterator<Item = usize> + Clone,
) -> String {
    let clean = |at: usize| passages[places[at].0].reading.clean(places[at].1);
    if (0..places.len()).map(|at| clean(at).len()).sum::<usize>() <= BUDGET {
        return (0..places.len()).map(clean).collect::<Vec<_>>().join(" ");
    }
    // What stands before the fullest sentence may say who and what it is about.
    let before = ranked.clone().take(1).filter_map(|at| at.checked_sub(1));
    let (mut chosen, mut room) = (BTreeSet::new(), BUDGET);
    for at in ranked.chain(before) {
        if (chosen.is_empty() || clean(at).len() <= room) && chosen.insert(at) {
            room = room.saturating_sub(clean(at).len());
        }
    }
    let standalone = |at: usize| passages[places[at].0].reading.standalone(places[at].1);
    chosen.into_iter().map(standalone).collect::<Vec<_>>().join(" ")
}
