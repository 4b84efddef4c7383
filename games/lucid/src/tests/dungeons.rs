//! Growing dungeons, and refusing rooms that cannot make one.

use super::*;
use crate::content::dungeon;
use crate::content::dungeon::Dungeon;
use crate::content::layouts::{self, Layout, Sketch};
use crate::room::Side;
use crate::room::Side::{Down, Left, Right, Up};
use jamjack_api::rand::SeedableRng;
use std::collections::{BTreeMap, BTreeSet};

/// Walks a built room tile by tile from one cell, and counts the safe tiles that it misses.
fn unreached(room: &Room, from: IVec2) -> usize {
    let mut left = room.clone();
    let mut frontier = vec![from];
    while let Some(cell) = frontier.pop() {
        if left.cell(cell).is_safe() {
            left.set(cell, Cell::Block);
            frontier.extend(Side::ALL.map(|side| cell + side.step()));
        }
    }
    left.cells()
        .filter(|&cell| left.cell(cell).is_safe())
        .count()
}

#[test]
fn over_10_000_seeds_every_door_is_matched_and_every_tile_can_be_walked_to() {
    let content = content(&Play::new(0));
    // A room's tiles follow from its layout and its doors, so each such pair is walked once.
    let mut walked = BTreeSet::new();
    let mut sizes: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
    for (seed, floor) in
        (0..10_000).flat_map(|seed| content.floors.iter().map(move |floor| (seed, floor)))
    {
        let places = Dungeon::grow(floor, &content.layouts, &mut Random::seed_from_u64(seed))
            .unwrap()
            .places;
        let mut reached = BTreeSet::from([0]);
        let mut frontier = vec![0];
        while let Some(index) = frontier.pop() {
            let place = &places[index];
            let layout = &content.layouts[&places[index].layout];
            for (side, next) in place.exits() {
                assert!(layout.connects(side), "seed {seed}");
                assert_eq!(places[next].cell, place.cell + side.step(), "seed {seed}");
                assert_eq!(
                    places[next].doors[side.opposite() as usize],
                    Some(index),
                    "seed {seed}"
                );
                frontier.extend(reached.insert(next).then_some(next));
            }
            if walked.insert((place.layout, place.doors.map(|door| door.is_some()))) {
                let room = place.build(layout);
                assert!(
                    place
                        .exits()
                        .all(|(side, _)| room.cell(room.door(side)).is_safe())
                );
                assert_eq!(
                    unreached(&room, room.doorstep(layout.connections[0])),
                    0,
                    "{}",
                    place.layout
                );
            }
            assert!(
                !floor.specials.contains(&place.kind) || place.exits().count() == 1,
                "seed {seed}"
            );
        }
        assert_eq!(reached.len(), places.len(), "seed {seed}");
        let specials = places[places.len() - floor.specials.len()..]
            .iter()
            .map(|place| place.kind);
        assert!(specials.eq(floor.specials.iter().copied()), "seed {seed}");
        sizes.entry(&floor.title).or_default().insert(places.len());
    }
    let used: BTreeSet<Name> = walked.iter().map(|&(layout, _)| layout).collect();
    assert!(used.len() >= 30 && used.len() == content.layouts.len());
    assert_eq!(sizes.values().filter(|sizes| sizes.len() >= 3).count(), 3);
}

fn sketch(kind: RoomKind, connections: &[Side], rows: &[&str]) -> Sketch {
    Sketch {
        kind,
        connections: connections.into(),
        rows: rows.iter().map(|&row| row.into()).collect(),
    }
}

fn refusal(rooms: &[(RoomKind, &[Side])]) -> String {
    let named = rooms
        .iter()
        .enumerate()
        .map(|(index, &(kind, connections))| {
            (
                Name::new(&index.to_string()),
                sketch(kind, connections, &["...", ".X.", "..."]),
            )
        });
    layouts::check(named.collect())
        .and_then(|layouts| dungeon::check(layouts, &content(&Play::new(0)).floors))
        .err()
        .unwrap()
}

#[test]
fn rooms_that_cannot_make_a_dungeon_say_why() {
    use RoomKind::{Boss, Fight, Start};
    assert_eq!(
        refusal(&[]),
        "these rooms cannot make \"The Counting Meadow\": there is no Start room; add one"
    );
    let unmatched = refusal(&[(Start, &[Up]), (Fight, &[Left, Right])]);
    assert!(
        unmatched.contains("after 1 rooms, no free connection has a Fight room"),
        "{unmatched}"
    );
    let dead_ends = refusal(&[(Start, &[Left, Right]), (Fight, &[Left]), (Fight, &[Right])]);
    assert!(dead_ends.contains("after 3 rooms"), "{dead_ends}");
    let no_boss_fits = refusal(&[(Start, &[Right]), (Fight, &[Left, Right]), (Boss, &[Down])]);
    assert!(
        no_boss_fits.contains("no free connection has a Boss room"),
        "{no_boss_fits}"
    );
}

#[test]
fn a_faulty_layout_names_the_tile() {
    let fault = |rows: &[&str]| {
        Layout::new(sketch(RoomKind::Fight, &[Left], rows))
            .err()
            .unwrap()
    };
    assert!(fault(&[".#.", ".^.", ". ."]).starts_with("row 1, column 3 cannot be walked to"));
    assert_eq!(
        fault(&["...", "#..", "..."]),
        "it connects Left, so row 2, column 1 must be floor"
    );
    assert!(fault(&["...", ".é.", "..."]).starts_with("row 2, column 2: 'é' is no tile"));
    assert!(fault(&["...", "..", "..."]).starts_with("row 2 has 2 tiles"));
    assert!(fault(&[]).starts_with("it is 0 by 0"));
}

#[test]
#[should_panic(expected = "rooms.ron: these rooms cannot make")]
fn saving_hopeless_rooms_is_reported_against_the_file() {
    started(1)
        .save_data(
            "rooms",
            r#"{ "cell": (kind: Start, connections: [Up], rows: ["X"]) }"#,
        )
        .step(1);
}
