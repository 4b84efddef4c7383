//! The hero, her bullet, and every entity. Whatever is outside the loop has a cyan rim and holds still.

use super::PlayView;
use super::pixels::{dot, fill, haloed, rimmed};
use crate::palette::{BLUE, CREAM, CYAN, INK};
use crate::rules::{Body, Dir, Entity, Fate, Order, Presence, Tag};
use crate::stage::{LAST_STEP, Puppet, TILE, center, unit_vector};
use jamjack_api::Sprite;
use jamjack_api::prelude::*;

/// Beats of warning that pins and planks give.
const WARNING: u32 = 3;

pub fn draw(canvas: &mut Canvas, view: &PlayView) {
    let cast = || {
        view.play
            .world
            .entities()
            .iter()
            .zip(&view.play.stage.puppets)
    };
    for (entity, _) in cast() {
        homeward_mark(canvas, view, entity);
    }
    for body in [Body::Platform, Body::Flat, Body::Solid, Body::Open] {
        for (entity, puppet) in cast() {
            if body == Body::Flat && entity.tile(view.level).has(Tag::Pours) {
                waterfall(canvas, view, entity, puppet);
            }
            if entity.body(view.level) == body {
                actor(canvas, view, entity, puppet);
            }
        }
    }
    hero(canvas, view);
    if let Some(at) = view.play.bullet {
        canvas
            .sprite("bullet", at.round())
            .flip_x(view.play.world.facing == Dir::Left);
    }
}

/// Marks where the loop will put back something that has been taken away.
fn homeward_mark(canvas: &mut Canvas, view: &PlayView, entity: &Entity) {
    let tile = entity.tile(view.level);
    let away = !entity.is_here() || entity.at != entity.origin && tile.has(Tag::Pushable);
    if away && !entity.persists() && view.loop_ticks() > 0 {
        canvas
            .sprite("mark", center(entity.origin))
            .animation("default", view.time());
    }
}

fn actor(canvas: &mut Canvas, view: &PlayView, entity: &Entity, puppet: &Puppet) {
    let tile = entity.tile(view.level);
    let mut at = puppet.at + view.ripple(canvas, puppet.at.y);
    if entity.presence == Presence::Saved && puppet.stir.is_running() {
        at.y -= Ease::InBack.at(puppet.stir.progress()) * 120.0;
        return rimmed(canvas, &tile.sprite, at, CREAM, |friend| {
            friend.animation("move", puppet.stir.remaining())
        });
    }
    // Between the saving of a level and the next tick, an origin may have become scenery.
    if !entity.is_visible() || tile.is_scenery() {
        return;
    }
    let due = |order| {
        let next = u32::from(view.play.world.beat) + 1;
        !entity.unstuck
            && (next..next + WARNING).any(|beat| tile.pattern.at(beat).any(|&step| step == order))
    };
    let animation = match () {
        () if entity.presence == Presence::Sunk && !puppet.sliding => "sunk",
        () if tile.has(Tag::Exit) && !view.play.world.locked => "open",
        () if !entity.on && tile.has(Tag::Harmful) && due(Order::On) => "half",
        () if tile.has(Tag::Gate) && puppet.stir.is_running() => "half",
        () if !entity.on && !tile.has(Tag::Pours) => "off",
        () if puppet.sliding && tile.has(Tag::Falls) => "move",
        () => "idle",
    };
    let time = if entity.unstuck && animation != "open" {
        0
    } else {
        view.time() + entity.origin.x as u32 * 7
    };
    if due(Order::Vanish) || tile.has(Tag::Exit) && puppet.stir.remaining() > 18 {
        at.x += (view.play.stage.age / 3 % 2) as f32;
    }
    let hovers = tile.body == Body::Open
        && !tile.has(Tag::Falls)
        && !tile.has(Tag::Pours)
        && !tile.has(Tag::Edible);
    if hovers && !entity.unstuck {
        at.y += wave(time.into(), 60) * 1.2 - 1.0;
    }
    if tile.has(Tag::Kissable) && puppet.kissed {
        at.y -= wave(time.into(), 60).abs() * 2.5;
    }
    let flipped = entity.heading == Some(Dir::Left)
        || tile.has(Tag::Kissable) && view.play.stage.hero.at.x < at.x;
    let pose = posed(animation, time, flipped, puppet.squash.scale());
    match (entity.body(view.level), entity.unstuck) {
        (Body::Flat, false) => _ = pose(canvas.sprite(&tile.sprite, at.round())),
        (Body::Open, true) => haloed(canvas, &tile.sprite, at, pose),
        (_, unstuck) => rimmed(
            canvas,
            &tile.sprite,
            at,
            if unstuck { CYAN } else { INK },
            pose,
        ),
    }
    if entity.unstuck {
        let glint = canvas.ticks() + entity.origin.x as u64 * 23 + entity.origin.y as u64 * 37;
        canvas
            .sprite("glint", at.round() + vec2(3.5, -3.5))
            .animation("now-and-then", glint);
    } else if tile.has(Tag::MustSave) && in_danger(view, entity) {
        rimmed(canvas, "icons", at + vec2(0.5, -9.5), INK, |icon| {
            icon.named("alarm")
        });
    }
}

