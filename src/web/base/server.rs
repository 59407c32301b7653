//! A port, a key for the teacher, and the guard around every route.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::http::header;
use axum::routing::get;
use axum::{Router, middleware};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{self, Runtime};
use tokio::sync::Notify;

use super::connections;
use super::guard::{Door, guard};
use super::key::Key;
use super::problem::Problem;

/// A server that has its port, and has not begun to answer.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    stop: Arc<Notify>,
    pub address: SocketAddr,
    pub key: Key,
}

impl Server {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        // Pages take microseconds, and the score file has threads of its own.
        let mut builder = runtime::Builder::new_current_thread();
        let runtime = builder.enable_all().max_blocking_threads(2).build()?;
        let _inside = runtime.enter();
        let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
        // This allows a quick restart; on Windows it would share a port in use.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let listener = socket.listen(1024)?;
        let address = listener.local_addr()?;
        let key = Key::new(address.port())?;
        Ok(Self { listener, runtime, stop: Arc::default(), address, key })
    }

    /// A function that ends the serving, from any thread.
    pub fn stopper(&self) -> impl Fn() + use<> {
        let stop = Arc::clone(&self.stop);
        move || stop.notify_one()
    }

    /// Answers with the `routes` until it is stopped, and then drops them.
    pub fn serve(self, routes: Router, style: &'static str, door: Door) {
        let asset = |kind: &'static str, body: &'static str| {
            let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=600")];
            get(move || async move { (headers, body) })
        };
        let router = routes
            .route("/style.css", asset("text/css; charset=utf-8", style))
            .route("/icon.svg", asset("image/svg+xml", include_str!("icon.svg")))
            .fallback(async || Problem::NotFound)
            .method_not_allowed_fallback(async || Problem::WrongMethod)
            .layer(middleware::from_fn_with_state(Arc::new(door), guard));
        self.runtime.block_on(async {
            tokio::select! {
                () = connections::accept(self.listener, router) => {}
                () = self.stop.notified() => {}
            }
        });
    }
}
