//! `rte serve`

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;

use super::flags::{Common, Format, Reasoning};
use crate::search::Index;
use crate::serve::{self, Server, Settings, Token};
use crate::{Engine, Options};

#[derive(clap::Args)]
pub struct Args {
    /// The IP address to listen on; any but loopback needs a token, in RTE_TOKEN or a file
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// The port; 0 takes a free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// A file with the token that clients must send [default: RTE_TOKEN, if that is set]
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// An index made by `rte index`, for /search
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,
    /// Use the cache of parses and closures, which keeps the texts of requests on disk
    #[arg(long)]
    cache: bool,
    /// How many requests of each size may wait before the next gets 429
    #[arg(long, value_name = "N", default_value = "256")]
    queue: NonZeroU16,
    /// How long a client may take to send a request, or stop reading the answer
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,
    /// How long a search may run
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    search_timeout: Duration,
    /// Renew the process, keeping its socket, after this many megabytes of new words
    #[arg(long, value_name = "MB", default_value = "32")]
    vocabulary: NonZeroU16,
    #[command(flatten)]
    reasoning: Reasoning,
}

pub fn run(args: Args, common: &Common) -> Result<()> {
    let settings = Settings {
        token: token(args.token_file.as_deref())?,
        index: args.index.map(Index::open).transpose()?,
        threads: common.threads,
        queue: args.queue,
        timeout: args.timeout,
        search_timeout: args.search_timeout,
        vocabulary: usize::from(args.vocabulary.get()).saturating_mul(1 << 20),
    };
    let server = Server::bind(SocketAddr::new(args.host, args.port), settings)?;
    let options = args.reasoning.options(common);
    let engine = Engine::new(Options { cache: args.cache && options.cache, ..options })?;
    Ok(server.run(engine, |address| {
        let url = format!("http://{address}");
        // Nobody need be reading.
        let _ = match common.format() {
            Format::Text => writeln!(io::stdout(), "Listening on {url}"),
            Format::Jsonl => writeln!(io::stdout(), "{}", json!({"url": url})),
        };
    })?)
}

fn token(file: Option<&Path>) -> Result<Option<Token>> {
    if let Some(token) = serve::inherited_token() {
        return Ok(Some(token));
    }
    let read = |path: &Path| -> Result<Token> { Ok(std::fs::read_to_string(path)?.parse()?) };
    let token = match (file, std::env::var_os("RTE_TOKEN")) {
        (Some(path), _) => read(path).with_context(|| path.display().to_string())?,
        (None, Some(token)) => token.to_string_lossy().parse().context("RTE_TOKEN")?,
        (None, None) => return Ok(None),
    };
    Ok(Some(token))
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.trim_matches(['[', ']']).parse().or(Err("expected an IP address, such as 0.0.0.0 or ::1"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 86_400.0);
    seconds.map(Duration::from_secs_f64).ok_or("expected a number above 0, and at most 86400")
}
