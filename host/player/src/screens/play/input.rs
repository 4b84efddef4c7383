//! What the player's presses, and their choices in the menus, do to a game that is being played.

use super::Play;
use crate::game::Game;
use crate::input::{Control, Controls, InputEvent, PadButton};
use crate::menus::{Command, Dialog, backups, pages};
use crate::overlay::Overlay;
use crate::profile::Profile;
use crate::screens::{Exit, Launch, Start};
use crate::session::Request;
use crate::shell::Devices;
use crate::ui;
use crate::ui::widgets::{Gesture, Intent};
use crate::user::UserData;
use web_time::Instant;

impl Play {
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
            if event
                .key_down()
                .is_some_and(|key| self.tools.forbids(key, &self.running))
            {
                overlay.notices.tell("This game is played in real time");
            }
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
            let status = self.running.status.clone().unwrap_or_default();
            let page = pages::pause(&self.running.game, &status, why, self.mode(), devices);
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
}

/// The controls that a game's manifest and the player's changes call for.
pub(super) fn controls_for(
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
