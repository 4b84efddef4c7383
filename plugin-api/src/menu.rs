//! Menus that work with keys, pad and mouse.

mod layout;
mod look;
mod sounds;

use crate::Input;
use glam::{IVec2, Vec2, ivec2};
pub use layout::MenuLayout;
pub use look::MenuStyle;
use serde::{Deserialize, Serialize};
pub use sounds::MenuSounds;

/// Ticks that a direction is held before it repeats, and between repeats.
const REPEAT_DELAY: u32 = 20;
const REPEAT_PERIOD: u32 = 6;
/// How far a stick must tilt to count, and how far back it must come to stop counting.
const TILT_ON: f32 = 0.55;
const TILT_OFF: f32 = 0.35;

/// Which item is selected. The items themselves are a [`MenuLayout`], given at each call.
///
/// ```
/// # use jamjack_api::prelude::*;
/// const TITLE: MenuLayout = MenuLayout::column(2, vec2(160.0, 120.0), vec2(80.0, 14.0));
///
/// # fn update(menu: &mut Menu, tick: &mut Tick) {
/// match menu.update(&mut tick.input, &TITLE) {
///     Some(MenuEvent::Chosen(1) | MenuEvent::Cancelled) => tick.quit(),
///     Some(MenuEvent::Moved(_)) => _ = tick.sound.play("blip"),
///     _ => {}
/// }
/// # }
/// # fn draw(menu: &Menu, canvas: &mut Canvas) {
/// canvas.menu(menu, &TITLE, &MenuStyle::default(), ["Play", "Quit"]);
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Menu {
    selected: usize,
    /// The direction held on the last tick, if there was one.
    held: Option<IVec2>,
    /// Zero for a direction that was already held when the menu opened.
    repeat_in: u32,
    age: u32,
}

/// What the player did to a [`Menu`]. Items count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuEvent {
    /// Selected this item.
    Moved(usize),
    /// Confirmed or clicked this item.
    Chosen(usize),
    /// Tried to choose this item, which is disabled.
    Refused(usize),
    /// Pressed left (-1) or right (1) on this item of a column: for sliders and settings.
    Adjusted(usize, i32),
    /// Pressed `cancel`.
    Cancelled,
}

/// The part of a tick's input that a menu uses.
#[derive(Clone, Copy, Default)]
struct MenuInput {
    tilt: Vec2,
    direction_pressed: bool,
    /// Where the pointer is, if it moved or clicked.
    pointer: Option<Vec2>,
    click: bool,
    confirm: bool,
    cancel: bool,
}

impl Menu {
    /// With the first item selected. A direction that is already held does not move it.
    pub fn new() -> Self {
        Self::default()
    }

    /// With this item selected.
    pub fn at(selected: usize) -> Self {
        Self {
            selected,
            ..Self::new()
        }
    }

    /// The selected item.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Ticks since the selection changed, for animating it.
    pub fn age(&self) -> u32 {
        self.age
    }

    /// Reads this tick's input. The press that chooses or cancels does not stay buffered for the game.
    pub fn update(&mut self, input: &mut Input, layout: &MenuLayout) -> Option<MenuEvent> {
        let click = input.pressed("click");
        let controls = MenuInput {
            tilt: input.axes(),
            direction_pressed: ["up", "down", "left", "right"]
                .into_iter()
                .any(|action| input.pressed(action)),
            pointer: (click || input.mouse_moved()).then(|| input.mouse()),
            click,
            confirm: input.pressed("confirm"),
            cancel: input.pressed("cancel"),
        };
        let event = self.apply(controls, layout);
        if let Some(MenuEvent::Chosen(_) | MenuEvent::Cancelled) = event {
            input.forget_presses();
            self.held = None;
        }
        event
    }

    fn apply(&mut self, controls: MenuInput, layout: &MenuLayout) -> Option<MenuEvent> {
        let step = self.step(controls);
        let Some(last) = layout.count.checked_sub(1) else {
            return controls.cancel.then_some(MenuEvent::Cancelled);
        };
        let before = self.selected.min(last);
        let pointed = controls.pointer.and_then(|point| layout.item_at(point));
        self.selected = pointed.unwrap_or_else(|| layout.neighbor(before, step));
        self.age = if self.selected == before {
            self.age.saturating_add(1)
        } else {
            0
        };

        // The mouse button may be bound to `confirm` too, and a click beside the menu must not choose.
        let chosen = if controls.click {
            pointed.is_some()
        } else {
            controls.confirm
        };
        let enabled = layout.is_enabled(self.selected);
        if chosen {
            Some(if enabled {
                MenuEvent::Chosen(self.selected)
            } else {
                MenuEvent::Refused(self.selected)
            })
        } else if controls.cancel {
            Some(MenuEvent::Cancelled)
        } else if self.selected != before {
            Some(MenuEvent::Moved(self.selected))
        } else {
            (step.x != 0 && layout.columns <= 1 && enabled)
                .then_some(MenuEvent::Adjusted(before, step.x))
        }
    }

