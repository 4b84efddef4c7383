//! Growing a floor from premade rooms, and then giving it doors.

use super::floors::Floor;
use super::layouts::Layout;
use crate::name::{Catalog, Name};
use crate::room::{Cell, Room, RoomKind, Side};
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use serde::{Deserialize, Serialize};

/// Growth can wall itself in by bad luck. This many failures in a row are the rooms' fault.
const ATTEMPTS: u32 = 60;

#[derive(Default, Serialize, Deserialize)]
pub struct Dungeon {
    /// The first is where the floor starts.
    pub places: Vec<Place>,
}

/// One room's place in the grid.
#[derive(Serialize, Deserialize)]
pub struct Place {
    pub cell: IVec2,
    pub layout: Name,
    pub kind: RoomKind,
    /// Rooms between here and the start, the way that the floor grew.
    pub distance: u32,
    /// The place behind the door on each [`Side`].
    pub doors: [Option<usize>; 4],
    pub visited: bool,
    pub cleared: bool,
    /// The crates that have been shot.
    pub broken: Vec<IVec2>,
}

impl Place {
    pub fn exits(&self) -> impl Iterator<Item = (Side, usize)> + use<> {
        Side::ALL
            .into_iter()
            .zip(self.doors)
            .filter_map(|(side, door)| Some((side, door?)))
    }

    /// The layout's tiles, with a bridge to each door.
    pub fn build(&self, layout: &Layout) -> Room {
        let mut room = layout.room.clone();
        for (side, _) in self.exits() {
            room.set(room.door(side), Cell::Floor);
        }
        for &cell in &self.broken {
            room.set(cell, Cell::Floor);
        }
        room
    }
}

impl Dungeon {
    pub fn grow(
        floor: &Floor,
        layouts: &Catalog<Layout>,
        dice: &mut Random,
    ) -> Result<Self, String> {
        let mut cause = String::new();
        for _ in 0..ATTEMPTS {
            match Self::attempt(floor, layouts, dice) {
                Ok(dungeon) => return Ok(dungeon),
                Err(failure) => cause = failure,
            }
        }
        Err(format!(
            "these rooms cannot make \"{}\": {cause}",
            floor.title
        ))
    }

    fn attempt(
        floor: &Floor,
        layouts: &Catalog<Layout>,
        dice: &mut Random,
    ) -> Result<Self, String> {
        let first = if floor.chase.is_some() {
            RoomKind::Escape
        } else {
            RoomKind::Start
        };
        let fights = std::iter::repeat_n(
            RoomKind::Fight,
            dice.random_range(floor.fights.0..=floor.fights.1),
        );
        let mut dungeon = Self::default();
        for kind in [first]
            .into_iter()
            .chain(fights)
            .chain(floor.specials.iter().copied())
        {
            if !layouts.values().any(|layout| layout.kind == kind) {
                return Err(format!("there is no {kind:?} room; add one"));
            }
            dungeon.add(kind, layouts, dice).ok_or_else(|| {
                format!(
                    "after {} rooms, no free connection has a {kind:?} room to match it; \
                     add rooms with more connections (Left joins Right, and Up joins Down)",
                    dungeon.places.len()
                )
            })?;
        }
        dungeon.make_doors(layouts);
        Ok(dungeon)
    }

    fn add(&mut self, kind: RoomKind, layouts: &Catalog<Layout>, dice: &mut Random) -> Option<()> {
        let fitting = |entrance: Option<Side>| {
            let fits = move |layout: &Layout| entrance.is_none_or(|side| layout.connects(side));
            layouts
                .iter()
                .filter(move |(_, layout)| layout.kind == kind && fits(layout))
                .map(|(&name, _)| name)
        };
        let (cell, distance, entrance) = if self.places.is_empty() {
            (IVec2::ZERO, 0, None)
        } else {
            let matched = Side::ALL.map(|side| fitting(Some(side.opposite())).next().is_some());
            let (parent, side) = self.opening(kind, matched, layouts, dice)?;
            (
                parent.cell + side.step(),
                parent.distance + 1,
                Some(side.opposite()),
            )
        };
        let repeats = |name: &Name| self.places.iter().any(|place| place.layout == *name);
        let layout =
            dice.pick_weighted(
                fitting(entrance),
                |name| if repeats(name) { 0.01 } else { 1.0 },
            )?;

        self.places.push(Place {
            cell,
            layout,
            kind,
            distance,
            doors: [None; 4],
            visited: false,
            cleared: false,
            broken: Vec::new(),
        });
        Some(())
    }

    /// Picks a free connection for a room of this kind to grow from.
    fn opening(
        &self,
        kind: RoomKind,
        matched: [bool; 4],
        layouts: &Catalog<Layout>,
        dice: &mut Random,
    ) -> Option<(&Place, Side)> {
        let grows = |place: &Place| matches!(place.kind, RoomKind::Start | RoomKind::Fight);
        let openings = self
            .places
            .iter()
            .filter(|place| grows(place))
            .flat_map(|place| {
                let connections = layouts[&place.layout].connections.iter();
                connections
                    .filter(|&&side| matched[side as usize])
                    .map(move |&side| (place, side))
            });
        dice.pick_weighted(openings, |&(parent, side)| {
            let cell = parent.cell + side.step();
            let touching = self
                .places
                .iter()
                .filter(|place| place.cell.manhattan_distance(cell) == 1)
                .count();
            let far = parent.distance as f32 + 1.0;
            match kind {
                _ if self.find(cell).is_some() => 0.0,
                // Mostly branches, with a loop now and then.
                RoomKind::Fight => 1.0 / (touching * touching) as f32,
                _ if touching > 1 => 0.0,
                RoomKind::Boss => pow(far, 12.0),
                _ => far,
            }
        })
    }

    /// Puts a door wherever two neighbours both have a connection.
    fn make_doors(&mut self, layouts: &Catalog<Layout>) {
        for index in 0..self.places.len() {
            let connects = |index: usize, side| layouts[&self.places[index].layout].connects(side);
            let doors = Side::ALL.map(|side| {
                let neighbour = self.find(self.places[index].cell + side.step())?;
                (connects(index, side) && connects(neighbour, side.opposite())).then_some(neighbour)
            });
            self.places[index].doors = doors;
        }
    }

    fn find(&self, cell: IVec2) -> Option<usize> {
        self.places.iter().position(|place| place.cell == cell)
    }
}

/// Passes the layouts if every floor can be built from them.
pub fn check(layouts: Catalog<Layout>, floors: &[Floor]) -> Result<Catalog<Layout>, String> {
    for floor in floors {
        Dungeon::grow(floor, &layouts, &mut Random::seed_from_u64(0))?;
    }
    Ok(layouts)
}
