//! The real binary, in a temporary folder that is both its home and its working folder.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::common;

pub const TEXT: &str = "The painting was bought by a museum.";
pub const CLAIM: &str = "A museum purchased the painting.";
pub const ONE_PAIR: [&str; 5] = ["run", "--text", TEXT, "--hypothesis", CLAIM];

static DATABASE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    fs::read(common::database_in(folder.path())).unwrap()
});

pub struct Sandbox(TempDir);

impl Sandbox {
    /// As before the first run, but for the parser's model.
    pub fn empty() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    /// With a copy of the default rules.
    pub fn new() -> Sandbox {
        let sandbox = Sandbox::empty();
        sandbox.write("rules.db", &*DATABASE);
        sandbox
    }

    /// And with `gold.csv`: 24 pairs, eight of each label.
    pub fn with_gold() -> Sandbox {
        let mut table = String::from("premise,hypothesis,label\n");
        for who in ["baker", "pilot", "nurse", "farmer", "judge", "tailor", "doctor", "teacher"] {
            table += &format!("The {who} bought a car.,The {who} purchased a car.,entailment\n");
            table += &format!("The {who} bought a car.,The {who} painted a tall fence.,neutral\n");
            table +=
                &format!("The {who} bought a car.,The {who} did not buy a car.,contradiction\n");
        }
        let sandbox = Sandbox::new();
        sandbox.write("gold.csv", table);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.within(Command::new(env!("CARGO_BIN_EXE_rte")));
        command.args(args);
        command
    }

    /// Gives any program this folder and this home.
    pub fn within(&self, mut command: Command) -> Command {
        let models = std::path::absolute(common::model_folder()).unwrap();
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
        command.env("RTE_HOME", self.0.path()).env("RTE_MODELS", models);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Standard output and standard error of a run that must end with this status.
    #[track_caller]
    pub fn ends(&self, status: i32, args: &[&str]) -> (String, String) {
        let output = self.command(args).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
        assert_eq!(output.status.code(), Some(status), "{args:?}\n{out}\n{error}");
        (out, error)
    }

    #[track_caller]
    pub fn output(&self, args: &[&str]) -> String {
        self.ends(0, args).0
    }

    #[track_caller]
    pub fn json(&self, status: i32, args: &[&str]) -> Vec<Value> {
        let (out, _) = self.ends(status, &[args, &["--format", "jsonl"]].concat());
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The run must print no result, and exit with 2 after a message that holds `cause`.
    #[track_caller]
    pub fn refuses(&self, args: &[&str], cause: &str) {
        let (out, error) = self.ends(2, args);
        assert!(out.is_empty() && error.contains(cause), "{args:?}\n{out}\n{error}");
    }
}

/// The arguments of a command line without quotes.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
