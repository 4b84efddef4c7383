//! Snapshots and saves, damaged or written by other types.

#![no_main]

use jamjack_api::prelude::*;
use jamjack_state::{Value, decode, encode};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, Serialize, Deserialize)]
struct State {
    name: String,
    score: (u8, i64, f32, char),
    foes: Pool<Foe>,
    bag: BTreeMap<String, Option<Option<u16>>>,
    tiles: [bool; 3],
    next: Option<Box<State>>,
    note: Note,
}

#[derive(Serialize, Deserialize)]
enum Foe {
    Asleep,
    Walking(Vec2),
    Chasing(u32, Timer),
    Boss { phases: Vec<Foe>, health: f64 },
}

#[derive(Default, Serialize, Deserialize)]
#[serde(untagged)]
enum Note {
    #[default]
    None,
    Count(u32),
    Place {
        x: f32,
    },
}

fn sample() -> Vec<u8> {
    let mut state = State {
        name: "name".into(),
        next: Some(Box::default()),
        note: Note::Place { x: 1.0 },
        ..State::default()
    };
    let phases = vec![
        Foe::Asleep,
        Foe::Walking(Vec2::ONE),
        Foe::Chasing(3, Timer::new()),
    ];
    state.foes.spawn(Foe::Boss {
        phases,
        health: 1.0,
    });
    state.foes.spawn(Foe::Asleep);
    state.bag.insert("key".into(), Some(None));
    let mut bytes = Vec::new();
    encode(&state, &mut bytes).unwrap();
    bytes
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Also laid over a real snapshot, so that the search needs no seed to get past the header.
    let laid_over = sample()
        .iter()
        .zip(bytes.iter().chain(std::iter::repeat(&0)))
        .map(|(a, b)| a ^ b)
        .collect();
    for bytes in [bytes.to_vec(), laid_over] {
        if let Ok(value) = Value::parse(&bytes) {
            assert_eq!(
                Value::parse(&value.to_bytes()).unwrap().to_string(),
                value.to_string()
            );
        }
        for fresh in [None, Some(sample())] {
            if let Ok(restored) = decode::<State>(&bytes, &mut || fresh.clone()) {
                _ = encode(&restored.value, &mut Vec::new());
            }
        }
    }
});
