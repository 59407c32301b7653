//! Reads lines without trusting their length.

use std::io::{self, BufRead, Read};

/// The longest line that is read, in bytes, not counting its end.
pub const LIMIT: usize = 64 * 1024;

/// What [`read`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A line, now in the buffer without its end.
    Read,
    /// A line over [`LIMIT`], which was skipped.
    TooLong,
    /// No more input.
    End,
}

/// Replaces `line` by the input up to the next `end` byte, less any CR.
pub fn read(input: &mut impl BufRead, end: u8, line: &mut Vec<u8>) -> io::Result<Line> {
    line.clear();
    let most = LIMIT + "\r\n".len();
    let length = input.take(most as u64).read_until(end, line)?;
    if line.pop_if(|last| *last == end).is_none() && length == most {
        input.skip_until(end)?;
    }
    line.pop_if(|last| *last == b'\r');
    Ok(match length {
        0 => Line::End,
        _ if line.len() > LIMIT => Line::TooLong,
        _ => Line::Read,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_skipped_and_the_next_one_kept() {
        for (length, expected) in [
            (65_536, Line::Read),
            (65_537, Line::TooLong),
            (65_538, Line::TooLong),
            (1_000_000, Line::TooLong),
        ] {
            for end in ["\n", "\r\n"] {
                let text = "x".repeat(length) + end + "next";
                let (mut input, mut line) = (text.as_bytes(), Vec::new());
                assert_eq!(read(&mut input, b'\n', &mut line).unwrap(), expected);
                assert!(line.capacity() < 140_000);
                assert_eq!(read(&mut input, b'\n', &mut line).unwrap(), Line::Read);
                assert_eq!(line, b"next");
                assert_eq!(read(&mut input, b'\n', &mut line).unwrap(), Line::End);
            }
        }
    }
}
