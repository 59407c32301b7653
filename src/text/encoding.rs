//! The ways in which spreadsheets and editors save text.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, with a byte order mark.
    Utf8,
    /// No mark, and every row so far is valid UTF-8.
    Unmarked,
    /// No mark, and some row is not valid UTF-8.
    Windows1252,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// Goes by the mark or, for UTF-16 without one, by the zero halves of two letters.
    pub fn detect(start: &[u8]) -> Self {
        match start {
            [0xef, 0xbb, 0xbf, ..] => Self::Utf8,
            [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff, ..] => Self::Utf16Be,
            _ => Self::Unmarked,
        }
    }

    /// The bytes that an ASCII character takes.
    pub fn unit(self) -> u64 {
        if matches!(self, Self::Utf16Le | Self::Utf16Be) { 2 } else { 1 }
    }

    /// Turns UTF-16 into UTF-8 so that lines can be found; other bytes pass as they are.
    pub fn narrow(self, input: impl Read) -> impl Read {
        let wide = match self {
            Self::Utf16Le => Some(UTF_16LE),
            Self::Utf16Be => Some(UTF_16BE),
            _ => None,
        };
        DecodeReaderBytesBuilder::new().encoding(wide).bom_sniffing(false).build(input)
    }

    /// One line, as it goes into the file.
    pub fn encode(self, line: &str) -> Vec<u8> {
        match self {
            Self::Utf16Le => line.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => line.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf8 | Self::Unmarked => line.into(),
            Self::Windows1252 => {
                let (bytes, ..) = WINDOWS_1252.encode(line);
                if decode_line(&bytes) == line { bytes.into() } else { line.into() }
            }
        }
    }
}

/// A whole file as text, however it was saved.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match Encoding::detect(bytes) {
        Encoding::Utf16Le => UTF_16LE.decode(bytes).0,
        Encoding::Utf16Be => UTF_16BE.decode(bytes).0,
        _ => decode_line(bytes),
    }
}

/// One narrowed line as text: borrowed if it is UTF-8, and otherwise Windows-1252.
pub fn decode_line(line: &[u8]) -> Cow<'_, str> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    str::from_utf8(line)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::from)
}
