//! The pause menu, the page of a fault, and the small dialogs.

use super::{Command, Dialog};
use crate::capture::Shot;
use crate::game::Game;
use crate::runtime::{Fault, FaultKind};
use crate::session::Status;
use crate::shell::{BROWSER_KEYS, Devices};
use crate::ui;
use crate::ui::widgets::{Cell, Page, Place, Row, Slider};
use jamjack_api::TICKS_PER_SECOND;

const REWIND_STEP: u64 = TICKS_PER_SECOND as u64 / 4;
const LETTERS: [&str; 3] = ["abcdefghijkl", "mnopqrstuvwx", "yz0123456789"];

/// Where leaving a game leads.
#[derive(Clone, Copy, PartialEq)]
pub enum WayOut {
    Library,
    Desktop,
}

impl WayOut {
    pub fn of(game: &Game) -> Self {
        if game.is_standalone {
            Self::Desktop
        } else {
            Self::Library
        }
    }

    /// The label of a button for [`Command::Library`].
    pub fn label(self) -> &'static str {
        match self {
            Self::Library => "Library",
            Self::Desktop => "Quit",
        }
    }
}

/// What a game's menus need to know of how it is being played.
#[derive(Clone, Copy)]
pub struct PlayMode {
    pub developer: bool,
    pub way_out: WayOut,
    /// Whether it is starting from a kept run, and has yet to.
    pub resuming: bool,
}

impl PlayMode {
    /// Under `dev`, leaving ends the rebuilding, so it is never done unasked.
    fn leave(self) -> Command {
        let warning =
            "Saving a file will no longer rebuild the game, until you run `jamjack dev` again.";
        if self.developer {
            ask("Leave development?", warning, "Leave", Command::Library)
        } else {
            Command::Library
        }
    }
}

/// A question that has no as its first answer.
pub fn question(title: &str, text: &str, yes: &str, command: Command) -> Page<Command> {
    Page::new(title, 480.0, Command::Close)
        .say(text, ui::TEXT)
        .buttons([
            ("Cancel", Command::Close),
            (yes, Command::Each(vec![Command::Close, command])),
        ])
}

/// Opens a [`question`].
pub fn ask(title: &str, text: &str, yes: &str, command: Command) -> Command {
    Command::open(Dialog::Fixed(question(title, text, yes, command)))
}

pub fn restart() -> Page<Command> {
    let text = "This run ends, and is kept under Backups. What the game has saved stays as it is.";
    question("Restart?", text, "Restart", Command::Restart.closing())
}

pub fn in_use(game: &Game) -> Page<Command> {
    let title = format!("{} is already open", game.manifest.title);
    let text = "It is being played in another window or tab, and the two would overwrite each other's progress.";
    Page::new(title, 520.0, Command::Library)
        .say(text, ui::TEXT)
        .say("Leave it there, and it goes on here.", ui::DIM)
        .button(WayOut::of(game).label(), Command::Library)
}

/// Adds the button that closes the window, where there is one to close.
pub fn with_quit(page: Page<Command>, devices: &Devices) -> Page<Command> {
    if devices.is_page {
        page
    } else {
        page.button("Quit", Command::Quit)
    }
}

pub fn apology(title: &str, cause: &str) -> Page<Command> {
    Page {
        tone: ui::DANGER,
        ..Page::new(title, 560.0, Command::Close)
    }
    .say(cause, ui::TEXT)
    .button("Close", Command::Close)
}

pub fn pause(
    game: &Game,
    status: &Status,
    why: Option<&str>,
    mode: PlayMode,
    devices: &Devices,
) -> Page<Command> {
    let mut page = Page::new(&game.manifest.title, 340.0, Command::CloseAll);
    let escape_leaves = !mode.developer && mode.way_out == WayOut::Library;
    page.escape = escape_leaves.then_some(Command::Library);
    let second = if !escape_leaves || devices.has_touch {
        "Paused."
    } else {
        "Paused. Escape again for the library."
    };
    let mut page = page
        .say(
            why.unwrap_or(second),
            if why.is_some() { ui::ACCENT } else { ui::DIM },
        )
        .button("Resume", Command::CloseAll);
    if game.manifest.rewind || mode.developer {
        page = page.button(
            "Rewind",
            Command::open(Dialog::Rewind((status.reach.0, status.tick), status.tick)),
        );
    }
    let mut page = page
        .buttons([
            ("Restart", Command::open(Dialog::Fixed(restart()))),
            ("Backups", Command::ShowBackups),
        ])
        .button("Controls", Command::open(Dialog::controls(game)));
    if devices.pads.contains(&true) && game.manifest.players > 1 {
        let seat = |player: usize| Cell::button(&format!("P{}", player + 1), Command::Seat(player));
        page.rows
            .push(Row::new("Play as", (0..game.manifest.players).map(seat)));
    }
    let page = page
        .button(
            "Settings",
            Command::open(Dialog::Settings(status.languages.clone())),
        )
        .buttons([
            ("Screenshot", Command::Screenshot(Shot::UnderMenus)),
            ("Save GIF", Command::Gif),
        ])
        .button(mode.way_out.label(), mode.leave());
    match mode.way_out {
        WayOut::Library => with_quit(page, devices),
        WayOut::Desktop => page,
    }
}

