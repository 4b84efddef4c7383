//! The stack of menus and dialogs that lies over the library or a game.

pub mod backups;
pub mod controls;
pub mod pages;
mod settings;

use super::widgets::{Cursor, Gesture, Intent, Page};
use crate::catalog::GameFiles;
use crate::input::{Control, KeyLabels, PadAxis, PadButton, is_pushed};
use crate::profile::{Profile, Settings};
use crate::progress::Backup;
use crate::sdl::Happening;
use controls::Wish;
use jamjack_api::Canvas;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A fault appears in the middle of play, so for this long the buttons that games use do not answer it.
const STARTLED: Duration = Duration::from_millis(600);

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
    ResetControls(String),
    Screenshot,
    Gif,
    /// Installs this pack in place of the game that has its id.
    Replace(PathBuf),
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
    Help,
    Settings,
    Controls(Arc<GameFiles>),
    /// Waiting for the control to bind.
    Listening(Wish),
    /// The ticks that can be reached, and the one in view.
    Rewind((u64, u64), u64),
    /// A keyboard for pads and mice, and what has been typed.
    Search(String),
}

impl Dialog {
    fn page(&self, profile: &mut Profile, labels: &KeyLabels) -> Page<Command> {
        match self {
            Self::Fixed(page) | Self::Fault(page) => page.clone(),
            Self::Help => pages::help(),
            Self::Settings => settings::page(profile.settings()),
            Self::Controls(game) => controls::page(game, &profile.bindings(game).0, labels),
            Self::Listening(wish) => wish.page(),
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
    pub fn show_fault(&mut self, page: Option<Page<Command>>) {
        match (self.stack.first_mut(), page) {
            (Some((Dialog::Fault(shown), _)), Some(page)) if shown.title == page.title => {
                *shown = page
            }
            (Some((Dialog::Fault(_), _)), None) => self.close_all(),
            (_, Some(page)) => {
                (self.stack, self.faulted) = (Vec::new(), Some(Instant::now()));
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
        Gesture { happening, intent }: Gesture,
        profile: &mut Profile,
        labels: &KeyLabels,
    ) -> Option<Command> {
        let (dialog, cursor) = self.stack.last_mut()?;
        let key = happening.and_then(Happening::key_typed);
        match (&*dialog, happening) {
            (Dialog::Listening(_), _) if matches!(intent, Some(Intent::Click(at)) if cursor.is_on_cross(at)) => {
                Some(Command::Close)
            }
            (Dialog::Listening(wish), _) => wish
                .grant(pressed(happening?)?, profile)
                .then_some(Command::Close),
            (Dialog::Search(typed), Some(Happening::Text(text))) => {
                Some(Command::Search(format!("{typed}{text}")))
            }
            (Dialog::Search(typed), _) if key == Some("Backspace") => Some(pages::erase(typed)),
            (Dialog::Search(_), _) if key == Some("Space") => None,
            (Dialog::Search(_), _) if key == Some("Return") => Some(Command::Close),
            (Dialog::Fault(_), _) if key == Some("Tab") => None,
            (Dialog::Fault(_), _)
                if self.faulted.is_some_and(|since| since.elapsed() < STARTLED)
                    && !matches!(key, Some("Return" | "Escape" | "Left" | "Right")) =>
            {
                None
            }
            _ => cursor.steer(intent?, &dialog.page(profile, labels)),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, profile: &mut Profile, labels: &KeyLabels) {
        if let Some((dialog, cursor)) = self.stack.last_mut() {
            dialog.page(profile, labels).draw(canvas, cursor);
        }
    }
}

/// The control that has just gone down, if one has.
fn pressed(happening: &Happening) -> Option<Control> {
    match *happening {
        Happening::Control {
            control,
            down: true,
            ..
        } => Some(control),
        Happening::Axis {
            axis: PadAxis::LeftTrigger,
            tilt,
            ..
        } if is_pushed(false, tilt) => Some(Control::Pad(PadButton::LT)),
        Happening::Axis {
            axis: PadAxis::RightTrigger,
            tilt,
            ..
        } if is_pushed(false, tilt) => Some(Control::Pad(PadButton::RT)),
        _ => None,
    }
}
