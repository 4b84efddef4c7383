//! The screen that shows the games.

mod covers;
mod demo;
mod details;
mod look;
mod scan;
mod shelf;

use super::menus::{Command, Dialog, backups, pages};
use super::widgets::{Gesture, Hits, Intent, Page};
use super::{Console, Exit, Launch, Screen, Start, TITLE, ui};
use crate::profile::Order;
use crate::progress::Slot;
use crate::runner::{Fault, FaultKind};
use crate::sdl::Happening;
use crate::session::Options;
use anyhow::Result;
use covers::Covers;
use demo::Demo;
use jamjack_api::{Color, Rect};
use look::{Layout, Look};
use scan::Scanner;
use shelf::Shelf;
use std::time::{Duration, Instant};

/// Demos stop once nothing has been touched for this long, so that a forgotten window costs nothing.
const ATTENTION: Duration = Duration::from_secs(90);
/// The share of the way that the shelf and the backdrop's colour go each tick.
const EASING: f32 = 0.25;

/// What can be clicked.
#[derive(Clone, Copy, PartialEq)]
enum Spot {
    /// By its place on the shelf.
    Card(usize),
    Preview,
    Start,
    NewGame,
    Controls,
    Search,
    Sort,
    Menu,
    Help,
    ScrollBar,
}

pub(super) struct Library {
    shelf: Shelf,
    scanner: Option<Scanner>,
    covers: Covers,
    demo: Demo,
    hits: Hits<Spot>,
    /// The scroll bar, while it is being dragged.
    grabbed: Option<Rect>,
    /// The place on the shelf of the leftmost card, and where it is heading.
    scroll: (f32, usize),
    /// The backdrop's colour, and whether it is still changing.
    mood: (Color, bool),
    touched: Instant,
    /// Whether the last key was a repeat. One held over from a game must not type a search.
    repeating: bool,
}

impl Library {
    pub fn new(console: &Console) -> Self {
        Self {
            shelf: Shelf::new(scan::entries(&console.home), &console.profile),
            scanner: None,
            covers: Covers::default(),
            demo: Demo::default(),
            hits: Hits::default(),
            grabbed: None,
            scroll: (0.0, 0),
            mood: (ui::PANEL, false),
            touched: Instant::now(),
            repeating: false,
        }
    }

    /// `played` is the id of the game that has just been left, and the fault that it was showing.
    pub fn enter(&mut self, played: Option<(String, Option<Fault>)>, console: &mut Console) {
        console.window.set_title(TITLE);
        self.scanner = Some(Scanner::start(console.home.clone(), console.window.waker()));
        self.touched = Instant::now();
        if let Some((id, fault)) = played {
            self.shelf.search(String::new(), &console.profile);
            self.shelf.choose_id(&id);
            let unloadable = fault.filter(|fault| fault.kind == FaultKind::Library);
            self.shelf
                .mark_broken(&id, unloadable.map(|fault| fault.cause));
        }
    }

    /// Stops all its work, so that a game has the machine to itself.
    pub fn leave(&mut self) {
        (self.scanner, self.demo) = (None, Demo::default());
        self.covers.stop();
    }

    fn is_watched(&self, console: &Console) -> bool {
        !(console.minimised
            || console.focus_lost
            || console.menus.is_open()
            || self.touched.elapsed() > ATTENTION)
    }

    /// Starts the chosen game.
    fn start(&self, start: Start, console: &mut Console) -> Option<Exit> {
        match &self.shelf.chosen()?.game {
            Ok(game) => {
                console.chime("confirm");
                let launch = Launch::new(game.clone(), Options::new(game, None));
                Some(Exit::Play(Box::new(Launch { start, ..launch })))
            }
            Err(cause) => {
                console
                    .menus
                    .open(Dialog::Fixed(pages::apology("This game is broken", cause)));
                None
            }
        }
    }

    /// Asks first if that would end a kept run.
    fn new_game(&self, console: &Console) -> Option<Command> {
        let warning = "The run that you left ends, and is kept under Backups. What the game has saved stays as it is.";
        Some(
            match console
                .progress
                .has_run(&Slot::player(&self.shelf.chosen()?.key))
            {
                true => pages::ask("Start a new game?", warning, "New game", Command::NewGame),
                false => Command::NewGame,
            },
        )
    }

    fn controls(&self) -> Option<Command> {
        Some(Command::open(Dialog::Controls(
            self.shelf.chosen()?.game.clone().ok()?.into(),
        )))
    }

