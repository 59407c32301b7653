//! `guess serve`: the game in a browser, as plain forms and pages.

mod connections;
mod guard;
mod keeper;
mod pages;
mod routes;
mod visitors;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{self, Runtime};
use tokio::sync::Notify;

use self::keeper::Keeper;
use crate::scores::Book;

/// A server that has its port, and has not begun to answer.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    stop: Arc<Notify>,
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
        Ok(Self { listener: socket.listen(1024)?, runtime, stop: Arc::default() })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// A function that makes [`Server::run`] return, from any thread.
    pub fn stopper(&self) -> impl Fn() + use<> {
        let stop = Arc::clone(&self.stop);
        move || stop.notify_one()
    }

    /// Serves until stopped, then finishes the saves under way. Trouble with the
    /// score file goes to `warn`.
    pub fn run(self, book: Arc<Mutex<Book>>, warn: fn(String)) -> io::Result<()> {
        let address = self.address()?;
        let (keeper, writer) = Keeper::start(book, warn)?;
        let router = routes::router(keeper, address);
        self.runtime.block_on(async {
            tokio::select! {
                () = connections::accept(self.listener, router) => {}
                () = self.stop.notified() => {}
            }
        });
        // The keeper goes with the last connection, and then its writer ends.
        drop(self.runtime);
        writer.join().map_err(|_| io::Error::other("saving scores stopped early"))
    }
}
