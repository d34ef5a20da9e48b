//! A daemon's web server, spoken to in plain HTTP.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::Value;

use crate::{Daemon, assert_mentions, wait_for};

/// Where a daemon listens, and the headers that go with each request.
#[derive(Clone, Debug)]
pub struct Site {
    /// The address and the port.
    pub address: String,
    headers: Vec<String>,
}

/// An answer.
#[derive(Debug)]
pub struct Reply {
    /// Its status.
    pub status: u16,
    /// Its headers, in lower case.
    pub head: String,
    /// Its body.
    pub body: String,
}

impl Reply {
    /// The JSON of a success.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.status < 300, "{self:?}");
        serde_json::from_str(&self.body).expect("the answer is JSON")
    }

    /// Checks the status of a refusal, and that it mentions its cause.
    #[track_caller]
    pub fn refused(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert_mentions(&self.body, &[cause]);
    }
}

impl Site {
    /// The server whose address a daemon prints.
    pub fn of(daemon: &Daemon) -> Site {
        let printed = || Some(daemon.log().split_once("http://")?.1.split_once('/')?.0.to_owned());
        Site { address: wait_for("the web address", printed), headers: Vec::new() }
    }

    /// The same server, asked with one more header.
    pub fn with(&self, header: &str) -> Site {
        Site { headers: [&self.headers[..], &[header.into()]].concat(), ..self.clone() }
    }

    /// The same server, asked with a token.
    pub fn bearing(&self, token: &str) -> Site {
        self.with(&format!("Authorization: Bearer {}", token.trim()))
    }

    /// Sends a request such as `GET /`, and reads the head of the answer.
    pub fn open(&self, request: &str, body: &[u8]) -> (Reply, BufReader<TcpStream>) {
        let mut headers = self.headers.clone();
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            headers.push(format!("Host: {}", self.address));
        }
        let headers = headers.join("\r\n");
        let length = body.len();
        let head = format!("{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {length}\r\n\r\n");
        let mut stream = TcpStream::connect(&self.address).expect("the daemon listens");
        stream.set_read_timeout(Some(Duration::from_secs(300))).expect("a timeout can be set");
        // A refusal may come, and close the connection, before the body has gone.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let mut reader = BufReader::new(stream);
        let mut head = String::new();
        while reader.read_line(&mut head).expect("an answer comes") > 2 {}
        let status = head.split(' ').nth(1).and_then(|code| code.parse().ok()).expect("a status");
        (Reply { status, head: head.to_lowercase(), body: String::new() }, reader)
    }

    /// Sends a request, and reads all of the answer.
    pub fn send(&self, request: &str, body: impl AsRef<[u8]>) -> Reply {
        let (reply, mut reader) = self.open(request, body.as_ref());
        let mut bytes = Vec::new();
        let _ = reader.read_to_end(&mut bytes);
        Reply { body: String::from_utf8_lossy(&bytes).into(), ..reply }
    }

    /// Gets a path.
    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), "")
    }

    /// Posts JSON to a path.
    pub fn post(&self, path: &str, data: Value) -> Reply {
        self.with("Content-Type: application/json").send(&format!("POST {path}"), data.to_string())
    }

    /// The data of each event of a stream, from now on.
    pub fn stream(&self, path: &str) -> impl Iterator<Item = Value> + use<> {
        let (reply, reader) = self.open(&format!("GET {path}"), b"");
        assert_eq!(reply.status, 200);
        let lines = reader.lines().map_while(Result::ok);
        lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok())
    }
}
