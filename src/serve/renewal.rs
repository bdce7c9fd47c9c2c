//! Bounds the table of words. Every word that is read is interned for the life of the process, so
//! after enough new ones the process runs its own command line again. It keeps its id and its
//! socket, which it hands on as standard input. Only Unix can do that.

use std::net::TcpListener;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io};

use super::Token;

/// Set in a renewed process, to the token if there is one: its file may have been a pipe.
const RENEWED: &str = "RTE_RENEWED";

pub struct Renewal {
    /// Found at the start, since an upgrade may replace the file.
    program: PathBuf,
    known: usize,
    allowed: usize,
}

impl Renewal {
    /// Allows this many bytes of words beyond those that are known now.
    pub fn new(allowed: usize) -> io::Result<Renewal> {
        Ok(Renewal { program: env::current_exe()?, known: ustr::total_allocated(), allowed })
    }

    /// Ends when the table has outgrown what is allowed. New clients will wait for the requests in
    /// flight, so while one of those is long, twice as much is.
    pub async fn is_due(&self, is_busy: impl Fn() -> bool) {
        loop {
            tokio::time::sleep(Duration::from_millis(250)).await;
            let grown = ustr::total_allocated().saturating_sub(self.known);
            if cfg!(unix) && grown / (1 + usize::from(is_busy())) > self.allowed {
                return;
            }
        }
    }

    /// Returns only if it fails.
    #[cfg(unix)]
    pub fn replace(self, listener: TcpListener, token: Option<&Token>) -> io::Error {
        use std::os::unix::process::CommandExt;
        let (mut command, mut words) = (std::process::Command::new(self.program), env::args_os());
        command.arg0(words.next().unwrap_or_default()).args(words);
        command.env(RENEWED, token.map_or("", |token| &token.0));
        command.stdin(std::os::fd::OwnedFd::from(listener)).exec()
    }

    #[cfg(not(unix))]
    pub fn replace(self, _: TcpListener, _: Option<&Token>) -> io::Error {
        io::Error::new(io::ErrorKind::Unsupported, self.program.display().to_string())
    }
}

pub fn has_happened() -> bool {
    env::var_os(RENEWED).is_some()
}

/// The token that the process had before it was renewed.
pub fn inherited_token() -> Option<Token> {
    env::var(RENEWED).ok()?.parse().ok()
}

pub fn inherited_listener() -> Option<io::Result<TcpListener>> {
    #[cfg(unix)]
    if has_happened() {
        return Some(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(Into::into));
    }
    None
}
