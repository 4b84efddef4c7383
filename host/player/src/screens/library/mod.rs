//! The screen that shows the games.

mod covers;
mod demo;
mod details;
mod shelf;
mod view;

use super::{Exit, Launch, Start};
use crate::game::{Catalog, CatalogWatch};
use crate::input::InputEvent;
use crate::menus::pages::WayOut;
use crate::menus::{Command, Dialog, Menus, backups, pages};
use crate::overlay::Overlay;
use crate::profile::{Profile, SortOrder};
use crate::progress::Slot;
use crate::running::Running;
use crate::runtime::{Fault, FaultKind};
use crate::shell::Devices;
use crate::ui::widgets::{Gesture, Hits, Intent, Page};
use crate::ui::{self, TITLE, Ui};
use crate::user::UserData;
use anyhow::Result;
use covers::Covers;
use demo::Demo;
use jamjack_api::{Color, Rect};
use jamjack_render::{Output, Renderer};
use shelf::Shelf;
use std::rc::Rc;
use std::time::Duration;
use view::{Layout, LibraryView};
use web_time::Instant;

/// Demos stop once nothing has been touched for this long, so that a forgotten window costs nothing.
const ATTENTION: Duration = Duration::from_secs(90);
/// The share of the way that the shelf and the backdrop's colour go each tick.
const EASING: f32 = 0.25;

/// What can be clicked.
#[derive(Clone, Copy, PartialEq)]
enum Target {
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

pub struct Library {
    catalog: Rc<dyn Catalog>,
    /// While the library is on screen.
    watch: Option<CatalogWatch>,
    shelf: Shelf,
    covers: Covers,
    demo: Demo,
    hits: Hits<Target>,
    /// The scroll bar, while it is being dragged.
    grabbed: Option<Rect>,
    /// The place on the shelf of the leftmost card, and where it is heading.
    scroll: (f32, usize),
    /// The backdrop's colour, and whether it is still changing.
    backdrop: (Color, bool),
    touched: Instant,
    /// Whether the last key was a repeat. One held over from a game must not type a search.
    repeating: bool,
}

impl Library {
    pub fn new(catalog: Rc<dyn Catalog>, profile: &Profile, now: Instant) -> Self {
        Self {
            shelf: Shelf::new(catalog.list(), profile),
            catalog,
            watch: None,
            covers: Covers::default(),
            demo: Demo::default(),
            hits: Hits::default(),
            grabbed: None,
            scroll: (0.0, 0),
            backdrop: (ui::PANEL, false),
            touched: now,
            repeating: false,
        }
    }

    /// `played` is the id of the game that has just been left, and the fault that it was showing.
    pub fn enter(
        &mut self,
        played: Option<(String, Option<Fault>)>,
        profile: &Profile,
        now: Instant,
    ) {
        self.watch = Some(self.catalog.watch());
        self.touched = now;
        if let Some((id, fault)) = played {
            self.shelf.search(String::new(), profile);
            self.shelf.choose_id(&id);
            let unloadable = fault.filter(|fault| fault.kind == FaultKind::Library);
            self.shelf
                .mark_broken(&id, unloadable.map(|fault| fault.cause));
        }
    }

    /// Stops all its work, so that a game has the machine to itself.
    pub fn leave(&mut self) {
        self.watch = None;
        self.demo = Demo::default();
        self.covers.stop();
    }

    /// Takes in what has changed in the catalog and in the settings.
    pub fn refresh(&mut self, profile: &Profile) {
        if let Some(entries) = self.watch.as_mut().and_then(|watch| watch()) {
            self.shelf.restock(entries, profile);
        }
        self.shelf.follow_order(profile);
    }

    /// The demo that is playing.
    pub fn demo(&mut self) -> Option<&mut Running> {
        self.demo.running()
    }

    /// Chooses a game that has just been installed.
    pub fn show_installed(&mut self, id: &str, profile: &Profile) {
        // The watch may be a moment behind, or hold a list from before.
        self.watch = Some(self.catalog.watch());
        self.shelf.restock(self.catalog.list(), profile);
        self.shelf.search(String::new(), profile);
        self.shelf.choose_id(id);
    }

    /// Sees each event before the menus do, and returns whether it is used up.
    pub fn intercept(&mut self, event: &InputEvent, menus: &Menus, now: Instant) -> bool {
        // A stick that trembles at rest is nobody's touch.
        if !matches!(event, InputEvent::Axis { tilt, .. } if tilt.abs() < 0.5) {
            self.touched = now;
        }
        if event.key_typed().is_some() {
            self.repeating = event.key_down().is_none();
        }
        // Within a search, a space is a letter.
        event.key_down() == Some("Space") && !self.shelf.query().is_empty() && !menus.is_open()
    }

