//! Sends each of a game's events where it belongs: the speaker, the disk, the log or the window.

use super::chronicle::{Arrival, Chronicle};
use super::{Console, Running};
use crate::assets::SoundNews;
use crate::catalog::GameFiles;
use crate::dev::{Builder, Tools};
use crate::input::Controls;
use crate::printable::{printable, say};
use crate::profile::now;
use crate::runner::protocol::Confinement;
use crate::saves::SaveFile;
use crate::session::{Event, Options, Soundscape};
use crate::speaker::Speaker;
use jamjack_api::TICKS_PER_SECOND;
use serde_json::json;
use std::time::{Duration, Instant};

/// Time played and the best score are written down this often, so that little is lost if the power goes.
const RECORD_TICKS: u32 = 60 * TICKS_PER_SECOND;
/// A sound that has been edited is decoded in the background, which a resting window has to look out for.
const SOUND_POLL: Duration = Duration::from_millis(100);
const SOUND_WAIT: Duration = Duration::from_secs(5);
const UPDATED: &str =
    "The game has been updated since you left it. Your saves are untouched, but these start afresh";

pub(super) struct Outlets {
    pub tools: Tools,
    pub chronicle: Chronicle,
    pub started: bool,
    /// Whether the game has asked to leave.
    pub quit: bool,
    /// Replays and development are not: they set no records, and are not suspended.
    pub is_real_play: bool,
    /// It parses the game's sounds, so there is none until the game is known to be confined.
    speaker: Option<Speaker>,
    key: String,
    /// A replay has none, so that it writes none.
    saves: Option<SaveFile>,
    opened: Option<Instant>,
    assets_changed: Option<Instant>,
    /// Ticks of real time played that are not in the records yet.
    unrecorded: u32,
    best: Option<i64>,
}

impl Outlets {
    /// Also puts the game's saves into `options`.
    pub fn new(
        game: &GameFiles,
        options: &mut Options,
        builder: Option<Builder>,
        console: &Console,
    ) -> Self {
        let opened = Some(Instant::now());
        let saves = options.replay.is_none().then(|| {
            let (file, saves) = SaveFile::open(console.home.saves(&game.key, options.developer));
            options.saves = saves;
            file
        });
        Self {
            tools: Tools::new(game, builder, console.window.waker()),
            chronicle: Chronicle::new(game.manifest.clone()),
            started: false,
            quit: false,
            is_real_play: options.replay.is_none() && !options.developer,
            speaker: (options.confinement != Confinement::Required).then(|| speaker(game, console)),
            key: game.key.clone(),
            saves,
            opened,
            assets_changed: None,
            unrecorded: 0,
            best: None,
        }
    }

    /// Takes the music and loops of a reply. Call it before taking that reply's events.
    pub fn hear(&mut self, running: &Running, soundscape: Option<Soundscape>, console: &Console) {
        if running
            .status
            .as_ref()
            .is_some_and(|status| status.fault.is_none())
        {
            self.speaker
                .get_or_insert_with(|| speaker(&running.game, console));
        }
        if let Some((speaker, soundscape)) = self.speaker.as_mut().zip(soundscape) {
            speaker.declare(soundscape);
        }
    }

    /// Notes that `ticks` ticks of real time have been played.
    pub fn count_time(&mut self, ticks: u32, console: &mut Console) {
        self.unrecorded += ticks;
        if self.unrecorded >= RECORD_TICKS {
            self.write_record(console);
        }
    }

