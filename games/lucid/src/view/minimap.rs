//! The map in the corner: rooms that have been entered, and those next to them.

use super::run_view::RunView;
use super::ui;
use crate::content::dungeon::Place;
use crate::room::RoomKind;
use jamjack_api::prelude::*;

const PITCH: Vec2 = vec2(10.0, 8.0);
const ROOM: Vec2 = vec2(8.0, 6.0);

/// The frame of "hud" that marks a door to this kind of room.
pub fn icon(kind: RoomKind) -> Option<&'static str> {
    mark(kind).map(|(icon, _)| icon)
}

fn mark(kind: RoomKind) -> Option<(&'static str, &'static str)> {
    match kind {
        RoomKind::Boss => Some(("boss", "map-boss")),
        RoomKind::Treasure => Some(("treasure", "map-treasure")),
        RoomKind::Shop => Some(("shop", "map-shop")),
        RoomKind::Shrine => Some(("shrine", "map-shrine")),
        _ => None,
    }
}

impl RunView<'_> {
    pub(super) fn minimap(&self, canvas: &mut Canvas) {
        let run = self.run;
        let places = &run.dungeon.places;
        // In a fight it shrinks to the nearest rooms, so that it hides nothing.
        let here = run.place().cell;
        let is_known = |place: &&Place| {
            (place.visited || place.exits().any(|(_, next)| places[next].visited))
                && (!run.locked || place.cell.manhattan_distance(here) <= 1)
        };
        let known = || places.iter().filter(is_known);
        let corner =
            |pick: fn(IVec2, IVec2) -> IVec2| known().map(|place| place.cell).fold(here, pick);
        let (low, high) = (corner(IVec2::min), corner(IVec2::max));
        let size = (high - low + 1).as_vec2() * PITCH + 6.0;
        let area = Rect::at(vec2(canvas.screen().max.x - 4.0 - size.x, 4.0), size);
        let alpha = if area
            .grown(12.0)
            .contains(run.effects.camera.to_screen(run.dreamer.at))
        {
            0.4
        } else {
            1.0
        };
        canvas
            .rect(area)
            .rounded(3.0)
            .color(ui::NIGHT.alpha(0.85 * alpha));
        let middle = |place: &Place| area.min + 3.0 + ((place.cell - low).as_vec2() + 0.5) * PITCH;
        for place in known().filter(|place| place.visited) {
            for (side, _) in place.exits() {
                let door = middle(place) + side.step().as_vec2() * PITCH / 2.0;
                canvas
                    .rect(Rect::centered(door, Vec2::splat(2.0)))
                    .color(ui::LILAC.alpha(alpha));
            }
        }
        for (index, place) in places
            .iter()
            .enumerate()
            .filter(|(_, place)| is_known(place))
        {
            let at = middle(place);
            let fill = if index == run.here {
                ui::PAPER
            } else if place.visited {
                Color::hex(0x8a74cc)
            } else {
                ui::PLUM
            };
            canvas
                .rect(Rect::centered(at, ROOM))
                .color(fill.alpha(alpha));
            if !place.visited {
                canvas
                    .rect(Rect::centered(at, ROOM))
                    .stroke(1.0)
                    .color(ui::LILAC.alpha(0.5 * alpha));
            }
            let spent = place.visited && run.offers.iter().all(|offer| offer.place != index);
            if let Some((_, icon)) = mark(place.kind).filter(|_| !spent) {
                canvas.sprite("hud", at).named(icon).alpha(alpha);
            } else if run.hearts.iter().any(|heart| heart.place == index) {
                canvas.sprite("hud", at).named("map-heart").alpha(alpha);
            }
        }
    }
}
