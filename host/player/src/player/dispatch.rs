//! Sends each event and each command to the menus, the screen or the player itself.

use super::Player;
use super::screen::Screen;
use crate::capture::Shot;
use crate::input::InputEvent;
use crate::menus::{Command, Dialog};
use crate::screens::Exit;
use crate::screens::{Launch, Start};
use crate::shell::Effect;
use crate::ui;
use crate::ui::widgets::{Gesture, Intent};
use web_time::Instant;

impl Player {
    pub fn handle(&mut self, event: &InputEvent, now: Instant) {
        let overlay = &mut self.overlay;
        let intent = overlay
            .navigator
            .read(event, ui::resolution(self.devices.size), now);
        match event {
            InputEvent::Quit => return self.go(Exit::Quit, now),
            InputEvent::Focus(focused) => overlay.focus_lost = !focused,
            InputEvent::Minimised(minimised) => overlay.minimised = *minimised,
            InputEvent::Pad { pad, connected } => overlay.notices.tell(format!(
                "Pad {} {}connected",
                pad + 1,
                if *connected { "" } else { "dis" }
            )),
            _ if let Some(command) = self.shortcut(event) => return self.execute(command, now),
            _ => {}
        }
        if !self.intercept(event, now) {
            self.steer(
                Gesture {
                    event: Some(event),
                    intent,
                },
                now,
            );
        }
        if let Screen::Play(play) = &mut self.screen {
            play.follow_menus(&mut self.user.profile, &mut self.overlay);
        }
    }

    /// Acts again on a direction that a pad is holding, if that is due.
    pub(super) fn repeat(&mut self, now: Instant) {
        if let Some(intent) = self.overlay.navigator.repeat(now) {
            self.steer(intent.into(), now);
        }
    }

    /// What the keys that work on every screen do.
    fn shortcut(&self, event: &InputEvent) -> Option<Command> {
        let menus = &self.overlay.menus;
        Some(match event.key_down()? {
            "F1" if matches!(menus.top(), Some(Dialog::Help(_))) => Command::Close,
            "F1" => Command::open(Dialog::Help(self.way_out)),
            "F11" => Command::Set(
                |all, on| all.fullscreen = on == 1,
                (!self.user.profile.settings().fullscreen).into(),
            ),
            "F12" if self.overlay.navigator.shift => Command::Gif,
            "F12" if menus.is_open() => Command::Screenshot(Shot::WholeWindow),
            "F12" => Command::Screenshot(Shot::UnderMenus),
            _ => return None,
        })
    }

    /// Shows the screen an event first, and returns whether it is used up.
    fn intercept(&mut self, event: &InputEvent, now: Instant) -> bool {
        match (&mut self.screen, &mut self.library) {
            (Screen::Library, Some(library)) => {
                library.refresh(&self.user.profile);
                library.intercept(event, &self.overlay.menus, now)
            }
            (Screen::Play(play), _) => {
                play.follow_menus(&mut self.user.profile, &mut self.overlay);
                play.intercept(event, &self.devices, &mut self.overlay)
            }
            (Screen::Leaving(..) | Screen::Closed, _) => true,
            _ => false,
        }
    }

    fn steer(&mut self, gesture: Gesture, now: Instant) {
        if self.overlay.menus.is_open() {
            return self.steer_menu(gesture, now);
        }
        match (&mut self.screen, &mut self.library) {
            (Screen::Library, Some(library)) => {
                let command = library.handle(gesture, &self.devices, &self.user);
                command
                    .into_iter()
                    .for_each(|command| self.execute(command, now));
            }
            (Screen::Play(play), _) => play.handle(gesture, &self.devices, &mut self.overlay, now),
            _ => {}
        }
    }

    fn steer_menu(&mut self, gesture: Gesture, now: Instant) {
        let menus = &mut self.overlay.menus;
        let place = menus.place();
        let Some(command) = menus.handle(gesture, &mut self.user.profile, &self.devices, now)
        else {
            if menus.place() != place {
                self.chime("select");
            }
            return;
        };
        let accepted = matches!(gesture.intent, Some(Intent::Accept | Intent::Click(_)));
        let chime = match command {
            Command::Close => "cancel",
            Command::Set(..) | Command::SetLanguage(_) | Command::Seek(_) | Command::Search(_) => {
                "select"
            }
            _ if accepted => "confirm",
            _ => "cancel",
        };
        self.execute(command, now);
        // After the command, so that a change of volume is heard.
        self.chime(chime);
    }

    fn chime(&mut self, preset: &'static str) {
        if self.devices.has_sound {
            self.chimes.play(preset);
        }
    }

    fn execute(&mut self, command: Command, now: Instant) {
        let menus = &mut self.overlay.menus;
        match command {
            Command::Each(commands) => commands
                .into_iter()
                .for_each(|command| self.execute(command, now)),
            Command::Open(dialog) => menus.open(*dialog),
            Command::Close => menus.close(),
            Command::CloseAll => menus.close_all(),
            Command::Chime(preset) => self.chime(preset),
            Command::Set(set, value) => {
                self.user
                    .profile
                    .change_settings(move |settings| set(settings, value));
                self.apply_volumes();
            }
            Command::SetLanguage(tag) => self
                .user
                .profile
                .change_settings(move |settings| settings.language.clone_from(&tag)),
            Command::ResetControls(key) => {
                self.user.profile.reset_bindings(&key);
                self.overlay
                    .notices
                    .tell("The controls are the game's own again");
            }
            Command::Screenshot(shot) => self.capture.shot = Some(shot),
            Command::Gif => self.start_gif(),
            Command::Replace(pack) => self.effects.push(Effect::Replace(pack)),
            Command::PlayFrom(game, backup) => self.go(
                Exit::Play(Box::new(Launch::new(game, Start::From(backup)))),
                now,
            ),
            Command::Export { slot, id } => match self.user.progress.export(&slot, &id) {
                Ok(bytes) => self.effects.push(Effect::Export { name: id, bytes }),
                Err(error) => self.overlay.notices.warn(format!("{error:#}")),
            },
            Command::Import => self.effects.push(Effect::AskForImport),
            Command::Library => self.go(Exit::Library, now),
            Command::Quit => self.go(Exit::Quit, now),
            command => {
                menus.follow(&command);
                self.execute_on_screen(command, now);
            }
        }
    }

    fn execute_on_screen(&mut self, command: Command, now: Instant) {
        let exit = match (&mut self.screen, &mut self.library) {
            (Screen::Library, Some(library)) => {
                let exit = library.execute(command, &mut self.user, &mut self.overlay.menus, now);
                exit.inspect(|_| self.chime("confirm"))
            }
            (Screen::Play(play), _) => {
                play.execute(command, &mut self.user, &mut self.overlay, now)
            }
            (Screen::Opening(opening), _) => {
                opening.execute(command);
                return self.update_screen(0, now);
            }
            _ => None,
        };
        exit.into_iter().for_each(|exit| self.go(exit, now));
    }

    fn start_gif(&mut self) {
        let Screen::Play(play) = &self.screen else {
            return self
                .overlay
                .notices
                .tell("GIFs are made of play: start a game first");
        };
        let Some(clip) = &play.running.clip else {
            return;
        };
        match self.capture.start_gif(&play.running.game.manifest, clip) {
            Ok(effect) => self.effects.push(effect),
            Err(error) => self.overlay.notices.warn(format!("{error:#}")),
        }
    }
}
