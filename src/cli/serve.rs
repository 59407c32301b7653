//! `guess serve`: starts the server and says where it is.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Failure, scores, signals};
use crate::scores::Book;
use crate::terminal::look::{Look, NOTICE, STRONG};
use crate::terminal::{Console, Stop, qr, warn};
use crate::text::printable;
use crate::web::Server;

/// The QR code is content, so a pipe gets it too; only `plain` drops it.
pub fn run(address: SocketAddr, mut book: Book, look: Look, plain: bool) -> Result<(), Failure> {
    // A wrong file stops the server now, and a long one is read before anybody waits.
    book.tallies()?;
    book.take_warnings().iter().for_each(warn);
    let server = Server::bind(address).map_err(|error| cannot_listen(address, &error))?;
    signals::on_stop(server.stopper());
    announce(&Console::new(look), server.address()?, &book, plain)?;

    let book = Arc::new(Mutex::new(book));
    let served = server.run(Arc::clone(&book), warn);
    scores::save_on_leaving(&mut book.lock());
    served?;
    Err(Stop::Interrupted.into())
}

/// Reads `--host`.
pub fn host(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "give an IP address, such as 127.0.0.1 or 0.0.0.0")
}

fn cannot_listen(address: SocketAddr, error: &io::Error) -> io::Error {
    io::Error::other(if error.kind() == io::ErrorKind::AddrInUse {
        format!(
            "port {} is already in use; choose another with --port, or any with --port 0",
            address.port()
        )
    } else {
        format!("cannot listen on {address}: {error}; check --host and --port")
    })
}

fn announce(console: &Console, bound: SocketAddr, book: &Book, plain: bool) -> io::Result<()> {
    let urls: Vec<String> = reachable_at(bound.ip())
        .into_iter()
        .map(|ip| format!("http://{}/", SocketAddr::new(ip, bound.port())))
        .collect();
    for url in &urls {
        console.say(format_args!("Play at {}", console.look.paint(STRONG, url)))?;
    }
    if let Some(url) = urls.first().filter(|_| !bound.ip().is_loopback()) {
        if !plain {
            qr::show(console.look, url)?;
        }
        console.tell(NOTICE, "Anyone on this network can play, under any name.")?;
    }
    let path = printable(&book.path().to_string_lossy());
    console.say(format_args!("Scores go to {path}. Ctrl-C stops the server."))
}

/// The addresses to give out: nobody can browse to 0.0.0.0.
fn reachable_at(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let mut interfaces: Vec<_> =
        interfaces.filter(|each| each.ip().is_ipv4() == bound.is_ipv4()).collect();
    // The first one gets the QR code.
    interfaces.sort_by_key(|each| (each.is_loopback(), each.is_link_local(), !each.is_oper_up()));
    let addresses: Vec<IpAddr> = interfaces.iter().map(if_addrs::Interface::ip).collect();
    if addresses.is_empty() { vec![bound] } else { addresses }
}
