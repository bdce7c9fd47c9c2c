//! The HTTP service: a shell over the engine.
//!
//! A request comes in on one of the `connections`, passes the `guard`, has its `body` read, and waits
//! in a `lane` for the engine. `routes` and `predict` say what each path means, and `openapi.json`
//! describes them.

mod body;
mod connections;
mod fault;
mod guard;
mod lane;
mod page;
mod predict;
mod renewal;
mod routes;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroU16;
use std::sync::Arc;
use std::time::Duration;

pub use guard::Token;
pub use renewal::inherited_token;

use crate::Engine;
use crate::search::Index;
use body::Room;
use connections::Ending;
use lane::Lanes;
use renewal::Renewal;

/// How a server is set up.
pub struct Settings {
    /// What clients must show. Without one, only loopback is served.
    pub token: Option<Token>,
    /// What `/search` searches.
    pub index: Option<Index>,
    /// How many threads one request may use; by default one for each core.
    pub threads: Option<NonZeroU16>,
    /// How many requests may wait in each lane.
    pub queue: NonZeroU16,
    /// How long a client may take to send its headers or its body, or stop reading the answer.
    pub timeout: Duration,
    /// How long a search may run.
    pub search_timeout: Duration,
    /// The bytes of new words after which the process is renewed.
    pub vocabulary: usize,
}

/// Why a server could not start, or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} can be reached from other machines, so set RTE_TOKEN or give --token-file")]
    Exposed(std::net::IpAddr),
    #[error("a token must be at least {} printable ASCII characters, without spaces", Token::LEAST)]
    Token,
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot renew the process: {0}")]
    Renewal(io::Error),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What the requests share.
struct Service {
    engine: Arc<Engine>,
    settings: Settings,
    lanes: Lanes,
    room: Room,
}

type Shared = axum::extract::State<Arc<Service>>;

/// A server that has its socket.
pub struct Server {
    listener: TcpListener,
    settings: Settings,
}

impl Server {
    /// Listens on `address`, or on the socket that the process had before it was renewed.
    pub fn bind(address: SocketAddr, settings: Settings) -> Result<Server, Error> {
        if settings.token.is_none() && !address.ip().to_canonical().is_loopback() {
            return Err(Error::Exposed(address.ip()));
        }
        let listener = renewal::inherited_listener().unwrap_or_else(|| TcpListener::bind(address));
        Ok(Server { listener: listener.map_err(|cause| Error::Listen(address, cause))?, settings })
    }

    /// Serves until SIGINT or SIGTERM, and then finishes what is in flight. `ready` gets the address
    /// once, however often the process is renewed.
    pub fn run(self, engine: Engine, ready: impl FnOnce(SocketAddr)) -> Result<(), Error> {
        let Server { listener, settings } = self;
        hush_panics();
        let (engine, renewal) = (Arc::new(engine), Renewal::new(settings.vocabulary)?);
        let lanes = Lanes::start(&engine, &settings)?;
        let service = Arc::new(Service { engine, settings, lanes, room: Room::new() });
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let ending = runtime.worker_threads(2).enable_all().build()?.block_on(async {
            let signals = connections::Signals::new()?;
            if !renewal::has_happened() {
                ready(listener.local_addr()?);
            }
            let (router, timeout) = (routes::router(service.clone()), service.settings.timeout);
            let due = renewal.is_due(|| service.room.is_in_use());
            connections::serve(listener, router, timeout, signals, due).await
        })?;
        match ending {
            Ending::Stopped => Ok(()),
            Ending::Paused(listener) => {
                Err(Error::Renewal(renewal.replace(listener, service.settings.token.as_ref())))
            }
        }
    }
}

/// A panic's message may quote the text of a request, so only its place is logged.
fn hush_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let _ = io::Write::write_all(&mut io::stderr(), format!("bug at {place}\n").as_bytes());
    }));
}
