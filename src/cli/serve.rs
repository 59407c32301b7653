//! `guess serve`: starts the server and says where it is.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use parking_lot::Mutex;

use super::args::{RuleArgs, ServeArgs};
use super::failure::Failure;
use super::{scores, signals};
use crate::play::Choice;
use crate::scores::{Book, Order};
use crate::terminal::game::headline;
use crate::terminal::look::{Look, NOTICE, STRONG};
use crate::terminal::{Console, Stop, qr, warn};
use crate::text::printable;
use crate::web::game::Options;
use crate::web::{self, PublicUrl, Server};

/// The QR code is content, so a pipe gets it too; only `plain` drops it.
pub fn run(mut book: Book, args: ServeArgs, look: Look, plain: bool) -> Result<(), Failure> {
    let first_round = (args.rules != RuleArgs::default()).then_some(args.rules.choice()?);
    let first_round = first_round.map(Choice::for_a_round).transpose();
    let first_round = first_round.map_err(|why| Failure::Usage(why.to_owned()))?;
    // A wrong file stops the server now, and a long one is read before anybody waits.
    book.boards(Order::Best, 0)?;
    if let Err(error) = book.try_writing() {
        let advice = "games will wait until they can, and --scores chooses another file";
        warn(format_args!("scores cannot be saved just now: {error}; {advice}"));
    }
    book.take_warnings().iter().for_each(warn);
    let server = listen(SocketAddr::new(args.host, args.port))?;

    let (console, port) = (Console::new(look), server.address.port());
    let own = reachable_at(args.host).into_iter().map(|ip| SocketAddr::new(ip, port));
    let own = own.map(|address| format!("http://{address}/"));
    let urls = Vec::from_iter(args.public_url.iter().map(PublicUrl::to_string).chain(own));
    for url in &urls {
        console.say(format_args!("Play at {}", look.paint(STRONG, url)))?;
    }
    if !args.host.is_loopback() || args.public_url.is_some() {
        if !plain {
            qr::show(look, &urls[0])?;
        }
        console.tell(NOTICE, "Anyone on this network can play, under any name.")?;
    }
    let link = server.key.link(&format!("{}teacher", urls[0]));
    // A wrapped link could not be clicked.
    writeln!(io::stdout(), "Teacher's link, to keep private: {link}")?;
    if let Some(choice) = first_round {
        console.say(format_args!("Round 1 is on: {}", headline(look, choice)))?;
    }
    let path = printable(&book.path.to_string_lossy());
    console.say(format_args!("Scores go to {path}. Ctrl-C stops the server."))?;

    let book = Arc::new(Mutex::new(book));
    let options = Options { url: urls[0].clone(), public: args.public_url, first_round };
    let served = web::game::serve(server, Arc::clone(&book), options, warn);
    scores::save_on_leaving(&mut book.lock());
    served?;
    Err(Stop::Interrupted.into())
}

/// A server that Ctrl-C stops.
pub fn listen(address: SocketAddr) -> io::Result<Server> {
    let server = Server::bind(address).map_err(|error| cannot_listen(address, &error))?;
    signals::on_stop(server.stopper());
    Ok(server)
}

fn cannot_listen(address: SocketAddr, error: &io::Error) -> io::Error {
    let port = address.port();
    io::Error::other(if error.kind() == io::ErrorKind::AddrInUse {
        format!("port {port} is already in use; choose another with --port, or any with --port 0")
    } else {
        format!("cannot listen on {address}: {error}; check --host and --port")
    })
}

/// The addresses to give out: nobody can browse to 0.0.0.0.
fn reachable_at(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|each| each.ip().is_ipv4() == bound.is_ipv4());
    // The first one gets the QR code.
    interfaces.sort_by_key(|each| (each.is_loopback(), each.is_link_local(), !each.is_oper_up()));
    let addresses: Vec<IpAddr> = interfaces.iter().map(if_addrs::Interface::ip).collect();
    if addresses.is_empty() { vec![bound] } else { addresses }
}
