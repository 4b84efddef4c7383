//! The screen that plays a game: input in, and the picture out.

mod autosave;
mod events;
mod hud;
mod input;
mod sound;
mod stepping;

pub use events::Outputs;

use super::{Exit, Launch};
use crate::audio::SharedMixer;
use crate::capture::Clip;
use crate::game::Game;
use crate::input::{Controls, touch};
use crate::menus::pages::{PlayMode, WayOut};
use crate::overlay::Overlay;
use crate::profile::Profile;
use crate::profile::Settings;
use crate::running::Running;
use crate::runtime::{Fault, View};
use crate::session::{Event, Options, Request};
use crate::shell::Devices;
use crate::tools::Tools;

use crate::ui::{self, Ui, viewport};

use anyhow::Result;
use autosave::Autosave;
use hud::PauseButton;
use input::controls_for;
use jamjack_render::{Area, Output, Renderer};
use sound::GameSound;
use std::time::Duration;
use stepping::Stepping;
use web_time::Instant;

/// How long a frame waits for the game before the last picture is shown again.
pub const FRAME_TIMEOUT: Duration = Duration::from_millis(40);
/// How long a game has to finish its frame, counted from when that began, before leaving stops it.
const LEAVING_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Since then.
    Loading(Instant),
    Started,
    /// The game has asked to leave.
    Quit,
}

pub struct Play {
    pub running: Running,
    /// As it was launched, for launching it again.
    options: Options,
    stage: Stage,
    controls: Controls,
    stepping: Stepping,
    tools: Tools,
    sound: GameSound,
    autosave: Autosave,
    button: PauseButton,
    /// Whether a menu was open when it last looked.
    in_menu: bool,
    /// Whether the last reply may have missed an event.
    behind: bool,
    /// The game under an edited manifest, while the old session closes.
    redeclared: Option<Game>,
}

impl Play {
    pub fn open(
        launch: Launch,
        mixer: SharedMixer,
        devices: &Devices,
        profile: &mut Profile,
        overlay: &mut Overlay,
    ) -> Result<Self> {
        let opened = Instant::now();
        let slot = launch.slot();
        let Launch {
            game,
            mut options,
            builder,
            ..
        } = launch;
        options.confinement = profile.confinement(&game.key, options.confinement);
        options.language = profile.settings().wanted_languages(&devices.languages);
        let mut running = Running::open(game.clone(), options.clone(), true)?;
        running.clip = Some(Clip::default());
        Ok(Self {
            running,
            stage: Stage::Loading(opened),
            controls: controls_for(&game, devices, profile, overlay),
            stepping: Stepping::new(options.resume.is_some()),
            tools: Tools::new(builder),
            sound: GameSound::new(&game, options.confinement, mixer),
            autosave: Autosave::new(slot, options.persistence),
            options,
            button: PauseButton::default(),
            in_menu: false,
            behind: true,
            redeclared: None,
        })
    }

    fn has_started(&self) -> bool {
        !matches!(self.stage, Stage::Loading(_))
    }

    fn mode(&self) -> PlayMode {
        PlayMode {
            developer: self.options.developer,
            way_out: WayOut::of(&self.running.game),
            resuming: self.options.resume.is_some() && !self.has_started(),
        }
    }

    pub fn title(&self) -> String {
        let paused = if self.in_menu { " (paused)" } else { "" };
        format!("{}{paused}", self.running.game.manifest.title)
    }

    /// Whether the game is running by itself.
    pub fn is_moving(&self, overlay: &Overlay) -> bool {
        !overlay.covers_screen() && !self.tools.holds_time() && self.running.fault().is_none()
    }

    /// Where in a window of this size the game is.
    pub fn area(&self, size: [u32; 2], profile: &Profile) -> Area {
        viewport::fit(
            &self.running.game.manifest,
            Area::whole(size),
            profile
                .settings()
                .scaling
                .or(self.running.game.manifest.scaling)
                .or(Settings::USUAL_SCALING),
        )
    }

    /// Lets `ticks` ticks of real time pass, and asks the game for a frame.
    pub fn update(
        &mut self,
        ticks: u32,
        devices: &Devices,
        outputs: &mut Outputs,
        now: Instant,
    ) -> Option<Exit> {
        if let Some(game) = self
            .tools
            .edited_manifest()
            .filter(|game| game.manifest != self.running.game.manifest)
        {
            self.running.close(Request::CarryOver, LEAVING_TIMEOUT);
            self.redeclared = Some(game);
        }
        if self.redeclared.is_some() && !self.carry_over(devices, outputs) {
            return None;
        }
        let Outputs { user, overlay, .. } = outputs;
        self.follow_menus(&mut user.profile, overlay);
        self.follow_language(&user.profile, devices);
        let manifest = &self.running.game.manifest;
        let area = self.area(devices.size, &user.profile);
        let pointer = overlay
            .navigator
            .pointer
            .map(|at| at * ui::resolution(devices.size));
        self.controls
            .place(viewport::to_game(manifest, area), pointer);
        let (shake, flash) = user.profile.settings().shake_and_flash();
        let resolution = viewport::resolution(manifest, area);
        self.behind = self.running.is_busy();
        if !self.behind {
            self.step(ticks, overlay.covers_screen(), &mut user.profile, now);
        }
        let bindings = if self.controls.is_on_touch() {
            touch::prompts(&self.running.game.manifest)
        } else {
            self.controls.prompts(&devices.key_labels)
        };
        let view = View {
            resolution,
            shake,
            flash,
            bindings,
        };
        let updates = self.running.advance(view, FRAME_TIMEOUT, now);
        self.take_updates(updates, outputs, now)
    }

