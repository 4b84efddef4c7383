//! The bytes of each kind of description. The samples set every field, and hold every variant.

use jamjack_abi::assets::*;
use jamjack_abi::map::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;

/// A line of hexadecimal.
fn encoded<T: Serialize + DeserializeOwned + PartialEq + Debug>(label: &str, sample: &T) -> String {
    let bytes = postcard::to_stdvec(sample).unwrap();
    // Later hosts add to a description by appending to it.
    assert_eq!(
        postcard::from_bytes::<T>(&[&bytes[..], b"more"].concat()).as_ref(),
        Ok(sample)
    );
    format!(
        "{label}: {}",
        bytes
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    )
}

fn properties() -> Properties {
    use Property::*;
    let values = [
        Bool(true),
        Int(i64::MIN),
        Float(0.5),
        Text("t".into()),
        Color([1, 2, 3, 4]),
        File("f".into()),
        Object(300),
    ];
    values
        .into_iter()
        .map(|value| ("p".into(), value))
        .collect()
}

fn object(shape: Shape) -> Object {
    Object {
        id: 300,
        name: "name".into(),
        class: "class".into(),
        position: [1.0, 2.0],
        size: [3.0, 4.0],
        rotation: 5.0,
        visible: true,
        opacity: 0.5,
        shape,
        properties: Vec::new(),
    }
}

/// Only the flag at `on` is set, so that no two can trade places unnoticed.
fn text(on: usize) -> Shape {
    let [wrap, bold, italic, underline, strikeout] = std::array::from_fn(|index| index == on);
    let text = "text".into();
    let font = "font".into();
    Shape::Text(Text {
        text,
        font,
        size: 9.0,
        color: [1, 2, 3, 4],
        wrap,
        align: [0.5, 1.0],
        bold,
        italic,
        underline,
        strikeout,
    })
}

fn layer(content: Content) -> Layer {
    Layer {
        id: 300,
        name: "name".into(),
        class: "class".into(),
        parent: Some(7),
        visible: true,
        opacity: 0.5,
        tint: [1, 2, 3, 4],
        blend: "add".into(),
        offset: [1.0, 2.0],
        parallax: [3.0, 4.0],
        properties: Vec::new(),
        content,
    }
}

fn map() -> Map {
    let tileset = Tileset {
        name: "name".into(),
        class: "class".into(),
        offset: [1.0, 2.0],
        object_anchor: [0.5, 1.0],
        fit_to_cell: true,
        keep_aspect: false,
        properties: Vec::new(),
    };
    let tile = Tile {
        tileset: 1,
        id: 300,
        image: 3,
        rect: [4, 5, 6, 700],
        class: "class".into(),
        properties: Vec::new(),
        animation: vec![(8, 900)],
        shapes: vec![object(Shape::Rect)],
    };
    Map {
        file: "file".into(),
        class: "class".into(),
        cells: [-1, 2, 3, 400],
        tile_size: [5, 600],
        infinite: true,
        reverse_order: [false, true],
        background: Some([1, 2, 3, 4]),
        parallax_origin: [7.0, 8.0],
        properties: properties(),
        images: vec!["image".into()],
        tilesets: vec![tileset],
        tiles: vec![tile],
        layers: vec![layer(Content::Group)],
    }
}

fn supplement() -> Supplement {
    let decal = Decal {
        cell: 300,
        area: [1.0, 2.0, 3.0, 4.0],
        opacity: 0.5,
    };
    let layer = Arrangement {
        tile_size: [5, 600],
        projection: Projection::Staggered {
            columns: true,
            even: false,
            side: Some(7),
        },
        decals: Some(vec![decal]),
    };
    Supplement {
        projection: Projection::Isometric { rows: 8 },
        layers: vec![layer],
        mistakes: vec!["mistake".into()],
    }
}

