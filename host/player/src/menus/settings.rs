//! The page of settings.

use super::Command;
use crate::profile::{Scaling, Settings};
use crate::ui::widgets::{Cell, Page, Row, Slider};

/// In the order of the switch, whose first press changes what most games show.
const SCALINGS: [Scaling; 3] = match Settings::USUAL_SCALING {
    Scaling::Whole => [Scaling::Automatic, Scaling::Fit, Scaling::Whole],
    _ => [Scaling::Automatic, Scaling::Whole, Scaling::Fit],
};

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
            names[usize::from(on)].into(),
            Command::Set(set, (!on).into()),
        )],
    )
}

pub(super) fn page(now: &Settings, languages: &[String], is_page: bool) -> Page<Command> {
    use Command::Set;
    const OFF_ON: [&str; 2] = ["Off", "On"];
    let scaling = match now.scaling {
        Scaling::Automatic => "As the game likes",
        Scaling::Whole => "Whole pixels",
        Scaling::Fit => "Fit the window",
    };

    let next_scaling = (SCALINGS
        .iter()
        .position(|&it| it == now.scaling)
        .unwrap_or(0)
        + 1)
        % SCALINGS.len();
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
        Row::new(
            "Pixel art",
            [Cell::Switch(
                scaling.into(),
                Set(
                    |all, to| all.scaling = SCALINGS[to as usize],
                    next_scaling as u64,
                ),
            )],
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
        .note("Slows every game that allows it, for more time to react."),
    ];
    if languages.len() > 1 {
        rows.insert(0, super::languages::row(&now.language, languages));
    }
    // A browser always waits for the display.
    rows.retain(|row| !is_page || row.label != "Vsync");
    Page {
        rows,
        ..Page::new("Settings", 480.0, Command::Close)
    }
    .button("Done", Command::Close)
}
