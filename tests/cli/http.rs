//! A running `guess serve` or `guess mark`, and a client small enough to misbehave on purpose.
//! The benchmarks use both.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

/// A server that is killed when dropped.
pub struct Server {
    pub child: Child,
    /// Such as `127.0.0.1:40123`.
    pub address: String,
    /// The path and query of the teacher's link.
    pub teachers_link: String,
}

impl Server {
    /// Runs a command with `--port 0`.
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let mut text = String::new();
        for line in lines.take_while(|line| !line.contains("Ctrl-C stops")) {
            text += &(line + "\n");
        }
        let port = between(&text, "http://127.0.0.1:", "/").unwrap();
        let link = text.split_whitespace().find(|word| word.contains("?key=")).unwrap();
        let teachers_link = link[link.rfind('/').unwrap()..].to_owned();
        Self { child, address: format!("127.0.0.1:{port}"), teachers_link }
    }

    pub fn teacher(&self) -> Browser {
        let mut browser = self.browser();
        let page = self.teachers_link.split('?').next();
        assert_eq!(between(&browser.get(&self.teachers_link).head, "location: ", "\r"), page);
        browser
    }

    pub fn browser(&self) -> Browser {
        Browser {
            stream: BufReader::new(TcpStream::connect(&self.address).unwrap()),
            host: self.address.clone(),
            headers: String::new(),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// One connection, which keeps its cookie.
pub struct Browser {
    pub stream: BufReader<TcpStream>,
    pub host: String,
    /// Lines to send with every request.
    pub headers: String,
}

#[derive(Debug)]
pub struct Page {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Browser {
    pub fn send(&mut self, line: &str, body: &str) -> Page {
        let request = format!(
            "{line} HTTP/1.1\r\nHost: {}\r\n{}Content-Type: application/x-www-form-urlencoded\r\n\
             Content-Length: {}\r\n\r\n{body}",
            self.host,
            self.headers,
            body.len()
        );
        self.stream.get_mut().write_all(request.as_bytes()).unwrap();
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert!(self.stream.read_line(&mut head).unwrap() > 0, "connection closed");
        }
        if let Some(cookie) = between(&head, "set-cookie: ", ";") {
            self.headers =
                self.headers.split_inclusive('\n').filter(|it| !it.starts_with("Cookie")).collect();
            self.headers += &format!("Cookie: {cookie}\r\n");
        }
        let mut body = vec![0; between(&head, "content-length: ", "\r").unwrap().parse().unwrap()];
        self.stream.read_exact(&mut body).unwrap();
        Page { status: head[9..12].parse().unwrap(), head, body: String::from_utf8(body).unwrap() }
    }

    pub fn get(&mut self, path: &str) -> Page {
        self.send(&format!("GET {path}"), "")
    }

    /// Posts a form, and follows the redirect if one comes.
    pub fn post(&mut self, path: &str, form: &str) -> Page {
        let page = self.send(&format!("POST {path}"), form);
        match between(&page.head, "location: ", "\r") {
            Some(location) => self.get(location),
            None => page,
        }
    }
}

impl Page {
    /// The hidden field of this page's forms.
    pub fn step(&self) -> String {
        format!("step={}", between(&self.body, "name=\"step\" value=\"", "\"").unwrap())
    }

    /// The form for guessing the middle candidate; `None` once the game is over.
    pub fn halving_guess(&self) -> Option<String> {
        let left = between(&self.body, "id=\"left\">", "<")?;
        let numbers: Vec<i64> =
            left.replace(',', "").split([' ', ';', '–']).flat_map(str::parse).collect();
        let gap = if left.contains("odd") || left.contains("even") { 2 } else { 1 };
        let middle = numbers[0] + (numbers[numbers.len() - 1] - 1) / 2 * gap;
        Some(format!("{}&guess={middle}", self.step()))
    }
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
