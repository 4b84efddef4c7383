//! Tiled maps.

use crate::project::{Project, png, zlib};
use base64::prelude::{BASE64_STANDARD, Engine};
use jamjack_abi::assets::kind;
use jamjack_abi::map::{Chunk, Content, FLIP_X, Map, Object, Projection, Property, Shape};
use std::io::Read;

const TILESET: &str = r#"<tileset name="land" tilewidth="4" tileheight="4" margin="1" spacing="2">
 <image source="land.png" trans="ff00ff" width="999" height="999"/>
 <tile id="1" type="water">
  <properties><property name="deep" type="bool" value="true"/><property name="hp" type="int" value="1"/></properties>
  <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation>
  <objectgroup><object x="1" width="2" height="3"/></objectgroup>
 </tile>
</tileset>"#;
const TEMPLATE: &str = r#"<template><tileset firstgid="7" source="land.tsx"/>
 <object name="well" gid="8"><properties><property name="hp" type="int" value="2"/></properties></object>
</template>"#;
/// The data that goes with this was packed by the reference `zstd` program.
const ZSTD: &str = r#"encoding="base64" compression="zstd""#;
pub const EVERYTHING: &str = r##"
 <properties>
  <property name="sky" type="color" value="#80102030"/><property name="next" type="file" value="b.tmx"/>
  <property name="target" type="object" value="0"/><property name="note">one &amp;
two</property>
  <property name="boss" type="class"><properties><property name="speed" type="float" value="1.5"/></properties></property>
 </properties>
 <group name="far" offsetx="3" opacity="0.5" parallaxx="0.5" tintcolor="#ff0000" visible="0">
  <layer name="ground" width="2" height="2" offsetx="4" opacity="0.5" parallaxx="0.5"><data encoding="csv">1,2,3,4</data></layer>
  <imagelayer name="sky" repeatx="1"><image source="../art/land.png"/></imagelayer>
 </group>
 <objectgroup name="things">
  <object id="1" template="../art/well.tx" x="5" y="6"/>
  <object id="2" class="wire" rotation="90"><polyline points="0,0 4,-2.5"/></object>
 </objectgroup>"##;

pub const EVERYTHING_AS_JSON: &str = r##"{"type": "map", "width": 2, "height": 2, "tilewidth": 4, "tileheight": 4,
    "tilesets": [{"firstgid": 1, "source": "../art/land.tsj"}],
    "properties": [{"name": "sky", "type": "color", "value": "#80102030"}, {"name": "next", "type": "file", "value": "b.tmx"},
        {"name": "target", "type": "object", "value": 0}, {"name": "note", "type": "string", "value": "one &\ntwo"},
        {"name": "boss", "type": "class", "value": {"speed": 1.5}}],
    "layers": [{"type": "group", "name": "far", "offsetx": 3, "opacity": 0.5, "parallaxx": 0.5, "tintcolor": "#ff0000", "visible": false, "layers": [
        {"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "offsetx": 4, "opacity": 0.5, "parallaxx": 0.5, "data": [1, 2, 3, 4]},
        {"type": "imagelayer", "name": "sky", "repeatx": true, "image": "../art/land.png"}]},
        {"type": "objectgroup", "name": "things", "objects": [{"id": 1, "template": "../art/well.tj", "x": 5, "y": 6},
        {"id": 2, "type": "wire", "rotation": 90, "polyline": [{"x": 0, "y": 0}, {"x": 4, "y": -2.5}]}]}]}"##;

pub fn tmx(attributes: &str, body: &str) -> String {
    let tileset = r#"<tileset firstgid="1" source="../art/land.tsx"/>"#;
    format!(
        "\u{feff}<map {attributes} width=\"2\" height=\"2\" tilewidth=\"4\" tileheight=\"4\">\n{tileset}\n{body}</map>"
    )
}

pub fn project(attributes: &str, body: &str) -> Project {
    Project::new()
        .with("art/land.png", png(12, 12))
        .with("art/land.tsx", TILESET)
        .with("art/well.tx", TEMPLATE)
        .with("maps/a.tmx", tmx(attributes, body).replace('\n', "\r\n"))
}

