//! `jamjack dev --web`, as its page sees it, with stand-ins for the wasm toolchain and the player.

use jamjack_tests::{Scratch, eventually, game_module, site_of};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

struct Server {
    process: Child,
    /// As it printed it.
    address: String,
}

impl Server {
    fn start(scratch: &Scratch, arguments: &str) -> Self {
        let mut command = scratch.web_command(arguments);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        let port = url
            .strip_prefix("http://127.0.0.1:")
            .unwrap()
            .trim_end_matches(['/', '\n']);
        Self {
            process,
            address: format!("127.0.0.1:{port}"),
        }
    }

    fn ask(&self, host: &str, path: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(
            stream,
            "GET /{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        stream
    }

    fn get(&self, path: &str) -> Vec<u8> {
        let (head, body) = answer(self.ask(&self.address, path));
        assert!(
            head.starts_with("HTTP/1.1 200") && head.contains("no-store"),
            "{path}: {head}"
        );
        body
    }

    fn download(&self, status: &Value, part: &str) -> Vec<u8> {
        self.get(status["game"][part]["url"].as_str().unwrap())
    }

    fn status(&self) -> Value {
        serde_json::from_slice(&self.get("dev.json?after=0")).unwrap()
    }

    /// The first status between builds of which `wanted` holds.
    #[track_caller]
    fn until(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let is_it = |status: &Value| status["building"] == false && wanted(status);
        eventually(|| Some(self.status()).filter(is_it))
            .unwrap_or_else(|| panic!("{}", self.status()))
    }

    fn end(&mut self, signal: Signal) {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
        let status = eventually(|| self.process.try_wait().unwrap()).unwrap();
        assert_eq!(status.code(), Some(0));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// The head and the body.
fn answer(mut stream: TcpStream) -> (String, Vec<u8>) {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    let end = bytes
        .windows(4)
        .position(|four| four == b"\r\n\r\n")
        .unwrap();
    let body = bytes.split_off(end + 4);
    (String::from_utf8(bytes).unwrap(), body)
}

fn says(status: &Value, text: &str) -> bool {
    status["errors"]
        .as_str()
        .is_some_and(|errors| errors.contains(text))
}

#[test]
fn the_page_follows_code_assets_and_the_manifest() {
    let scratch = Scratch::for_web();
    scratch.web_project("served");
    let hold = scratch.write("stand-in/hold", "");
    let mut server = Server::start(&scratch, "dev served --web --port 0 --events events.jsonl");
    let page = String::from_utf8(server.get("")).unwrap();
    assert_eq!(
        site_of(&page),
        json!({ "library": false, "dev": true, "games": [] })
    );
    let script = page.rsplit('"').nth(1).unwrap();
    assert_eq!(
        server.get(&script.replace("shell.js", "maps.wasm")),
        b"maps.wasm"
    );
    let waiting = server.status();
    assert!(waiting["building"] == true && waiting["game"].is_null());

    let poll = server.ask(
        "localhost",
        &format!("dev.json?after={}", waiting["serial"]),
    );
    assert_eq!(server.status(), waiting);
    std::fs::remove_file(hold).unwrap();
    let first: Value = serde_json::from_slice(&answer(poll).1).unwrap();
    assert!(first["serial"].as_u64() > waiting["serial"].as_u64());
    assert_eq!(server.download(&first, "code"), game_module(&[], "served"));
    let log = scratch.read("stand-in/log");
    assert!(
        log.contains("+simd128") && !log.contains("--release"),
        "{log}"
    );

    scratch.replace("served/src/errors", "error: expected `;`");
    let failed = server.until(|status| says(status, "expected `;`"));
    assert_eq!(failed["game"], first["game"]);
    let events = scratch.read("events.jsonl");
    let event: Value = serde_json::from_str(events.lines().next().unwrap()).unwrap();
    assert!(event["event"] == "build_failed" && event["game"] == "served");
    assert_eq!(event["cause"], failed["errors"]);

    scratch.replace("served/src/game.wasm", game_module(&[("env", "now")], ""));
    std::fs::remove_file(scratch.path("served/src/errors")).unwrap();
    assert_eq!(
        server.until(|status| says(status, "\"now\""))["game"],
        first["game"]
    );
    scratch.replace("served/src/game.wasm", game_module(&[], "edited"));
    let edited = server.until(|status| status["errors"].is_null());
    assert_eq!(server.download(&edited, "code"), game_module(&[], "edited"));
    assert_eq!(server.download(&first, "code"), game_module(&[], "served"));

    scratch.replace("served/assets/tuning.ron", "(speed: 4)");
    let tuned = server.until(|status| status["game"]["assets"] != first["game"]["assets"]);
    assert!(server.download(&tuned, "assets").ends_with(b"(speed: 4)"));

    scratch.replace("served/game.ron", "Game(");
    assert_eq!(
        server.until(|status| says(status, "game.ron"))["game"],
        tuned["game"]
    );
    scratch.write("served/art/a.ron", "(1)");
    scratch.replace(
        "served/game.ron",
        "Game(format: 1, id: \"served\", title: \"Renamed\", size: (64, 64), assets: \"art\")",
    );
    let moved = server.until(|status| status["errors"].is_null());
    assert!(
        moved["game"]["manifest"]
            .as_str()
            .unwrap()
            .contains("Renamed")
    );
    scratch.replace("served/art/a.ron", "(2)");
    server.until(|status| server.download(status, "assets").ends_with(b"(2)"));
    server.end(Signal::INT);
}

#[test]
fn only_the_page_is_served_and_only_under_a_loopback_name() {
    let scratch = Scratch::for_web();
    scratch.web_project("guarded");
    scratch.write("stand-in/hold", "");
    let mut server = Server::start(&scratch, "dev guarded --web");
    for (host, path, status) in [
        ("localhost:8000", "index.html?a=b", 200),
        ("example.test", "", 403),
        ("localhost.example.test:80", "dev.json", 403),
        ("localhost", "game.ron", 404),
        ("localhost", "../guarded/game.ron", 404),
    ] {
        let (head, _) = answer(server.ask(host, path));
        assert!(
            head.starts_with(&format!("HTTP/1.1 {status}")),
            "{host} {path}: {head}"
        );
    }

    let mut second = Server::start(&scratch, "dev guarded --web");
    assert_ne!(second.address, server.address);
    let (_, port) = server.address.split_once(':').unwrap();
    scratch
        .run_web(&format!("dev guarded --web --port {port}"))
        .expect(1, &["cannot be used"]);
    second.end(Signal::TERM);
    server.end(Signal::TERM);
}