/// Whether a friend can see something coming.
fn in_danger(view: &PlayView, friend: &Entity) -> bool {
    view.play
        .world
        .entities()
        .iter()
        .filter(|other| !other.unstuck && other.is_here())
        .any(|other| {
            let tile = other.tile(view.level);
            let gap =
                (other.at.x - friend.at.x).abs() + (other.at.y + other.head - friend.at.y).abs();
            gap <= 3 && other.on && (tile.has(Tag::Harmful) || tile.has(Tag::Pours))
        })
}

fn waterfall(canvas: &mut Canvas, view: &PlayView, entity: &Entity, puppet: &Puppet) {
    let tail = puppet.tail.round();
    let head = puppet.head.round();
    if head <= tail {
        return;
    }
    let corner = puppet.at + vec2(-TILE / 2.0, TILE / 2.0);
    let (animation, time) = if entity.unstuck {
        ("ice", 0)
    } else {
        ("flow", view.time())
    };
    canvas.scoped(|canvas| {
        canvas.clip(Rect::at(corner + Vec2::Y * tail, vec2(TILE, head - tail)));
        for depth in 1..=entity.head {
            canvas
                .sprite("stream", puppet.at + Vec2::Y * TILE * f32::from(depth))
                .animation(animation, time);
        }
    });
    if entity.unstuck {
        fill(
            canvas,
            corner + Vec2::Y * (head - 1.0),
            vec2(TILE, 1.0),
            BLUE,
        );
    } else {
        canvas
            .sprite("stream", corner + vec2(TILE / 2.0, head - 1.0))
            .animation("foam", time);
    }
}

fn hero(canvas: &mut Canvas, view: &PlayView) {
    let play = view.play;
    let puppet = &play.stage.hero;
    let gone = play.ended.saturating_sub(LAST_STEP) as f32;
    let size = match play.world.fate {
        Fate::Playing => 1.0,
        Fate::Hurt => f32::from(gone == 0.0),
        Fate::Fell => 1.0 - play.ended as f32 / 28.0,
        Fate::Escaped => 1.0 - gone / 10.0,
    };
    if size <= 0.0 {
        return;
    }
    let animation = match play.world.fate {
        Fate::Hurt | Fate::Fell => "hurt",
        _ if puppet.stir.is_running() => "fire",
        _ if puppet.sliding && play.busy.is_running() => "move",
        _ => "idle",
    };
    let at = puppet.at - Vec2::Y;
    let flipped = play.world.facing == Dir::Left;
    rimmed(
        canvas,
        "hero",
        at,
        INK,
        posed(
            animation,
            play.stage.age,
            flipped,
            puppet.squash.scale() * size,
        ),
    );
    if play.world.fate != Fate::Playing {
        return;
    }
    // A spark at her hand shows which way she will fire.
    if view.loop_ticks() > 0 {
        let color = if play.stage.age % 40 < 20 {
            CYAN
        } else {
            CREAM
        };
        dot(
            canvas,
            at.round() + unit_vector(play.world.facing) * 5.5 + Vec2::Y,
            color,
        );
    }
    let held = play
        .world
        .entities()
        .iter()
        .filter(|entity| entity.presence == Presence::Held);
    for (index, key) in held.enumerate() {
        let at = at - Vec2::Y * (9.0 + 6.0 * index as f32);
        let image = &key.tile(view.level).sprite;
        let pose = posed("idle", 0, flipped, Vec2::ONE);
        if key.unstuck {
            haloed(canvas, image, at, pose)
        } else {
            rimmed(canvas, image, at, INK, pose)
        }
    }
}

fn posed(animation: &str, time: u32, flipped: bool, scale: Vec2) -> impl Fn(Sprite) -> Sprite {
    move |sprite| {
        sprite
            .animation(animation, time)
            .flip_x(flipped)
            .stretch(scale)
    }
}