    /// The direction to move in on this tick, if any.
    fn step(
        &mut self,
        MenuInput {
            tilt,
            direction_pressed,
            ..
        }: MenuInput,
    ) -> IVec2 {
        let still_held = self
            .held
            .filter(|held| !direction_pressed && tilt.dot(held.as_vec2()) > TILT_OFF);
        let direction = still_held.unwrap_or(match tilt.abs() {
            reach if reach.max_element() < TILT_ON => IVec2::ZERO,
            reach if reach.x > reach.y => ivec2(tilt.x.signum() as i32, 0),
            _ => ivec2(0, tilt.y.signum() as i32),
        });
        let before = self.held.replace(direction);
        let fresh = before.map_or(direction_pressed, |before| {
            direction_pressed || before != direction
        });
        self.repeat_in = match (fresh, before, self.repeat_in) {
            (true, ..) => REPEAT_DELAY,
            (_, Some(_), 1) => REPEAT_PERIOD,
            (_, before, left) => {
                self.repeat_in = before.map_or(0, |_| left.saturating_sub(1));
                return IVec2::ZERO;
            }
        };
        direction
    }
}

#[cfg(test)]
mod tests {
    use super::MenuEvent::*;
    use super::*;
    use glam::vec2;

    const COLUMN: MenuLayout = MenuLayout::column(3, Vec2::ZERO, vec2(40.0, 10.0));

    fn tilt(tilt: Vec2) -> MenuInput {
        MenuInput {
            tilt,
            ..MenuInput::default()
        }
    }

    #[test]
    fn a_held_direction_repeats_unless_it_was_held_from_the_start() {
        let mut menu = Menu::new();
        assert!((0..60).all(|_| menu.apply(tilt(Vec2::Y), &COLUMN).is_none()));
        menu.apply(tilt(Vec2::ZERO), &COLUMN);
        let moves: Vec<_> = (0..30)
            .filter_map(|n| Some((n, menu.apply(tilt(Vec2::Y), &COLUMN)?)))
            .collect();
        assert_eq!(moves, [(0, Moved(1)), (20, Moved(2)), (26, Moved(0))]);
        assert_eq!(
            menu.apply(tilt(Vec2::NEG_X), &COLUMN),
            Some(Adjusted(0, -1))
        );
    }

    #[test]
    fn a_click_chooses_only_an_enabled_item_under_the_pointer() {
        let layout = COLUMN.disable_if(|item| item == 1);
        let click = |point| {
            let controls = MenuInput {
                pointer: Some(point),
                click: true,
                confirm: true,
                ..MenuInput::default()
            };
            Menu::new().apply(controls, &layout)
        };
        assert_eq!(click(layout.rect(2).center()), Some(Chosen(2)));
        assert_eq!(click(Vec2::ZERO), Some(Refused(1)));
        assert_eq!(click(vec2(99.0, 0.0)), None);
    }

    #[test]
    fn a_ragged_grid_wraps_and_a_shrunken_menu_keeps_a_selection() {
        let grid = MenuLayout::grid(5, 3, Vec2::ZERO, Vec2::ONE);
        let moves = [
            (2, IVec2::Y),
            (4, IVec2::X),
            (0, IVec2::NEG_X),
            (1, IVec2::NEG_Y),
            (4, IVec2::Y),
        ];
        assert_eq!(
            moves.map(|(from, step)| grid.neighbor(from, step)),
            [4, 3, 2, 4, 1]
        );
        assert_eq!(
            MenuLayout {
                wrap: false,
                ..grid
            }
            .neighbor(4, IVec2::ONE),
            4
        );
        let confirm = MenuInput {
            confirm: true,
            ..MenuInput::default()
        };
        assert_eq!(Menu::at(9).apply(confirm, &grid), Some(Chosen(4)));
        assert_eq!(
            Menu::at(9).apply(confirm, &MenuLayout { count: 0, ..grid }),
            None
        );
    }
}
