//! Sends each of a game's events where it belongs: the speaker, the disk, the log or the window.

use super::fault_screen::FaultScreen;
use super::{Console, Running};
use crate::assets::SoundNews;
use crate::catalog::GameFiles;
use crate::dev::{Builder, Tools};
use crate::input::Controls;
use crate::printable::{printable, say};
use crate::replays;
use crate::runner::Fault;
use crate::saves::SaveFile;
use crate::session::Event;
use crate::speaker::Speaker;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use serde_json::json;
use std::sync::Arc;
use std::time::Instant;

/// A start or a reload, which is logged once its first frame is on screen.
struct Arrival {
    tick: u64,
    since: Instant,
    /// For a reload.
    reset: Option<Vec<String>>,
}

pub(super) struct Outlets {
    pub speaker: Speaker,
    pub tools: Tools,
    pub fault_screen: FaultScreen,
    /// Whether the game has asked to leave.
    pub quit: bool,
    manifest: Arc<Manifest>,
    /// A replay has none, so that it writes none.
    saves: Option<SaveFile>,
    arrivals: Vec<Arrival>,
    opened: Option<Instant>,
}

impl Outlets {
    pub fn new(
        game: &GameFiles,
        saves: Option<SaveFile>,
        builder: Option<Builder>,
        console: &Console,
    ) -> Self {
        Self {
            opened: Some(Instant::now()),
            speaker: Speaker::new(&game.assets, console.mixer.clone(), false),
            tools: Tools::new(builder, console.window.waker()),
            fault_screen: FaultScreen::default(),
            quit: false,
            manifest: game.manifest.clone(),
            saves,
            arrivals: Vec::new(),
        }
    }

    pub fn take(&mut self, tick: u64, event: Event, controls: &Controls, console: &mut Console) {
        self.tools.note(&event);
        match event {
            Event::Started => self.arrivals.push(Arrival {
                tick,
                since: self.opened.take().unwrap_or_else(Instant::now),
                reset: None,
            }),
            Event::Reloaded { noticed, reset } => {
                match &reset[..] {
                    [] => console.notices.tell("Reloaded"),
                    reset => console.notices.warn(format!("Reloaded. Reset: {}", reset.join(", "))),
                }
                self.arrivals.push(Arrival { tick, since: noticed, reset: Some(reset) });
            }
            Event::Migrated { reset } => {
                console.notices.warn(format!("Reset, as they no longer fit: {}", reset.join(", ")))
            }
            Event::LibraryRefused(fault) => {
                console.log.write("build_failed", &self.manifest.id, tick, json!({ "cause": fault.cause }));
                console.notices.warn(fault.cause);
            }
            Event::AssetsChanged { paths, reloaded } => {
                self.speaker.refresh(paths);
                reloaded.iter().for_each(|file| self.asset_reloaded(file, tick, console));
            }
            Event::Faulted { fault, replay } if !self.tools.explains_fault() => {
                self.faulted(fault, replay, tick, console)
            }
            Event::Diverged(tick) => {
                console.notices.warn(format!("The replay first diverges at its checkpoint on tick {tick}"))
            }
            Event::Play(cue) => self.speaker.play(cue),
            Event::Save { name, bytes } if let Some(saves) = &self.saves => saves.store(name, bytes),
            Event::UnreadableSave => self.saves.iter().for_each(SaveFile::keep_aside),
            Event::Rumble { player, strength, seconds } if let Some(pad) = controls.pad_of(player) => {
                console.window.rumble(pad, strength, seconds);
            }
            Event::Quit => self.quit = true,
            Event::Output(text) => say(&text),
            _ => {}
        }
    }

    fn faulted(&mut self, fault: Fault, replay: Option<Box<Replay>>, tick: u64, console: &mut Console) {
        let kept = replay.map(|replay| replays::keep_crash(&console.home, &replay, &self.manifest));
        let kept =
            kept.and_then(|kept| kept.map_err(|error| console.notices.warn(format!("{error:#}"))).ok());
        let replay = kept.map(|path| path.display().to_string());
        say(&format!("error: {fault}\n"));
        let Fault { cause, place, backtrace, .. } = fault;
        let details = json!({ "cause": cause, "place": place, "backtrace": backtrace, "replay": replay });
        console.log.write("crashed", &self.manifest.id, tick, details);
        self.fault_screen = FaultScreen::default();
        self.fault_screen.replay = replay;
    }

    fn asset_reloaded(&self, file: &str, tick: u64, console: &mut Console) {
        console.notices.tell(format!("Reloaded {file}"));
        console.log.write("asset_reloaded", &self.manifest.id, tick, json!({ "file": file }));
    }

    /// Takes in what the background threads have to say.
    pub fn poll(&mut self, running: &Running, console: &mut Console) {
        let tick = running.status.as_ref().map_or(0, |status| status.tick);
        self.manifest = running.game.manifest.clone();
        self.speaker.mixer().set_paused(self.tools.holds_time());
        for news in self.speaker.update() {
            match news {
                SoundNews::Broken(error) => self.tools.note(&Event::Problem(printable(&error.to_string()))),
                SoundNews::Reloaded(file) => self.asset_reloaded(&file, tick, console),
            }
        }
        self.saves.iter().flat_map(SaveFile::take_notices).for_each(|notice| console.notices.warn(notice));
        for errors in self.tools.poll() {
            console.log.write("build_failed", &self.manifest.id, tick, json!({ "cause": errors }));
        }
    }

    pub fn log_first_frames(&mut self, console: &Console) {
        for Arrival { tick, since, reset } in self.arrivals.drain(..) {
            let millis = since.elapsed().as_micros() as f64 / 1000.0;
            let (event, details) = match reset {
                Some(reset) => ("reloaded", json!({ "swap_ms": millis, "reset": reset })),
                None => ("started", json!({ "start_ms": millis })),
            };
            console.log.write(event, &self.manifest.id, tick, details);
        }
    }

    /// Waits for the last save to reach the disk.
    pub fn close(mut self, tick: u64, console: &mut Console) {
        self.saves.iter_mut().flat_map(SaveFile::close).for_each(|notice| console.notices.warn(notice));
        console.log.write("stopped", &self.manifest.id, tick, json!({}));
    }
}
