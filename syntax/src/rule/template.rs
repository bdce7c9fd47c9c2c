//! Two patterns and the arrow between them, checked when built.

use strum::{Display, EnumIter};
use ustr::Ustr;

use super::{Label, Pattern};

/// Matching is exponential in the size of a side, so the size is bounded.
pub(super) const MAX_NODES: usize = 24;

/// What a rule says of its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter)]
pub enum Arrow {
    /// Either may replace the other anywhere.
    #[strum(to_string = "<=>")]
    Equals,
    /// The right side is the more general.
    #[strum(to_string = "=>")]
    Implies,
    /// The right side is a statement of its own.
    #[strum(to_string = "+>")]
    Introduces,
    /// The sides cannot both hold.
    #[strum(to_string = "><")]
    Opposes,
}

/// The body of a rule: a rewrite, or a left side alone that annotates what it matches.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    left: Pattern,
    rewrite: Option<(Arrow, Pattern)>,
    /// A bit for each slot that is a leaf variable.
    leaves: u32,
}

/// Why patterns make no rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    #[error("the variable {0} is not on the left side")]
    Unbound(Ustr),
    #[error("the variable {0} stands twice on one side")]
    Repeated(Ustr),
    #[error("a side has more than {MAX_NODES} nodes")]
    TooLarge,
    #[error("the right side must be definite: no `_`, `|`, `*` or `!` outside [traits]")]
    Indefinite,
    #[error("`@` belongs on the right side, and names a dependent of the left side")]
    MisplacedCopy,
    #[error("a `!` guard cannot hold another")]
    NestedGuard,
    #[error("{{marks}} belong on the dependents of a rule without an arrow")]
    MisplacedMarks,
    #[error("expected an arrow (=>, <=>, +> or ><), or {{marks}} on a dependent")]
    NoEffect,
}

impl Template {
    /// A rule that rewrites.
    pub fn new(mut left: Pattern, arrow: Arrow, mut right: Pattern) -> Result<Self, TemplateError> {
        number(&mut left)?;
        check_side(&right)?;
        if left.nodes().chain(right.nodes()).any(|node| !node.marks.is_empty()) {
            return Err(TemplateError::MisplacedMarks);
        }
        let mut taken: Vec<_> =
            right.nodes().filter_map(|node| slot_of(&left, node.variable?)).collect();
        align(&mut right, &left, &mut taken)?;
        if right.slot.is_none() && !taken.contains(&0) {
            right.slot = Some(0);
        }
        Ok(Template::checked(left, Some((arrow, right))))
    }

    /// A rule that only marks.
    pub fn annotation(mut left: Pattern) -> Result<Self, TemplateError> {
        number(&mut left)?;
        if !left.marks.is_empty() {
            return Err(TemplateError::MisplacedMarks);
        }
        if left.nodes().all(|node| node.marks.is_empty()) {
            return Err(TemplateError::NoEffect);
        }
        Ok(Template::checked(left, None))
    }

    /// The side that is matched.
    pub fn left(&self) -> &Pattern {
        &self.left
    }

    /// The side that is built; an annotation has none.
    pub fn right(&self) -> Option<&Pattern> {
        self.rewrite.as_ref().map(|(_, right)| right)
    }

    /// The arrow; an annotation has none.
    pub fn arrow(&self) -> Option<Arrow> {
        self.rewrite.as_ref().map(|(arrow, _)| *arrow)
    }

    /// Whether each side is one literal word, tested for nothing but its part of speech.
    pub fn is_lexical(&self) -> bool {
        let plain = |side: &Pattern| {
            side.is_literal()
                && (side.lemmas.len(), side.variable) == (1, None)
                && side.pos.len() <= 1
                && side.branches.is_empty()
                && (side.with | side.without).is_empty()
        };
        plain(&self.left) && self.right().is_some_and(plain)
    }

    /// The sides swapped, unless the left one is too indefinite to be built. Where the left root
    /// offers several lemmas, `wanted` chooses among them.
    pub fn reversed(&self, wanted: Option<Ustr>) -> Option<Template> {
        let (arrow, mut right) = self.rewrite.clone()?;
        let mut left = self.left.clone();
        if let Some(lemma) = wanted.filter(|lemma| left.is_literal() && left.lemmas.contains(lemma))
        {
            left.lemmas = vec![lemma];
        }
        inherit_tests(&mut right, &left);
        Template::new(right, arrow, left).ok()
    }

    /// Whether the rule can also be read from right to left. The word at the left root is
    /// supplied by the claim, so only the rest of that side has to be definite.
    pub fn is_reversible(&self) -> bool {
        let is_word = |side: &Pattern| side.branches.is_empty();
        is_word(&self.left) && self.right().is_some_and(is_word)
            || self.reversed(self.left.lemmas.first().copied()).is_some()
    }

    /// The slot of a variable of the left side.
    pub fn slot_of(&self, variable: Ustr) -> Option<usize> {
        slot_of(&self.left, variable)
    }

