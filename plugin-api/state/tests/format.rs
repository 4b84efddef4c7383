//! The bytes themselves: they round-trip, never change, and are safe to read when damaged.

use jamjack_state::{MAX_DEPTH, Value, decode, encode, to_ron};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Tree {
    Leaf,
    Numbers(u8, i16, u64, i64),
    #[serde(rename = "some-text")]
    Text(String, char),
    Place(glam::Vec2, f64),
    Maybe(Option<Option<Box<Tree>>>),
    List(Vec<Tree>),
    Map(BTreeMap<(i8, bool), Tree>),
    Fork {
        left: Box<Tree>,
        right: Branch,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Branch {
    id: Id,
    mark: Mark,
    trees: Box<[Tree; 1]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Id(u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Mark;

/// `Tree` after many edits at once, with each of serde's buffered forms.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Edited {
    Numbers(f32, u8, std::num::NonZeroU8),
    Place([i8; 3], Option<Either>),
    Maybe(Box<Edited>),
    List([Box<Edited>; 2]),
    Map(BTreeMap<(u8, bool), Option<Edited>>),
    Fork {
        right: Flattened,
        left: Tagged,
        new: std::collections::BTreeSet<u8>,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Either {
    Flag(bool),
    Count(u8),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
enum Tagged {
    Only { id: u8 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened {
    trees: Vec<Edited>,
    #[serde(flatten)]
    rest: Tagged,
}

fn tree() -> impl Strategy<Value = Tree> {
    let leaf = prop_oneof![
        Just(Tree::Leaf),
        any::<(u8, i16, u64, i64)>().prop_map(|(a, b, c, d)| Tree::Numbers(a, b, c, d)),
        (vec(any::<char>(), 0..6), any::<char>())
            .prop_map(|(text, c)| Tree::Text(text.into_iter().collect(), c)),
        any::<(f32, f32, f64)>().prop_map(|(x, y, z)| Tree::Place(glam::vec2(x, y), z)),
    ];
    leaf.prop_recursive(4, 32, 4, |inner| {
        prop_oneof![
            proptest::option::of(proptest::option::of(inner.clone().prop_map(Box::new)))
                .prop_map(Tree::Maybe),
            vec(inner.clone(), 0..4).prop_map(Tree::List),
            btree_map(any::<(i8, bool)>(), inner.clone(), 0..4).prop_map(Tree::Map),
            (inner.clone(), inner, any::<u32>()).prop_map(|(left, right, id)| Tree::Fork {
                left: left.into(),
                right: Branch {
                    id: Id(id),
                    mark: Mark,
                    trees: [right].into()
                }
            }),
        ]
    })
}

fn bytes(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![9];
    encode(value, &mut bytes).unwrap();
    bytes
}

/// Whatever is accepted must be a value that can be stored again.
fn read_every_way(damaged: &[u8]) {
    if let Ok(value) = Value::parse(damaged) {
        assert!(Value::parse(&value.to_bytes()).is_ok());
        assert!(to_ron(damaged).is_ok());
    }
    if let Ok(restored) = decode::<Edited>(damaged, &mut || None) {
        assert!(Value::parse(&bytes(&restored.value)).is_ok());
    }
    for fresh in [None, Some(damaged.to_vec())] {
        if let Ok(restored) = decode::<Tree>(damaged, &mut || fresh.clone()) {
            assert!(Value::parse(&bytes(&restored.value)).is_ok());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn values_round_trip(tree in tree()) {
        let bytes = bytes(&tree);
        prop_assert_eq!(&decode::<Tree>(&bytes, &mut || panic!("not needed")).unwrap().value, &tree);
        prop_assert_eq!(&Value::parse(&bytes).unwrap().to_bytes(), &bytes);
        prop_assert_eq!(ron::from_str::<Tree>(&to_ron(&bytes).unwrap()).unwrap(), tree);
    }

    #[test]
    fn any_state_migrates_and_then_stays_as_it_is(trees in vec(tree(), 0..4)) {
        let first = decode::<Vec<Edited>>(&bytes(&trees), &mut || None).unwrap().value;
        prop_assert_eq!(first.len(), trees.len());
        let second = decode::<Vec<Edited>>(&bytes(&first), &mut || panic!("not needed")).unwrap();
        prop_assert_eq!(second.value, first);
    }

    #[test]
    fn the_widest_integers_round_trip(pair in any::<(u128, i128)>()) {
        let value = (pair, u128::MAX, i128::MIN);
        prop_assert_eq!(decode(&bytes(&value), &mut || None).ok().map(|restored| restored.value), Some(value));
    }

    #[test]
    fn changed_bytes_do_no_harm(tree in tree(), edits in vec((any::<usize>(), prop_oneof![0_u8..26, any::<u8>()]), 1..4)) {
        let mut bytes = bytes(&tree);
        let len = bytes.len();
        for (at, byte) in edits {
            bytes[at % len] = byte;
        }
        read_every_way(&bytes);
    }

    #[test]
    fn random_bytes_do_no_harm(body in vec(0_u8..27, 0..40), noise in vec(any::<u8>(), 0..40)) {
        read_every_way(&with_body(&body));
        read_every_way(&noise);
    }

    #[test]
    fn a_cut_snapshot_is_refused(tree in tree(), at in any::<usize>()) {
        let bytes = bytes(&tree);
        prop_assert!(decode::<Tree>(&bytes[..at % bytes.len()], &mut || None).is_err());
    }
}

fn with_body(body: &[u8]) -> Vec<u8> {
    [
        &[1],
        &(body.len() as u32 + 5).to_le_bytes()[..],
        body,
        &[0, 0],
    ]
    .concat()
}

#[test]
fn the_bytes_of_version_1_never_change() {
    #[derive(Serialize)]
    struct Save {
        best: (u32, i8, f32, Option<&'static str>),
        last: Tree,
    }
    let body = [
        24, 1, 0, 22, 6, 0xac, 2, 9, 3, 14, 0, 0, 0x80, 0x3f, 20, 17, 1, b'a', 0, 24, 0, 0, 0,
    ];
    let table = b"\x02\x00\x04\x04Tree\x04Leaf\x03\x04Save\x02\x04best\x04last";
    let expected = [&[1, 28, 0, 0, 0], &body[..], table].concat();
    assert_eq!(
        bytes(&Save {
            best: (300, -2, 1.0, Some("a")),
            last: Tree::Leaf
        }),
        expected
    );
}

#[test]
fn floats_keep_every_bit() {
    let a = 0x7fa0_1234;
    let b = 0xfff4_0000_0000_0001;
    let stored = bytes(&(f32::from_bits(a), f64::from_bits(b), f32::NEG_INFINITY));
    let (x, y, _) = decode::<(f32, f64, f32)>(&stored, &mut || None)
        .unwrap()
        .value;
    assert_eq!((x.to_bits(), y.to_bits()), (a, b));
    assert_eq!(to_ron(&stored).unwrap(), "(NaN, NaN, -inf)");
}

#[test]
fn nesting_is_limited_alike_in_both_directions() {
    let nested = |levels| (0..levels).fold(Tree::Leaf, |tree, _| Tree::List(vec![tree]));
    let deepest = bytes(&nested(MAX_DEPTH / 2));
    assert_eq!(
        decode::<Tree>(&deepest, &mut || None).unwrap().value,
        nested(MAX_DEPTH / 2)
    );
    assert!(to_ron(&deepest).is_ok());
    assert!(encode(&nested(MAX_DEPTH / 2 + 1), &mut Vec::new()).is_err());
    for tag in [20, 21] {
        assert!(
            Value::parse(&with_body(&vec![tag; 1_000_000]))
                .unwrap_err()
                .to_string()
                .contains("nested")
        );
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    assert!(
        to_ron(&[2, 0, 0, 0, 0])
            .unwrap_err()
            .to_string()
            .contains("newer Jamjack")
    );
}

#[test]
fn an_edited_number_stays_within_its_type() {
    let mut value = Value::parse(&bytes(&(1_u8, 1_i8))).unwrap();
    value.children_mut()[0].set_number(900.0);
    value.children_mut()[1].set_number(-900.0);
    assert_eq!(value.to_bytes(), bytes(&(255_u8, -128_i8)));
}
