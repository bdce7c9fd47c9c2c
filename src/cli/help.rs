//! The examples of `--help`, and the man pages and completions that are made from the flags.

use std::io::{self, Write};
use std::path::Path;

use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::Cli;

/// A command shows those that begin with its name. `tests/manual.rs` runs them all.
const EXAMPLES: &str = r#"rte setup
rte run --text "Acme bought Bolt." --hypothesis "Bolt was purchased by Acme."
rte run --text-file report.txt --hypothesis-file summary.txt --require entailment
rte run pairs.csv --format jsonl
rte eval labelled.csv
rte eval labelled.csv --by topic --ablate
rte train labelled.csv --output model.json --folds 2
rte run pairs.csv --model model.json
rte index reports/ --index reports.db
rte search "X:ORG acquired Y" --index reports.db --count --by X
rte search "The drug reduces pain" --index reports.db --contradicts
rte serve --index reports.db
rte parse report.txt > report.conllu
rte parse report.txt --trees
rte query --lemma buy --pos VERB --limit 5
rte import wikipedia pages-articles.xml
rte import rules synonyms.csv --relation synonym
rte learn corpus.txt
rte rules add "X acquires Y => X owns Y" "[id=sofa] sofa <=> couch"
rte rules export > my-rules.txt
rte rules remove sofa
rte rules disable passive-to-active
rte rules enable passive-to-active
rte rules sources
rte cache clear
rte completions bash > rte.bash
rte man man/man1"#;

const FOOTER: &str = "\
Examples:
  rte run --text \"Acme bought Bolt.\" --hypothesis \"Bolt was purchased by Acme.\"
  rte help run

Exit status:
  0  Success
  1  Some rows failed, and the others were judged
  2  A fatal error, or a wrong command line
  3  A verdict did not have the label of --require

Environment:
  RTE_HOME    The folder of the rules, the parser's model and the cache
  RTE_MODELS  A folder that holds the parser's model
  RTE_TOKEN   The token that `rte serve` asks for
  NO_COLOR    Turns colour off";

/// The whole command line, with its examples.
pub fn definition() -> Command {
    with_examples(Cli::command(), "rte ").after_help(FOOTER)
}

fn with_examples(command: Command, start: &str) -> Command {
    let own = EXAMPLES.lines().filter(|line| format!("{line} ").starts_with(start));
    let text = own.fold("Examples:".to_owned(), |text, line| text + "\n  " + line);
    command.after_help(text).mut_subcommands(|inner| {
        let start = format!("{start}{} ", inner.get_name());
        with_examples(inner, &start)
    })
}

pub fn completions(shell: Shell) -> io::Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition(), "rte", &mut script);
    io::stdout().write_all(&script)
}

pub fn man_pages(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    clap_mangen::generate_to(definition(), folder)
}
