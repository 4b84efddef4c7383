//! The page of settings.

use super::Command;
use crate::profile::{Scaling, Settings};
use crate::ui::widgets::{Cell, Page, Row, Slider};

fn slider(label: &str, value: u8, lowest: u8, set: fn(u64) -> Command) -> Row<Command> {
    let value = value.clamp(lowest, 100).into();
    let text = if value == 0 {
        "Off".into()
    } else {
        format!("{value}%")
    };
    Row::new(
        label,
        [Cell::Slider(Slider {
            value,
            range: (lowest.into(), 100),
            step: 10,
            text,
            set,
        })],
    )
}

/// `names` are for off and on, and `set` is given 0 or 1.
fn switch(
    label: &str,
    on: bool,
    names: [&'static str; 2],
    set: fn(&mut Settings, u64),
) -> Row<Command> {
    Row::new(
        label,
        [Cell::Switch(
            names[usize::from(on)],
            Command::Set(set, (!on).into()),
        )],
    )
}

pub(super) fn page(now: &Settings, is_page: bool) -> Page<Command> {
    use Command::Set;
    const OFF_ON: [&str; 2] = ["Off", "On"];
    let scale = |all: &mut Settings, fit| {
        all.scaling = if fit == 1 {
            Scaling::Fit
        } else {
            Scaling::Whole
        }
    };
    let mut rows = vec![
        slider("Volume", now.master, 0, |to| {
            Set(|all, to| all.master = to as u8, to)
        })
        .note("All sound."),
        slider("Music", now.music, 0, |to| {
            Set(|all, to| all.music = to as u8, to)
        }),
        slider("Effects", now.effects, 0, |to| {
            Set(|all, to| all.effects = to as u8, to)
        }),
        switch("Fullscreen", now.fullscreen, OFF_ON, |all, on| {
            all.fullscreen = on == 1
        })
        .note(if is_page {
            "Escape leaves it."
        } else {
            "F11 does this at any time."
        }),
        switch(
            "Pixel art",
            now.scaling == Scaling::Fit,
            ["Whole pixels", "Fit the window"],
            scale,
        )
        .note("Whole pixels are sharpest, and may leave a border."),
        switch("Vsync", now.vsync, OFF_ON, |all, on| all.vsync = on == 1)
            .note("On prevents tearing. Games run at the same speed either way."),
        slider("Screen shake", now.shake, 0, |to| {
            Set(|all, to| all.shake = to as u8, to)
        })
        .note("Lower it if motion makes you unwell."),
        slider("Flashing", now.flash, 0, |to| {
            Set(|all, to| all.flash = to as u8, to)
        })
        .note("Lower it to soften flashes and flicker."),
        slider("Game speed", now.speed, Settings::SLOWEST, |to| {
            Set(|all, to| all.speed = to as u8, to)
        })
        .note("Slows every game, for more time to react."),
    ];
    // A browser always waits for the display.
    rows.retain(|row| !is_page || row.label != "Vsync");
    Page {
        rows,
        ..Page::new("Settings", 480.0, Command::Close)
    }
    .button("Done", Command::Close)
}
