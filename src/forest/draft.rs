//! The right side of a rule, instantiated but not yet part of the forest.

use rte_syntax::rule::{Label, Pattern, Template};
use rte_syntax::{Dep, Pos, Relation, Span, Tree, UNASSERTED, Word};
use smallvec::SmallVec;

use super::{EdgeId, Forest, Link, Match, Node, NodeId};

/// New nodes over subtrees that the forest already has.
#[derive(Clone, Debug)]
pub struct Draft {
    pub word: Word,
    pub parts: Vec<(Relation, Part)>,
}

/// A dependent of a draft.
#[derive(Clone, Debug)]
pub enum Part {
    /// An edge of the forest, with every alternative that it has or will have.
    Shared(EdgeId),
    Fresh(Draft),
}

impl From<&Tree> for Draft {
    fn from(tree: &Tree) -> Draft {
        let parts =
            tree.children.iter().map(|(relation, child)| (*relation, Part::Fresh(child.into())));
        Draft { word: tree.word, parts: parts.collect() }
    }
}

impl Draft {
    /// A phrase in the place of a mention, keeping what follows the mention's head: its relative
    /// clauses, appositions and conjuncts are no part of what the phrase stands for.
    pub fn standing_for(phrase: &Tree, mention: &Node) -> Draft {
        let mut placed = phrase.clone();
        placed.edit_words(&mut |word| (word.span, word.chain) = (mention.word.span, None));
        let mut draft = Draft::from(&placed);
        let beside = |link: &Link| match link.relation.dep {
            Dep::Det => false,
            Dep::Acl | Dep::Appos | Dep::Conj | Dep::Advmod | Dep::Case => true,
            _ => mention.word.pos == Pos::Pron,
        };
        draft.parts.extend(mention.links.iter().copied().filter(beside).map(shared));
        draft
    }

    /// Whether the trees under a node include all that the draft would add.
    pub(super) fn is_at(&self, forest: &Forest, id: NodeId) -> bool {
        let node = &forest[id];
        if !self.word.same(&node.word) || self.parts.len() != node.links.len() {
            return false;
        }
        // Shared parts have no choice of link, so they choose first.
        let mut parts: SmallVec<[_; 8]> = self.parts.iter().collect();
        parts.sort_by_key(|(_, part)| matches!(part, Part::Fresh(_)));
        let mut free: SmallVec<[&Link; 8]> = node.links.iter().collect();
        parts.into_iter().all(|(relation, part)| {
            let holds = |link: &&Link| match part {
                _ if link.relation != *relation => false,
                Part::Shared(edge) => link.edge == *edge,
                Part::Fresh(child) => {
                    let mut alternatives = forest.edges[link.edge.0 as usize].iter();
                    alternatives.any(|&target| child.is_at(forest, target))
                }
            };
            free.iter().position(holds).map(|at| free.remove(at)).is_some()
        })
    }
}

impl Match {
    /// The rule's right side with its variables bound; none for an annotation rule.
    pub fn draft(&self, forest: &Forest, template: &Template) -> Option<Draft> {
        let frame = forest[self.root()].word;
        let mut draft = self.instantiate(forest, template, template.right()?, frame.span);
        if template.absorbs_root() {
            draft.parts.extend(self.modifiers(forest, 0).map(shared));
            if draft.word.tense().is_empty() {
                draft.word.traits |= frame.tense();
            }
            draft.word.traits |= frame.traits & UNASSERTED;
        }
        Some(draft)
    }

    /// The dependents that the rule would lose: those of nodes that have no counterpart.
    pub fn lost(&self, forest: &Forest, template: &Template) -> impl Iterator<Item = Link> {
        let kept = move |slot| {
            template.is_leaf(slot)
                || slot == 0 && template.absorbs_root()
                || template
                    .right()
                    .is_some_and(|right| right.nodes().any(|node| node.slot == Some(slot)))
        };
        (0..self.0.len())
            .filter(move |&slot| !kept(slot))
            .flat_map(|slot| self.modifiers(forest, slot))
    }

    fn instantiate(
        &self,
        forest: &Forest,
        template: &Template,
        pattern: &Pattern,
        place: Span,
    ) -> Draft {
        let source = pattern.slot.map(|slot| forest[self.0[slot].node].word);
        // A new word stands just before its head, which gives it scope over the head.
        let span = Span { end: place.start, ..place };
        let word =
            pattern.rewrite(source.unwrap_or_else(|| Word { span, ..Word::new("", Pos::X) }));
        let mut parts: Vec<_> = pattern
            .slot
            .iter()
            .flat_map(|&slot| self.modifiers(forest, slot))
            .map(shared)
            .collect();
        for branch in &pattern.branches {
            let relation = match branch.labels[0] {
                Label::Exact(relation) => Some(relation),
                Label::Of(name) => {
                    template.slot_of(name).and_then(|slot| Some(self.link(forest, slot)?.relation))
                }
                Label::Family(_) | Label::Any => None,
            };
            let part = match branch.pattern.slot {
                Some(slot) if template.is_leaf(slot) => {
                    Part::Shared(forest[self.0[slot].node].edge)
                }
                _ => Part::Fresh(self.instantiate(forest, template, &branch.pattern, word.span)),
            };
            parts.push((relation.unwrap_or(Dep::Dep.into()), part));
        }
        Draft { word, parts }
    }

    /// A matched node's dependents outside the rule, which follow the node to its counterpart.
    fn modifiers(&self, forest: &Forest, slot: usize) -> impl Iterator<Item = Link> {
        let links = forest[self.0[slot].node].links.iter().copied();
        links.filter(|link| !self.uses(forest, link.edge))
    }
}

fn shared(link: Link) -> (Relation, Part) {
    (link.relation, Part::Shared(link.edge))
}
