//! VerbNet: what a verb says of its complement, and the verbs whose object can be their subject.

mod class;
mod polarity;

use std::collections::BTreeSet;
use std::path::Path;

use rte_syntax::Pos;
use rte_syntax::rule::{Pattern, RuleRelation};
use ustr::Ustr;

use crate::bundle::Bundle;
use crate::input::InputError;
use crate::{Context, Importer, Item, Record, Stream, TemplateRule, Term};
use class::Class;
use polarity::{SIGNATURES, Signature};

/// `rte import verbnet`
pub const IMPORTER: Importer = Importer {
    name: "verbnet",
    about: "VerbNet's XML files, as a folder, a .zip or a tar archive",
    read,
};

/// The confidence of "X broke Y, so Y broke".
const CHANGE_OF_STATE: f32 = 0.8;
/// The same for other verbs: "X ran Y", or "X cooked Y", since a cook cooks too.
const OTHER_CAUSATIVE: f32 = 0.4;

fn read<'a>(path: &Path, context: &'a dyn Context) -> Result<Stream<'a>, InputError> {
    let bundle = Bundle::open(path, context.encoding(), |name| name.ends_with(".xml"))?;
    let mut classes = Vec::new();
    for name in bundle.names() {
        classes.extend(class::read(bundle.input(name)?)?);
    }
    if classes.is_empty() {
        return Err(bundle.error("it holds no .xml files, so it is not VerbNet"));
    }
    let annotations = SIGNATURES.iter().filter_map(|signature| annotation(signature, &classes));
    let mut records: Vec<_> = annotations.map(Record::Taken).collect();

    let objectless = classes.iter().filter(|class| drops_object(class));
    let objectless: BTreeSet<_> = objectless.flat_map(|class| &class.members).collect();
    for class in &classes {
        let role = alternating_role(class);
        for &verb in &class.members {
            let is_sure =
                role == Some("Patient") && !class.reciprocal && !objectless.contains(&verb);
            let confidence = if is_sure { CHANGE_OF_STATE } else { OTHER_CAUSATIVE };
            if let Some(rule) = role.and_then(|_| causative(verb, confidence)) {
                records.push(Record::Taken(rule));
            } else if !SIGNATURES.iter().any(|signature| signature.covers(class, &verb)) {
                records.push(Record::Skipped("members of classes that give no rule"));
            }
        }
    }
    Ok(Box::new(records.into_iter().map(Ok)))
}

/// One rule for all the verbs of a signature, if there are any.
fn annotation(signature: &Signature, classes: &[Class]) -> Option<Item> {
    let members = classes.iter().flat_map(|class| {
        class.members.iter().copied().filter(|verb| signature.covers(class, verb))
    });
    let lemmas = Vec::from_iter(BTreeSet::from_iter(members));
    let verbs = Pattern { lemmas, pos: Pos::Verb.into(), ..Pattern::default() };
    let text = verbs.is_literal().then(|| format!("{verbs}({})", signature.branches))?;
    let rule = TemplateRule::english(text.parse().ok()?, RuleRelation::Annotation, 1.0);
    Some(TemplateRule { name: Some(format!("verbnet:{}", signature.name)), ..rule }.into())
}

/// The role of the object in one frame that is the subject's in a frame with no object.
fn alternating_role(class: &Class) -> Option<&'static str> {
    let objects = class
        .plain_frames
        .iter()
        .filter_map(|&(subject, object)| object.filter(|&role| role != subject));
    let mut roles = objects.filter(|&role| class.plain_frames.contains(&(role, None)));
    roles.next().map(|role| role.as_str())
}

/// Whether "X cooked" may be short for "X cooked Y".
fn drops_object(class: &Class) -> bool {
    let mut agents = class.plain_frames.iter().filter(|(subject, _)| *subject == "Agent");
    agents.clone().any(|(_, object)| object.is_some()) && agents.any(|(_, object)| object.is_none())
}

fn causative(verb: Ustr, confidence: f32) -> Option<Item> {
    let verb = Term::english(&verb, Pos::Verb);
    let text = format!("{verb}(nsubj=X, obj=Y) => {verb}[!was-passive](nsubj=Y)");
    Some(TemplateRule::english(text.parse().ok()?, RuleRelation::Cause, confidence).into())
}
