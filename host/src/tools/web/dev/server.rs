//! The HTTP server, which is on loopback only and serves from memory.

use crate::source::Files;
use crate::terminal::say;
use crate::tools::web::game::Published;
use crate::tools::web::player::INDEX;
use anyhow::{Context, Result};
use jamjack_player::site::DevStatus;
use parking_lot::Mutex;
use std::collections::{HashMap, VecDeque};
use std::io::Cursor;
use std::net::{Ipv4Addr, TcpListener};
use std::ops::Range;
use std::sync::Arc;
use std::time::SystemTime;
use tiny_http::{Header, Method, Request, Response};

/// A browser keeps saves by origin, so the port should be the same each time.
const PORTS: Range<u16> = 5252..5262;
/// A page may still be fetching a version when the next comes.
const KEPT_VERSIONS: usize = 4;
/// A tab that is closed leaves its poll behind.
const MAX_POLLS: usize = 64;
const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

type SharedFiles = HashMap<String, Arc<[u8]>>;

/// With no `port`, takes the first of the usual ones that is free, or else any.
pub fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    if let Some(port) = port {
        return bind(port).with_context(|| format!("--port {port} cannot be used; name another"));
    }
    let listener = PORTS
        .chain([0])
        .find_map(|port| bind(port).ok())
        .context("no port on 127.0.0.1 can be listened on")?;
    if listener.local_addr()?.port() != PORTS.start {
        say(&format!(
            "note: port {} is in use. The browser keeps separate saves for each port.\n",
            PORTS.start
        ));
    }
    Ok(listener)
}

pub struct Server(Arc<Mutex<State>>);

struct State {
    page: SharedFiles,
    /// The game's files, newest first.
    versions: VecDeque<SharedFiles>,
    status: DevStatus,
    /// The requests that wait for the next status.
    polls: VecDeque<Request>,
}

impl Server {
    pub fn start(listener: TcpListener, page: Files) -> Result<Self> {
        let server =
            tiny_http::Server::from_listener(listener, None).map_err(anyhow::Error::from_boxed)?;
        let state = Arc::new(Mutex::new(State {
            page: share(page),
            versions: VecDeque::new(),
            status: DevStatus {
                // So that a page which was left open finds this server's later than the last one's.
                serial: SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as u64,
                building: true,
                errors: None,
                game: None,
            },
            polls: VecDeque::new(),
        }));
        let theirs = state.clone();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                theirs.lock().handle(request);
            }
        });
        Ok(Self(state))
    }

    /// Answers the polls, if any of this is news.
    pub fn update(&self, building: bool, errors: Option<String>, published: Option<Published>) {
        let mut state = self.0.lock();
        let published = published.filter(|new| json(&state.status.game) != json(&new.game));
        if published.is_none() && building == state.status.building && errors == state.status.errors
        {
            return;
        }
        if let Some(Published { game, files, .. }) = published {
            state.versions.push_front(share(files));
            state.versions.truncate(KEPT_VERSIONS);
            state.status.game = Some(game);
        }
        state.status.serial += 1;
        state.status.building = building;
        state.status.errors = errors;
        for poll in std::mem::take(&mut state.polls) {
            state.send_status(poll);
        }
    }
}

impl State {
    fn handle(&mut self, request: Request) {
        if !is_for_loopback(&request) {
            return refuse(
                request,
                403,
                "This server answers only as 127.0.0.1 or localhost.",
            );
        }
        if !matches!(request.method(), Method::Get | Method::Head) {
            return refuse(request, 405, "This server answers only GET and HEAD.");
        }
        let url = request.url().to_owned();
        let (path, query) = url.split_once('?').unwrap_or((&url, ""));
        match path.trim_start_matches('/') {
            "dev.json" => self.poll(request, query),
            "" => self.send_file(request, INDEX),
            name => self.send_file(request, name),
        }
    }

    fn poll(&mut self, request: Request, query: &str) {
        let after = query
            .split('&')
            .find_map(|pair| pair.strip_prefix("after=")?.parse().ok());
        if after != Some(self.status.serial) {
            return self.send_status(request);
        }
        self.polls.push_back(request);
        if self.polls.len() > MAX_POLLS
            && let Some(oldest) = self.polls.pop_front()
        {
            self.send_status(oldest);
        }
    }

    fn send_status(&self, request: Request) {
        send(request, 200, "application/json", json(&self.status).into());
    }

    fn send_file(&self, request: Request, name: &str) {
        let mut places = [&self.page].into_iter().chain(&self.versions);
        match places.find_map(|files| files.get(name)) {
            Some(bytes) => send(request, 200, content_type(name), bytes.clone()),
            None => refuse(request, 404, "There is no such file."),
        }
    }
}

fn share(files: Files) -> SharedFiles {
    files
        .into_iter()
        .map(|(name, bytes)| (name, bytes.into()))
        .collect()
}

fn json(value: &impl serde::Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("plain data always serialises")
}

/// Another site can point its own name at 127.0.0.1, and would then be allowed to read the game. Any port
/// will do, since one may be forwarded.
fn is_for_loopback(request: &Request) -> bool {
    let mut headers = request.headers().iter();
    headers
        .find(|header| header.field.equiv("Host"))
        .is_some_and(|header| {
            let host = header.value.as_str();
            let name = host
                .rsplit_once(':')
                .filter(|(_, port)| port.parse::<u16>().is_ok())
                .map_or(host, |(name, _)| name);
            LOOPBACK_NAMES
                .iter()
                .any(|known| name.eq_ignore_ascii_case(known))
        })
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" => "application/json",
        "wasm" => "application/wasm",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "svg" => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

fn refuse(request: Request, status: u16, why: &str) {
    send(request, status, "text/plain", why.as_bytes().into());
}

/// Each answer has a thread, so that a slow reader holds up nobody.
fn send(request: Request, status: u16, content_type: &str, body: Arc<[u8]>) {
    let headers = [
        ("Content-Type", content_type),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
    ];
    let headers = headers
        .map(|(name, value)| Header::from_bytes(name, value).expect("these are ASCII"))
        .into();
    let length = body.len();
    let response = Response::new(
        status.into(),
        headers,
        Cursor::new(body),
        Some(length),
        None,
    )
    .with_chunked_threshold(usize::MAX);
    std::thread::spawn(move || request.respond(response));
}
