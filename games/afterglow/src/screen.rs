//! The way through the game: the title, the list of sections, play and the ending.

use crate::journey::{Journey, Place};
use crate::player::Intent;
use crate::records::{Records, Tally};
use crate::scene::{LEAVING_TICKS, Scene};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// The ending cannot be skipped by a jump that was meant for the last leap.
pub const ENDING_PAUSE: u32 = 200;
const SOUNDS: MenuSounds = MenuSounds {
    moved: "recharge",
    chosen: "lantern",
    refused: "refuse",
    cancelled: "far",
};

#[derive(Serialize, Deserialize)]
pub enum Screen {
    Title(Menu),
    Sections(Menu),
    /// The tally of the sections before this one, unless it is being played by itself.
    Play(Option<Tally>),
    Ending(Tally),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Continue,
    Begin,
    Sections,
    Loom,
}

pub fn choices(records: &Records) -> &'static [Choice] {
    let all = &[
        Choice::Continue,
        Choice::Begin,
        Choice::Sections,
        Choice::Loom,
    ];
    if records.bookmark.is_some() {
        all
    } else {
        &all[1..]
    }
}

pub fn title_layout(records: &Records) -> MenuLayout {
    MenuLayout::column(
        choices(records).len(),
        vec2(320.0, 254.0),
        vec2(170.0, 21.0),
    )
}

pub fn sections_layout(journey: &Journey, records: &Records) -> MenuLayout {
    let layout = MenuLayout::grid(
        journey.sections.len(),
        4,
        vec2(320.0, 180.0),
        vec2(144.0, 46.0),
    );
    layout.disable_if(|index| index > records.sections.len())
}

type Next = Option<(Screen, Place)>;

impl Screen {
    /// Runs a tick, and says where to go if it is time to leave.
    pub fn update(&mut self, scene: &mut Scene, records: &mut Records, tick: &mut Tick) -> Next {
        let intent = match self {
            Self::Play(_) => Intent::read(&tick.input),
            _ => Intent::default(),
        };
        scene.update(intent, tick);
        match self {
            Self::Title(menu) => title(menu, records, tick),
            Self::Sections(menu) => {
                let layout = sections_layout(&Journey::get(&tick.assets), records);
                match menu.browse(tick, &layout, &SOUNDS)? {
                    MenuEvent::Chosen(index) => Some((Self::Play(None), Place::Section(index))),
                    MenuEvent::Cancelled => to_title(),
                    _ => None,
                }
            }
            Self::Play(None)
                if let (true, Place::Section(index)) =
                    (tick.input.pressed("menu"), scene.place) =>
            {
                Some((Self::Sections(Menu::at(index)), Place::Title))
            }
            Self::Play(_) | Self::Ending(_) if tick.input.pressed("menu") => to_title(),
            Self::Play(before) => match scene.place {
                Place::Section(index) if scene.leaving >= LEAVING_TICKS => {
                    finish(index, scene, *before, records, tick)
                }
                _ => None,
            },
            Self::Ending(_) if scene.ticks < ENDING_PAUSE => None,
            Self::Ending(_) if tick.input.pressed("retry") => begin(),
            Self::Ending(_) => to_title().filter(|_| tick.input.pressed("confirm")),
        }
    }
}

fn to_title() -> Next {
    Some((Screen::Title(Menu::new()), Place::Title))
}

fn begin() -> Next {
    Some((Screen::Play(Some(Tally::default())), Place::Section(0)))
}

fn title(menu: &mut Menu, records: &Records, tick: &mut Tick) -> Next {
    let MenuEvent::Chosen(item) = menu.browse(tick, &title_layout(records), &SOUNDS)? else {
        return None;
    };
    match choices(records)[item] {
        Choice::Continue => records
            .bookmark
            .map(|(index, tally)| (Screen::Play(Some(tally)), Place::Section(index))),
        Choice::Begin => begin(),
        Choice::Sections => Some((Screen::Sections(Menu::new()), Place::Title)),
        Choice::Loom => Some((Screen::Play(None), Place::Loom)),
    }
}

fn finish(
    index: usize,
    scene: &Scene,
    before: Option<Tally>,
    records: &mut Records,
    tick: &mut Tick,
) -> Next {
    let tally = Tally::of(&scene.stage);
    let journey = Journey::get(&tick.assets);
    if records
        .sections
        .get(index)
        .is_none_or(|best| tally.ticks < best.ticks)
    {
        scene.trace.store(&journey.at(scene.place).map, tick);
    }
    records.note_section(index, tally);
    let last = index + 1 >= journey.sections.len();
    let next = match before.map(|before| before.plus(tally)) {
        None => (Screen::Sections(Menu::at(index)), Place::Title),
        Some(total) if last => {
            records.note_journey(total);
            tick.report_score(total.score());
            (Screen::Ending(total), Place::Ending)
        }
        Some(total) => {
            records.bookmark = Some((index + 1, total));
            (Screen::Play(Some(total)), Place::Section(index + 1))
        }
    };
    records.store(tick);
    Some(next)
}
