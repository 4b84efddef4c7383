//! Sends each happening and each command to the console, the menus or the screen.

use super::menus::{Command, Dialog};
use super::widgets::{Gesture, Intent};
use super::{Console, Exit, Screen, Shot, ui};
use crate::sdl::Happening;
use std::time::Instant;

impl Console {
    pub(super) fn dispatch(
        &mut self,
        happening: &Happening,
        screen: &mut dyn Screen,
    ) -> Option<Exit> {
        let was_on_pad = self.navigator.pad.is_some();
        let intent = self
            .navigator
            .read(happening, ui::resolution(self.window.output()));
        if self.navigator.pad.is_some() != was_on_pad {
            self.window.show_pointer(was_on_pad);
        }
        match happening {
            Happening::Quit => return Some(Exit::Quit),
            Happening::Focus(focused) => self.focus_lost = !focused,
            Happening::Minimised(minimised) => self.minimised = *minimised,
            Happening::Dropped(path) => self.install(path, false),
            Happening::Pad { pad, connected } => self.notices.tell(format!(
                "Pad {} {}connected",
                pad + 1,
                if *connected { "" } else { "dis" }
            )),
            Happening::UnknownPad(name) => self.notices.warn(format!(
                "To play with “{name}”, add its mapping to {}",
                self.home.pad_mappings().display()
            )),
            _ if let Some(command) = self.shortcut(happening) => return self.obey(command, screen),
            _ => {}
        }
        if screen.intercept(happening, self) {
            return None;
        }
        self.steer(
            Gesture {
                happening: Some(happening),
                intent,
            },
            screen,
        )
    }

    /// Acts again on a direction that a pad is holding, if that is due.
    pub(super) fn repeat(&mut self, screen: &mut dyn Screen) -> Option<Exit> {
        let intent = self.navigator.repeat(Instant::now())?;
        self.steer(intent.into(), screen)
    }

    /// What the keys that work on every screen do.
    fn shortcut(&mut self, happening: &Happening) -> Option<Command> {
        Some(match happening.key_down()? {
            "F1" if matches!(self.menus.top(), Some(Dialog::Help)) => Command::Close,
            "F1" => Command::open(Dialog::Help),
            "F11" => Command::Set(
                |all, on| all.fullscreen = on == 1,
                (!self.profile.settings().fullscreen).into(),
            ),
            "F12" if self.navigator.shift => Command::Gif,
            "F12" if self.menus.is_open() => {
                self.shot = Some(Shot::WholeWindow);
                return None;
            }
            "F12" => Command::Screenshot,
            _ => return None,
        })
    }

    fn steer(&mut self, gesture: Gesture, screen: &mut dyn Screen) -> Option<Exit> {
        if !self.menus.is_open() {
            return screen.handle(gesture, self);
        }
        let place = self.menus.place();
        let labels = self.window.key_labels();
        let Some(command) = self.menus.handle(gesture, &mut self.profile, labels) else {
            if self.menus.place() != place {
                self.chime("select");
            }
            return None;
        };
        let accepted = matches!(gesture.intent, Some(Intent::Accept | Intent::Click(_)));
        let chime = match command {
            Command::Close => "cancel",
            Command::Set(..) | Command::Seek(_) | Command::Search(_) => "select",
            _ if accepted => "confirm",
            _ => "cancel",
        };
        let exit = self.obey(command, screen);
        // After the command, so that a change of volume is heard.
        self.chime(chime);
        exit
    }

    pub(super) fn chime(&mut self, preset: &'static str) {
        if self.window.has_sound() {
            self.chimes.play(preset, &self.mixer);
        }
    }

    pub(super) fn obey(&mut self, command: Command, screen: &mut dyn Screen) -> Option<Exit> {
        match command {
            Command::Each(commands) => {
                return commands
                    .into_iter()
                    .find_map(|command| self.obey(command, screen));
            }
            Command::Open(dialog) => self.menus.open(*dialog),
            Command::Close => self.menus.close(),
            Command::CloseAll => self.menus.close_all(),
            Command::Set(set, value) => {
                let before = self.profile.settings().clone();
                self.profile
                    .change_settings(move |settings| set(settings, value));
                self.apply_settings(&before);
            }
            Command::ResetControls(id) => {
                self.profile.reset_bindings(&id);
                self.notices.tell("The controls are the game's own again");
            }
            Command::Screenshot => self.shot = Some(Shot::UnderMenus),
            Command::Replace(pack) => self.install(&pack, true),
            Command::Library => return Some(Exit::Library),
            Command::Quit => return Some(Exit::Quit),
            command => {
                self.menus.follow(&command);
                return screen.obey(command, self);
            }
        }
        None
    }

    fn install(&mut self, pack: &std::path::Path, replace: bool) {
        self.installs.start(
            pack,
            replace,
            &self.home,
            self.window.waker(),
            &mut self.notices,
        );
    }
}
