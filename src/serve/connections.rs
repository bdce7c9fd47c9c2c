//! Accepts connections, times out slow ones, and lets the rest finish at the end.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutStream;

/// Further clients wait in the system's queue.
const MAX_CONNECTIONS: usize = 1000;
/// For a request's headers, and for what is read or written at a time.
const BUFFER_BYTES: usize = 64 << 10;
/// At the end, an idle connection stays open this long, since a request may be on its way.
const GRACE: Duration = Duration::from_millis(500);
/// How long the rest of a refused body is discarded, so that its sender gets to read the refusal.
const LINGER: Duration = Duration::from_secs(5);

/// Why serving ended. Either way, the requests in flight have been answered.
pub enum Ending {
    Stopped,
    /// The socket still listens, and new clients wait there.
    Paused(std::net::TcpListener),
}

/// Serves until a signal comes or it is time to `pause`. A second signal ends it at once.
pub async fn serve(
    listener: std::net::TcpListener,
    router: Router,
    patience: Duration,
    mut signals: Signals,
    pause: impl Future<Output = ()>,
) -> io::Result<Ending> {
    listener.set_nonblocking(true)?;
    let (listener, closing) = (TcpListener::from_std(listener)?, watch::Sender::new(false));
    let mut kept = tokio::select! {
        () = accept(&listener, router, patience, &closing) => false,
        () = signals.next() => false,
        () = pause => true,
    }
    .then_some(listener);
    closing.send_replace(true);
    loop {
        tokio::select! {
            biased;
            () = signals.next() => if kept.take().is_none() {
                return Err(io::Error::other("stopped before every request was answered"));
            },
            () = closing.closed() => break,
        }
    }
    Ok(kept.map(TcpListener::into_std).transpose()?.map_or(Ending::Stopped, Ending::Paused))
}

async fn accept(
    listener: &TcpListener,
    router: Router,
    patience: Duration,
    closing: &watch::Sender<bool>,
) {
    let sender = closing.clone();
    let router = router.layer(axum::middleware::map_response(move |mut response: Response| {
        if *sender.borrow() {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        async { response }
    }));
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file descriptors, most likely, until another connection ends.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let (router, closing) = (router.clone(), closing.subscribe());
        tokio::spawn(async move {
            let mut stream = stream;
            converse(&mut stream, router, patience, closing).await;
            let _ = stream.shutdown().await;
            let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
            drop(place);
        });
    }
}

/// Answers the requests of one connection. If it breaks, there is nobody to tell.
async fn converse(
    stream: &mut TcpStream,
    router: Router,
    patience: Duration,
    mut closing: watch::Receiver<bool>,
) {
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(patience));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(BUFFER_BYTES);
    let stream = TokioIo::new(Box::pin(stream));
    let mut connection = pin!(http.serve_connection(stream, TowerToHyperService::new(router)));
    let closed = async {
        let _ = closing.wait_for(|&is_closing| is_closing).await;
        sleep(GRACE).await;
    };
    tokio::select! {
        _ = &mut connection => return,
        () = closed => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

/// The signals that ask a server to stop.
pub struct Signals {
    #[cfg(unix)]
    kinds: [tokio::signal::unix::Signal; 2],
}

impl Signals {
    pub fn new() -> io::Result<Signals> {
        #[cfg(unix)]
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Signals {
            #[cfg(unix)]
            kinds: [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?],
        })
    }

    async fn next(&mut self) {
        #[cfg(unix)]
        futures_util::future::select_all(self.kinds.iter_mut().map(|it| Box::pin(it.recv()))).await;
        #[cfg(not(unix))]
        let _ = tokio::signal::ctrl_c().await;
    }
}
