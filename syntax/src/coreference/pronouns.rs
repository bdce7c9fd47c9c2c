//! Links a third-person pronoun where agreement, binding and salience leave one antecedent.

use std::cell::OnceCell;

use super::Discourse;
use super::lexicon::{self, Class};
use super::mention::{Form, Mention, Role};
use super::sort::{NEUTER, PERSON, Sort};
use crate::Pos;

pub(super) fn resolve(discourse: &mut Discourse, at: usize) {
    let search = Search { discourse, pronoun: &discourse.mentions[at], is_led: OnceCell::new() };
    if let Some(found) = search.antecedent().filter(|&found| search.accepts(found)) {
        discourse.link(at, found);
    }
}

struct Search<'a> {
    discourse: &'a Discourse<'a>,
    pronoun: &'a Mention<'a>,
    /// What `follows_personal_subject` found, which is the same for every candidate.
    is_led: OnceCell<bool>,
}

impl Search<'_> {
    fn antecedent(&self) -> Option<usize> {
        let (discourse, pronoun) = (self.discourse, self.pronoun);
        let mentions = &discourse.mentions;
        let mut candidates: Vec<_> = discourse.recent(2).filter(|&at| self.may_mean(at)).collect();
        let beside = |at: usize| self.distance(at) == 0 && mentions[at].clause == pronoun.clause;
        let subject =
            candidates.iter().copied().find(|&at| beside(at) && mentions[at].role == Role::Subject);
        let form = pronoun.tree.word.form;
        if form.ends_with("self") || form.ends_with("selves") {
            let arguments = |&at: &usize| {
                beside(at) && matches!(mentions[at].role, Role::Subject | Role::Object)
            };
            return subject.and(discourse.only(candidates.into_iter().filter(arguments)));
        }
        match (subject, pronoun.role) {
            // "Peter saw him" speaks of two; "Peter took it with him" may not.
            (Some(subject), Role::Object) => {
                // With a third phrase in the clause, the parse may hide another subject.
                if candidates.iter().any(|&at| at != subject && beside(at)) {
                    return None;
                }
                candidates.retain(|&at| discourse.entity(at) != discourse.entity(subject))
            }
            (Some(_), Role::Oblique | Role::Attribute | Role::Predicate) => return None,
            _ => {}
        }
        self.choose(&candidates, subject)
    }

    /// The candidate that clearly wins. `subject` is the one that is the subject of the clause.
    fn choose(&self, candidates: &[usize], subject: Option<usize>) -> Option<usize> {
        let (discourse, pronoun) = (self.discourse, self.pronoun);
        let mentions = &discourse.mentions;
        let within =
            |reach: usize| candidates.iter().copied().filter(move |&at| self.distance(at) <= reach);
        if let (Some(subject), Role::Possessor) = (subject, pronoun.role) {
            // "Ann met Eva. Eva lost her key" may be either's, if Ann was the topic.
            let rival = |&at: &usize| {
                self.distance(at) == 0 && !self.is_background(at)
                    || self.is_person(at) && mentions[at].is_topic()
            };
            return discourse
                .only([subject].into_iter().chain(within(1).filter(rival)))
                .filter(|_| self.precedes(subject));
        }
        let reach =
            if within(1).next().is_none() && pronoun.sorts.is_subset(PERSON) { 2 } else { 1 };
        let found = discourse.only(within(reach)).or_else(|| self.most_salient(within(reach)))?;
        let same = |at: &usize| discourse.entity(*at) == discourse.entity(found);
        let found = within(reach)
            .filter(same)
            .filter(|&at| self.precedes(at))
            .max_by_key(|&at| mentions[at].role == Role::Subject)?;
        self.outweighs_older_topic(found, candidates).then_some(found)
    }

    /// The one subject among candidates that are otherwise in the background.
    fn most_salient(&self, candidates: impl Iterator<Item = usize> + Clone) -> Option<usize> {
        let mentions = &self.discourse.mentions;
        let subject = candidates.clone().filter(|&at| mentions[at].role == Role::Subject).last()?;
        // A topic that is a pronoun already stays the topic, against mere things.
        let continues =
            mentions[subject].form == Form::Pronoun && self.pronoun.role == Role::Subject;
        let rival = |&at: &usize| {
            !(self.is_background(at)
                || continues
                    && !self.is_person(at)
                    && matches!(mentions[at].role, Role::Oblique | Role::Attribute))
        };
        let leads = matches!(self.pronoun.role, Role::Subject | Role::Possessor);
        self.discourse.only([subject].into_iter().chain(candidates.filter(rival))).filter(|_| leads)
    }

    /// In "Oslo is a city. The climate is mild. It ...", the first subject is still in play.
    fn outweighs_older_topic(&self, found: usize, candidates: &[usize]) -> bool {
        let mentions = &self.discourse.mentions;
        let established = |at: usize| matches!(mentions[at].form, Form::Name | Form::Pronoun);
        let topic = |&at: &usize| {
            self.distance(at) == 2
                && mentions[at].is_topic()
                && (established(at) || !mentions[found].is_topic())
        };
        established(found) && mentions[found].role == Role::Subject
            || self
                .discourse
                .only(candidates.iter().copied().filter(topic).chain([found]))
                .is_some()
    }

    /// Whether a mention is a setting or a detail, which does not compete with a subject.
    fn is_background(&self, at: usize) -> bool {
        let mention = &self.discourse.mentions[at];
        let setting = self.discourse.sorts(at) == Sort::Place && mention.form == Form::Name;
        !self.is_person(at)
            && match mention.role {
                Role::Attribute | Role::Apposition => setting || mention.form != Form::Name,
                Role::Oblique => setting,
                _ => false,
            }
    }

    fn is_person(&self, at: usize) -> bool {
        self.discourse.sorts(at).is_subset(PERSON)
            || self.discourse.mentions[at].form == Form::Name
                && self.pronoun.sorts.is_subset(PERSON)
    }

    /// Whether a reader could take the pronoun for this mention, linkable or not.
    fn may_mean(&self, at: usize) -> bool {
        let (mention, pronoun) = (&self.discourse.mentions[at], self.pronoun);
        let subject = mention.role == Role::Subject;
        let same_clause = self.distance(at) == 0 && mention.clause == pronoun.clause;
        // "After he left, Peter rang": a later main subject is a rival.
        let placed = self.precedes(at)
            || mention.is_topic()
                && mention.form != Form::Pronoun
                && !(same_clause && pronoun.role == Role::Subject);
        let encloses =
            same_clause && mention.nodes.contains(&pronoun.nodes.start) && !mention.heads_group();
        let described = mention.role == Role::Predicate
            && (mention.host.is_some() || mention.form != Form::Name);
        let vague = !subject && lexicon::is(mention.lemma(), Class::Vague);
        if !placed || encloses || described || vague || mention.role == Role::Compound {
            return false;
        }
        let sorts = self.discourse.sorts(at);
        if pronoun.plural {
            // Groups, bodies and people of unstated gender are "they" too.
            let unnumbered = mention.tree.word.pos != Pos::Noun && mention.form != Form::Pronoun;
            let animate = sorts.is_subset(PERSON)
                || !mention.guessed && sorts.contains(Sort::Organisation) && sorts != NEUTER;
            return mention.plural
                || mention.heads_group()
                || animate
                || unnumbered && (subject || sorts == Sort::Organisation);
        }
        let mere_guess = mention.guessed && mention.form != Form::Name && self.distance(at) > 0;
        if mere_guess && pronoun.sorts.is_subset(PERSON) && self.follows_personal_subject() {
            return false;
        }
        let doubtful = mention.guessed
            && subject
            && self.discourse.mentions[self.discourse.entity(at)].guessed;
        !mention.plural && (!sorts.is_disjoint(pronoun.sorts) || doubtful)
    }

    /// Whether the one candidate left is one to link to.
    fn accepts(&self, at: usize) -> bool {
        let (mention, pronoun) = (&self.discourse.mentions[at], self.pronoun);
        let sorts = self.discourse.sorts(at);
        let agrees = mention.plural == pronoun.plural && !sorts.is_disjoint(pronoun.sorts);
        let prominent = match mention.role {
            Role::Subject => true,
            _ if pronoun.sorts.is_subset(PERSON) => sorts.is_subset(PERSON),
            Role::Object => true,
            Role::Possessor => self.distance(at) == 0,
            _ => false,
        };
        mention.refers() && agrees && prominent && !(pronoun.plural && mention.heads_group())
    }

    /// Whether a person is a subject before the pronoun in its own sentence.
    fn follows_personal_subject(&self) -> bool {
        let leads = |at: usize| {
            self.discourse.mentions[at].role == Role::Subject
                && self.precedes(at)
                && self.is_person(at)
        };
        *self.is_led.get_or_init(|| self.discourse.recent(0).any(leads))
    }

    fn distance(&self, at: usize) -> usize {
        self.pronoun.sentence - self.discourse.mentions[at].sentence
    }

    fn precedes(&self, at: usize) -> bool {
        self.distance(at) > 0
            || self.discourse.mentions[at].tree.word.span < self.pronoun.tree.word.span
    }
}
