//! The one reader of XML. It expands no entity that a file declares, and opens no other file.

use quick_xml::escape::{EscapeError, unescape};
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader, XmlVersion};

use super::{Input, InputError};

/// The most elements that may be open at once.
const MAX_DEPTH: usize = 128;
/// The names of the open elements are held in memory.
const MAX_NAME_BYTES: usize = 255;

/// A stream of XML events, in which an empty element is a start and an end.
pub struct Xml {
    reader: Reader<Input>,
    depth: usize,
}

impl Xml {
    /// Starts to read.
    pub fn new(input: Input) -> Xml {
        let mut reader = Reader::from_reader(input);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Xml { reader, depth: 0 }
    }

    /// The file, for marking rows and placing errors.
    pub fn input(&mut self) -> &mut Input {
        self.reader.get_mut()
    }

    /// The number of open elements.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The next event. The end of the file is an error while an element is open.
    pub fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>, InputError> {
        buffer.clear();
        let event = self.reader.read_event_into(buffer).map_err(cause);
        event
            .and_then(|event| self.count(&event).map(|()| event))
            .map_err(|it| self.input().error(it))
    }

    /// The text of the element that has just begun with `start`, and which holds no other.
    pub(crate) fn content(&mut self, start: &BytesStart) -> Result<String, InputError> {
        self.depth -= 1;
        let mut buffer = Vec::new();
        let text = self.reader.read_text_into(start.name(), &mut buffer).map_err(cause);
        let text = text.and_then(|text| Xml::unescaped(&text.xml10_content()));
        text.map_err(|cause| self.input().error(cause))
    }

    /// A text with XML's own five entities and its character references resolved.
    pub fn unescaped(text: &str) -> Result<String, String> {
        unescape(text).map(Into::into).map_err(cause)
    }

    /// The names and values of an element's attributes.
    pub fn attributes(start: &BytesStart) -> Result<Vec<(String, String)>, String> {
        let read = |attribute: Attribute| {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(cause)?;
            Ok((attribute.key.0.to_owned(), value.into()))
        };
        start.attributes().map(|attribute| read(attribute.map_err(cause)?)).collect()
    }

    fn count(&mut self, event: &Event) -> Result<(), String> {
        match event {
            Event::Start(_) if self.depth == MAX_DEPTH => {
                return Err(format!("elements are nested over the limit of {MAX_DEPTH} deep"));
            }
            Event::Start(start) if start.name().as_ref().len() > MAX_NAME_BYTES => {
                return Err(format!(
                    "an element's name is over the limit of {MAX_NAME_BYTES} bytes"
                ));
            }
            Event::Eof if self.depth > 0 => {
                return Err("the XML is cut off before its closing tags".into());
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            _ => {}
        }
        Ok(())
    }
}

fn cause(error: impl Into<Error>) -> String {
    match error.into() {
        Error::Io(cause) => cause.to_string(),
        Error::Escape(EscapeError::UnrecognizedEntity(_, name)) => {
            format!("&{name:.40}; is not one of XML's own entities, and no others are expanded")
        }
        cause => format!("the XML is damaged or cut off: {:.200}", cause.to_string()),
    }
}
