//! The pages that bring earlier progress back.

use super::{Command, pages};
use crate::clock::ago;
use crate::clock::now;
use crate::progress::Slot;
use crate::progress::{Backup, Reason};
use crate::ui;
use crate::ui::widgets::{Cell, Page, Row};
use jamjack_assets::manifest::Manifest;

fn occasion(reason: Reason) -> &'static str {
    match reason {
        Reason::Update => "Before the game was updated",
        Reason::Unreadable => "Saves that could not be read whole",
        Reason::Elsewhere => "Saves that another program wrote",
        Reason::BroughtBack => "Before a backup was brought back",
        Reason::Outdated => "A run that was older than the saves",
        Reason::NewGame => "Before a new game",
        Reason::Imported => "Imported from a file",
        Reason::Quit => "When the game quit",
        Reason::OtherVersion => "Another version of this game",
    }
}

pub fn page(game: &Manifest, slot: &Slot, backups: Vec<Backup>) -> Page<Command> {
    const WARNING: &str = "The game goes back to how it was then, saves included. \
        What you have now becomes a backup, so this can be undone.";
    let introduction = if backups.is_empty() {
        "There are none yet. One is made whenever a run ends or the game is updated."
    } else {
        "One is made whenever a run ends or the game is updated."
    };
    let row = |backup: Backup| {
        let note = if backup.has_run {
            "A run in progress, and the saves of that moment."
        } else {
            "Saves alone."
        };
        let when = ago(backup.made, now());
        let occasion = occasion(backup.reason);
        let ask = pages::ask(
            "Bring this back?",
            WARNING,
            "Bring back",
            Command::BringBack(backup).closing(),
        );
        Row::new(&when, [Cell::button(occasion, ask)]).note(note)
    };
    let mut page = Page::new(format!("Backups of {}", game.title), 560.0, Command::Close)
        .say(introduction, ui::DIM);
    page.rows.extend(backups.into_iter().map(row));
    let export = Command::Export {
        slot: slot.clone(),
        id: game.id.clone(),
    };
    page.buttons([
        ("Done", Command::Close),
        ("Export progress", export),
        ("Import progress", Command::Import),
    ])
}

/// Offers a game that has no progress that of another with its id.
pub fn offer(game: &Manifest, version: Backup) -> Page<Command> {
    let text = format!(
        "You played another game with the id “{}” {}. If this is a version of it, it can go on from a copy of that progress.",
        game.id,
        ago(version.made, now())
    );
    Page::new(
        format!("Carry your progress into {}?", game.title),
        560.0,
        Command::Library,
    )
    .say(text, ui::TEXT)
    .say(
        "The other game keeps its own. You can also do this later, under Backups.",
        ui::DIM,
    )
    .buttons([
        ("Carry it over", Command::BringBack(version).closing()),
        ("Start without it", Command::Continue.closing()),
    ])
}

/// `command` puts the imported progress in place.
pub fn import(game: &Manifest, command: Command) -> Page<Command> {
    let text = format!(
        "{} goes on from the progress in this file. What you have now becomes a backup, so this can be undone.",
        game.title
    );
    pages::question("Import progress?", &text, "Import", command.closing())
}

pub fn refusal(cause: &str, way_out: pages::WayOut) -> Page<Command> {
    Page {
        tone: ui::DANGER,
        ..Page::new("It cannot be brought back", 560.0, Command::Library)
    }
    .say(cause, ui::TEXT)
    .buttons([
        (way_out.label(), Command::Library),
        ("Play as it is", Command::Continue.closing()),
    ])
}