fn load(attributes: &str, body: &str) -> Map {
    project(attributes, body).load(kind::MAP, "a").0
}

fn layer(attributes: &str, data: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="2"><data {attributes}>{data}</data></layer>"#)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    layer(
        &format!(r#"encoding="base64" compression="{compression}""#),
        &BASE64_STANDARD.encode(bytes),
    )
}

fn chunks(map: &Map) -> &[Chunk] {
    let Content::Tiles(chunks) = &map.layers[0].content else {
        panic!("not a tile layer")
    };
    chunks
}

fn objects(map: &Map) -> &[Object] {
    let Content::Objects { objects, .. } = &map.layers.last().unwrap().content else {
        panic!("no objects")
    };
    objects
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let cells = [1, 0, 4, FLIP_X | 2];
    let bytes = cells.map(u32::to_le_bytes).concat();
    let mut gzip = Vec::new();
    flate2::read::GzEncoder::new(&bytes[..], flate2::Compression::fast())
        .read_to_end(&mut gzip)
        .unwrap();
    for body in [
        layer(
            "",
            r#"<tile gid="1"/><tile/><tile gid="4"/><tile gid="2147483650"/>"#,
        ),
        layer(r#"encoding="csv""#, "\n1,0,\n4,2147483650\n"),
        packed("", &bytes),
        packed("zlib", &zlib(&bytes)),
        packed("gzip", &gzip),
        layer(ZSTD, "KLUv/QRYgQAAAQAAAAAAAAAEAAAAAgAAgGcD0wI="),
    ] {
        let map = load("", &body);
        assert_eq!(
            [0, 1, 16, 17].map(|index| chunks(&map)[0].cells[index]),
            cells,
            "{body}"
        );
    }
}

#[test]
fn a_zstd_layer_with_compressed_blocks_is_unpacked() {
    let data = "KLUv/WQAAz0BAKLDA4MxEXiu7/Md1+v47nqOAQcAvYZWBQKiFRAtQDyQXdyMHlDABuWS4WE=";
    let body = format!(r#"<layer width="16" height="16"><data {ZSTD}>{data}</data></layer>"#);
    let products: Vec<u32> = (0..256).map(|cell| (cell / 16) * (cell % 16) % 5).collect();
    assert_eq!(chunks(&load("", &body))[0].cells, products);
}

#[test]
fn a_zstd_layer_that_is_too_large_is_refused() {
    let two_megabytes = "KLUv/QRYVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQANsjjvg=";
    let frame_with_a_gigabyte_window = [0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3, 1, 0, 0];
    for (body, expected) in [
        (layer(ZSTD, two_megabytes), "too many cells"),
        (packed("zstd", &frame_with_a_gigabyte_window), "window"),
    ] {
        project("", &body).refuses(kind::MAP, "a", expected);
    }
}

#[test]
fn an_infinite_map_holds_only_the_chunks_with_tiles() {
    let pieces = r#"<chunk x="-1" y="-1" width="2" height="1">3,4</chunk><chunk x="64" y="64" width="1" height="1">0</chunk>
        <chunk x="160000" y="160000" width="1" height="1">1</chunk>"#;
    let map = load(r#"infinite="1""#, &layer(r#"encoding="csv""#, pieces));
    let chunks = chunks(&map);
    assert_eq!(
        chunks
            .iter()
            .map(|chunk| chunk.position)
            .collect::<Vec<_>>(),
        [[-1, -1], [0, -1], [10_000; 2]]
    );
    assert_eq!((chunks[0].cells[255], chunks[1].cells[240]), (3, 4));
    assert_eq!(map.cells, [-16, -16, 160_032, 160_032]);
}

#[test]
fn a_tileset_is_cut_by_the_size_of_its_file_and_read_once() {
    let project = project("", EVERYTHING);
    let map: Map = project.load(kind::MAP, "a").0;
    assert_eq!(
        map.tiles
            .iter()
            .map(|tile| [tile.rect[0], tile.rect[1]])
            .collect::<Vec<_>>(),
        [[1, 1], [7, 1], [1, 7], [7, 7]]
    );
    let water = &map.tiles[1];
    assert_eq!(
        (&*water.class, &*water.animation, water.shapes[0].size),
        ("water", &[(2, 100), (3, 50)][..], [2.0, 3.0])
    );
    assert_eq!(map.images, ["art/land.png|ff00ff", "art/land.png"]);

    let folder = project.folder();
    jamjack_assets::load(&folder, kind::MAP, "a").unwrap();
    assert_eq!(
        folder.take_files_read(),
        ["art/land.png", "art/land.tsx", "art/well.tx", "maps/a.tmx"]
    );
}

#[test]
fn a_collection_has_gaps_and_parts_of_images() {
    let image = r#"<image source="../art/land.png"/>"#;
    let tileset = format!(
        r#"<tileset firstgid="10" objectalignment="top"><tile id="9" x="2" width="3">{image}</tile><tile id="0">{image}</tile></tileset>"#
    );
    let map = load(
        "",
        &(tileset + r#"<objectgroup><object gid="19"/></objectgroup>"#),
    );
    assert_eq!(
        (
            map.tiles[5].id,
            map.tiles[5].rect,
            map.tilesets[1].object_anchor
        ),
        (9, [2, 0, 3, 12], [0.5, 0.0])
    );
    assert_eq!(
        (&objects(&map)[0].shape, objects(&map)[0].size),
        (&Shape::Tile(6), [3.0, 12.0])
    );
}

#[test]
fn layers_inherit_from_groups_and_objects_from_templates_and_tiles() {
    let map = load("", EVERYTHING);
    let ground = &map.layers[1];
    assert_eq!(
        (ground.parent, ground.visible, ground.opacity),
        (Some(0), false, 0.25)
    );
    assert_eq!(
        (ground.offset, ground.parallax, ground.tint),
        ([7.0, 0.0], [0.25, 1.0], [255, 0, 0, 255])
    );
    assert_eq!(
        map.layers[2].content,
        Content::Image {
            image: Some(1),
            size: [12, 12],
            repeat: [true, false]
        }
    );

    let [well, wire] = objects(&map) else {
        panic!("two objects")
    };
    assert_eq!(
        (&*well.name, &*well.class, &well.shape, well.position),
        ("well", "water", &Shape::Tile(2), [5.0, 6.0])
    );
    assert_eq!(
        well.properties,
        [
            ("deep".into(), Property::Bool(true)),
            ("hp".into(), Property::Int(2))
        ]
    );
    assert_eq!(
        (&*wire.class, &wire.shape),
        ("wire", &Shape::Polyline(vec![[0.0, 0.0], [4.0, -2.5]]))
    );
}

#[test]
fn properties_keep_their_types() {
    let expected = [
        ("boss.speed".into(), Property::Float(1.5)),
        ("next".into(), Property::File("maps/b.tmx".into())),
        ("note".into(), Property::Text("one &\ntwo".into())),
        ("sky".into(), Property::Color([0x10, 0x20, 0x30, 0x80])),
    ];
    assert_eq!(load("", EVERYTHING).properties, expected);
}

#[test]
fn each_orientation_has_its_projection() {
    let staggered = |columns, even, side| Projection::Staggered {
        columns,
        even,
        side,
    };
    for (attributes, expected) in [
        (
            r#"orientation="isometric""#,
            Projection::Isometric { rows: 2 },
        ),
        (
            r#"orientation="staggered" staggeraxis="y" staggerindex="even""#,
            staggered(false, true, None),
        ),
        (
            r#"orientation="hexagonal" staggeraxis="x" hexsidelength="2""#,
            staggered(true, false, Some(2)),
        ),
    ] {
        assert_eq!(project(attributes, "").map("a").1.projection, expected);
    }
    project(r#"orientation="oblique""#, "").refuses(
        kind::MAP,
        "a",
        "maps/a.tmx:1:1: this map is oblique",
    );
}

#[test]
fn a_map_that_tiled_opens_is_read_with_its_mistakes_named() {
    let ground = layer(r#"encoding="csv""#, "1,2,3,4");
    let widened = r#"<tileset firstgid="9" tilewidth="4" tileheight="4" columns="2"><image source="../art/land.png"/></tileset>"#;
    for (wrong, words) in [
        (
            &*layer(r#"encoding="csv""#, "1,1,1,5"),
            "layer \"ground\": column 1, row 1: tile 5 is in no tileset",
        ),
        (
            r#"<tileset firstgid="9" source="gone.tsx"/>"#,
            "maps/gone.tsx",
        ),
        (
            r#"<imagelayer><image source="gone.png"/></imagelayer>"#,
            "maps/gone.png",
        ),
        (
            r#"<objectgroup><object template="gone.tx"/></objectgroup>"#,
            "maps/gone.tx",
        ),
        (
            r#"<objectgroup><object gid="77"/></objectgroup>"#,
            "tile 77 is in no tileset",
        ),
        (widened, "now has 3 columns of tiles and not 2"),
    ] {
        let (map, supplement) = project("", &format!("{ground}{wrong}")).map("a");
        assert_eq!(chunks(&map)[0].cells[..2], [1, 2]);
        let [mistake] = &supplement.mistakes[..] else {
            panic!("{:?}", supplement.mistakes)
        };
        assert!(
            mistake.starts_with("maps/a.tmx:3:") && mistake.contains(words),
            "{mistake}"
        );
    }
}

#[test]
fn a_class_takes_its_defaults_from_the_project() {
    let classes = r#"{"propertyTypes": [
        {"name": "Pace", "type": "class", "members": [{"name": "walk", "type": "float", "value": 1}, {"name": "run", "type": "float", "value": 2}]},
        {"name": "Slime", "type": "class", "members": [
            {"name": "hp", "type": "int", "value": 5}, {"name": "wet", "type": "bool", "value": true},
            {"name": "pace", "type": "class", "propertyType": "Pace", "value": {"run": 3}}]}]}"#;
    let slime = r#"<objectgroup><object type="Slime"><properties><property name="hp" type="int" value="9"/></properties></object></objectgroup>"#;
    let (map, _) = project("", slime)
        .with("game.tiled-project", classes)
        .map("a");
    let expected = [
        ("hp".into(), Property::Int(9)),
        ("pace.run".into(), Property::Float(3.0)),
        ("pace.walk".into(), Property::Float(1.0)),
        ("wet".into(), Property::Bool(true)),
    ];
    assert_eq!(objects(&map)[0].properties, expected);

    let endless = r#"{"propertyTypes": [{"name": "Slime", "type": "class", "members": [{"name": "more", "type": "class", "propertyType": "Slime", "value": {}}]}]}"#;
    project("", slime)
        .with("game.tiled-project", endless)
        .refuses(kind::MAP, "a", "holds itself");
}

#[test]
fn json_gives_the_same_map_as_xml() {
    let tileset = r##"{"type": "tileset", "name": "land", "tilewidth": 4, "tileheight": 4, "margin": 1, "spacing": 2,
        "image": "land.png", "transparentcolor": "#ff00ff", "tiles": [{"id": 1, "type": "water",
        "properties": [{"name": "deep", "type": "bool", "value": true}, {"name": "hp", "type": "int", "value": 1}],
        "animation": [{"tileid": 2, "duration": 100}, {"tileid": 3, "duration": 50}],
        "objectgroup": {"type": "objectgroup", "objects": [{"x": 1, "width": 2, "height": 3}]}}]}"##;
    let template = r#"{"type": "template", "tileset": {"firstgid": 7, "source": "land.tsj"},
        "object": {"name": "well", "gid": 8, "properties": [{"name": "hp", "type": "int", "value": 2}]}}"#;
    let project = project("", EVERYTHING)
        .with("art/land.tsj", tileset)
        .with("art/well.tj", template)
        .with(
            "maps/b.TMJ",
            format!("\u{feff}{}", EVERYTHING_AS_JSON.replace('\n', "\r\n")),
        );
    let (mut json, supplement) = project.map("b");
    json.file = "maps/a.tmx".into();
    assert_eq!((json, supplement), project.map("a"));

    let broken = EVERYTHING_AS_JSON.replace("[1, 2, 3, 4]", "[1, 2, 3]");
    let project = project.with("maps/c.tmj", broken).with("maps/d.json", "{}");
    project.refuses(
        kind::MAP,
        "c",
        "maps/c.tmj:7:9: layer \"ground\": there are too few cells",
    );
    project.refuses(kind::MAP, "d", "rename it to end in .tmj");
}

#[test]
fn a_world_joins_its_maps_layer_by_layer() {
    let level = tmx(
        "",
        &(layer(r#"encoding="csv""#, "1,2,3,4")
            + r#"<objectgroup name="things"><object id="1" x="1" y="2"/></objectgroup>"#),
    );
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}],
        "patterns": [{"regexp": "room-(\\d+)-(\\d+)\\.tmx", "multiplierX": 8, "multiplierY": 8}]}"#;
    let project = project("", "")
        .with("maps/a.tmx", &level)
        .with("maps/room-1-0.tmx", &level)
        .with("maps/all.world", world);
    let folder = project.folder();
    jamjack_assets::load(&folder, kind::MAP, "all").unwrap();
    let read = folder.take_files_read();
    let joins = |new| jamjack_assets::may_join_map(&read, new);
    assert_eq!(
        ["maps/room-2-0.tmx", "a.tiled-project", "b.png"].map(joins),
        [true, true, false]
    );

    let (map, _) = project.map("all");
    assert_eq!(map.cells, [0, 0, 4, 2]);
    assert_eq!(chunks(&map)[0].cells[..4], [1, 2, 1, 2]);
    let Content::Objects {
        objects: things, ..
    } = &map.layers[1].content
    else {
        panic!("no things")
    };
    assert_eq!(
        [things[0].position, things[1].position],
        [[1.0, 2.0], [9.0, 2.0]]
    );
    assert_ne!(things[0].id, things[1].id);
    let room = &objects(&map)[1];
    assert_eq!(
        (&*room.name, room.position, room.size),
        ("room-1-0", [8.0, 0.0], [8.0; 2])
    );
}

#[test]
fn mistakes_and_excesses_are_named() {
    let csv = |cells| layer(r#"encoding="csv""#, cells);
    for (body, words) in [
        (csv("1,x,1,1"), "column 1, row 0: \"x\" is not"),
        (csv("1,1,1"), "too few cells"),
        (packed("zlib", &zlib(&vec![0; 8 << 20])), "too many cells"),
        (
            csv("1").replace("\"2\"", "\"100000\""),
            "at most 33554432 cells",
        ),
        (
            r#"<group offsetx="NaN"/>"#.into(),
            "maps/a.tmx:3:1: offsetx is \"NaN\"",
        ),
        ("<group>".repeat(100_000), "64 deep"),
        (
            r#"<tileset firstgid="9" source="../../a.tsx"/>"#.into(),
            "outside the game's asset folder",
        ),
        (
            r#"<imagelayer><image source="C:/art/a.png"/></imagelayer>"#.into(),
            "outside the game's asset folder",
        ),
    ] {
        project("", &body).refuses(kind::MAP, "a", words);
    }
}

#[test]
fn a_template_cannot_refer_to_itself_or_be_copied_without_end() {
    let looped = r#"<template><object template="../art/well.tx"/></template>"#;
    project("", EVERYTHING).with("art/well.tx", looped).refuses(
        kind::MAP,
        "a",
        "art/well.tx refers to itself",
    );

    let heavy = format!(
        r#"<template><object name="{}"/></template>"#,
        "a".repeat(1 << 20)
    );
    let copies = format!(
        "<objectgroup>{}</objectgroup>",
        r#"<object template="b.tx"/>"#.repeat(10_000)
    );
    project("", &copies)
        .with("maps/b.tx", heavy)
        .refuses(kind::MAP, "a", "split it");
}
