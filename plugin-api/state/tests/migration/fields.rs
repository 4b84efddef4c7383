//! Fields, numbers, options and collections.

use crate::*;
use glam::{IVec2, Vec2, Vec3, vec2, vec3};
use std::collections::{BTreeMap, BTreeSet};

mod old {
    types! {
        #[derive(Eq, PartialOrd, Ord)]
        pub struct Foe { pub hp: u8, pub name: String, pub gone: Vec<u8> }
    }
}

types! {
    #[derive(Eq, PartialOrd, Ord)]
    struct Foe { armour: u8, name: String, hp: u32 }
}

fn before(hp: u8) -> old::Foe {
    old::Foe {
        hp,
        name: "bat".into(),
        gone: vec![1, 2],
    }
}

fn after(hp: u32, armour: u8) -> Foe {
    Foe {
        armour,
        name: "bat".into(),
        hp,
    }
}

#[test]
fn a_field_that_is_gone_is_listed_once_unless_an_alias_takes_it() {
    types! {
        struct Aliased { hp: u8, name: String, #[serde(alias = "gone")] back: Vec<u8> }
    }
    let foes = vec![before(1), before(2)];
    assert_eq!(migrate::<Vec<Foe>>(&foes, None).dropped, ["it[].gone"]);
    assert_eq!(migrate::<Vec<Aliased>>(&foes, None).dropped, [""; 0]);
}

#[test]
fn fields_are_added_removed_and_reordered_inside_every_container() {
    check(
        before(3),
        Some(after(9, 5)),
        after(3, 5),
        &[],
        &["it.armour"],
    );
    check(
        Some(Box::new(before(3))),
        None,
        Some(Box::new(after(3, 0))),
        &[],
        &["it.armour"],
    );
    check(
        vec![before(1), before(2)],
        Some(vec![after(9, 5)]),
        vec![after(1, 5), after(2, 5)],
        &[],
        &["it[].armour"],
    );
    check(
        [before(1), before(2)],
        None,
        [after(1, 0), after(2, 0)],
        &[],
        &["it[].armour"],
    );
    check(
        (4, before(1)),
        None,
        (4, after(1, 0)),
        &[],
        &["it.1.armour"],
    );
    check(
        BTreeSet::from([before(1)]),
        None,
        BTreeSet::from([after(1, 0)]),
        &[],
        &["it[].armour"],
    );
    let old = BTreeMap::from([(before(1), before(2))]);
    let new = BTreeMap::from([(after(1, 0), after(2, 0))]);
    check(old, None, new, &[], &["it[].armour"]);
}

#[test]
fn a_new_field_comes_from_the_same_struct_elsewhere() {
    let fresh = (vec![], after(9, 5));
    let added = ["it.0[].armour", "it.1.armour"];
    check(
        (vec![before(1)], before(2)),
        Some(fresh),
        (vec![after(1, 5)], after(2, 5)),
        &[],
        &added,
    );
}

#[test]
fn numbers_are_kept_unless_they_would_change() {
    kept(5_u8, 5.0_f32);
    kept(200_u8, 200_u32);
    kept(-4.0_f64, -4_i8);
    kept(0.1_f64, 0.1_f32);
    kept(0.5_f32, 0.5_f64);
    lost(300, 7_u8);
    lost(-1, 7_u64);
    lost(1.5, 7_i32);
    lost(f32::NAN, 7_i32);
    lost(16_777_217, 7.0_f32);
    lost(1e300, 7.0_f32);
    lost(1, false);
    lost("5", 7);
    check(vec![1, 300, 3], None, vec![1_u8, 0, 3], &["it[]"], &[]);
}

#[test]
fn options_wrap_and_unwrap() {
    kept(5, Some(5));
    kept(Some(5), 5);
    kept(Some(5), Some(Some(5)));
    lost(None::<u8>, 7);
    lost(Some(None::<u8>), Some(7));
    unchanged(vec![Some(None), None, Some(Some(()))]);
}

#[test]
fn a_new_option_starts_as_a_new_game_has_it() {
    types! {
        #[serde(rename = "Level")] struct Before { n: u8 }
        struct Level { boss: Option<u8>, n: u8, key: Option<u8> }
    }
    let level = |n| Level {
        boss: Some(40),
        n,
        key: None,
    };
    check(
        Before { n: 3 },
        Some(level(0)),
        level(3),
        &[],
        &["it.boss", "it.key"],
    );
}

#[test]
fn arrays_change_length() {
    check([1, 2], Some([7, 8, 9]), [1, 2, 9], &[], &["it[]"]);
    check([1, 2, 3], None, [1, 2], &["it"], &[]);
    kept([1, 2], vec![1, 2]);
    kept(vec![1, 2], [1, 2]);
}

#[test]
fn a_struct_may_be_renamed_but_not_mistaken_for_another() {
    types! {
        struct Point { x: f32, y: f32 }
        struct Spot { y: f32, x: f32 }
        struct Slider { x: f32, value: f32 }
        struct Range(f32, f32);
        struct Metres(f32);
        struct Seconds(f32);
    }
    kept(Point { x: 1.0, y: 2.0 }, Spot { x: 1.0, y: 2.0 });
    lost(Point { x: 1.0, y: 2.0 }, Slider { x: 7.0, value: 7.0 });
    lost(Vec2::ONE, Slider { x: 7.0, value: 7.0 });
    lost(Vec2::ONE, Range(7.0, 7.0));
    lost(Metres(1.0), Seconds(7.0));
    kept(1.0, Metres(1.0));
    kept(Metres(1.0), 1.0);
    kept(Vec2::ONE, IVec2::ONE);
    check(
        vec2(1.0, 2.0),
        Some(Vec3::Z),
        vec3(1.0, 2.0, 1.0),
        &[],
        &["it.2"],
    );
}

#[test]
fn a_key_that_misfits_takes_no_other_keys_place() {
    let old = BTreeMap::from([(0, 'a'), (300, 'b'), (-1, 'c'), (4, 'd')]);
    check(
        old,
        None,
        BTreeMap::from([(0_u8, 'a'), (4, 'd')]),
        &["it[]"],
        &[],
    );
    check(
        BTreeSet::from([-1, 4]),
        None,
        BTreeSet::from([4_u8]),
        &["it[]"],
        &[],
    );
    check(
        BTreeMap::from([(1, 300), (2, 5)]),
        None,
        BTreeMap::from([(1, 0_u8), (2, 5)]),
        &["it[]"],
        &[],
    );
}

#[test]
fn an_unrelated_state_needs_a_fresh_one() {
    let error = decode::<Foe>(&bytes(&5), &mut || None).unwrap_err();
    assert_eq!(error.to_string(), "found a number, which does not fit Foe");
    let restored = decode::<Foe>(&bytes(&5), &mut || Some(bytes(&after(1, 2)))).unwrap();
    assert_eq!(
        (restored.value, restored.reset),
        (after(1, 2), vec!["(everything)".to_owned()])
    );
}
