//! The search of Bar-Haim et al., section 5.
//!
//! The [`Grammar`] closes each sentence under syntactic rules, whatever the hypothesis is. A
//! [`Bridge`] then applies, in one round, the stored rules that lead towards a [`Claim`].

mod bridge;
mod candidates;
mod claim;
mod closure;
mod definitions;
mod denials;
mod grammar;
mod halves;
mod introduction;
pub(crate) mod rarity;
mod relevance;

pub use bridge::{Bridge, Bridged};
pub(crate) use candidates::keys;
pub use claim::{Claim, Place};
pub use closure::{COREFERENCE, Closure, Stop};
pub use grammar::Grammar;
pub use relevance::Selection;
