//! `rte serve` on a free port of loopback, and a client that can send anything. Every answer is
//! held to the server's own OpenAPI description.

pub mod schema;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;

pub struct Server {
    pub process: Child,
    pub address: String,
    pub description: Value,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: String,
}

impl Answer {
    /// Reads what is left on a connection.
    pub fn of(mut stream: TcpStream) -> Answer {
        let mut all = String::new();
        stream.read_to_string(&mut all).unwrap();
        let (head, body) = all.split_once("\r\n\r\n").unwrap();
        Answer {
            status: head[9..12].parse().unwrap(),
            head: head.to_lowercase(),
            body: body.into(),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.json()
    }

    #[track_caller]
    pub fn fails(&self, status: u16, error_type: &str, cause: &str) {
        let json = self.json();
        assert_eq!(
            (self.status, json["error_type"].as_str()),
            (status, Some(error_type)),
            "{json}"
        );
        assert!(json["error"].as_str().unwrap().contains(cause), "{json}");
    }
}

impl Server {
    pub fn start(mut command: Command) -> Server {
        let mut process = command.args(["--port", "0"]).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().trim_start_matches("Listening on http://").to_owned();
        let mut server = Server { process, address, description: Value::Null };
        assert!(server.address.starts_with("127.0.0.1:"), "{}", server.log());
        server.description = Answer::of(server.begin("GET /openapi.json", &[], "")).ok();
        server
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    }

    /// Sends a request such as `GET /health`, with the usual headers where `headers` has no others.
    pub fn begin(&self, request: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
        let length = body.len().to_string();
        let usual = [
            ("Host", self.address.as_str()),
            ("Content-Type", "application/json"),
            ("Content-Length", &length),
            ("Connection", "close"),
        ];
        let usual = usual.iter().filter(|(name, _)| headers.iter().all(|(own, _)| own != name));
        let lines = usual.chain(headers).map(|(name, value)| format!("{name}: {value}\r\n"));
        let message = format!("{request} HTTP/1.1\r\n{}\r\n{body}", lines.collect::<String>());
        let mut stream = self.connect();
        stream.write_all(message.as_bytes()).unwrap();
        stream
    }

    #[track_caller]
    pub fn ask(&self, request: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let answer = Answer::of(self.begin(request, headers, body));
        schema::check_exchange(&self.description, request, body, &answer);
        answer
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Answer {
        self.ask(&format!("GET {path}"), &[], "")
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: &Value) -> Answer {
        self.ask(&format!("POST {path}"), &[], &body.to_string())
    }

    /// Ends the server, and gives what else it has written.
    pub fn log(&mut self) -> String {
        self.process.kill().unwrap();
        let (out, error) =
            (self.process.stdout.take().unwrap(), self.process.stderr.take().unwrap());
        std::io::read_to_string(out.chain(error)).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}
