//! Where a value comes from when zero will not do.

use crate::*;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::de::{self, Deserialize, Deserializer};
use std::net::Ipv4Addr;
use std::num::NonZeroU8;

/// Accepts only what its `expecting` message describes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
struct Hex(String);

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Hex(String::new()))
    }
}

impl de::Visitor<'_> for Hex {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a colour such as \"#ff8800\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        if text.starts_with('#') {
            Ok(Self(text.into()))
        } else {
            Err(E::custom("no #"))
        }
    }
}

types! {
    #[serde(rename = "Foe")] struct Before { hp: u8 }
    struct Foe<T> { new: T, hp: u8 }
}

fn filled<T: Serialize + DeserializeOwned + PartialEq + Debug + Clone>(new: T) {
    let foes = [1, 2]
        .map(|hp| Foe {
            new: new.clone(),
            hp,
        })
        .to_vec();
    check(
        vec![Before { hp: 1 }, Before { hp: 2 }],
        Some(vec![]),
        foes,
        &[],
        &["it[].new"],
    );
}

#[test]
fn values_are_made_up() {
    types! {
        struct Stats { level: NonZeroU8, tint: Hex, #[serde(alias = "old")] at: glam::Vec2, tags: Vec<u8> }
    }
    filled(NonZeroU8::MIN);
    filled(Hex("#ff8800".into()));
    filled((
        false,
        String::new(),
        None::<u8>,
        [0.0; 3],
        std::time::Duration::ZERO,
    ));
    filled(Stats {
        level: NonZeroU8::MIN,
        tint: Hex("#ff8800".into()),
        at: glam::Vec2::ZERO,
        tags: vec![],
    });
}

#[test]
fn recursive_types_end() {
    types! {
        enum Plan { Both(Box<Plan>, Box<Plan>), Wait(u8) }
        struct Link(Option<Box<Link>>);
    }
    filled(Plan::Wait(0));
    lost(5, Link(None));
}

#[test]
fn a_made_up_generator_is_not_stuck() {
    let mut foe = migrate::<Foe<Xoshiro256PlusPlus>>(Before { hp: 1 }, None).value;
    assert_ne!(foe.new.next_u64(), foe.new.next_u64());
    unchanged(Xoshiro256PlusPlus::seed_from_u64(4));
}

#[test]
fn a_value_of_the_same_type_is_borrowed() {
    let home = Ipv4Addr::new(1, 2, 3, 4);
    let away = Ipv4Addr::new(5, 6, 7, 8);
    let expected = (vec![Foe { new: home, hp: 1 }], away);
    check(
        (vec![Before { hp: 1 }], away),
        Some((vec![], home)),
        expected,
        &[],
        &["it.0[].new"],
    );
}

#[test]
fn an_element_is_dropped_only_as_a_last_resort() {
    let old = vec!["1.2.3.4", "nowhere", "5.6.7.8"];
    check(
        old,
        None,
        vec![Ipv4Addr::new(1, 2, 3, 4), Ipv4Addr::new(5, 6, 7, 8)],
        &["it[]"],
        &[],
    );
}

#[test]
fn an_error_names_the_path() {
    let old = bytes(&Game {
        it: Before { hp: 1 },
        score: 0,
    });
    assert_eq!(
        decode::<Game<Foe<Ipv4Addr>>>(&old, &mut || None)
            .unwrap_err()
            .path(),
        "it.new"
    );
}

#[test]
fn every_element_of_a_large_list_may_misfit() {
    let restored = migrate::<Vec<Foe<NonZeroU8>>>(vec![Foe { new: 0, hp: 3 }; 50_000], None);
    assert_eq!(
        restored.value,
        vec![
            Foe {
                new: NonZeroU8::MIN,
                hp: 3
            };
            50_000
        ]
    );
}

#[test]
fn a_recursive_type_that_cannot_be_made_up_costs_only_what_holds_it() {
    types! {
        struct Node { children: Vec<Node>, address: Ipv4Addr }
    }
    check(
        Some(Before { hp: 1 }),
        None,
        None::<Foe<Node>>,
        &["it"],
        &[],
    );
}
