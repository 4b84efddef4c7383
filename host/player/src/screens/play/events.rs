//! Sends each of a game's events where it belongs: the speaker, the storage, the log or the window.

use super::{Play, Stage};
use crate::assets::SoundEvent;
use crate::capture::Capture;
use crate::event_log::EventLog;
use crate::menus::pages;
use crate::overlay::Overlay;
use crate::printable::printable;
use crate::screens::Exit;
use crate::session::{Event, Migration, Persistence, Request, Updates};
use crate::shell::Effect;
use crate::user::UserData;
use serde_json::json;
use web_time::Instant;

const UPDATED: &str = "The game has been updated since you left it, and your progress as it was is under Backups. \
    These start afresh";
const OUTDATED: &str = "The kept run is older than your saves, so the game starts from the saves. \
    The run is under Backups.";
const UNREADABLE: &str = "This version of the game cannot read all of its saves. \
    They are kept as they were under Backups.";

/// Where a game's events go.
pub struct Outputs<'a> {
    pub user: &'a mut UserData,
    pub overlay: &'a mut Overlay,
    pub log: &'a mut EventLog,
    pub capture: &'a mut Capture,
    pub effects: &'a mut Vec<Effect>,
}

impl Play {
    /// Takes a reply, if there is one, and whatever else has come in. Returns where the game has gone.
    pub(super) fn take_updates(
        &mut self,
        updates: Option<Updates>,
        outputs: &mut Outputs,
        now: Instant,
    ) -> Option<Exit> {
        // First, since whether a fault is reported depends on how the build has gone.
        for errors in self.tools.poll(&mut outputs.overlay.notices) {
            outputs.log.add(
                "build_failed",
                &self.running.game.manifest,
                self.running.tick(),
                json!({ "cause": errors }),
            );
        }
        if let Some(updates) = updates {
            if self.running.fault().is_none() {
                self.sound.allow(&self.running.game);
            }
            updates
                .soundscape
                .into_iter()
                .for_each(|soundscape| self.sound.declare(soundscape));
            for (tick, event) in updates.events {
                self.route(tick, event, outputs, now);
            }
            let fault = self
                .running
                .fault()
                .filter(|fault| !self.tools.explains(fault));
            let page = fault
                .map(|fault| pages::fault(fault, outputs.log.crash_replay.as_deref(), self.mode()));
            outputs.overlay.menus.show_fault(page, now);
        }
        self.follow_menus(&mut outputs.user.profile, outputs.overlay);
        let tick = self.running.tick();
        let is_still = outputs.overlay.covers_screen()
            || self.tools.holds_time()
            || self.stepping.countdown().is_some();
        let rate = self.speed(&outputs.user.profile) as f32 / 100.0 / self.tools.slowness() as f32;
        for event in self.sound.update(is_still, rate, now) {
            match event {
                SoundEvent::Broken(error) => self.route(
                    tick,
                    Event::Problem(printable(&error.to_string())),
                    outputs,
                    now,
                ),
                SoundEvent::Reloaded(file) => self.asset_reloaded(&file, tick, outputs),
            }
        }

        if self.stage == Stage::Quit && self.options.developer {
            outputs
                .overlay
                .notices
                .tell("The game quit. Under dev, that restarts it");
            self.running.request(Request::Restart);
            self.stage = Stage::Started;
        }
        (self.stage == Stage::Quit).then_some(Exit::Library)
    }

    pub(super) fn route(&mut self, tick: u64, event: Event, outputs: &mut Outputs, now: Instant) {
        let game = &self.running.game.manifest;
        let notices = &mut outputs.overlay.notices;
        let progress = &mut outputs.user.progress;
        match event {
            Event::Started => {
                let since = if let Stage::Loading(since) = self.stage {
                    since
                } else {
                    Instant::now()
                };
                outputs.log.started(game, tick, since);
                self.stage = Stage::Started;
                self.autosave.start();
            }
            Event::Reloaded { noticed, migration } => {
                match losses(&migration) {
                    None => notices.tell("Reloaded"),
                    Some(losses) => notices.warn(format!("Reloaded. {losses}")),
                }
                outputs.log.reloaded(
                    game,
                    tick,
                    noticed,
                    json!({ "reset": migration.reset, "dropped": migration.dropped }),
                );
            }
            Event::Migrated(Migration { reset, dropped })
                if self.options.persistence == Persistence::SavesAndRun =>
            {
                notices.warn(format!(
                    "{UPDATED}: {}",
                    [reset, dropped].concat().join(", ")
                ))
            }
            Event::Migrated(migration) => losses(&migration)
                .into_iter()
                .for_each(|losses| notices.warn(losses)),
            Event::RunOutdated => {
                progress.set_run_aside(&self.autosave.slot);
                notices.warn(OUTDATED);
            }
            Event::Commit(commit) => progress.commit(&self.autosave.slot, commit),
            Event::UnreadableSave if self.options.persistence != Persistence::Nothing => {
                progress.back_up_unreadable(&self.autosave.slot);
                notices.warn(UNREADABLE);
            }
            Event::Score(score) => self.autosave.score(score),
            Event::CodeRefused(fault) => {
                outputs
                    .log
                    .add("build_failed", game, tick, json!({ "cause": fault.cause }));
                notices.warn(fault.cause);
            }
            Event::AssetsChanged { paths, reloaded } => {
                self.sound.refresh(paths, now);
                reloaded
                    .iter()
                    .for_each(|file| self.asset_reloaded(file, tick, outputs));
            }
            Event::Faulted { fault, replay } if !self.tools.explains(&fault) => {
                notices.print(format!("error: {fault}\n"));
                outputs.log.crashed(game, tick, fault, replay);
            }
            Event::Diverged(tick) => notices.warn(format!(
                "The replay first diverges at its checkpoint on tick {tick}"
            )),
            Event::Recorded(replay) => outputs.effects.push(Effect::Recorded {
                replay,
                game: game.clone(),
            }),
            Event::Play(cue) => self.sound.play(cue, now),
            Event::Rumble {
                player,
                strength,
                seconds,
            } if let Some(pad) = self.controls.pad_of(player) => {
                outputs.effects.push(Effect::Rumble {
                    pad,
                    strength,
                    seconds,
                });
            }
            Event::Quit => self.stage = Stage::Quit,
            event => self.tools.take(event, notices),
        }
    }

    fn asset_reloaded(&self, file: &str, tick: u64, outputs: &mut Outputs) {
        outputs.overlay.notices.tell(format!("Reloaded {file}"));
        outputs.log.add(
            "asset_reloaded",
            &self.running.game.manifest,
            tick,
            json!({ "file": file }),
        );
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