    /// Takes a reply that has come since the last update.
    pub fn receive(&mut self, outputs: &mut Outputs, now: Instant) -> Option<Exit> {
        let updates = self
            .redeclared
            .is_none()
            .then(|| self.running.receive(Duration::ZERO))
            .flatten();
        self.take_updates(updates, outputs, now)
    }

    /// The game's ticks in a hundred of real time, by the player's setting.
    fn speed(&self, profile: &Profile) -> u32 {
        if self.running.game.manifest.slow_motion {
            profile.settings().ticks_per_hundred()
        } else {
            100
        }
    }

    /// Tells the game if the player has chosen another language.
    fn follow_language(&mut self, profile: &Profile, devices: &Devices) {
        let wanted = profile.settings().wanted_languages(&devices.languages);
        if self.options.language != wanted {
            self.options.language.clone_from(&wanted);
            self.running.request(Request::SetLanguage(wanted));
        }
    }

    /// Has the game run its share of `ticks` ticks of real time.
    fn step(&mut self, ticks: u32, is_covered: bool, profile: &mut Profile, now: Instant) {
        let started = self.has_started();
        if started
            && let Some(commit) = self
                .autosave
                .take_commit(self.running.tick(), is_covered, now)
        {
            self.running.request(commit);
        }
        if let Some(tick) = self.stepping.seek.take() {
            self.running.request(Request::Seek(tick));
        }
        let mut due = self.tools.pass(ticks, &mut self.running);
        if is_covered || self.stepping.count_down(if started { ticks } else { 0 }) {
            return;
        }
        if !self.tools.holds_time() {
            self.autosave.count_time(ticks, profile);
            due = self.stepping.at_speed(due, self.speed(profile));
        }
        let inputs = (0..due).map(|_| self.controls.take_frame()).collect();
        self.running.request(Request::Step(inputs));
    }

    /// Goes on under an edited manifest, with the state kept. Returns false until the old session has closed.
    fn carry_over(&mut self, devices: &Devices, outputs: &mut Outputs) -> bool {
        let Some((events, game)) = self.running.last_events().zip(self.redeclared.clone()) else {
            return false;
        };
        self.redeclared = None;
        let mut options = self.options.clone();
        for (tick, event) in events {
            match event {
                Event::CarriedOver(carried) => options = *carried,
                event => self.route(tick, event, outputs, Instant::now()),
            }
        }
        outputs.capture.inherit(self.running.take_scene());
        match Running::open(game, options, true) {
            Ok(running) => self.running = running,
            Err(error) => outputs.overlay.notices.warn(format!("{error:#}")),
        }
        self.running.clip = Some(Clip::default());
        self.controls = controls_for(
            &self.running.game,
            devices,
            &mut outputs.user.profile,
            outputs.overlay,
        );
        true
    }

    pub fn draw(
        &mut self,
        ui: &mut Ui,
        renderer: &Renderer,
        output: Output,
        area: Area,
        now: Instant,
    ) -> Result<()> {
        if area != output.area() {
            renderer.clear(output, output.area(), [0; 4]);
        }
        self.running.draw(renderer, output, area)?;
        let countdown = self.stepping.countdown().filter(|_| self.has_started());
        ui.draw(renderer, output, |canvas| {
            self.tools
                .draw(canvas, &mut self.running, ui::resolution(output.size), now);
            if let Some(done) = self.running.compiling() {
                hud::draw_compiling(canvas, done);
            }
            if !self.in_menu {
                self.button.draw(canvas, now);
                countdown
                    .into_iter()
                    .for_each(|left| hud::draw_countdown(canvas, left));
            }
        })
    }

    /// How long it can do without a frame, if nothing happens.
    pub fn idle_time(&self, overlay: &Overlay, now: Instant) -> Duration {
        let busy = self.behind
            || self.redeclared.is_some()
            || self.running.is_busy()
            || (self.tools.is_busy() && !overlay.minimised);
        if busy || self.is_moving(overlay) {
            return Duration::ZERO;
        }
        let until_commit = self
            .has_started()
            .then(|| self.autosave.until_commit(self.running.tick(), now));
        self.sound
            .idle_time(now)
            .min(until_commit.unwrap_or(Duration::MAX))
    }

    /// Begins to stop the game, which commits its run for Continue.
    pub fn leave(&mut self, now: Instant) {
        self.running.close(
            Request::Leave,
            LEAVING_TIMEOUT.saturating_sub(self.running.busy_for(now)),
        );
    }

    /// Returns whether the game has stopped since [`leave`](Self::leave), and all of its events are taken.
    pub fn finish_leaving(&mut self, outputs: &mut Outputs, now: Instant) -> bool {
        let Some(events) = self.running.last_events() else {
            return false;
        };
        for (tick, event) in events {
            // A game that had to be interrupted has not crashed, but what it saved first still counts.
            if !matches!(event, Event::Faulted { .. } | Event::Play(_)) {
                self.route(tick, event, outputs, now);
            }
        }
        outputs.capture.inherit(self.running.take_scene());
        self.autosave.close(self.stage == Stage::Quit, outputs.user);
        outputs.log.add(
            "stopped",
            &self.running.game.manifest,
            self.running.tick(),
            serde_json::json!({}),
        );
        true
    }

    /// The fault that it is showing.
    pub fn fault(&self) -> Option<&Fault> {
        self.running.fault()
    }
}
