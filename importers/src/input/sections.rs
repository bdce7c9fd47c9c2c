//! A long file cut into runs of whole lines, and those gathered into batches.

use super::{Input, InputError};

/// Whole lines of a file, of which the first is not blank.
pub struct Section {
    /// The number of its first line.
    pub line: u64,
    /// The lines, each with a line feed.
    pub text: String,
}

/// A place at which a section could begin.
pub struct Boundary<'a> {
    /// The size of the section before it.
    pub bytes: usize,
    /// Whether that ends with a blank line.
    pub after_blank: bool,
    /// The line after it, which is not blank.
    pub line: &'a str,
}

impl Input {
    /// Cuts the text at each boundary that `begins` accepts. An error comes last, and a section of
    /// more than `max_bytes` is one.
    pub fn sections(
        self,
        max_bytes: usize,
        begins: impl Fn(Boundary) -> bool,
    ) -> impl Iterator<Item = Result<Section, InputError>> {
        let mut cutter = Some(Cutter { input: self, max_bytes, ahead: None });
        std::iter::from_fn(move || {
            let section = cutter.as_mut()?.cut(&begins).transpose()?;
            cutter.take_if(|_| section.is_err());
            Some(section)
        })
    }
}

struct Cutter {
    input: Input,
    max_bytes: usize,
    /// The line that was read last, if it begins a section.
    ahead: Option<String>,
}

impl Cutter {
    fn cut(&mut self, begins: impl Fn(Boundary) -> bool) -> Result<Option<Section>, InputError> {
        let (mut first, mut text, mut after_blank) = (None, String::new(), false);
        while let Some(line) = self.next_line()? {
            let (is_blank, bytes) = (line.trim().is_empty(), text.len());
            if first.is_some() && !is_blank && begins(Boundary { bytes, after_blank, line: &line })
            {
                self.ahead = Some(line);
                break;
            }
            if first.is_some() || !is_blank {
                first = first.or(Some(self.input.line()));
                text.extend([&line, "\n"]);
            }
            if text.len() > self.max_bytes {
                let cause = format!("a line is over the limit of {} bytes", self.max_bytes);
                return Err(self.input.error(cause));
            }
            after_blank = is_blank;
        }
        Ok(first.map(|line| Section { line, text }))
    }

    fn next_line(&mut self) -> Result<Option<String>, InputError> {
        self.ahead.take().map_or_else(|| self.input.next_line(), |line| Ok(Some(line)))
    }
}

/// The next items, until their sizes reach `budget`. It is empty only at the end.
pub fn batch<T>(
    items: &mut impl Iterator<Item = Result<T, InputError>>,
    budget: usize,
    size: impl Fn(&T) -> usize,
) -> Result<Vec<T>, InputError> {
    let (mut batch, mut total) = (Vec::new(), 0);
    while total < budget
        && let Some(item) = items.next().transpose()?
    {
        total += size_of::<T>() + size(&item);
        batch.push(item);
    }
    Ok(batch)
}
