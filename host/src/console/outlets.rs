//! Sends each of a game's events where it belongs: the speaker, the disk, the log or the window.

use super::chronicle::{Arrival, Chronicle};
use super::{Console, Running};
use crate::assets::SoundNews;
use crate::catalog::GameFiles;
use crate::dev::{Builder, Tools};
use crate::input::Controls;
use crate::printable::{printable, say};
use crate::profile::now;
use crate::progress::Slot;
use crate::runner::protocol::Confinement;
use crate::session::{Event, Migration, Options, Persistence, Soundscape};
use crate::speaker::Speaker;
use jamjack_api::TICKS_PER_SECOND;
use serde_json::json;
use std::time::{Duration, Instant};

/// Time played and the best score are written down this often, so that little is lost if the power goes.
const RECORD_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A sound that has been edited is decoded in the background, which a resting window has to look out for.
const SOUND_POLL: Duration = Duration::from_millis(100);
const SOUND_WAIT: Duration = Duration::from_secs(5);
const UPDATED: &str = "The game has been updated since you left it, and your progress as it was is under Backups. These start afresh";
const OUTDATED: &str = "The kept run is older than your saves, so the game starts from the saves. The run is under Backups.";
const UNREADABLE: &str = "This version of the game cannot read all of its saves. They are kept as they were under Backups.";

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
    pub slot: Slot,
    /// Whether it has the progress in that slot. A replay does not.
    stores: bool,
    opened: Option<Instant>,
    assets_changed: Option<Instant>,
    /// Ticks of real time played that are not in the records yet.
    unrecorded: u32,
    best: Option<i64>,
}

impl Outlets {
    pub fn new(
        game: &GameFiles,
        options: &Options,
        builder: Option<Builder>,
        console: &Console,
    ) -> Self {
        let opened = Some(Instant::now());

        Self {
            tools: Tools::new(game, builder, console.window.waker()),
            chronicle: Chronicle::new(game.manifest.clone()),
            started: false,
            quit: false,
            is_real_play: options.replay.is_none() && !options.developer,
            speaker: (options.confinement != Confinement::Required).then(|| speaker(game, console)),
            slot: Slot {
                key: game.key.clone(),
                developer: options.developer,
            },
            stores: options.persistence != Persistence::Nothing,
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

    pub fn write_record(&mut self, console: &mut Console) {
        let (seconds, now) = (
            (std::mem::take(&mut self.unrecorded) + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND,
            now(),
        );
        if self.is_real_play && self.started {
            let best = self.best;
            console
                .profile
                .change_record(&self.slot.key, move |record| {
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
                    migration: None,
                });
                self.started = true;
            }
            Event::Reloaded { noticed, migration } => {
                match losses(&migration) {
                    None => console.notices.tell("Reloaded"),
                    Some(losses) => console.notices.warn(format!("Reloaded. {losses}")),
                }
                self.chronicle.arrive(Arrival {
                    tick,
                    since: noticed,
                    migration: Some(migration),
                });
            }
            Event::Migrated(Migration { reset, dropped }) if self.is_real_play => {
                console.notices.warn(format!(
                    "{UPDATED}: {}",
                    [reset, dropped].concat().join(", ")
                ))
            }
            Event::Migrated(migration) if let Some(losses) = losses(&migration) => {
                console.notices.warn(losses)
            }
            Event::RunOutdated => {
                console.progress.set_run_aside(&self.slot);
                console.notices.warn(OUTDATED);
            }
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
            Event::Commit(commit) => console.progress.commit(&self.slot, commit),
            Event::UnreadableSave if self.stores => {
                console.progress.back_up_unreadable(&self.slot);
                console.notices.warn(UNREADABLE);
            }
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

        for errors in self.tools.poll() {
            self.chronicle
                .log("build_failed", tick, json!({ "cause": errors }), console);
        }
    }

    pub fn close(mut self, tick: u64, console: &mut Console) {
        self.write_record(console);
        if self.stores {
            if self.quit {
                console.progress.end_run(&self.slot);
            }
            console.progress.close(&self.slot);
        }
        self.chronicle.log("stopped", tick, json!({}), console);
    }
}

/// What a migration lost, for the author.
fn losses(Migration { reset, dropped }: &Migration) -> Option<String> {
    let lists = [("Dropped", dropped), ("Reset", reset)]
        .into_iter()
        .filter(|(_, paths)| !paths.is_empty());
    let lists: Vec<_> = lists
        .map(|(how, paths)| format!("{how}: {}", paths.join(", ")))
        .collect();
    (!lists.is_empty()).then(|| lists.join(". "))
}

fn speaker(game: &GameFiles, console: &Console) -> Speaker {
    Speaker::new(&game.assets, console.mixer.clone(), false)
}
