//! The screen that plays a game: input in, and the picture out.

mod autosave;
mod events;
mod hud;
mod sound;
mod stepping;

pub use events::Outputs;

use super::{Exit, Launch, Start};
use crate::audio::SharedMixer;
use crate::capture::Clip;
use crate::game::Game;
use crate::input::touch;
use crate::input::{Control, Controls, InputEvent, PadButton};
use crate::menus::pages::{self, PlayMode};
use crate::menus::{Command, Dialog, backups};
use crate::overlay::Overlay;
use crate::profile::Profile;
use crate::running::Running;
use crate::runtime::{Fault, View};
use crate::session::{Event, Options, Request};
use crate::shell::Devices;
use crate::tools::Tools;
use crate::ui::widgets::{Gesture, Intent};
use crate::ui::{self, Ui, viewport};
use crate::user::UserData;
use anyhow::Result;
use autosave::Autosave;
use hud::PauseButton;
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
            profile.settings().scaling,
        )
    }

    /// Whenever the menus open or close, lets go of the controls and takes up any rebinding.
    pub fn follow_menus(&mut self, profile: &mut Profile, overlay: &mut Overlay) {
        if std::mem::replace(&mut self.in_menu, overlay.menus.is_open()) != self.in_menu {
            let game = &self.running.game;
            self.controls
                .rebind(profile.bindings(&game.key, &game.manifest).0);
            overlay.navigator.stop_repeating();
            if self.in_menu {
                self.autosave.store_soon(profile);
            }
        }
    }

    /// Sees each event before the menus do, and returns whether it is used up.
    pub fn intercept(
        &mut self,
        event: &InputEvent,
        devices: &Devices,
        overlay: &mut Overlay,
    ) -> bool {
        match *event {
            // A developer who leaves the window has gone to the editor, and wants to see the game go on.
            InputEvent::Focus(false) | InputEvent::Minimised(true) if !self.options.developer => {
                self.pause(None, devices, overlay)
            }
            InputEvent::Pad {
                pad,
                connected: false,
            } => self.pause(
                Some(&format!("Pad {} was disconnected.", pad + 1)),
                devices,
                overlay,
            ),
            _ if event.key_down() == Some("F5") && !self.tools.is_developer() => {
                // Pressing it again must not pile questions up.
                overlay.menus.close_all_but_fault();
                overlay.menus.open(Dialog::Fixed(pages::restart()));
                return true;
            }
            _ => {}
        }
        let function_key = matches!(event, InputEvent::Control { control: Control::Key(key), .. } | InputEvent::Repeat(key)
            if key.is_reserved() && key.name() != "Escape");
        if !overlay.menus.is_open() || function_key || *event == InputEvent::Focus(false) {
            let held = self.tools.holds_time();
            let taken = self.tools.handle(event, &mut self.running);
            if held && !self.tools.holds_time() {
                self.controls.forget_taps();
            }
            return taken;
        }
        if matches!(event, InputEvent::Pad { .. } | InputEvent::MouseMoved(_)) {
            self.controls.handle(event);
        }
        false
    }

    /// Opens the pause menu, unless a menu is open already.
    fn pause(&self, why: Option<&str>, devices: &Devices, overlay: &mut Overlay) {
        if !overlay.menus.is_open() {
            let reach = self
                .running
                .status
                .as_ref()
                .map_or((0, 0), |status| (status.reach.0, status.tick));
            let page = pages::pause(&self.running.game, reach, why, self.mode(), devices);
            overlay.menus.open(Dialog::Fixed(page));
        }
    }

    /// Takes input while no menu is open.
    pub fn handle(
        &mut self,
        Gesture { event, intent }: Gesture,
        devices: &Devices,
        overlay: &mut Overlay,
        now: Instant,
    ) {
        let Some(event) = event else { return };
        let on_button = self.button.is_clicked(intent, ui::size(devices.size), now);
        if on_button
            || intent == Some(Intent::Escape)
            || event.button_down() == Some(PadButton::Start)
        {
            return self.pause(None, devices, overlay);
        }
        if matches!(
            event,
            InputEvent::Control { down: true, .. } | InputEvent::TouchButton { down: true, .. }
        ) {
            self.stepping.skip_countdown();
        }
        self.controls.handle(event);
    }

    /// Carries out a command that is for the game.
    pub fn execute(
        &mut self,
        command: Command,
        user: &mut UserData,
        overlay: &mut Overlay,
        now: Instant,
    ) -> Option<Exit> {
        match command {
            Command::Restart => {
                self.stepping.skip_countdown();
                self.running.request(Request::Restart);
                self.running.request(Request::Commit);
            }
            Command::GoBack => self.running.request(Request::GoBack),
            Command::Seek(tick) => self.stepping.seek = Some(tick),
            Command::Seat(player) if let Some(pad) = overlay.navigator.pad => {
                self.controls.seat(pad, player);
                overlay
                    .notices
                    .tell(format!("This pad is now player {}", player + 1));
            }
            Command::Seat(_) => overlay
                .notices
                .tell("Choose this with the pad that is to change"),
            Command::ShowBackups => {
                let all = user.progress.backups(&self.autosave.slot, now);
                overlay.menus.open(Dialog::Fixed(backups::page(
                    &self.running.game.manifest,
                    &self.autosave.slot,
                    all,
                )));
            }
            Command::BringBack(backup) => {
                self.options.replay = None;
                return Some(self.again(Start::From(backup)));
            }
            Command::PlayUnconfined => {
                user.profile.trust(&self.running.game.key);
                let start = if self.options.resume.is_some() {
                    Start::Continue
                } else {
                    Start::NewGame
                };
                return Some(self.again(start));
            }
            _ => {}
        }
        None
    }

    /// Launches the game again.
    fn again(&mut self, start: Start) -> Exit {
        let builder = self.tools.take_builder();
        Exit::Play(Box::new(Launch {
            game: self.running.game.clone(),
            options: self.options.clone(),
            start,
            builder,
        }))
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
            due = self
                .stepping
                .at_speed(due, profile.settings().ticks_per_hundred());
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

/// The controls that a game's manifest and the player's changes call for.
fn controls_for(
    game: &Game,
    devices: &Devices,
    profile: &mut Profile,
    overlay: &mut Overlay,
) -> Controls {
    let (bindings, mistakes) = profile.bindings(&game.key, &game.manifest);
    mistakes
        .into_iter()
        .for_each(|mistake| overlay.notices.warn(mistake));
    let mut controls = Controls::new(bindings, game.manifest.players, devices.pads);
    overlay
        .navigator
        .pad
        .into_iter()
        .for_each(|pad| controls.used_pad(pad));
    if devices.has_touch {
        controls.used_touch();
    }
    controls
}
