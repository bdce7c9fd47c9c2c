//! One XML file of VerbNet: a class and its subclasses, which inherit its frames.

use std::collections::BTreeSet;

use quick_xml::events::{BytesStart, Event};
use rte_syntax::fold;
use ustr::Ustr;

use crate::input::{Input, InputError, Xml};

/// VerbNet's own classes are at most five deep.
const MAX_DEPTH: usize = 16;
/// Each subclass has a copy of its parent's plain frames, of which no real class has ten.
const MAX_FRAMES: usize = 100;

/// A class or a subclass.
#[derive(Clone, Default)]
pub struct Class {
    /// Such as `want-32.1-1`.
    pub id: String,
    pub members: Vec<Ustr>,
    /// The roles of the subject and the object in frames that have nothing else.
    pub plain_frames: BTreeSet<(Ustr, Option<Ustr>)>,
    /// Whether two things take part alike, as in "join" and "merge".
    pub reciprocal: bool,
}

/// The classes of a file, subclasses first.
pub fn read(input: Input) -> Result<Vec<Class>, InputError> {
    let (mut xml, mut buffer, mut classes) = (Xml::new(input), Vec::new(), Classes::default());
    loop {
        xml.input().begin_row();
        let outcome = match xml.next(&mut buffer)? {
            Event::Start(tag) => classes.begin(&tag),
            Event::End(tag) => classes.end(tag.name().as_ref()),
            Event::Eof if classes.done.is_empty() => Err("expected <VNCLASS>".into()),
            Event::Eof => return Ok(classes.done),
            _ => Ok(()),
        };
        outcome.map_err(|cause| xml.input().error(cause))?;
    }
}

#[derive(Default)]
struct Classes {
    open: Vec<Class>,
    done: Vec<Class>,
    /// The parts of the frame being read: each noun phrase's role, and none for anything else.
    syntax: Vec<Option<Ustr>>,
}

impl Classes {
    fn begin(&mut self, tag: &BytesStart) -> Result<(), String> {
        let name = tag.name();
        let depth = self.open.len();
        match (name.as_ref(), self.open.last_mut()) {
            ("VNCLASS", None) => {
                self.open.push(Class { id: value(tag, "ID")?, ..Class::default() })
            }
            (other, None) => return Err(format!("expected <VNCLASS>, found <{other:.20}>")),
            ("VNSUBCLASS", _) if depth == MAX_DEPTH => {
                return Err(format!("classes are nested more than {MAX_DEPTH} deep"));
            }
            ("VNSUBCLASS", Some(parent)) => {
                let (plain_frames, reciprocal) = (parent.plain_frames.clone(), parent.reciprocal);
                let id = value(tag, "ID")?;
                self.open.push(Class { id, members: Vec::new(), plain_frames, reciprocal });
            }
            // Older versions mark doubtful members.
            ("MEMBER", Some(class)) => {
                class.members.push(fold(value(tag, "name")?.trim_matches('?')))
            }
            ("THEMROLE", Some(class)) => {
                class.reciprocal |= value(tag, "type")?.starts_with("Co-P")
            }
            ("SYNTAX", _) => self.syntax.clear(),
            ("NP", _) => self.syntax.push(Some(value(tag, "value")?.into())),
            ("VERB" | "PREP" | "ADV" | "ADJ" | "LEX", _) => self.syntax.push(None),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, name: &str) -> Result<(), String> {
        match (name, self.open.last_mut(), &self.syntax[..]) {
            ("VNCLASS" | "VNSUBCLASS", ..) => self.done.extend(self.open.pop()),
            ("SYNTAX", Some(class), _) if class.plain_frames.len() == MAX_FRAMES => {
                return Err(format!("the class is over the limit of {MAX_FRAMES} plain frames"));
            }
            ("SYNTAX", Some(class), &[Some(subject), None]) => {
                class.plain_frames.insert((subject, None));
            }
            ("SYNTAX", Some(class), &[Some(subject), None, Some(object)]) => {
                class.plain_frames.insert((subject, Some(object)));
            }
            _ => {}
        }
        Ok(())
    }
}

fn value(tag: &BytesStart, key: &str) -> Result<String, String> {
    let found = Xml::attributes(tag)?.into_iter().find(|(name, _)| name == key);
    let found = found.map(|(_, value)| value.trim().to_owned()).filter(|value| !value.is_empty());
    found.ok_or_else(|| format!("<{}> has no {key}", tag.name().as_ref()))
}