    /// Takes input while no menu is open.
    pub fn handle(
        &mut self,
        Gesture { event, intent }: Gesture,
        devices: &Devices,
        user: &UserData,
    ) -> Option<Command> {
        if let Some(search) = event.and_then(|event| self.typed(event)) {
            return Some(search);
        }
        let place = self.shelf.place();
        let place = match intent? {
            Intent::Left | Intent::Up => place.saturating_sub(1),
            Intent::Right | Intent::Down => place + 1,
            Intent::Scroll(by) => place.saturating_add_signed(by),
            Intent::Leap(pages) => place
                .saturating_add_signed(pages * Layout::new(ui::size(devices.size)).cards as isize),
            Intent::First => 0,
            Intent::Last => usize::MAX,
            Intent::Accept => return self.press(Target::Start, devices, user),
            Intent::Alternate => return self.press(Target::NewGame, devices, user),
            Intent::Menu => return self.press(Target::Menu, devices, user),
            Intent::Search => return self.press(Target::Search, devices, user),
            Intent::Sort => return self.press(Target::Sort, devices, user),
            Intent::Back | Intent::Escape => return Some(Command::Search(String::new())),
            Intent::Point(_) => return None,
            Intent::Click(at) => {
                let hit = self.hits.at(at);
                self.grabbed = hit
                    .filter(|(target, _)| *target == Target::ScrollBar)
                    .map(|(_, bar)| bar);
                return self
                    .press(hit?.0, devices, user)
                    .or_else(|| self.handle(Intent::Drag(at).into(), devices, user));
            }
            Intent::Drag(at) => {
                let bar = self.grabbed?;
                ((at.x - bar.min.x) / bar.width() * self.shelf.len() as f32) as usize
            }
        };
        self.go_to(place)
    }

    /// The search after a key has been typed, if that changes it.
    fn typed(&self, event: &InputEvent) -> Option<Command> {
        let query = self.shelf.query();
        match event {
            InputEvent::Text(text) if !self.repeating => {
                Some(Command::Search(format!("{query}{text}")))
            }
            _ => (event.key_typed() == Some("Backspace")).then(|| pages::erase(query)),
        }
    }

    fn go_to(&mut self, place: usize) -> Option<Command> {
        self.shelf.choose(place).then_some(Command::Chime("select"))
    }

    fn press(&mut self, target: Target, devices: &Devices, user: &UserData) -> Option<Command> {
        let command = match target {
            Target::Card(place) if place != self.shelf.place() => return self.go_to(place),
            Target::Card(_) | Target::Preview | Target::Start => return Some(Command::Continue),
            Target::NewGame => self.new_game(user)?,
            Target::Controls => self.controls()?,
            Target::Search => self.keyboard(),
            Target::Sort => other_order(&user.profile),
            Target::Menu => self.menu(devices, user),
            Target::Help => Command::open(Dialog::Help(WayOut::Library)),
            Target::ScrollBar => return None,
        };
        Some(Command::Each(vec![Command::Chime("select"), command]))
    }

    /// Asks first if that would end a kept run.
    fn new_game(&self, user: &UserData) -> Option<Command> {
        let warning = "The run that you left ends, and is kept under Backups. What the game has saved stays as it is.";
        Some(
            match user
                .progress
                .has_run(&Slot::player(&self.shelf.chosen()?.key))
            {
                true => pages::ask("Start a new game?", warning, "New game", Command::NewGame),
                false => Command::NewGame,
            },
        )
    }

    fn controls(&self) -> Option<Command> {
        Some(Command::open(Dialog::controls(
            self.shelf.chosen()?.game.as_ref().ok()?,
        )))
    }

    fn keyboard(&self) -> Command {
        Command::open(Dialog::Search(self.shelf.query().into()))
    }

    fn menu(&self, devices: &Devices, user: &UserData) -> Command {
        let mut page = Page::new(TITLE, 340.0, Command::Close)
            .button("Settings", Command::open(Dialog::Settings(Vec::new())));
        if let Some((controls, new_game)) = self.controls().zip(self.new_game(user)) {
            page = page
                .buttons([("Controls", controls), ("New game", new_game)])
                .button("Backups", Command::ShowBackups);
        }
        let page = page
            .buttons([
                ("Search", self.keyboard().closing()),
                ("Change order", other_order(&user.profile).closing()),
            ])
            .button("Keys", Command::open(Dialog::Help(WayOut::Library)));
        Command::open(Dialog::Fixed(pages::with_quit(page, devices)))
    }

    /// Carries out a command that is for the library.
    pub fn execute(
        &mut self,
        command: Command,
        user: &mut UserData,
        menus: &mut Menus,
        now: Instant,
    ) -> Option<Exit> {
        match command {
            Command::Search(text) => self.shelf.search(text, &user.profile),
            Command::Continue => return self.start(Start::Continue, menus),
            Command::NewGame => return self.start(Start::NewGame, menus),
            Command::BringBack(backup) => return self.start(Start::From(backup), menus),
            Command::ShowBackups => {
                let entry = self.shelf.chosen()?;
                let slot = Slot::player(&entry.key);
                let all = user.progress.backups(&slot, now);
                menus.open(Dialog::Fixed(backups::page(
                    &entry.game.as_ref().ok()?.manifest,
                    &slot,
                    all,
                )));
            }
            _ => {}
        }
        None
    }

