//! Tags, and the one update function that each of them has.

use super::{Body, Cell, Dir, Entity, Event, Fate, Ground, Presence, Turn};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tag {
    Suspendable,
    Secret,
    Pushable,
    Moves,
    Bounces,
    Carries,
    Falls,
    Pours,
    Harmful,
    Plate,
    Gate,
    MustHold,
    MustHit,
    MustSave,
    Exit,
    Kissable,
    Edible,
}

/// Why an entity's tags are being updated.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    /// Time passed for it. What is unstuck never gets this.
    Beat,
    /// Something changed. Everything senses before anything reacts, so the map's order does not matter.
    Sense,
    React,
    Bumped(Dir),
    Shot(Cell),
    Left(Cell),
    Blocked,
    LoopEnded,
}

impl Tag {
    pub(super) fn update(self) -> fn(&mut Turn, usize, Trigger) {
        match self {
            Self::Suspendable => suspendable,
            Self::Secret => secret,
            Self::Pushable => pushable,
            Self::Moves => moves,
            Self::Bounces => bounces,
            Self::Carries => carries,
            Self::Falls => falls,
            Self::Pours => pours,
            Self::Harmful => harmful,
            Self::Plate => plate,
            Self::Gate => gate,
            Self::MustHold => must_hold,
            Self::MustHit => must_hit,
            Self::MustSave => must_save,
            Self::Exit => exit,
            Self::Kissable => kissable,
            Self::Edible => edible,
        }
    }
}

fn suspendable(turn: &mut Turn, slot: usize, trigger: Trigger) {
    let entity = turn.entity(slot);
    if let Trigger::Shot(cell) = trigger
        && !entity.unstuck
    {
        entity.unstuck = true;
        entity.heading = None;
        turn.events.push(Event::Unstuck(slot, cell));
    }
}

fn secret(turn: &mut Turn, _: usize, trigger: Trigger) {
    if matches!(trigger, Trigger::Shot(_)) && !std::mem::replace(&mut turn.world.found_secret, true)
    {
        turn.events.push(Event::Secret);
    }
}

/// What is on its way somewhere cannot be pushed until it is frozen.
fn pushable(turn: &mut Turn, slot: usize, trigger: Trigger) {
    let Trigger::Bumped(dir) = trigger else {
        return;
    };
    let Entity { at, heading, .. } = *turn.entity(slot);
    let to = at.toward(dir);
    let world = &*turn.world;
    let level = turn.level;
    if heading.is_none()
        && world.supports(level, at)
        && !world.is_blocked(level, to)
        && !world.is_taken(level, to)
    {
        turn.entity(slot).at = to;
        turn.events.push(Event::Pushed(slot));
    }
}

fn moves(turn: &mut Turn, slot: usize, trigger: Trigger) {
    let entity = *turn.entity(slot);
    let Some(dir) = entity
        .heading
        .filter(|_| is_due(turn, slot, trigger) && entity.is_here())
    else {
        return;
    };
    let to = entity.at.toward(dir);
    let tile = turn.tile(slot);
    let gives_way = match tile.body {
        Body::Platform => turn.level.ground(to) == Ground::Floor,
        Body::Solid => !tile.has(Tag::Harmful) && to == turn.world.hero,
        Body::Flat | Body::Open => false,
    };
    if gives_way || turn.world.is_blocked(turn.level, to) {
        return turn.trigger(slot, Trigger::Blocked);
    }
    turn.entity(slot).at = to;
    turn.events.push(Event::Moved(slot));
    turn.trigger(slot, Trigger::Left(entity.at));
    // Or two things that meet head on would swap places.
    turn.settle();
}

fn bounces(turn: &mut Turn, slot: usize, trigger: Trigger) {
    if trigger == Trigger::Blocked {
        turn.entity(slot).heading = turn.entity(slot).heading.map(Dir::opposite);
    }
}

fn carries(turn: &mut Turn, slot: usize, trigger: Trigger) {
    if trigger == Trigger::Left(turn.world.hero) {
        turn.world.hero = turn.entity(slot).at;
    }
}

/// A solid thing plugs the hole that it falls into. Anything else is lost.
fn falls(turn: &mut Turn, slot: usize, trigger: Trigger) {
    let entity = *turn.entity(slot);
    if trigger != Trigger::Sense || !entity.is_here() || turn.world.supports(turn.level, entity.at)
    {
        return;
    }
    if turn.tile(slot).body == Body::Solid {
        *turn.entity(slot) = Entity {
            presence: Presence::Sunk,
            heading: None,
            ..entity
        };
        turn.events.push(Event::Sank(slot));
    } else {
        lose(turn, slot);
    }
}

