//! Unguessable values, and the cookies that carry them.

use std::io;

use axum::http::{HeaderMap, HeaderName, header};

use crate::play;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{_0:032x}")]
pub struct Token(pub u128);

impl Token {
    pub fn new() -> io::Result<Self> {
        Ok(Self(u128::from_le_bytes(play::entropy()?)))
    }

    pub fn read(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self)
    }
}

/// The name of a cookie.
#[derive(Clone, Debug)]
pub struct Cookie(String);

impl Cookie {
    /// Cookies ignore ports, so two servers on one machine need two names.
    pub fn new(purpose: &str, port: u16) -> Self {
        Self(format!("{purpose}-{port}="))
    }

    pub fn get(&self, headers: &HeaderMap) -> Option<Token> {
        let lines = headers.get_all(header::COOKIE).iter();
        let mut cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
        let value = cookies.find_map(|one| one.trim_ascii().strip_prefix(self.0.as_bytes()))?;
        Token::read(str::from_utf8(value).ok()?)
    }

    pub fn set(&self, token: Token) -> [(HeaderName, String); 1] {
        [(header::SET_COOKIE, format!("{}{token}; Path=/; HttpOnly; SameSite=Lax", self.0))]
    }
}