#[test]
fn descriptions_are_frozen() {
    let sheet = Sheet {
        frames: vec![Frame {
            name: "frame".into(),
            rect: [1, 2, 3, 400],
        }],
        animations: vec![Animation {
            name: "run".into(),
            steps: vec![(5, 600)],
            looping: true,
        }],
        origin: [0.25, 0.5],
    };
    let font = FontMetrics {
        native_size: Some(8.0),
        ascent: 0.75,
        line_height: 1.25,
        advances: vec![('é', 0.5)],
        missing_advance: 0.625,
        kerning: vec![('A', 'V', -0.125)],
    };
    let mut lines = vec![
        encoded("sheet", &sheet),
        encoded("font", &font),
        encoded(
            "glyphs",
            &GlyphBlock {
                glyphs: vec![Glyph {
                    rect: [1, 2, 3, 400],
                    offset: [-5, 600],
                }],
            },
        ),
        GlyphRequest {
            font: "a:font",
            pixels: 1,
            outline: 2,
            block: 3,
        }
        .to_string(),
        encoded(
            "data",
            &DataFile {
                file: "file".into(),
                text: "text".into(),
            },
        ),
        encoded("map", &map()),
    ];
    let contents = [
        Content::Tiles(vec![Chunk {
            position: [-1, 200],
            cells: vec![0, FLIP_X | 1],
        }]),
        Content::Objects {
            objects: vec![object(Shape::Rect)],
            top_down: true,
        },
        Content::Image {
            image: Some(300),
            size: [1, 200],
            repeat: [true, false],
        },
    ];
    lines.extend(contents.iter().map(|content| encoded("content", content)));
    let points = || vec![[1.0, 2.0]];
    let shapes = [
        Shape::Ellipse,
        Shape::Capsule,
        Shape::Point,
        Shape::Polyline(points()),
        Shape::Polygon(points()),
        Shape::Tile(300),
    ];
    lines.extend(
        shapes
            .into_iter()
            .chain((0..5).map(text))
            .map(|shape| encoded("shape", &shape)),
    );
    lines.push(encoded("supplement", &supplement()));
    crate::assert_frozen(&lines, include_str!("descriptions.txt"));
}

#[test]
fn what_trails_a_sheet_is_frozen() {
    let spellings: Spellings = vec![("a".into(), "b".into())];
    let key = SliceKey {
        frame: 300,
        rect: [-1, 2, 3, 4],
        center: Some([5, 6, 7, 8]),
        pivot: Some([9, -10]),
    };
    let slices = vec![Slice {
        name: "s".into(),
        keys: vec![key],
    }];
    assert_eq!(
        encoded("trailer", &(spellings, slices)),
        "trailer: 010161016201017301ac0201040608010a0c0e10011213"
    );
}

/// A game that met a variant it did not know could read none of the map.
#[test]
fn no_enum_has_grown() {
    fn variants<T: DeserializeOwned>() -> usize {
        let decodes =
            |tag: &u8| postcard::from_bytes::<T>(&[&[*tag][..], &[0; 64]].concat()).is_ok();
        (0..128).filter(decodes).count()
    }
    assert_eq!(
        [
            variants::<Property>(),
            variants::<Content>(),
            variants::<Shape>()
        ],
        [7, 4, 8]
    );
}

#[test]
fn the_extensions_descriptions_are_frozen() {
    let shader = Shader {
        parameters: vec![("a".into(), 2, 3)],
        images: vec![("b".into(), 1)],
    };
    assert_eq!(encoded("shader", &shader), "shader: 010161020301016201");
    let image = RawImage {
        size: [1, 1],
        rgba: &[9, 8, 7, 6],
    };
    assert_eq!(postcard::to_stdvec(&image).unwrap(), [1, 1, 4, 9, 8, 7, 6]);
}

#[test]
fn those_of_music_and_text_are_frozen() {
    use jamjack_abi::music::{Bar, Meter, Place, Repeat};
    use jamjack_abi::text::{Cluster, Face, Languages, Messages, Piece, Shaped};

    let places =
        [Repeat::AsWritten, Repeat::Never, Repeat::Between(2.0, 0.0)].map(|repeat| Place {
            seconds: 2.0,
            repeat,
        });
    let meter = Meter {
        bars: vec![Bar {
            seconds: 2.0,
            beats: 0.0,
        }],
        repeats_from: Some(3),
    };
    let shaped = Shaped {
        is_right_to_left: true,
        faces: vec![Face {
            font: "a".into(),
            is_indexed: false,
            scale: 2.0,
        }],
        clusters: vec![Cluster {
            offset: 1,
            face: 2,
            advance: 2.0,
            level: 3,
            flags: 4,
            glyphs: vec![(5, [0.0, 2.0])],
        }],
    };
    let languages = Languages {
        all: vec!["a".into()],
        chosen: "b".into(),
        default: "c".into(),
    };
    let choice = Piece::Choice {
        value: "c".into(),
        is_ordinal: true,
        variants: vec![("d".into(), vec![Piece::Value("e".into())])],
        default: 9,
    };
    let messages = Messages {
        is_right_to_left: true,
        plurals: [vec![4], vec![5]],
        messages: vec![("a".into(), vec![Piece::Text("b".into()), choice])],
    };
    assert_eq!(
        [
            encoded("places", &places),
            encoded("meter", &meter),
            encoded("shaped", &shaped),
            encoded("languages", &languages),
            encoded("messages", &messages)
        ],
        [
            "places: 00000000000000400000000000000000400100000000000000400200000000000000400000000000000000",
            "meter: 01000000000000004000000000000000000103",
            "shaped: 01010161000000004001010200000040030401050000000000000040",
            "languages: 01016101620163",
            "messages: 010104010501016102000162020163010101640101016509",
        ]
    );
}