/// Water runs down from its spout as far as the first solid thing. Frozen, it is ice to walk on.
fn pours(turn: &mut Turn, slot: usize, trigger: Trigger) {
    let Entity {
        at,
        on,
        unstuck,
        mut head,
        mut tail,
        ..
    } = *turn.entity(slot);
    let below = |depth| Cell {
        x: at.x,
        y: at.y + depth,
    };
    if unstuck {
        return;
    }
    if is_due(turn, slot, trigger) {
        head += i8::from(on || tail < head);
        tail += i8::from(!on);
    } else if trigger == Trigger::React {
        return (tail + 1..=head).for_each(|depth| hurt(turn, below(depth)));
    } else if trigger != Trigger::Sense {
        return;
    }
    let dam = (tail + 1..=head).find(|&depth| turn.world.is_blocked(turn.level, below(depth)));
    let entity = turn.entity(slot);
    entity.head = dam.map_or(head, |depth| depth - 1);
    entity.tail = tail.min(entity.head);
}

fn harmful(turn: &mut Turn, slot: usize, trigger: Trigger) {
    let entity = *turn.entity(slot);
    if trigger == Trigger::React && entity.on && entity.is_here() {
        hurt(turn, entity.at);
    }
}

fn plate(turn: &mut Turn, slot: usize, trigger: Trigger) {
    if trigger == Trigger::Sense {
        let at = turn.entity(slot).at;
        let wet = turn
            .world
            .entities()
            .iter()
            .any(|entity| entity.streams_over(at));
        switch(turn, slot, wet || turn.world.is_taken(turn.level, at));
    }
}

/// A gate is open while every plate is down, and never shuts on anything.
fn gate(turn: &mut Turn, slot: usize, trigger: Trigger) {
    if trigger == Trigger::React {
        let at = turn.entity(slot).at;
        let powered = turn
            .world
            .tagged(turn.level, Tag::Plate)
            .all(|plate| plate.on);
        switch(turn, slot, !powered && !turn.world.is_taken(turn.level, at));
    }
}

fn must_hold(turn: &mut Turn, slot: usize, trigger: Trigger) {
    if trigger == Trigger::React {
        if is_underfoot(turn, slot) {
            // Where it was picked up no longer matters, and forgetting keeps equal worlds equal.
            let entity = turn.entity(slot);
            entity.presence = Presence::Held;
            entity.at = entity.origin;
            turn.events.push(Event::Collected(slot));
        }
        turn.world.locked |= turn.entity(slot).presence != Presence::Held;
    }
}

fn must_hit(turn: &mut Turn, slot: usize, trigger: Trigger) {
    turn.world.locked |= trigger == Trigger::React && !turn.entity(slot).unstuck;
}

/// A friend who lives to the end of a loop is out of it.
fn must_save(turn: &mut Turn, slot: usize, trigger: Trigger) {
    if trigger == Trigger::LoopEnded && turn.entity(slot).is_here() {
        turn.entity(slot).presence = Presence::Saved;
        turn.events.push(Event::Saved(slot));
    }
    turn.world.locked |= trigger == Trigger::React && turn.entity(slot).presence != Presence::Saved;
}

fn exit(turn: &mut Turn, slot: usize, trigger: Trigger) {
    match trigger {
        Trigger::Bumped(_) if turn.world.locked => turn.events.push(Event::Rattled(slot)),
        Trigger::Bumped(_) => turn.world.fate = Fate::Escaped,
        _ => {}
    }
}

fn kissable(turn: &mut Turn, slot: usize, trigger: Trigger) {
    if matches!(trigger, Trigger::Bumped(_)) {
        turn.events.push(Event::Kissed(slot));
    }
}

fn edible(turn: &mut Turn, slot: usize, trigger: Trigger) {
    if trigger == Trigger::React && is_underfoot(turn, slot) {
        turn.entity(slot).presence = Presence::Gone;
        turn.events.push(Event::Ate(slot));
    }
}

fn is_due(turn: &Turn, slot: usize, trigger: Trigger) -> bool {
    trigger == Trigger::Beat && turn.world.beat.is_multiple_of(turn.tile(slot).pace)
}

fn is_underfoot(turn: &Turn, slot: usize) -> bool {
    let entity = turn.world.entities()[slot];
    entity.is_here() && entity.at == turn.world.hero
}

fn switch(turn: &mut Turn, slot: usize, on: bool) {
    let entity = turn.entity(slot);
    if !entity.unstuck && std::mem::replace(&mut entity.on, on) != on {
        turn.events.push(Event::Switched(slot));
    }
}

/// Harms the hero and any friend in a cell. Nothing can happen to a friend who is frozen.
fn hurt(turn: &mut Turn, cell: Cell) {
    if turn.world.hero == cell {
        turn.world.fate = Fate::Hurt;
    }
    for slot in turn.slots() {
        let entity = *turn.entity(slot);
        if entity.at == cell
            && entity.is_here()
            && !entity.unstuck
            && turn.tile(slot).has(Tag::MustSave)
        {
            lose(turn, slot);
        }
    }
}

fn lose(turn: &mut Turn, slot: usize) {
    turn.entity(slot).presence = Presence::Gone;
    turn.events.push(Event::Lost(slot));
}