    /// Starts the chosen game.
    fn start(&self, start: Start, menus: &mut Menus) -> Option<Exit> {
        match &self.shelf.chosen()?.game {
            Ok(game) => return Some(Exit::Play(Box::new(Launch::new(game.clone(), start)))),
            Err(cause) => menus.open(Dialog::Fixed(pages::apology("This game is broken", cause))),
        }
        None
    }

    /// Lets `ticks` ticks of real time pass.
    pub fn update(
        &mut self,
        ticks: u32,
        devices: &Devices,
        profile: &mut Profile,
        overlay: &Overlay,
        now: Instant,
    ) {
        self.refresh(profile);
        let layout = Layout::new(ui::size(devices.size));
        self.slide(ticks, layout.cards);
        self.covers
            .fetch(&self.shelf, self.scroll.1, layout.cards, profile);
        let is_watched =
            !overlay.covers_screen() && !overlay.focus_lost && now < self.touched + ATTENTION;
        let shown = self.shelf.chosen().filter(|_| is_watched);
        let preview = ui::to_pixels(devices.size, layout.preview);
        let prompts = |profile: &mut Profile, game: &crate::game::Game| {
            profile
                .bindings(&game.key, &game.manifest)
                .0
                .prompts(overlay.navigator.pad.is_some(), &devices.key_labels)
        };
        if let Some((id, cause)) = self
            .demo
            .advance(shown, ticks, preview, profile, prompts, now)
        {
            self.shelf.mark_broken(&id, Some(cause));
        }
    }

    /// Slides the shelf so that the chosen card is among the `cards` in view, with a neighbour if it has one.
    fn slide(&mut self, ticks: u32, cards: usize) {
        let (at, target) = &mut self.scroll;
        let place = self.shelf.place();
        *target = (*target).clamp((place + 2).saturating_sub(cards), place.saturating_sub(1));
        *target = (*target).min(self.shelf.len().saturating_sub(cards));
        let gap = (*target as f32 - *at).clamp(-(cards as f32), cards as f32)
            * (1.0 - EASING).powi(ticks as i32);
        *at = *target as f32 - if gap.abs() < 0.003 { 0.0 } else { gap };
        let wanted = self
            .shelf
            .chosen()
            .map_or(ui::PANEL, |entry| self.covers.color(entry));
        let eased = (0..ticks).fold(self.backdrop.0, |color, _| color.lerp(wanted, EASING / 2.0));
        self.backdrop = (eased, eased.lerp(wanted, EASING / 2.0) != eased);
    }

    pub fn draw(
        &mut self,
        ui: &mut Ui,
        renderer: &Renderer,
        devices: &Devices,
        user: &mut UserData,
        overlay: &Overlay,
    ) -> Result<()> {
        let output = Output::window(devices.size);
        let layout = Layout::new(ui::size(devices.size));
        let preview = ui::to_pixels(devices.size, layout.preview);
        self.covers.upload(ui);
        let mut view = LibraryView {
            layout,
            shelf: &self.shelf,
            covers: &self.covers,
            profile: &mut user.profile,
            progress: &user.progress,
            pointer: overlay
                .navigator
                .pointer
                .filter(|_| !overlay.menus.is_open()),
            on_pad: overlay.navigator.pad.is_some(),
            on_touch: devices.has_touch,
            key_labels: &devices.key_labels,
            hits: &mut self.hits,
        };
        renderer.clear(output, output.area(), ui::BACKDROP.to_bytes());
        ui.draw(renderer, output, |canvas| {
            view.draw(canvas, self.scroll.0, self.backdrop.0)
        })?;
        let showing = self.demo.draw(renderer, output, preview)?;
        ui.draw(renderer, output, |canvas| {
            view.draw_preview(canvas, showing)
        })
    }

    /// How long it can do without a frame, if nothing happens.
    pub fn idle_time(&self, minimised: bool, now: Instant) -> Duration {
        let moving = self.scroll.0 != self.scroll.1 as f32 || self.backdrop.1;
        if moving && !minimised {
            Duration::ZERO
        } else {
            self.demo.idle_time(now)
        }
    }
}

/// Changes to the other order.
fn other_order(profile: &Profile) -> Command {
    let by_name = profile.settings().order == SortOrder::Name;
    Command::Set(
        |all, recent| {
            all.order = if recent == 1 {
                SortOrder::LastPlayed
            } else {
                SortOrder::Name
            }
        },
        by_name.into(),
    )
}
