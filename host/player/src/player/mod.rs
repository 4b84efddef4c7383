//! The player as a shell drives it. A frame goes: [`handle`](Player::handle) each event,
//! [`update`](Player::update), [`draw`](Player::draw), present, [`presented`](Player::presented). After
//! any of them the shell carries out the [effects](Player::take_effects).

mod dispatch;
mod drawing;
mod screen;

use crate::audio::{Chimes, SharedMixer};
use crate::capture::Capture;
use crate::event_log::EventLog;
use crate::game::Catalog;
use crate::menus::backups;
use crate::menus::pages::WayOut;
use crate::menus::{Command, Dialog, pages};
use crate::overlay::Overlay;
use crate::printable::printable_within;
use crate::profile::Profile;
use crate::progress;
use crate::progress::Progress;
use crate::runtime::Fault;
use crate::screens::{Exit, Launch, Library};
use crate::shell::{Devices, Effect, Installed, WindowState};
use crate::storage::{Storage, Writer};
use crate::ui::{TITLE, Ui};
use crate::user::UserData;
use anyhow::Result;
use jamjack_assets::manifest::Manifest;
use screen::Screen;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

const CANNOT_IMPORT: &str = "It cannot be imported";

/// How a player reaches the world. Each game in the catalog brings its own runtime and assets.
pub struct Seams {
    pub storage: Arc<dyn Storage>,
    pub writer: Rc<dyn Writer>,
    pub catalog: Rc<dyn Catalog>,
    pub mixer: SharedMixer,
}

pub struct Player {
    /// The shell keeps it up to date.
    pub devices: Devices,
    screen: Screen,
    way_out: WayOut,
    /// Made when it is first shown, and then kept as it was left.
    library: Option<Library>,
    catalog: Rc<dyn Catalog>,
    /// The id of the game that was last left or installed, and the fault that it was showing.
    last_game: Option<(String, Option<Fault>)>,
    overlay: Overlay,
    user: UserData,
    ui: Ui,
    capture: Capture,
    chimes: Chimes,
    log: EventLog,
    effects: Vec<Effect>,
}

impl Player {
    /// Opens on a game, or on the library.
    pub fn new(seams: Seams, devices: Devices, first: Option<Launch>, now: Instant) -> Self {
        let Seams {
            storage,
            writer,
            catalog,
            mixer,
        } = seams;
        let mut player = Self {
            devices,
            screen: Screen::Closed,
            way_out: first
                .as_ref()
                .map_or(WayOut::Library, |launch| WayOut::of(&launch.game)),
            library: None,
            catalog,
            last_game: None,
            overlay: Overlay::default(),
            user: UserData {
                profile: Profile::open(storage.clone(), writer.clone()),
                progress: Progress::new(storage, writer.clone()),
            },
            ui: Ui::default(),
            capture: Capture::default(),
            chimes: Chimes::new(mixer),
            log: EventLog::new(writer),
            effects: Vec::new(),
        };
        player.apply_volumes();
        player.go(
            first.map_or(Exit::Library, |launch| Exit::Play(Box::new(launch))),
            now,
        );
        player
    }

    /// Lets `ticks` ticks of real time pass.
    pub fn update(&mut self, ticks: u32, now: Instant) {
        self.poll(now);
        self.repeat(now);
        self.update_screen(ticks, now);
        self.poll(now);
    }

    /// Takes in what the writer has to say, and gives it what is due.
    fn poll(&mut self, now: Instant) {
        let UserData { profile, progress } = &mut self.user;
        let notices = &mut self.overlay.notices;
        for warning in [profile.take_warnings(), progress.poll(now), self.log.poll()].concat() {
            notices.warn(warning);
        }
        notices.cannot_save = progress.failure().is_some();
        notices.update(now);
    }

    /// How long it can do without a frame, if nothing happens. While anything moves it is zero.
    pub fn idle_time(&self, now: Instant) -> Duration {
        let capturing = if self.capture.progress().is_some() {
            Duration::ZERO
        } else {
            Duration::MAX
        };
        let needs = [
            capturing,
            self.overlay.notices.idle_time(now),
            self.overlay.navigator.until_repeat(now),
            self.user.profile.idle_time(),
            self.user.progress.idle_time(now),
            self.log.idle_time(),
        ];
        needs
            .into_iter()
            .fold(self.screen_idle_time(now), Duration::min)
    }

