//! Encodes a state as one version of its types and decodes it as the next.

/// Declares types that can be stored and compared.
macro_rules! types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $item
    )*};
}

mod attributes;
mod enums;
mod fields;
mod fillers;

use jamjack_state::{Restored, decode, encode};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;

types! {
    struct Game<T> { it: T, score: u32 }
}

fn bytes(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(value, &mut bytes).unwrap();
    bytes
}

/// Migrates `old` as the field `it` of a game, and checks that the field after it is untouched.
#[track_caller]
fn migrate<T: Serialize + DeserializeOwned>(old: impl Serialize, fresh: Option<T>) -> Restored<T> {
    let mut fresh = Some(fresh.map(|it| bytes(&Game { it, score: 0 })));
    let mut once = || fresh.take().expect("fresh is asked for only once");
    let Restored {
        value,
        reset,
        added,
        dropped,
    } = decode::<Game<T>>(&bytes(&Game { it: old, score: 77 }), &mut once).unwrap();
    assert_eq!(value.score, 77);
    Restored {
        value: value.it,
        reset,
        added,
        dropped,
    }
}

#[track_caller]
fn check<T>(old: impl Serialize, fresh: Option<T>, expected: T, reset: &[&str], added: &[&str])
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let restored = migrate(old, fresh);
    assert_eq!(restored.value, expected);
    assert_eq!(restored.reset, reset, "reset");
    assert_eq!(restored.added, added, "added");
}

#[track_caller]
fn kept<T: Serialize + DeserializeOwned + PartialEq + Debug>(old: impl Serialize, expected: T) {
    check(old, None, expected, &[], &[]);
}

#[track_caller]
fn lost<T: Serialize + DeserializeOwned + PartialEq + Debug + Clone>(
    old: impl Serialize,
    fresh: T,
) {
    check(old, Some(fresh.clone()), fresh, &["it"], &[]);
}

#[track_caller]
fn unchanged<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let restored = decode::<T>(&bytes(&value), &mut || {
        panic!("nothing needs a fresh state")
    })
    .unwrap();
    assert_eq!(
        restored,
        Restored {
            value,
            reset: vec![],
            added: vec![],
            dropped: vec![]
        }
    );
}
