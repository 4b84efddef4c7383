//! The stack of menus and dialogs that lies over the library or a game.

pub mod backups;
pub mod controls;
mod languages;
pub mod pages;
mod settings;

use crate::capture::Shot;
use crate::game::Game;
use crate::input::{Control, InputEvent, PadAxis, PadButton, is_pushed};
use crate::profile::{Profile, Settings};
use crate::progress::Backup;
use crate::progress::Slot;
use crate::shell::Devices;
use crate::ui::widgets::{Cursor, Gesture, Intent, Page};
use controls::Rebinding;
use jamjack_api::Canvas;
use jamjack_assets::manifest::Manifest;
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// A fault appears in the middle of play, so for this long the buttons that games use do not answer it.
const GRACE_PERIOD: Duration = Duration::from_millis(600);

/// What the player has asked for.
#[derive(Clone)]
pub enum Command {
    /// Several, in order.
    Each(Vec<Command>),
    Open(Box<Dialog>),
    /// The top dialog.
    Close,
    CloseAll,
    Set(fn(&mut Settings, u64), u64),
    SetLanguage(String),
    ResetControls(String),
    Screenshot(Shot),
    /// One of the built-in sounds.
    Chime(&'static str),
    Gif,
    /// Installs this pack in place of the game that has its id.
    Replace(usize),
    Quit,
    Library,
    Restart,
    /// To a little before a crash.
    GoBack,
    Seek(u64),
    /// Gives the pad that was used last to this player, counted from 0.
    Seat(usize),
    PlayUnconfined,
    NewGame,
    /// Plays on from what is stored.
    Continue,
    ShowBackups,
    BringBack(Backup),
    /// Starts a game that is not the one on screen from a backup.
    PlayFrom(Game, Backup),
    /// The progress under this key, of the game with this id.
    Export {
        slot: Slot,
        id: String,
    },
    Import,
    Search(String),
}

impl Command {
    pub fn open(dialog: Dialog) -> Self {
        Self::Open(Box::new(dialog))
    }

    /// This, once the menus have closed.
    pub fn closing(self) -> Self {
        Self::Each(vec![Self::CloseAll, self])
    }
}

#[derive(Clone)]
pub enum Dialog {
    Fixed(Page<Command>),
    /// Why the game has stopped. It lies under any others.
    Fault(Page<Command>),
    Help(pages::WayOut),
    /// With the languages of the game that is being played.
    Settings(Vec<String>),
    /// For the game with this key.
    Controls(String, Arc<Manifest>),
    /// Waiting for the control to bind.
    Listening(Rebinding),
    /// The ticks that can be reached, and the one in view.
    Rewind((u64, u64), u64),
    /// A keyboard for pads and mice, and what has been typed.
    Search(String),
}

impl Dialog {
    pub fn controls(game: &Game) -> Self {
        Self::Controls(game.key.clone(), game.manifest.clone())
    }

    fn page(&self, profile: &mut Profile, devices: &Devices) -> Page<Command> {
        match self {
            Self::Fixed(page) | Self::Fault(page) => page.clone(),
            Self::Help(way_out) => pages::help(devices.is_page, *way_out),
            Self::Settings(languages) => {
                settings::page(profile.settings(), languages, devices.is_page)
            }
            Self::Controls(key, game) => controls::page(
                key,
                game,
                &profile.bindings(key, game).0,
                &devices.key_labels,
            ),
            Self::Listening(rebinding) => rebinding.page(),
            Self::Rewind(reach, at) => pages::rewind(*reach, *at),
            Self::Search(text) => pages::keyboard(text),
        }
    }
}

#[derive(Default)]
pub struct Menus {
    stack: Vec<(Dialog, Cursor)>,
    faulted: Option<Instant>,
}

impl Menus {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn top(&self) -> Option<&Dialog> {
        self.stack.last().map(|(dialog, _)| dialog)
    }

    /// Where the player is, which changes whenever they move.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.stack.last().map(|(_, cursor)| cursor.place())
    }

    pub fn open(&mut self, dialog: Dialog) {
        self.stack.push((dialog, Cursor::default()));
    }

    pub fn close(&mut self) {
        self.stack.pop();
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
    }

    pub fn close_all_but_fault(&mut self) {
        self.stack
            .retain(|(dialog, _)| matches!(dialog, Dialog::Fault(_)));
    }

    /// Puts up the page of a game's fault, or with `None` takes down the one that is up.
    pub fn show_fault(&mut self, page: Option<Page<Command>>, now: Instant) {
        match (self.stack.first_mut(), page) {
            (Some((Dialog::Fault(shown), _)), Some(page)) if shown.title == page.title => {
                *shown = page
            }
            (Some((Dialog::Fault(_), _)), None) => self.close_all(),
            (_, Some(page)) => {
                self.stack.clear();
                self.faulted = Some(now);
                self.open(Dialog::Fault(page));
            }
            (_, None) => {}
        }
    }

    /// Keeps the top dialog in step with a command that the screen is to carry out.
    pub fn follow(&mut self, command: &Command) {
        match (self.stack.last_mut(), command) {
            (Some((Dialog::Rewind(_, at), _)), Command::Seek(tick)) => *at = *tick,
            (Some((Dialog::Search(typed), _)), Command::Search(text)) => typed.clone_from(text),
            _ => {}
        }
    }

    pub fn handle(
        &mut self,
        Gesture { event, intent }: Gesture,
        profile: &mut Profile,
        devices: &Devices,
        now: Instant,
    ) -> Option<Command> {
        let (dialog, cursor) = self.stack.last_mut()?;
        let key = event.and_then(InputEvent::key_typed);
        match (&*dialog, event) {
            (Dialog::Listening(_), _) if matches!(intent, Some(Intent::Click(at)) if cursor.is_on_cross(at)) => {
                Some(Command::Close)
            }
            (Dialog::Listening(rebinding), _) => rebinding
                .grant(pressed(event?)?, profile)
                .then_some(Command::Close),
            (Dialog::Search(typed), Some(InputEvent::Text(text))) => {
                Some(Command::Search(format!("{typed}{text}")))
            }
            (Dialog::Search(typed), _) if key == Some("Backspace") => Some(pages::erase(typed)),
            (Dialog::Search(_), _) if key == Some("Space") => None,
            (Dialog::Search(_), _) if key == Some("Return") => Some(Command::Close),
            (Dialog::Fault(_), _) if key == Some("Tab") => None,
            (Dialog::Fault(_), _)
                if self.faulted.is_some_and(|since| now < since + GRACE_PERIOD)
                    && !matches!(key, Some("Return" | "Escape" | "Left" | "Right")) =>
            {
                None
            }
            _ => cursor.steer(intent?, &dialog.page(profile, devices)),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, profile: &mut Profile, devices: &Devices) {
        if let Some((dialog, cursor)) = self.stack.last_mut() {
            dialog.page(profile, devices).draw(canvas, cursor);
        }
    }
}

/// The control that has just gone down, if one has.
fn pressed(event: &InputEvent) -> Option<Control> {
    match *event {
        InputEvent::Control {
            control,
            down: true,
            ..
        } => Some(control),
        InputEvent::Axis {
            axis: PadAxis::LeftTrigger,
            tilt,
            ..
        } if is_pushed(false, tilt) => Some(Control::Pad(PadButton::LT)),
        InputEvent::Axis {
            axis: PadAxis::RightTrigger,
            tilt,
            ..
        } if is_pushed(false, tilt) => Some(Control::Pad(PadButton::RT)),
        _ => None,
    }
}