/// `replay` is where the replay of a crash was kept.
pub fn fault(fault: &Fault, replay: Option<&str>, mode: PlayMode) -> Page<Command> {
    let leave = (mode.way_out.label(), mode.leave());
    let page = |title| {
        Page {
            tone: ui::DANGER,
            ..Page::new(title, 760.0, leave.1.clone())
        }
        .say(&fault.cause, ui::TEXT)
    };
    let mut page = match fault.kind {
        FaultKind::Unconfined => page("Play without the sandbox?")
            .say(
                "Go on only if you trust whoever made this game. It holds until Jamjack closes.",
                ui::DIM,
            )
            .buttons([leave, ("Play anyway", Command::PlayUnconfined)]),
        FaultKind::Library => page("The game cannot be loaded").buttons([leave]),
        _ if mode.resuming => page("The game cannot be continued")
            .say(
                "It may have been updated since you left it. A new game keeps this run and its saves under Backups.",
                ui::DIM,
            )
            .buttons([leave, ("New game", Command::Restart.closing())]),
        kind => page(if kind == FaultKind::Crash {
            "The game has stopped"
        } else {
            "The game cannot go on"
        })
        .buttons([
            ("Go back a few seconds", Command::GoBack.closing()),
            ("Restart", Command::Restart.closing()),
            leave,
        ]),
    };
    let advice = mode
        .developer
        .then(|| "Save a fix, and play resumes from the tick before.".into());
    let notes = advice
        .into_iter()
        .chain(replay.map(|replay| format!("A replay of this is at {replay}")));
    page.paragraphs
        .extend(fault.place.iter().map(|place| (place.clone(), ui::ACCENT)));
    page.paragraphs.extend(notes.map(|note| (note, ui::DIM)));
    Page {
        details: fault.backtrace.clone(),
        ..page
    }
}

pub(super) fn rewind(range: (u64, u64), value: u64) -> Page<Command> {
    let text = format!(
        "−{:.1} s",
        range.1.saturating_sub(value) as f32 / TICKS_PER_SECOND as f32
    );
    let cancel = Command::Each(vec![Command::Seek(range.1), Command::Close]);
    let slider = Cell::Slider(Slider {
        value,
        range,
        step: REWIND_STEP,
        text,
        set: Command::Seek,
    });
    let cells = [
        slider,
        Cell::button("Play", Command::CloseAll),
        Cell::button("Cancel", cancel.clone()),
    ];
    let note = "Left and right choose a moment, as far back as the game's last save. Enter or A plays from it.";
    let rows = vec![Row::new("", cells).note(note)];
    let accept = Some(Command::CloseAll);
    Page {
        rows,
        accept,
        place: Place::Bottom,
        ..Page::new("Rewind", 720.0, cancel)
    }
}

/// Takes the last letter off a search.
pub fn erase(typed: &str) -> Command {
    Command::Search(typed[..typed.floor_char_boundary(typed.len().saturating_sub(1))].into())
}

pub(super) fn keyboard(typed: &str) -> Page<Command> {
    let with = |letter: char| Command::Search(format!("{typed}{letter}"));
    let keys = |letters: &str| {
        Row::new(
            "",
            letters
                .chars()
                .map(|letter| Cell::button(&letter.to_uppercase().to_string(), with(letter))),
        )
    };
    let rows = LETTERS.map(keys).into();
    let place = Place::Top;
    Page {
        rows,
        place,
        ..Page::new(format!("Search: {typed}_"), 560.0, Command::Close)
    }
    .buttons([
        ("Space", with(' ')),
        ("Erase", erase(typed)),
        ("Clear", Command::Search(String::new())),
        ("Done", Command::Close),
    ])
}

pub fn help(is_page: bool, way_out: WayOut) -> Page<Command> {
    let escape = match way_out {
        WayOut::Library => "Pause; again for the library",
        WayOut::Desktop => "Pause",
    };
    let mut keys = vec![
        ("Esc", escape),
        ("F1", "This page"),
        ("F4", "Rewind, while held"),
        ("F5", "Restart, after asking"),
        ("F11", "Fullscreen"),
        ("F12", "Screenshot"),
        ("Shift+F12", "GIF of the last ten seconds"),
        ("F2", "Frame times and the log"),
        ("F3", "Inspector, under jamjack dev"),
        ("F6", "Freeze time"),
        ("F7", "One tick back"),
        ("F8", "One tick forward"),
        ("F9", "Slow motion"),
        ("F10", "Mark and repeat a loop"),
    ];
    keys.retain(|(keys, _)| !is_page || !BROWSER_KEYS.iter().any(|theirs| keys.ends_with(theirs)));
    Page {
        keys,
        ..Page::new("Keys that work in every game", 680.0, Command::Close)
    }
    .say(
        "With a pad, Start pauses. With a mouse, the button in the top right corner does.",
        ui::DIM,
    )
    .button("Done", Command::Close)
}
