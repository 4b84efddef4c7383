//! Variants that are added, removed, reordered and reshaped.

use crate::*;

mod old {
    types! {
        pub enum Kind { Bat, Gone(u8), Slime { size: u8 }, Ghost, Arrow(u8), Bomb(u8, u8), Coin(u8) }
    }
}

types! {
    enum Kind { Rat, Slime { hue: u8, size: f32 }, Bat, Ghost { fade: u8 }, Arrow(u8, u8), Bomb { fuse: u8 }, Coin }
    struct Foe<K> { kind: K, hp: u8 }
}

#[test]
fn a_removed_variant_resets_only_the_elements_that_held_it() {
    let old = [
        (old::Kind::Bat, 1),
        (old::Kind::Gone(4), 2),
        (old::Kind::Bat, 3),
    ];
    let new = [(Kind::Bat, 1), (Kind::Rat, 2), (Kind::Bat, 3)];
    let old = old.map(|(kind, hp)| Foe { kind, hp });
    let new = new.map(|(kind, hp)| Foe { kind, hp });
    check(
        old.to_vec(),
        Some(vec![]),
        new.to_vec(),
        &["it[].kind"],
        &[],
    );
}

#[test]
fn a_reshaped_variant_stays_that_variant() {
    check(
        old::Kind::Slime { size: 2 },
        None,
        Kind::Slime { hue: 0, size: 2.0 },
        &[],
        &["it.Slime.hue"],
    );
    check(
        old::Kind::Ghost,
        Some(Kind::Ghost { fade: 9 }),
        Kind::Ghost { fade: 9 },
        &[],
        &["it.Ghost.fade"],
    );
    check(
        old::Kind::Arrow(3),
        None,
        Kind::Arrow(3, 0),
        &[],
        &["it.Arrow.1"],
    );
    check(
        old::Kind::Bomb(3, 4),
        None,
        Kind::Bomb { fuse: 0 },
        &["it.Bomb"],
        &["it.Bomb.fuse"],
    );
    check(old::Kind::Coin(3), None, Kind::Coin, &["it.Coin"], &[]);
}

#[test]
fn numbers_and_strings_are_not_variants() {
    lost(2, Kind::Coin);
    lost("Bat", Kind::Coin);
    lost(Kind::Bat, 7);
}