    fn keyboard(&self) -> Command {
        Command::open(Dialog::Search(self.shelf.query().into()))
    }

    fn menu(&self, console: &Console) -> Command {
        let mut page = Page::new(TITLE, 340.0, Command::Close)
            .button("Settings", Command::open(Dialog::Settings));
        if let Some((controls, new_game)) = self.controls().zip(self.new_game(console)) {
            page = page
                .buttons([("Controls", controls), ("New game", new_game)])
                .button("Backups", Command::ShowBackups);
        }
        let page = page
            .buttons([
                ("Search", self.keyboard().closing()),
                ("Change order", sort(console).closing()),
            ])
            .button("Keys", Command::open(Dialog::Help))
            .button("Quit", Command::Quit);
        Command::open(Dialog::Fixed(page))
    }

    fn press(&mut self, spot: Spot, console: &mut Console) -> Option<Exit> {
        let command = match spot {
            Spot::Card(place) if place != self.shelf.place() => return self.go_to(place, console),
            Spot::Card(_) | Spot::Preview | Spot::Start => {
                return self.start(Start::Continue, console);
            }
            Spot::NewGame => self.new_game(console)?,
            Spot::Controls => self.controls()?,
            Spot::Search => self.keyboard(),
            Spot::Sort => sort(console),
            Spot::Menu => self.menu(console),
            Spot::Help => Command::open(Dialog::Help),
            Spot::ScrollBar => return None,
        };
        console.chime("select");
        console.obey(command, self)
    }

    fn go_to(&mut self, place: usize, console: &mut Console) -> Option<Exit> {
        if self.shelf.choose(place) {
            console.chime("select");
        }
        None
    }

    /// The search after a key has been typed, if that changes it.
    fn typed(&self, happening: &Happening) -> Option<Command> {
        let query = self.shelf.query();
        match happening {
            Happening::Text(text) if !self.repeating => {
                Some(Command::Search(format!("{query}{text}")))
            }
            _ => (happening.key_typed() == Some("Backspace")).then(|| pages::erase(query)),
        }
    }

    /// Takes in what has changed on disk and in the settings.
    fn refresh(&mut self, console: &mut Console) {
        if let Some(entries) = self.scanner.as_ref().and_then(Scanner::take) {
            self.shelf.restock(entries, &console.profile);
        }
        if let Some(id) = console.installs.latest.take() {
            // The scanner may be a moment behind, or hold a list from before.
            self.scanner = Some(Scanner::start(console.home.clone(), console.window.waker()));
            self.shelf
                .restock(scan::entries(&console.home), &console.profile);
            self.shelf.search(String::new(), &console.profile);
            self.shelf.choose_id(&id);
        }
        self.shelf.follow_order(&console.profile);
    }

    /// Slides the shelf so that the chosen card is among the `cards` in view, with a neighbour if it has one.
    fn slide(&mut self, ticks: u32, cards: usize) {
        let ((at, target), place) = (&mut self.scroll, self.shelf.place());
        *target = (*target).clamp((place + 2).saturating_sub(cards), place.saturating_sub(1));
        *target = (*target).min(self.shelf.len().saturating_sub(cards));
        let gap = (*target as f32 - *at).clamp(-(cards as f32), cards as f32)
            * (1.0 - EASING).powi(ticks as i32);
        *at = *target as f32 - if gap.abs() < 0.003 { 0.0 } else { gap };
        let wanted = self
            .shelf
            .chosen()
            .map_or(ui::PANEL, |entry| self.covers.mood(entry));
        let eased = (0..ticks).fold(self.mood.0, |mood, _| mood.lerp(wanted, EASING / 2.0));
        self.mood = (eased, eased.lerp(wanted, EASING / 2.0) != eased);
    }
}

/// Changes to the other order.
fn sort(console: &Console) -> Command {
    let by_name = console.profile.settings().order == Order::Name;
    Command::Set(
        |all, recent| {
            all.order = if recent == 1 {
                Order::LastPlayed
            } else {
                Order::Name
            }
        },
        by_name.into(),
    )
}

impl Screen for Library {
    fn intercept(&mut self, happening: &Happening, console: &mut Console) -> bool {
        // A stick that trembles at rest is nobody's touch.
        if !matches!(happening, Happening::Axis { tilt, .. } if tilt.abs() < 0.5) {
            self.touched = Instant::now();
        }
        if happening.key_typed().is_some() {
            self.repeating = happening.key_down().is_none();
        }
        self.refresh(console);
        // Within a search, a space is a letter.
        happening.key_down() == Some("Space")
            && !self.shelf.query().is_empty()
            && !console.menus.is_open()
    }

