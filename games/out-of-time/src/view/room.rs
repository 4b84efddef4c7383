//! The floor, walls and scenery.

use super::PlayView;
use super::pixels::rimmed;
use crate::palette::INK;
use crate::rules::{Cell, Dir, Ground};
use crate::stage::center;
use jamjack_api::prelude::*;

pub fn draw(canvas: &mut Canvas, view: &PlayView) {
    for cell in Cell::all() {
        ground(canvas, view, cell);
    }
    for cell in Cell::all() {
        let tile = view.level.tile(cell);
        let at = center(cell);
        if !tile.is_scenery() {
            continue;
        }
        let at = at + view.ripple(canvas, at.y);
        let time = canvas.ticks() + cell.x as u64 * 5;
        match tile.sprite.as_str() {
            "" if tile.ground == Ground::Prop => {
                rimmed(canvas, view.theme, at, INK, |prop| prop.named("prop"))
            }
            "" => {}
            image => _ = canvas.sprite(image, at).animation("idle", time),
        }
    }
}

fn ground(canvas: &mut Canvas, view: &PlayView, cell: Cell) {
    let beside = |dir| view.level.ground(cell.toward(dir));
    let at = center(cell);
    let time = canvas.ticks() + cell.x as u64 * 6;
    let at = at + view.ripple(canvas, at.y);
    let roll = hash01((
        i32::from(cell.x),
        i32::from(cell.y),
        view.play.number as u32,
    ));
    let mut put = |frame| _ = canvas.sprite(view.theme, at).named(frame);
    match view.level.ground(cell) {
        Ground::Void if beside(Dir::Up) != Ground::Void => put(match beside(Dir::Down) {
            Ground::Void if roll < 0.5 => "cliff",
            Ground::Void => "cliff-2",
            // A whole cliff would fill a hole this small, and it would not look like one.
            _ => "lip",
        }),
        Ground::Sea if beside(Dir::Down) != Ground::Sea => {
            canvas
                .sprite("surf", at + Vec2::Y * 2.0)
                .animation("idle", time);
        }
        Ground::Void | Ground::Sea => {}
        Ground::Wall => {
            let front = beside(Dir::Down) != Ground::Wall;
            put(match (front, roll < 0.3) {
                (true, false) => "face",
                (true, true) => "face-2",
                (false, false) => "top",
                (false, true) => "top-2",
            });
            for (dir, frame) in [
                (Dir::Up, "rim-up"),
                (Dir::Left, "rim-left"),
                (Dir::Right, "rim-right"),
            ] {
                if beside(dir) != Ground::Wall {
                    put(frame);
                }
            }
        }
        Ground::Floor | Ground::Prop => {
            put(match (cell.x + cell.y) % 2 {
                _ if roll < 0.1 => "floor-3",
                _ if roll < 0.18 => "floor-4",
                0 => "floor",
                _ => "floor-2",
            });
            if beside(Dir::Up) == Ground::Wall {
                put("shade");
            }
            for (dir, frame) in [
                (Dir::Up, "edge-up"),
                (Dir::Left, "edge-left"),
                (Dir::Right, "edge-right"),
            ] {
                if beside(dir) == Ground::Void && cell.toward(dir).in_room() {
                    put(frame);
                }
            }
        }
    }
}
