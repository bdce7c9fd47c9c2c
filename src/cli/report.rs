//! Verdicts for people to read.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::label::Gold;
use crate::methods::Explanation;
use crate::search::Hit;
use crate::{Basis, ClaimVerdict, Label, Probabilities, Step, Verdict};

const DIM: Style = Style::new().dimmed();
const LACKING: Style = AnsiColor::Yellow.on_default().underline();
/// The columns taken by a row's title.
const MARGIN: usize = 15;

/// One tab-separated line: id, label, basis, and the probability of the label.
pub fn line(out: &mut impl Write, id: &str, verdict: &Verdict) -> io::Result<()> {
    writeln!(
        out,
        "{}\t{}\t{}\t{:.2}",
        plain(id),
        verdict.label,
        verdict.basis,
        verdict.probabilities.of(Gold::Is(verdict.label))
    )
}

/// The verdict, then each claim with its evidence and its proof or what it lacks.
pub fn full(out: &mut impl Write, verdict: &Verdict, name_passages: bool) -> io::Result<()> {
    let mut page = Page { out, width: width() };
    let labels = || verdict.claims.iter().filter_map(|claim| claim.label);
    let several = labels().count() > 1;
    write!(page.out, "{}", heading(verdict.label, verdict.basis, &verdict.probabilities))?;
    if several {
        let count = |label| labels().filter(|&own| own == label).count();
        let (all, entailed) = (labels().count(), count(Label::Entailment));
        write!(page.out, ": {entailed} of {all} claims supported")?;
        if let contradicted @ 1.. = count(Label::Contradiction) {
            write!(page.out, ", {contradicted} contradicted")?;
        }
    }
    writeln!(page.out)?;
    for claim in &verdict.claims {
        writeln!(page.out)?;
        let Some(label) = claim.label else {
            page.row("skipped", &format!("{DIM}{}{DIM:#}", plain(&claim.excerpt.text)))?;
            continue;
        };
        if several {
            writeln!(page.out, "{}", heading(label, claim.basis, &claim.probabilities))?;
        }
        page.row("claim", &highlighted(claim, colour(label)))?;
        page.reasons(claim, name_passages)?;
    }
    if verdict.budget_hit {
        writeln!(page.out)?;
        page.row("note", "The search reached its limit, so a proof may have been missed.")?;
    }
    Ok(())
}

/// Where a hit is, then its sentence, its bindings and its proof.
pub fn hit(out: &mut impl Write, hit: &Hit) -> io::Result<()> {
    let (file, style) = (plain(&hit.file.display().to_string()), colour(hit.label).bold());
    writeln!(out, "{style}{file}:{}{style:#} ({}, {:.2})", hit.line, hit.basis, hit.probability)?;
    let mut page = Page { out, width: width() };
    page.row("sentence", &plain(&hit.sentence))?;
    hit.bindings.iter().try_for_each(|(name, phrase)| page.row(name, &plain(phrase)))?;
    page.steps(&hit.steps)?;
    writeln!(page.out)
}

struct Page<W> {
    out: W,
    width: usize,
}

impl<W: Write> Page<W> {
    fn reasons(&mut self, claim: &ClaimVerdict, name_passages: bool) -> io::Result<()> {
        for evidence in &claim.evidence {
            let mut text = plain(&evidence.excerpt.text);
            if name_passages {
                text += &format!("  {DIM}[{}]{DIM:#}", plain(&evidence.passage));
            }
            self.row(if claim.basis == Basis::Proof { "evidence" } else { "closest" }, &text)?;
        }
        if !claim.unsupported.is_empty() {
            let words: Vec<_> = claim.unsupported.iter().map(|word| plain(&word.text)).collect();
            self.row("unsupported", &words.join(", "))?;
        }
        self.steps(&claim.steps)?;
        claim.explanation.iter().try_for_each(|explanation| self.explanation(explanation))
    }

    fn steps(&mut self, steps: &[Step]) -> io::Result<()> {
        for (number, step) in (1..).zip(steps) {
            let (sentence, mut rule) = (plain(&step.sentence), plain(&step.rule_id));
            if !rule.starts_with(&format!("{}:", step.source)) {
                rule += &format!(", {}", plain(&step.source));
            }
            self.row(&format!("step {number}"), &format!("{sentence}  {DIM}({rule}){DIM:#}"))?;
        }
        Ok(())
    }

    fn explanation(&mut self, explanation: &Explanation) -> io::Result<()> {
        match explanation {
            Explanation::Relations(matching) => {
                for relation in &matching.matches {
                    let mut line = plain(&relation.hypothesis);
                    if let Some((text, comparison)) =
                        relation.text.as_ref().zip(relation.comparison)
                    {
                        line += &format!(" ~ {}  {DIM}({comparison}){DIM:#}", plain(text));
                    }
                    self.row(&format!("relation {:.1}", relation.score), &line)?;
                }
                self.row("matched", &format!("{:.2}", matching.score))
            }
            Explanation::Clipping(clipping) => {
                self.row("text tree", &plain(&clipping.text.to_string()))?;
                self.row("claim tree", &plain(&clipping.hypothesis.to_string()))?;
                let penalties = [
                    (clipping.roles_differ, ", another subject or object"),
                    (clipping.entities_differ, ", another entity"),
                ];
                let why = penalties.map(|(applies, why)| if applies { why } else { "" }).concat();
                self.row("similarity", &format!("{:.2}{why}", clipping.similarity))
            }
        }
    }

    /// A title, and beside it a text that wraps within its column.
    fn row(&mut self, title: &str, text: &str) -> io::Result<()> {
        let column = textwrap::Options::new(self.width.saturating_sub(MARGIN).max(MARGIN));
        let lines = textwrap::wrap(text, column).join(&format!("\n{:MARGIN$}", ""));
        writeln!(self.out, "  {DIM}{title:<0$}{DIM:#}{lines}", MARGIN - 2)
    }
}

/// `COLUMNS`, or else the terminal's width. A pipe gets whole lines, to search in.
fn width() -> usize {
    let terminal = || Some(terminal_size::terminal_size_of(io::stdout())?.0.0.into());
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    columns.or_else(terminal).unwrap_or(usize::MAX)
}

/// Users' text on one line, with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

fn colour(label: Label) -> Style {
    match label {
        Label::Entailment => AnsiColor::Green.on_default(),
        Label::Neutral => AnsiColor::Yellow.on_default(),
        Label::Contradiction => AnsiColor::Red.on_default(),
    }
}

fn heading(label: Label, basis: Basis, probabilities: &Probabilities) -> String {
    let style = colour(label).bold();
    format!("{style}{label}{style:#} ({basis}, {:.2})", probabilities.of(Gold::Is(label)))
}

/// The claim in its colour, with the words that lack support underlined.
fn highlighted(claim: &ClaimVerdict, colour: Style) -> String {
    let (mut shown, mut current) = (String::new(), Style::new());
    for (at, letter) in (claim.excerpt.span[0]..).zip(plain(&claim.excerpt.text).chars()) {
        let lacking =
            claim.unsupported.iter().any(|word| (word.span[0]..word.span[1]).contains(&at));
        // A line may wrap at any space, and the margin must not be underlined.
        let style = if lacking && letter != ' ' { LACKING } else { colour };
        if style != current {
            shown += &format!("{current:#}{style}");
            current = style;
        }
        shown.push(letter);
    }
    format!("{shown}{current:#}")
}