    fn handle(
        &mut self,
        Gesture { happening, intent }: Gesture,
        console: &mut Console,
    ) -> Option<Exit> {
        if let Some(search) = happening.and_then(|happening| self.typed(happening)) {
            return self.obey(search, console);
        }
        let (place, cards) = (
            self.shelf.place(),
            Layout::new(ui::size(console.window.output())).cards,
        );
        let place = match intent? {
            Intent::Left | Intent::Up => place.saturating_sub(1),
            Intent::Right | Intent::Down => place + 1,
            Intent::Scroll(by) => place.saturating_add_signed(by),
            Intent::Leap(pages) => place.saturating_add_signed(pages * cards as isize),
            Intent::First => 0,
            Intent::Last => usize::MAX,
            Intent::Accept => return self.press(Spot::Start, console),
            Intent::Alternate => return self.press(Spot::NewGame, console),
            Intent::Menu => return self.press(Spot::Menu, console),
            Intent::Search => return self.press(Spot::Search, console),
            Intent::Sort => return self.press(Spot::Sort, console),
            Intent::Back | Intent::Escape => {
                return self.obey(Command::Search(String::new()), console);
            }
            Intent::Point(_) => return None,
            Intent::Click(at) => {
                let hit = self.hits.at(at);
                self.grabbed = hit
                    .filter(|(spot, _)| *spot == Spot::ScrollBar)
                    .map(|(_, bar)| bar);
                return self
                    .press(hit?.0, console)
                    .or_else(|| self.handle(Intent::Drag(at).into(), console));
            }
            Intent::Drag(at) => {
                let bar = self.grabbed?;
                ((at.x - bar.min.x) / bar.width() * self.shelf.len() as f32) as usize
            }
        };
        self.go_to(place, console)
    }

    fn obey(&mut self, command: Command, console: &mut Console) -> Option<Exit> {
        match command {
            Command::Search(text) => self.shelf.search(text, &console.profile),
            Command::NewGame => return self.start(Start::NewGame, console),
            Command::BringBack(backup) => return self.start(Start::From(backup), console),
            Command::ShowBackups => {
                let entry = self.shelf.chosen()?;
                let page = backups::page(
                    &entry.title,
                    console
                        .progress
                        .backups(&Slot::player(&entry.key), Instant::now()),
                );
                console.menus.open(Dialog::Fixed(page));
            }
            Command::Gif => console
                .notices
                .tell("GIFs are made of play: start a game first"),
            _ => {}
        }
        None
    }

    fn frame(&mut self, ticks: u32, console: &mut Console) -> Result<Option<Exit>> {
        self.refresh(console);
        let output = console.window.output();
        let layout = Layout::new(ui::size(output));
        self.slide(ticks, layout.cards);
        self.covers
            .fetch(&self.shelf, self.scroll.1, layout.cards, console);
        let shown = self.shelf.chosen().filter(|_| self.is_watched(console));
        let preview = ui::to_pixels(output, layout.preview);
        if let Some((id, cause)) = self.demo.advance(shown, ticks, preview, console) {
            self.shelf.mark_broken(&id, Some(cause));
        }
        if !console.minimised {
            let renderer = console.window.renderer();
            let mut look = Look {
                layout,
                shelf: &self.shelf,
                covers: &self.covers,
                profile: &mut console.profile,
                progress: &console.progress,
                pointer: console
                    .navigator
                    .pointer
                    .filter(|_| !console.menus.is_open()),
                on_pad: console.navigator.pad.is_some(),
                key_labels: console.window.key_labels(),
                hits: &mut self.hits,
            };
            renderer.clear(output, output.area(), ui::BACKDROP.to_bytes());
            console.ui.draw(renderer, output, |canvas| {
                look.draw(canvas, self.scroll.0, self.mood.0)
            })?;
            let showing = self.demo.draw(renderer, output, preview)?;
            console.ui.draw(renderer, output, |canvas| {
                look.draw_preview(canvas, showing)
            })?;
        }
        console
            .present("library", output.area(), None)
            .map(|()| None)
    }

    fn takes_text(&self, console: &Console) -> bool {
        matches!(console.menus.top(), None | Some(Dialog::Search(_)))
    }

    fn patience(&self, console: &Console) -> Duration {
        let moving = self.scroll.0 != self.scroll.1 as f32 || self.mood.1;
        if moving && !console.minimised {
            Duration::ZERO
        } else {
            self.demo.patience()
        }
    }
}
