//! A worker, which does one job for the page: a session, a game's sounds, a replay or a GIF.

mod code;
mod js;
mod loader;
mod session;

use crate::protocol::{GifAnswer, ReplayAnswer, SoundAnswer, ToWorker, decode, encode};
use code::WasmCode;
use jamjack_abi::input::InputFrame;
use jamjack_assets::Pixels;
use jamjack_assets::manifest::{self, Manifest};
use jamjack_assets::replay::Replay;
use jamjack_player::assets::{Decoded, Loader, SoundBank, SoundDecoder};
use jamjack_player::capture::encode_gif;
use jamjack_player::headless::HeadlessRun;
use jamjack_player::runtime::Confinement;
use jamjack_player::session::{Event, Options, Session, Updates};
use jamjack_player::site;
use js::{GameFiles, WorkerScope};
use session::SessionServer;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use wasm_bindgen::prelude::*;
use web_time::Instant;

enum Job {
    None,
    Session(Box<SessionServer>),
    Sounds(SoundDecoder, Receiver<Decoded>),
    Gif(Vec<(Pixels, u64)>),
}

#[wasm_bindgen]
pub struct Worker {
    scope: WorkerScope,
    files: GameFiles,
    bundle: Rc<[u8]>,
    job: Job,
}

#[wasm_bindgen]
impl Worker {
    #[wasm_bindgen(constructor)]
    pub fn new(scope: WorkerScope, files: GameFiles) -> Self {
        Self {
            scope,
            bundle: files.assets().into(),
            files,
            job: Job::None,
        }
    }

    pub fn handle(&mut self, message: &[u8]) {
        match (decode(message), &mut self.job) {
            (ToWorker::OpenSession { manifest, options }, _) => {
                let manifest = parse(&manifest);
                let persistence = options.persistence;
                let session = self.open(&manifest, *options);
                self.job =
                    Job::Session(Box::new(SessionServer::new(session, manifest, persistence)));
            }
            (ToWorker::Frame(requests, view), Job::Session(server)) => {
                server.session.serve(requests, &view);
                server.answer(&self.scope);
                server.session.after_frame();
            }
            (ToWorker::Last(request), Job::Session(server)) => {
                server.session.handle(request, None);
                server.answer(&self.scope);
            }
            (ToWorker::OpenSounds, _) => {
                let (outbox, decoded) = channel();
                self.job = Job::Sounds(SoundDecoder::new(self.loader(), outbox, true), decoded);
            }
            (ToWorker::Sound(request), Job::Sounds(decoder, _)) => decoder.handle(request),
            (ToWorker::Replay { manifest, replay }, _) => {
                let answer = self.replay(&parse(&manifest), *replay);
                self.scope.answer(&encode(&answer), answer.is_ok());
            }
            (ToWorker::GifPicture(pixels, ticks), Job::Gif(pictures)) => {
                pictures.push((pixels, ticks))
            }
            (ToWorker::GifPicture(pixels, ticks), job) => *job = Job::Gif(vec![(pixels, ticks)]),
            (ToWorker::EncodeGif(size), job) => {
                let pictures = if let Job::Gif(pictures) = job {
                    std::mem::take(pictures)
                } else {
                    Vec::new()
                };
                let answer: GifAnswer = encode_gif(size, pictures)
                    .map(Into::into)
                    .map_err(|error| error.to_string());
                self.scope.answer(&encode(&answer), false);
            }
            _ => unreachable!("each job starts with its own message"),
        }
        self.tell_page();
    }

    /// Does a little of what can wait, and returns whether there is more.
    pub fn work_ahead(&mut self) -> bool {
        let has_more = match &mut self.job {
            Job::Sounds(decoder, _) => decoder.preload(),
            _ => false,
        };
        self.tell_page();
        has_more
    }

    /// Takes up a new build.
    pub fn reload(&mut self, files: GameFiles) {
        let noticed = Instant::now();
        let has_new_code = files.code_url() != self.files.code_url();
        let before = std::mem::replace(&mut self.bundle, files.assets().into());
        self.files = files;
        let changed = changed_files(&before, &self.bundle);
        let loader = self.loader();
        match &mut self.job {
            Job::Session(server) => {
                if !changed.is_empty() {
                    server.session.replace_assets(loader, changed);
                }
                let code = || {
                    WasmCode::new(
                        &self.scope,
                        &self.files,
                        &self.bundle,
                        server.manifest.clone(),
                    )
                };
                if let Some(code) = has_new_code.then(code)
                    && let Err(fault) = server.session.reload(code, noticed)
                {
                    server.session.emit(Event::CodeRefused(fault));
                }
            }
            Job::Sounds(decoder, _) => decoder.set_loader(loader),
            Job::None | Job::Gif(_) => {}
        }
        self.tell_page();
    }
}

impl Worker {
    fn loader(&self) -> Box<dyn Loader> {
        loader::loader(&self.scope, &self.files, &self.bundle)
    }

    fn open(&self, manifest: &Arc<Manifest>, options: Options) -> Session {
        let code = WasmCode::new(&self.scope, &self.files, &self.bundle, manifest.clone());
        Session::open(manifest.clone(), options, Ok(code), self.loader())
    }

    /// Passes on what has come about since the last answer.
    fn tell_page(&self) {
        match &self.job {
            Job::Session(server) if server.session.has_events() => self.scope.wake(),
            Job::Sounds(_, decoded) => {
                for decoded in decoded.try_iter() {
                    let answer: SoundAnswer =
                        decoded.and_then(|_, sound| Ok(sound.to_bytes().into()));
                    self.scope.answer(&encode(&answer), false);
                }
            }
            _ => {}
        }
    }

    fn replay(&self, manifest: &Arc<Manifest>, replay: Replay) -> ReplayAnswer {
        let seed = replay.seed;
        let ticks = replay.inputs.len();
        let session = self.open(
            manifest,
            Options {
                replay: Some(replay),
                ..Options::new(Confinement::Required, Some(seed))
            },
        );
        let mut run = HeadlessRun::new(
            session,
            manifest,
            1,
            SoundBank::inline(self.loader()),
            None,
            |_| {},
        );
        while run.session.tick() < ticks && run.session.fault().is_none() {
            run.step(&InputFrame::idle());
        }
        let hash = run.session.state_hash();
        run.take_updates();
        if let Some(fault) = run.session.fault() {
            return Err(format!(
                "{} stopped after {} ticks: {fault}",
                manifest.id,
                run.session.tick()
            ));
        }
        let summary = run.summary(manifest, seed, hash, "wasm").to_string();
        Ok((
            summary,
            Updates {
                uploads: run.uploads,
                frame: Some(run.frame),
                ..Updates::default()
            },
        ))
    }
}

fn parse(text: &str) -> Arc<Manifest> {
    Manifest::parse(manifest::FILE, text.as_bytes())
        .expect("the page has read it")
        .into()
}

/// The paths that differ between two bundles.
fn changed_files(before: &[u8], after: &[u8]) -> Vec<String> {
    let [before, after] = [before, after].map(|bundle| site::unbundle(bundle).unwrap_or_default());
    let removed = before.keys().filter(|path| !after.contains_key(*path));
    let written = after
        .keys()
        .filter(|path| before.get(*path) != after.get(*path));
    removed.chain(written).cloned().collect()
}