    /// Whether the left node in this slot is a leaf variable: nothing looks into its subtree, so a
    /// forest can share the subtree with all its alternatives instead of copying it.
    pub fn is_leaf(&self, slot: usize) -> bool {
        self.leaves & (1 << slot) != 0
    }

    /// Whether the left root is a mere frame around the right root, as in "there is a dog
    /// barking". It then hands on its tense and its other dependents.
    pub fn absorbs_root(&self) -> bool {
        let kept = |right: &Pattern| right.nodes().any(|node| node.slot == Some(0));
        self.left.variable.is_none()
            && self.arrow() != Some(Arrow::Introduces)
            && !self.right().is_none_or(kept)
    }

    fn checked(left: Pattern, rewrite: Option<(Arrow, Pattern)>) -> Template {
        let right = rewrite.as_ref().map(|(_, right)| right);
        let opened = |slot| {
            right.is_some_and(|root| {
                root.slot == slot || root.nodes().any(|node| node.slot == slot && !node.is_bare())
            })
        };
        let leaves = left.nodes().skip(1).filter(|node| node.is_bare() && !opened(node.slot));
        let leaves = leaves.filter_map(|node| node.slot).map(|slot| 1 << slot).sum();
        Template { left, rewrite, leaves }
    }
}

/// A variable of a right side is whatever the left side lets it be, also when it is matched.
fn inherit_tests(node: &mut Pattern, left: &Pattern) {
    let own = left.nodes().find(|own| own.variable.is_some() && own.variable == node.variable);
    if let Some(own) = own.filter(|_| node.lemmas.is_empty()) {
        node.lemmas.clone_from(&own.lemmas);
        node.pos = if node.pos.is_empty() { own.pos } else { node.pos };
    }
    // A trait that the right side leaves alone is there after the rule too.
    if let Some(own) = own.filter(|_| (node.with | node.without).is_empty()) {
        (node.with, node.without) = (own.with, own.without);
    }
    node.branches.iter_mut().for_each(|branch| inherit_tests(&mut branch.pattern, left));
}

fn slot_of(left: &Pattern, variable: Ustr) -> Option<usize> {
    left.nodes().find(|node| node.variable == Some(variable))?.slot
}

fn check_side(side: &Pattern) -> Result<(), TemplateError> {
    fn size(node: &Pattern) -> usize {
        1 + node.branches.iter().map(|branch| size(&branch.pattern)).sum::<usize>()
    }
    if size(side) > MAX_NODES {
        return Err(TemplateError::TooLarge);
    }
    let mut seen = Vec::new();
    for variable in side.nodes().filter_map(|node| node.variable) {
        if seen.contains(&variable) {
            return Err(TemplateError::Repeated(variable));
        }
        seen.push(variable);
    }
    Ok(())
}

/// Numbers the left side's nodes in the order of [`Pattern::nodes`].
fn number(left: &mut Pattern) -> Result<(), TemplateError> {
    fn visit(node: &mut Pattern, next: &mut usize) -> Result<(), TemplateError> {
        node.slot = Some(*next);
        *next += 1;
        for branch in &mut node.branches {
            if branch.labels.iter().any(|label| matches!(label, Label::Of(_))) {
                return Err(TemplateError::MisplacedCopy);
            }
            let guards = |node: &Pattern| node.branches.iter().any(|inner| inner.absent);
            if !branch.absent {
                visit(&mut branch.pattern, next)?;
            } else if branch.pattern.nodes().any(guards) {
                return Err(TemplateError::NestedGuard);
            }
        }
        Ok(())
    }
    check_side(left)?;
    visit(left, &mut 0)
}

/// Ties each node of the right side to the left node of its name, or else of its lemma.
fn align(node: &mut Pattern, left: &Pattern, taken: &mut Vec<usize>) -> Result<(), TemplateError> {
    let nameless = node.variable.is_none() && node.lemmas.is_empty();
    if nameless || node.excluding || node.lemmas.len() > 1 || node.pos.len() > 1 {
        return Err(TemplateError::Indefinite);
    }
    node.slot = match node.variable {
        Some(variable) => Some(slot_of(left, variable).ok_or(TemplateError::Unbound(variable))?),
        None => {
            let twins = left.nodes().filter(|twin| twin.is_literal() && twin.lemmas == node.lemmas);
            let free = twins.filter_map(|twin| twin.slot).find(|slot| !taken.contains(slot));
            free.inspect(|&slot| taken.push(slot))
        }
    };
    for branch in &mut node.branches {
        match branch.labels[..] {
            _ if branch.absent => return Err(TemplateError::Indefinite),
            [Label::Exact(_)] => {}
            [Label::Of(variable)] if slot_of(left, variable).is_some_and(|slot| slot > 0) => {}
            [Label::Of(_)] => return Err(TemplateError::MisplacedCopy),
            _ => return Err(TemplateError::Indefinite),
        }
        align(&mut branch.pattern, left, taken)?;
    }
    Ok(())
}
