//! What one entry says: the verb's frames, and where each argument may stand beside the noun.

use std::collections::BTreeSet;

use rte_syntax::rule::{Frame, Frames};
use rte_syntax::{Dep, Pos, Relation, fold};
use ustr::Ustr;

use super::lisp::Form;
use crate::Term;

// The confidence of an entry's rules.
const BY_HAND: f32 = 0.9;
const SEMI_AUTOMATIC: f32 = 0.8;
/// NOMLIKE names a verb that takes the same arguments, not one that means the same.
const LIKENESS: f32 = 0.4;

const NO_PARTICLE: &str = "phrasal verbs without their particle";
const OTHER_NOUNS: &str = "nouns that name neither an event nor one who takes part in it";

/// An argument of the verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Argument {
    Subject,
    /// A subject that is the object when a cause is named: "the mill closed".
    Undergoer,
    Object,
    /// With its preposition; an indirect object's is "to", as in a canonical tree.
    Oblique(Ustr),
}

/// A place beside the noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    Possessor,
    Compound,
    Phrase(Ustr),
}

impl Argument {
    pub fn relation(self) -> Relation {
        match self {
            Argument::Subject | Argument::Undergoer => Dep::Nsubj.into(),
            Argument::Object => Dep::Obj.into(),
            Argument::Oblique(preposition) => Relation::with(Dep::Obl, &preposition),
        }
    }
}

impl Position {
    pub fn phrase(preposition: &str) -> Position {
        Position::Phrase(subtype(preposition))
    }

    pub fn relation(self) -> Relation {
        match self {
            Position::Possessor => Relation::with(Dep::Nmod, "poss"),
            Position::Compound => Dep::Compound.into(),
            Position::Phrase(preposition) => Relation::with(Dep::Nmod, &preposition),
        }
    }
}

/// The ways to fill one place in a frame.
pub type Slot = BTreeSet<(Position, Argument)>;

/// One frame of the verb.
pub struct Subcategorisation {
    /// The subject, the object, the indirect object and the prepositional phrase.
    pub slots: [Slot; 4],
    pub transitive: bool,
    /// Whether it has a clause, a particle or the like, without which it means something else.
    pub complex: bool,
    /// Whether the noun cannot do without the object.
    pub needs_object: bool,
    /// The positions that, with no other argument, hold the object or else the subject.
    pub alone: Vec<(Position, Argument)>,
}

/// A noun made from a verb.
pub struct Entry {
    pub noun: Term,
    pub verb: Term,
    /// The argument that the noun itself stands for; none for the event.
    pub role: Option<Argument>,
    pub confidence: f32,
    pub frames: Vec<Subcategorisation>,
}

impl Entry {
    /// The entry, or the reason why it gives no rules.
    pub fn new(form: Form, noun: &str) -> Result<Entry, &'static str> {
        let verb =
            form.words("VERB").first().copied().ok_or("nouns that are not made from a verb")?;
        let confidence = match form.kind().as_str() {
            "NOM" | "NOMING" if form.has("SEMI-AUTOMATIC") => SEMI_AUTOMATIC,
            "NOM" | "NOMING" => BY_HAND,
            "NOMLIKE" => LIKENESS,
            _ => return Err(OTHER_NOUNS),
        };
        let nature = form.forms("NOM-TYPE").first().copied();
        let words = |key| nature.map(|nature| nature.words(key)).unwrap_or_default();
        let oblique = |word| Some(Argument::Oblique(subtype(word)));
        let kind = nature.map_or("VERB-NOM".into(), Form::kind);
        let role = match (kind.trim_end_matches("-PART"), &worded(words("PVAL"))[..]) {
            ("VERB-NOM" | "VERB", _) => None,
            ("SUBJECT", _) => Some(Argument::Subject),
            ("OBJECT", _) => Some(Argument::Object),
            ("IND-OBJ" | "P-OBJ", [preposition, ..]) => oblique(preposition),
            ("IND-OBJ", []) => oblique("to"),
            _ => return Err(OTHER_NOUNS),
        };
        let frames = form.forms("VERB-SUBC");
        let in_frames = frames.iter().flat_map(|frame| frame.words("ADVAL"));
        let mut particles = words("ADVAL").into_iter().chain(in_frames);
        let particle = kind.ends_with("-PART").then(|| particles.next().ok_or(NO_PARTICLE));
        let particle = particle.transpose()?;
        // Homographs are numbered: "deduction1" and "deduction2".
        let noun = Term::english(noun.trim_end_matches(|c: char| c.is_ascii_digit()), Pos::Noun);
        let verb = Term::english(&format!("{verb} {}", particle.unwrap_or_default()), Pos::Verb);
        if noun.lemma.is_empty() || verb.lemma.is_empty() {
            return Err("entries with an empty word");
        }
        let frames = frames.iter().map(|&frame| subcategorisation(form, frame, particle.is_some()));
        Ok(Entry { noun, verb, role, confidence, frames: frames.collect() })
    }

    /// Whether the noun is made from the verb, and not merely like it.
    pub fn is_derived(&self) -> bool {
        self.confidence > LIKENESS
    }

    /// The frames in which the noun and the verb stand for each other.
    pub fn verb_frames(&self) -> Frames {
        let frame = |frame: &Subcategorisation| match frame.transitive {
            _ if frame.complex => Frame::Clause | Frame::Open,
            true if !frame.slots[2].is_empty() => Frame::Transitive | Frame::Ditransitive,
            true => Frame::Transitive.into(),
            false => Frame::Intransitive.into(),
        };
        self.frames.iter().map(frame).sum()
    }
}

