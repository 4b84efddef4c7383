//! Which screen is showing, and the way from one to the next.

use super::Player;
use crate::menus::pages::WayOut;
use crate::menus::{Dialog, pages};
use crate::running::Running;
use crate::runtime::{Fault, FaultKind};
use crate::screens::FRAME_TIMEOUT;
use crate::screens::{Exit, Launch, Library, Opening, Outputs, Play};
use crate::shell::Effect;
use std::time::Duration;
use web_time::Instant;

pub(super) enum Screen {
    Library,
    /// Under `dev`, a game waits for its first build even if there is an older one, whose `new` is not the
    /// one in the source.
    Building(Box<Launch>),
    Opening(Opening),
    Play(Box<Play>),
    /// The game is stopping, and then this follows.
    Leaving(Box<Play>, Exit),
    Closed,
}

/// Borrows all that a game's events go to, and leaves the rest of the player free.
macro_rules! outputs {
    ($player:expr) => {
        &mut Outputs {
            user: &mut $player.user,
            overlay: &mut $player.overlay,
            log: &mut $player.log,
            capture: &mut $player.capture,
            effects: &mut $player.effects,
        }
    };
}

impl Player {
    /// Leaves the present screen.
    pub(super) fn go(&mut self, exit: Exit, now: Instant) {
        match std::mem::replace(&mut self.screen, Screen::Closed) {
            Screen::Play(mut play) => {
                play.leave(now);
                self.screen = Screen::Leaving(play, exit);
                return self.update_screen(0, now);
            }
            Screen::Leaving(play, _) => {
                self.screen = Screen::Leaving(play, exit);
                return;
            }
            Screen::Library => self.library.iter_mut().for_each(Library::leave),
            Screen::Opening(opening) => opening.cancel(&mut self.user.progress),
            Screen::Building(_) | Screen::Closed => {}
        }
        self.enter(exit, now);
    }

    fn enter(&mut self, exit: Exit, now: Instant) {
        self.overlay.menus.close_all();
        self.overlay.navigator.stop_repeating();
        self.screen = match exit {
            Exit::Quit => Screen::Closed,
            Exit::Library if self.way_out == WayOut::Desktop => Screen::Closed,
            Exit::Library => {
                let profile = &self.user.profile;
                let library = self
                    .library
                    .get_or_insert_with(|| Library::new(self.catalog.clone(), profile, now));
                library.enter(self.last_game.take(), profile, now);
                Screen::Library
            }
            Exit::Play(launch) => {
                self.screen = Screen::Building(launch);
                return self.update_screen(0, now);
            }
        };
    }

    pub(super) fn show_installed(&mut self, id: String) {
        match (&self.screen, &mut self.library) {
            (Screen::Library, Some(library)) => library.show_installed(&id, &self.user.profile),
            // It lists the games anew when it is next shown.
            _ => self.library = None,
        }
    }

    pub(super) fn update_screen(&mut self, ticks: u32, now: Instant) {
        let is_done = match &mut self.screen {
            Screen::Library if let Some(library) = &mut self.library => {
                return library.update(
                    ticks,
                    &self.devices,
                    &mut self.user.profile,
                    &self.overlay,
                    now,
                );
            }
            Screen::Play(play) => {
                let exit = play.update(ticks, &self.devices, outputs!(self), now);
                return exit.into_iter().for_each(|exit| self.go(exit, now));
            }
            Screen::Building(launch) => launch
                .builder
                .as_ref()
                .is_none_or(|builder| builder.first_build().is_none()),
            Screen::Opening(opening) => opening.advance(&mut self.user, &mut self.overlay, now),
            Screen::Leaving(play, _) => play.finish_leaving(outputs!(self), now),
            Screen::Library | Screen::Closed => false,
        };
        if is_done {
            self.next_screen(now);
        }
    }

    /// The game or the demo that is on screen.
    pub(super) fn running(&mut self) -> Option<&mut Running> {
        match &mut self.screen {
            Screen::Play(play) | Screen::Leaving(play, _) => Some(&mut play.running),
            Screen::Library => self.library.as_mut()?.demo(),
            _ => None,
        }
    }

    /// Whether a frame has been asked of a game only a moment ago. A shell whose links cannot wait holds its
    /// next frame back meanwhile, and calls [`receive`](Self::receive) when the reply is there.
    pub fn awaits_game(&mut self, now: Instant) -> bool {
        self.running()
            .is_some_and(|running| running.is_busy() && running.busy_for(now) < FRAME_TIMEOUT)
    }

    /// Whether there is nothing to show until a game has loaded.
    pub fn is_loading(&self) -> bool {
        !self.overlay.menus.is_open()
            && match &self.screen {
                Screen::Opening(_) => true,
                Screen::Play(play) => play.running.status.is_none(),
                _ => false,
            }
    }

    /// Takes a game's reply, and asks for nothing more.
    pub fn receive(&mut self, now: Instant) {
        match &mut self.screen {
            Screen::Play(play) => {
                let exit = play.receive(outputs!(self), now);
                exit.into_iter().for_each(|exit| self.go(exit, now));
            }
            Screen::Library => _ = self.running().and_then(|demo| demo.receive(Duration::ZERO)),
            _ => self.update_screen(0, now),
        }
        self.poll(now);
    }

    /// Goes on from a screen that was only waiting.
    fn next_screen(&mut self, now: Instant) {
        match std::mem::replace(&mut self.screen, Screen::Closed) {
            Screen::Building(launch) => {
                self.screen = Screen::Opening(Opening::new(launch));
                self.update_screen(0, now);
            }
            Screen::Opening(opening) => self.start_game(*opening.launch, now),
            Screen::Leaving(play, exit) => {
                self.last_game =
                    Some((play.running.game.manifest.id.clone(), play.fault().cloned()));
                drop(play);
                self.enter(exit, now);
            }
            other => self.screen = other,
        }
    }

    fn start_game(&mut self, launch: Launch, now: Instant) {
        let slot = launch.slot();
        let id = launch.game.manifest.id.clone();
        let mixer = self.chimes.mixer.clone();
        self.overlay.menus.close_all();
        self.effects.push(Effect::FreePadSlots);
        match Play::open(
            launch,
            mixer,
            &self.devices,
            &mut self.user.profile,
            &mut self.overlay,
        ) {
            Ok(play) => self.screen = Screen::Play(Box::new(play)),
            Err(error) => {
                self.user.progress.close(&slot);
                self.enter(Exit::Library, now);
                let fault = Fault::new(FaultKind::Library, format!("{error:#}"));
                let page = pages::apology("The game cannot be started", &fault.cause);
                if self.has_quit() {
                    self.last_game = Some((id, Some(fault)));
                }
                self.overlay.menus.open(Dialog::Fixed(page));
            }
        }
    }

    pub(super) fn screen_idle_time(&self, now: Instant) -> Duration {
        match (&self.screen, &self.library) {
            (Screen::Library, Some(library)) => library.idle_time(self.overlay.minimised, now),
            (Screen::Play(play), _) => play.idle_time(&self.overlay, now),
            (Screen::Opening(opening), _) => opening.idle_time(),
            (Screen::Leaving(..), _) => Duration::ZERO,
            // The builder wakes the shell, and needs the processor more than an animation does.
            _ => Duration::MAX,
        }
    }
}