    pub fn window(&self) -> WindowState {
        let settings = self.user.profile.settings();
        let title = match &self.screen {
            Screen::Play(play) | Screen::Leaving(play, _) if self.way_out == WayOut::Desktop => {
                play.title()
            }
            Screen::Opening(opening) if self.way_out == WayOut::Desktop => {
                opening.launch.game.manifest.title.clone()
            }
            Screen::Play(play) | Screen::Leaving(play, _) => format!("{} - {TITLE}", play.title()),
            Screen::Building(launch) => {
                format!("{} (building) - {TITLE}", launch.game.manifest.title)
            }
            _ => TITLE.into(),
        };
        WindowState {
            title,
            fullscreen: settings.fullscreen,
            vsync: settings.vsync,
            shows_pointer: self.overlay.navigator.pad.is_none()
                && !matches!(&self.screen, Screen::Play(play) if play.is_moving(&self.overlay) && play.running.hides_pointer()),
            takes_text: matches!(
                (&self.screen, self.overlay.menus.top()),
                (Screen::Library, None | Some(Dialog::Search(_)))
            ),
            keeps_awake: matches!(&self.screen, Screen::Play(play) if play.is_moving(&self.overlay)),
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        let printed = self.overlay.notices.take_printed().map(Effect::Print);
        let logged = std::iter::from_fn(|| self.log.pop()).map(Effect::Log);
        printed
            .into_iter()
            .chain(self.effects.drain(..))
            .chain(logged)
            .collect()
    }

    /// Shows the player a short message.
    pub fn tell(&mut self, text: String) {
        self.overlay.notices.tell(text);
    }

    /// Tells the player how something went, in the terminal too.
    pub fn report(&mut self, outcome: Result<String>) {
        self.overlay.notices.report(outcome);
    }

    /// Says in a dialog why something could not be done. `cause` is safe to show.
    pub fn apologise(&mut self, title: &str, cause: &str) {
        self.overlay
            .menus
            .open(Dialog::Fixed(pages::apology(title, cause)));
    }

    /// Tells the player what came of a pack that the shell was given.
    pub fn installed(&mut self, outcome: Installed) {
        let page = match outcome {
            Installed::Done { id, title } => {
                self.report(Ok(format!("Installed {title}")));
                return self.show_installed(id);
            }
            Installed::Conflict { pack, explanation } => {
                let text = format!("{explanation}. Go on only if you trust where it came from.");
                pages::question("Replace a game?", &text, "Replace", Command::Replace(pack))
            }
            Installed::Refused(cause) => pages::apology("It cannot be installed", &cause),
        };
        self.overlay.menus.open(Dialog::Fixed(page));
    }

    /// Offers to go on from a file of progress that the player has chosen.
    pub fn import(&mut self, file: &[u8]) {
        let page = match progress::import(file) {
            Ok((id, backup)) => {
                let listed = || {
                    self.catalog
                        .list()
                        .into_iter()
                        .find(|entry| entry.id == id)?
                        .game
                        .ok()
                };
                match self.playing().filter(|game| game.id == id) {
                    Some(game) => backups::import(game, Command::BringBack(backup)),
                    None if let Some(game) = listed() => {
                        backups::import(&game.manifest.clone(), Command::PlayFrom(game, backup))
                    }
                    None => pages::apology(
                        CANNOT_IMPORT,
                        &printable_within(
                            &format!("It is from “{id}”, which is not in this library."),
                            200,
                        ),
                    ),
                }
            }
            Err(cause) => pages::apology(
                CANNOT_IMPORT,
                &format!("The file is {cause}, or is not one that Jamjack exported."),
            ),
        };
        self.overlay.menus.open(Dialog::Fixed(page));
    }

    /// The game that is being played.
    pub fn playing(&self) -> Option<&Arc<Manifest>> {
        if let Screen::Play(play) = &self.screen {
            Some(&play.running.game.manifest)
        } else {
            None
        }
    }

    /// Says that the window has entered or left fullscreen by other means than the settings.
    pub fn set_fullscreen(&mut self, on: bool) {
        if self.user.profile.settings().fullscreen != on {
            self.user
                .profile
                .change_settings(move |settings| settings.fullscreen = on);
        }
    }

    /// Whether the player has quit, and any game has stopped.
    pub fn has_quit(&self) -> bool {
        matches!(self.screen, Screen::Closed)
    }

    /// The fault that a game was showing when the player quit from it.
    pub fn last_fault(&self) -> Option<&Fault> {
        self.last_game.as_ref()?.1.as_ref()
    }

    /// Waits for every write. The error says what progress could not be stored.
    pub fn finish(&mut self, now: Instant) -> Result<()> {
        let saved = self.user.progress.finish(now);
        self.user.profile.flush();
        self.log.presented();
        self.poll(now);
        saved
    }

    fn apply_volumes(&self) {
        let [master, music, effects] = self.user.profile.settings().gains();
        self.chimes.mixer.set_volumes(master, music, effects);
    }
}
