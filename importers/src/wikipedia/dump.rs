//! The pages of a MediaWiki export, in schemas 0.4 to 0.11.

use std::collections::BTreeSet;

use quick_xml::events::{BytesStart, Event};

use crate::input::{Input, InputError, Xml};

/// MediaWiki allows 255 bytes after a namespace's name.
const MAX_TITLE_BYTES: usize = 512;
/// Wikipedia has about thirty.
const MAX_NAMESPACES: usize = 1000;
const NOT_A_DUMP: &str =
    "this is not a MediaWiki export, which is XML that starts with <mediawiki>";

/// A page, with the wikitext of its last revision.
#[derive(Default)]
pub struct Page {
    pub title: String,
    pub in_main_namespace: bool,
    /// Empty outside the main namespace.
    pub text: String,
}

pub struct Dump {
    xml: Xml,
    /// The names of the open elements, each after a slash.
    path: String,
    /// Before schema 0.6, only a title's prefix tells its namespace.
    namespaces: BTreeSet<String>,
    has_root: bool,
}

impl Dump {
    pub fn new(input: Input) -> Dump {
        let (path, namespaces) = Default::default();
        Dump { xml: Xml::new(input), path, namespaces, has_root: false }
    }

    /// The next page, or `None` after the closing tag.
    pub fn next_page(&mut self) -> Result<Option<Page>, InputError> {
        let (mut page, mut buffer) = (Page::default(), Vec::new());
        loop {
            self.xml.input().begin_row();
            match self.xml.next(&mut buffer)? {
                Event::Start(start) => self.open(&start, &mut page)?,
                Event::End(_) if self.path == "/mediawiki/page" => {
                    self.leave();
                    return Ok(Some(page));
                }
                Event::End(_) => self.leave(),
                Event::Eof if self.has_root => return Ok(None),
                Event::Eof => return self.fail(NOT_A_DUMP),
                Event::Text(text) if !self.has_root && !text.xml10_content().trim().is_empty() => {
                    return self.fail(NOT_A_DUMP);
                }
                _ => {}
            }
        }
    }

    fn open(&mut self, start: &BytesStart, page: &mut Page) -> Result<(), InputError> {
        self.path.extend(["/", start.local_name().as_ref()]);
        match self.path.strip_prefix("/mediawiki") {
            Some("") => {
                self.has_root = true;
                self.namespaces.clear();
                check_language(start).or_else(|cause| self.fail(cause))?;
            }
            Some("/siteinfo/namespaces/namespace") if self.namespaces.len() == MAX_NAMESPACES => {
                return self.fail(format!("the namespaces are over the limit of {MAX_NAMESPACES}"));
            }
            Some("/siteinfo/namespaces/namespace") => {
                let name = self.title(start)?;
                self.namespaces.insert(name);
            }
            Some("/page/title") => {
                page.title = self.title(start)?;
                let prefix = page.title.split_once(':').map(|(prefix, _)| prefix);
                page.in_main_namespace = prefix.is_none_or(|it| !self.namespaces.contains(it));
            }
            Some("/page/ns") => page.in_main_namespace = self.content(start)?.trim() == "0",
            Some("/page/revision/text") if page.in_main_namespace => {
                page.text = self.content(start)?;
            }
            Some(rest) if rest.starts_with('/') => {}
            _ => return self.fail(NOT_A_DUMP),
        }
        Ok(())
    }

    fn title(&mut self, start: &BytesStart) -> Result<String, InputError> {
        let title = self.content(start)?;
        if title.len() > MAX_TITLE_BYTES {
            return self.fail(format!("the title is over the limit of {MAX_TITLE_BYTES} bytes"));
        }
        Ok(title)
    }

    fn content(&mut self, start: &BytesStart) -> Result<String, InputError> {
        self.leave();
        self.xml.content(start)
    }

    fn leave(&mut self) {
        self.path.truncate(self.path.rfind('/').unwrap_or(0));
    }

    fn fail<T>(&mut self, cause: impl ToString) -> Result<T, InputError> {
        Err(self.xml.input().error(cause))
    }
}

fn check_language(root: &BytesStart) -> Result<(), String> {
    let language = Xml::attributes(root)?.into_iter().find(|(name, _)| name == "xml:lang");
    match language.as_ref().and_then(|(_, value)| value.split('-').next()) {
        None | Some("en" | "simple") => Ok(()),
        Some(code) => {
            Err(format!("this wiki's language is `{code:.20}`, and only English is read"))
        }
    }
}
