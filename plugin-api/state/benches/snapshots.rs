//! Encoding, decoding and migrating 20,000 entities of eight fields.

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{Vec2, vec2};
use jamjack_state::{decode, encode};
use serde::{Deserialize, Serialize};
use std::num::NonZeroU8;

#[derive(Serialize, Deserialize)]
enum Kind {
    Bat,
    Slime,
}

#[derive(Serialize, Deserialize)]
struct Entity {
    position: Vec2,
    velocity: Vec2,
    kind: Kind,
    hp: i32,
    age: u32,
    angle: f32,
    alive: bool,
    target: Option<u32>,
}

#[derive(Deserialize)]
enum FewerKinds {
    Bat,
}

/// `Entity` with a variant and a field removed, a field retyped, and a field that has no zero added.
#[derive(Deserialize)]
#[serde(rename = "Entity")]
#[expect(dead_code, reason = "only decoded")]
struct Changed {
    level: NonZeroU8,
    position: Vec2,
    velocity: Vec2,
    kind: FewerKinds,
    hp: f32,
    age: u32,
    alive: bool,
    target: Option<u32>,
}

fn entity(n: u32) -> Entity {
    Entity {
        position: vec2(n as f32, 4.0),
        velocity: Vec2::X,
        kind: if n.is_multiple_of(2) {
            Kind::Bat
        } else {
            Kind::Slime
        },
        hp: 10,
        age: n,
        angle: 0.5,
        alive: true,
        target: n.checked_sub(10_000),
    }
}

fn snapshots(criterion: &mut Criterion) {
    let entities: Vec<_> = (0..20_000).map(entity).collect();
    let mut bytes = Vec::new();
    let mut out = Vec::new();
    encode(&entities, &mut bytes).unwrap();
    criterion.bench_function("encode", |b| {
        b.iter(|| encode(&entities, &mut out).unwrap())
    });
    criterion.bench_function("decode", |b| {
        b.iter(|| decode::<Vec<Entity>>(&bytes, &mut || None).unwrap())
    });
    criterion.bench_function("migrate", |b| {
        b.iter(|| decode::<Vec<Changed>>(&bytes, &mut || None).unwrap())
    });
}

criterion_group!(benches, snapshots);
criterion_main!(benches);
