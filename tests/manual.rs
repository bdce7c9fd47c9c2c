//! The examples of the README and of `--help` are run as they are written.

#![cfg(unix)]

mod common;
mod paraphrases;
mod sandbox;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use sandbox::{CLAIM, ONE_PAIR, Sandbox, TEXT};

const README: &str = include_str!("../README.md");

/// With the files that the examples name.
fn furnished() -> Sandbox {
    let sandbox = Sandbox::with_gold();
    let labelled = fs::read_to_string(sandbox.path("gold.csv")).unwrap().replace('\n', ",cars\n");
    sandbox.write("labelled.csv", labelled.replacen(",cars", ",topic", 1));
    sandbox.write("pairs.csv", format!("text,hypothesis\n{TEXT},{CLAIM}\n"));
    sandbox.write("report.txt", TEXT);
    sandbox.write("summary.txt", CLAIM);
    sandbox.write("corpus.txt", paraphrases::corpus());
    sandbox.write("synonyms.csv", "van,lorry\ncab,taxi\n");
    sandbox.write("pages-articles.xml", include_str!("fixtures/wikipedia.xml"));
    fs::create_dir(sandbox.path("reports")).unwrap();
    sandbox.write("reports/news.md", include_str!("fixtures/corpus.md"));
    sandbox
}

/// Types a line into a shell, and gives what it prints. A server must come up, on a free port.
fn type_in(sandbox: &Sandbox, line: &str) -> String {
    let serves = line.starts_with("rte serve");
    let typed = format!("exec {}", line.replacen("rte serve", "rte serve --port 0", 1));
    let folder = Path::new(env!("CARGO_BIN_EXE_rte")).parent().unwrap();
    let mut shell = sandbox.within(Command::new("/bin/sh"));
    let mut child = shell.args(["-c", &typed]).env("PATH", folder).spawn().unwrap();
    if serves {
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        child.kill().and_then(|()| child.wait()).unwrap();
        let first = first.expect(line).unwrap();
        assert!(first.starts_with("Listening on"), "{line}\n{first}");
        return first;
    }
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The lines of one section of a command's help.
fn section(sandbox: &Sandbox, command: &str, title: &str) -> Vec<String> {
    let help = type_in(sandbox, &format!("rte help {command}"));
    let lines = help.lines().skip_while(|line| *line != title).skip(1);
    let entries = lines.take_while(|line| !line.is_empty()).filter(|it| !it.starts_with("   "));
    entries.map(|line| line.trim().to_owned()).collect()
}

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let entries = section(sandbox, "", "Commands:");
    let names = entries.iter().filter_map(|entry| entry.split(' ').next());
    names.filter(|name| *name != "help").map(str::to_owned).collect()
}

#[test]
fn the_readme_shows_the_real_output() {
    assert!(README.contains(&format!("run --text \"{TEXT}\" --hypothesis \"{CLAIM}\"")));
    let output = Sandbox::new().output(&ONE_PAIR);
    assert!(output.starts_with("entailment (proof, "), "{output}");
    assert!(README.contains(&format!("```text\n{output}```")), "the README should show:\n{output}");
}

#[test]
fn the_readmes_commands_run() {
    let sandbox = furnished();
    let lines: Vec<_> = README.lines().filter(|line| line.starts_with("rte ")).collect();
    assert!(lines.len() >= 8, "{lines:?}");
    for line in lines {
        assert!(!type_in(&sandbox, line).is_empty(), "{line}");
    }
}

#[test]
fn every_command_has_examples_that_run() {
    let sandbox = furnished();
    let mut examples = Vec::new();
    for command in commands(&sandbox) {
        let own = section(&sandbox, &command, "Examples:");
        assert!(!own.is_empty(), "`rte {command}` has no example");
        examples.extend(own);
    }
    // The one that needs a trained model.
    examples.sort_by_key(|line| line.contains("--model "));
    for line in examples {
        type_in(&sandbox, &line);
    }
}

#[test]
fn man_pages_and_completions_know_every_command() {
    let sandbox = Sandbox::empty();
    sandbox.output(&["man", "pages"]);
    let page = |name: &str| fs::read_to_string(sandbox.path(&format!("pages/{name}.1"))).unwrap();
    assert!(page("rte").contains("RTE_HOME") && page("rte-run").contains(r"\-\-hypothesis\-file"));
    let scripts = ["bash", "zsh", "fish"].map(|shell| sandbox.output(&["completions", shell]));
    assert!(scripts.iter().all(|script| script.contains("hypothesis-file")));
    for command in commands(&sandbox) {
        assert!(page(&format!("rte-{command}")).contains(&format!("rte {command}")), "{command}");
        assert!(scripts.iter().all(|script| script.contains(&command)), "{command}");
    }
    assert!(!sandbox.path("rules.db").exists());
}
