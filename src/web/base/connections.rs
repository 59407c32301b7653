//! Accepts connections, and limits how many there are and how long they last.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};

const MOST_CONNECTIONS: usize = 900;
/// Of the files that may be open at once, these are kept for the score file and the like.
#[cfg(unix)]
const SPARE_FILES: u64 = 32;
const MOST_HEADER_BYTES: usize = 32 * 1024;
/// How long a connection may sit idle, or take over a request's headers.
const PATIENCE: Duration = Duration::from_secs(10);
/// Ends even a client that never reads its answers.
const LIFETIME: Duration = Duration::from_secs(120);

pub async fn accept(listener: TcpListener, router: Router) {
    let places = Arc::new(Semaphore::new(places()));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        match listener.accept().await {
            Ok((stream, _)) => _ = tokio::spawn(converse(stream, router.clone(), place)),
            // Most likely out of files; some will be free soon.
            Err(_) => sleep(Duration::from_millis(50)).await,
        }
    }
}

/// The connections that fit, once the limit on open files is as high as it may be set.
#[cfg(unix)]
fn places() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let (wanted, limit) = (MOST_CONNECTIONS as u64 + SPARE_FILES, getrlimit(Resource::Nofile));
    if limit.current.is_some_and(|current| current < wanted) {
        let current = Some(limit.maximum.unwrap_or(wanted).min(wanted));
        let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
    }
    let files = getrlimit(Resource::Nofile).current.unwrap_or(wanted).min(wanted);
    files.saturating_sub(SPARE_FILES).max(1) as usize
}

#[cfg(not(unix))]
fn places() -> usize {
    MOST_CONNECTIONS
}

/// Holds its place to the end. An error here concerns one client only, and ends its connection.
async fn converse(stream: TcpStream, router: Router, _place: OwnedSemaphorePermit) {
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEADER_BYTES);
    let service = TowerToHyperService::new(router);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(PATIENCE, connection).await;
    }
}