    fn write_record(&mut self, console: &mut Console) {
        let (seconds, now) = (
            (std::mem::take(&mut self.unrecorded) + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND,
            now(),
        );
        if self.is_real_play && self.started {
            let best = self.best;
            console.profile.change_record(&self.key, move |record| {
                (record.seconds, record.last_played) =
                    (record.seconds.saturating_add(seconds.into()), now);
                record.best = record.best.max(best);
            });
        }
    }

    /// How long it can do without a [`poll`](Self::poll).
    pub fn patience(&self) -> Duration {
        if self
            .assets_changed
            .is_some_and(|since| since.elapsed() < SOUND_WAIT)
        {
            SOUND_POLL
        } else {
            Duration::MAX
        }
    }

    pub fn take(&mut self, tick: u64, event: Event, controls: &Controls, console: &mut Console) {
        self.tools.note(&event);
        match event {
            Event::Started => {
                let since = self.opened.take().unwrap_or_else(Instant::now);
                self.chronicle.arrive(Arrival {
                    tick,
                    since,
                    reset: None,
                });
                self.started = true;
            }
            Event::Reloaded { noticed, reset } => {
                match &reset[..] {
                    [] => console.notices.tell("Reloaded"),
                    reset => console
                        .notices
                        .warn(format!("Reloaded. Reset: {}", reset.join(", "))),
                }
                self.chronicle.arrive(Arrival {
                    tick,
                    since: noticed,
                    reset: Some(reset),
                });
            }
            Event::Migrated { reset } if self.is_real_play => console
                .notices
                .warn(format!("{UPDATED}: {}", reset.join(", "))),
            Event::Migrated { reset } => console.notices.warn(format!(
                "Reset, as they no longer fit: {}",
                reset.join(", ")
            )),
            Event::LibraryRefused(fault) => {
                self.chronicle.log(
                    "build_failed",
                    tick,
                    json!({ "cause": fault.cause }),
                    console,
                );
                console.notices.warn(fault.cause);
            }
            Event::AssetsChanged { paths, reloaded } => {
                self.speaker
                    .iter()
                    .for_each(|speaker| speaker.refresh(paths.clone()));
                self.assets_changed = Some(Instant::now());
                reloaded
                    .iter()
                    .for_each(|file| self.asset_reloaded(file, tick, console));
            }
            Event::Faulted { fault, replay } if !self.tools.explains(&fault) => {
                say(&format!("error: {fault}\n"));
                self.chronicle.crash(fault, replay, tick, console);
            }
            Event::Diverged(tick) => console.notices.warn(format!(
                "The replay first diverges at its checkpoint on tick {tick}"
            )),
            Event::Play(cue) if let Some(speaker) = &mut self.speaker => speaker.play(cue),
            Event::Score(score) if self.is_real_play => self.best = self.best.max(Some(score)),
            Event::Save { name, bytes } if let Some(saves) = &self.saves => {
                saves.store(name, bytes)
            }
            Event::UnreadableSave => self.saves.iter().for_each(SaveFile::keep_aside),
            Event::Rumble {
                player,
                strength,
                seconds,
            } if let Some(pad) = controls.pad_of(player) => {
                console.window.rumble(pad, strength, seconds);
            }
            Event::Quit => self.quit = true,
            Event::Output(text) => say(&text),
            _ => {}
        }
    }

    fn asset_reloaded(&mut self, file: &str, tick: u64, console: &mut Console) {
        console.notices.tell(format!("Reloaded {file}"));
        self.chronicle
            .log("asset_reloaded", tick, json!({ "file": file }), console);
    }

    /// Takes in what the background threads have to say.
    pub fn poll(&mut self, running: &Running, console: &mut Console) {
        let tick = running.status.as_ref().map_or(0, |status| status.tick);
        self.chronicle.manifest = running.game.manifest.clone();
        for news in self
            .speaker
            .as_mut()
            .map(Speaker::update)
            .unwrap_or_default()
        {
            match news {
                SoundNews::Broken(error) => self
                    .tools
                    .note(&Event::Problem(printable(&error.to_string()))),
                SoundNews::Reloaded(file) => self.asset_reloaded(&file, tick, console),
            }
        }
        self.saves
            .iter()
            .flat_map(SaveFile::take_notices)
            .for_each(|notice| console.notices.warn(notice));
        for errors in self.tools.poll() {
            self.chronicle
                .log("build_failed", tick, json!({ "cause": errors }), console);
        }
    }

    /// Waits for the last save to reach the disk.
    pub fn close(mut self, tick: u64, console: &mut Console) {
        self.write_record(console);
        self.saves
            .iter_mut()
            .flat_map(SaveFile::close)
            .for_each(|notice| console.notices.warn(notice));
        self.chronicle.log("stopped", tick, json!({}), console);
    }
}

fn speaker(game: &GameFiles, console: &Console) -> Speaker {
    Speaker::new(&game.assets, console.mixer.clone(), false)
}