/// NOMLEX leaves much to defaults, which NOMLEX-plus spells out.
fn subcategorisation(entry: Form, frame: Form, phrasal: bool) -> Subcategorisation {
    let kind = frame.kind();
    let kind = if phrasal { kind.replace("-PART", "") } else { kind };
    let shape = kind.trim_start_matches("NOM").trim_start_matches('-');
    let transitive = shape.starts_with("NP") || frame.has("OBJECT");
    let dative = match shape {
        "NP-NP" | "NP-TO-NP" => Some("to"),
        "NP-FOR-NP" => Some("for"),
        _ => None,
    };
    let simple = ["", "INTRANS", "PP", "PP-PP", "NP", "NP-PP", "NP-PP-PP"].contains(&shape);

    let alternates = !transitive && entry.lists("FEATURES", "SUBJ-OBJ-ALT");
    let subject = if frame.has("SUBJECT") {
        positions(frame.forms("SUBJECT"))
    } else if alternates {
        positions(entry.forms("VERB-SUBC").iter().flat_map(|other| other.forms("OBJECT")))
    } else {
        let by = Some(Position::phrase("by")).filter(|_| !entry.lists("VERB-SUBJ", "NOT-PP-BY"));
        positions(entry.forms("VERB-SUBJ")).into_iter().chain(by).collect()
    };
    let slot = |positions: Vec<Position>, argument| {
        positions.into_iter().map(|position| (position, argument)).collect()
    };
    let indirect = dative.map(|preposition| {
        let mut positions = positions(frame.forms("IND-OBJ"));
        positions.push(Position::phrase(preposition));
        slot(positions, Argument::Oblique(preposition.into()))
    });
    let slots = [
        slot(subject, if alternates { Argument::Undergoer } else { Argument::Subject }),
        slot(positions(frame.forms("OBJECT")), Argument::Object),
        indirect.unwrap_or_default(),
        obliques(frame),
    ];

    let (complex, needs_object) = (!simple && dative.is_none(), frame.lists("REQUIRED", "OBJECT"));
    Subcategorisation { slots, transitive, complex, needs_object, alone: alone(entry, frame) }
}

/// What the possessor and the compound must stand for where the noun has no other argument.
fn alone(entry: Form, frame: Form) -> Vec<(Position, Argument)> {
    let (required, mut alone) = (frame.forms("REQUIRED"), Vec::new());
    for (name, argument) in [("SUBJECT", Argument::Subject), ("OBJECT", Argument::Object)] {
        for (key, position) in [("DET-POSS", Position::Possessor), ("N-N-MOD", Position::Compound)]
        {
            let only = |form: &Form| form.kind() == name && form.has(&format!("{key}-ONLY"));
            if entry.lists(&format!("{key}-NO-OTHER-OBJ"), name) || required.iter().any(only) {
                alone.push((position, argument));
            }
        }
    }
    alone
}

/// The noun keeps the verb's prepositions, unless it has its own: "resident of", but "reside in".
fn obliques(frame: Form) -> Slot {
    let mut slot = Slot::new();
    for number in ["", "1", "2"] {
        let of_verb = worded(frame.words(&format!("PVAL{number}")));
        let own = worded(frame.words(&format!("PVAL-NOM{number}")));
        for &word in if own.is_empty() { &of_verb } else { &own } {
            let renamed = if let [only] = of_verb[..] { only } else { word };
            slot.insert((Position::phrase(word), Argument::Oblique(subtype(renamed))));
        }
    }
    slot
}

fn positions<'a>(forms: impl IntoIterator<Item = Form<'a>>) -> Vec<Position> {
    let listed = |form: Form| match form.kind().as_str() {
        "DET-POSS" => vec![Position::Possessor],
        "N-N-MOD" => vec![Position::Compound],
        "PP-OF" => vec![Position::phrase("of")],
        _ => worded(form.words("PVAL")).into_iter().map(Position::phrase).collect(),
    };
    forms.into_iter().flat_map(listed).collect()
}

/// Without the prepositions that have no letter, which no rule could spell.
fn worded(mut prepositions: Vec<&str>) -> Vec<&str> {
    prepositions.retain(|preposition| !subtype(preposition).is_empty());
    prepositions
}

/// A preposition as it stands in a relation: `out_of`.
fn subtype(preposition: &str) -> Ustr {
    let words = fold(preposition).as_str().split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").into()
}
