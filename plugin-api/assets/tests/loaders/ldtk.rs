//! LDtk projects.

use crate::project::{Project, png};
use jamjack_abi::assets::kind;
use jamjack_abi::map::{Content, FLIP_X, Map, Object, Property};

const DEFINITIONS: &str = r##""defs": {
    "tilesets": [{"uid": 1, "identifier": "Land", "relPath": "land.png", "tileGridSize": 4, "spacing": 0, "padding": 0,
        "enumTags": [{"enumValueId": "Water", "tileIds": [1]}], "customData": [{"tileId": 1, "data": "deep"}]}],
    "layers": [{"uid": 2, "identifier": "Walls", "intGridValues": [{"value": 1, "identifier": "rock", "color": "#102030"}]}]}"##;
const LAYERS: &str = r##""layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 4, "entityInstances": [
        {"__identifier": "Door", "iid": "door", "px": [4, 8], "__pivot": [0.5, 1], "width": 4, "height": 8, "fieldInstances": [
            {"__identifier": "key", "__type": "EntityRef", "__value": {"entityIid": "key"}},
            {"__identifier": "loot", "__type": "Array<LocalEnum.Item>", "__value": ["Gold", "Meat"]},
            {"__identifier": "exit", "__type": "Point", "__value": {"cx": 1, "cy": 0}},
            {"__identifier": "note", "__type": "String", "__value": null}]},
        {"__identifier": "Key", "iid": "key", "px": [0, 0], "__pivot": [0, 0], "width": 4, "height": 4}]},
    {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 4, "__cWid": 2, "layerDefUid": 2, "__tilesetDefUid": 1,
        "intGridCsv": [0, 1, 1, 0],
        "autoLayerTiles": [{"px": [4, 0], "src": [0, 0], "f": 0}, {"px": [5, 1], "src": [4, 0], "f": 1, "a": 0.5}]}]"##;

fn level(name: &str, rest: &str) -> String {
    format!(
        r#"{{"identifier": "{name}", "iid": "{name}", "worldX": -1, "worldY": -1, "pxWid": 8, "pxHei": 8, {rest}}}"#
    )
}

/// Two levels side by side, of which the second has a file of its own.
pub fn ldtk() -> String {
    let cave = level("Cave", LAYERS);
    let hall = level(
        "Hall",
        r#""layerInstances": null, "externalRelPath": "game/Hall.ldtkl""#,
    );
    format!(
        r#"{{"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", {DEFINITIONS}, "levels": [{cave}, {hall}]}}"#
    )
}

pub fn project() -> Project {
    Project::new()
        .with("land.png", png(8, 4))
        .with("game.ldtk", ldtk())
        .with("game/Hall.ldtkl", level("Hall", LAYERS))
}

fn objects(map: &Map, layer: usize) -> &[Object] {
    let Content::Objects { objects, .. } = &map.layers[layer].content else {
        panic!("no objects")
    };
    objects
}

#[test]
fn a_projects_levels_are_joined_into_one_map() {
    let (map, supplement) = project().map("game");
    assert_eq!(supplement.mistakes, [""; 0]);
    assert_eq!((map.cells, map.tile_size), ([0, 0, 4, 2], [4, 4]));
    assert_eq!(
        Vec::from_iter(map.layers.iter().map(|layer| &layer.name)),
        ["Walls", "Things", "levels"]
    );
    let hall = &objects(&map, 2)[1];
    assert_eq!((&*hall.name, hall.position), ("Hall", [8.0, 0.0]));
    let second_door = &objects(&map, 1)[2];
    assert_eq!(second_door.position, [10.0, 0.0]);
    assert_eq!(
        second_door.properties[0],
        ("exit.x".into(), Property::Float(14.0))
    );
}

#[test]
fn an_integer_grid_answers_queries_and_its_auto_tiles_are_drawn() {
    let (map, supplement) = project().map("game#Hall");
    let Content::Tiles(chunks) = &map.layers[0].content else {
        panic!("no tiles")
    };
    let cells = [0, 1, 16, 17].map(|index| chunks[0].cells[index]);
    assert_eq!(cells, [0, 3, 3, 0]);
    assert_eq!((map.tiles[2].id, &*map.tiles[2].class), (1, "rock"));

    let decals = supplement.layers[0].decals.as_ref().unwrap();
    assert_eq!(
        (decals[1].cell, decals[1].area, decals[1].opacity),
        (FLIP_X | 2, [5.0, 1.0, 4.0, 4.0], 0.5)
    );
    assert_eq!(map.tiles[1].class, "Water");
    assert_eq!(
        map.tiles[1].properties[1],
        ("data".into(), Property::Text("deep".into()))
    );
}

#[test]
fn an_entity_is_an_object_with_its_fields_as_properties() {
    let (map, _) = project().map("game#Cave");
    let [door, key] = objects(&map, 1) else {
        panic!("two objects")
    };
    assert_eq!(
        (&*door.class, door.position, door.size),
        ("Door", [2.0, 0.0], [4.0, 8.0])
    );
    let expected = [
        ("exit.x".into(), Property::Float(6.0)),
        ("exit.y".into(), Property::Float(2.0)),
        ("key".into(), Property::Object(key.id)),
        ("loot.0".into(), Property::Text("Gold".into())),
        ("loot.1".into(), Property::Text("Meat".into())),
    ];
    assert_eq!(door.properties, expected);
}

#[test]
fn what_cannot_be_read_is_named() {
    project().refuses(
        kind::MAP,
        "game#Caev",
        "there is no level \"Caev\"; did you mean \"Cave\"",
    );
    for (from, to, words) in [
        ("1.5.3", "0.9.3", "save it again in LDtk 1.0"),
        (
            "\"IntGrid\"",
            "\"Voxels\"",
            "layer \"Walls\": the type \"Voxels\" is unknown",
        ),
        ("land.png", "../land.png", "outside the game's asset folder"),
    ] {
        project()
            .with("game.ldtk", ldtk().replace(from, to))
            .refuses(kind::MAP, "game", words);
    }
    let (_, supplement) = project()
        .with("game.ldtk", ldtk().replace("Hall.ldtkl", "Gone.ldtkl"))
        .map("game");
    assert!(
        supplement.mistakes[0].contains("game/Gone.ldtkl"),
        "{supplement:?}"
    );
}
