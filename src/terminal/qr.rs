//! An address as a QR code.

use std::io::{self, Write};

use anstyle::Ansi256Color;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::look::Look;

pub fn show(look: Look, address: &str) -> io::Result<()> {
    let code = QrCode::new(address).map_err(|error| io::Error::other(error.to_string()))?;
    // Black on white whatever the theme: not every camera reads an inverted code.
    let style = Ansi256Color(16).on(Ansi256Color(231));
    let drawing = code.render::<Dense1x2>().build();
    drawing.lines().try_for_each(|line| writeln!(anstream::stdout(), "{}", look.paint(style, line)))
}
