//! Asking about maps and drawing them, from Tiled's XML through the real loader.

use jamjack_abi::draw::{Batch, PAYLOAD, Record, Region};
use jamjack_api::embed::{Fetched, Painter, Services, Setup, Surface, View};
use jamjack_api::map::ObjectShape;
use jamjack_api::prelude::*;
use jamjack_assets::Folder;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::cell::RefCell;
use std::rc::Rc;

/// Tiles 1 to 4 are 8x8. Tiles 5 and 6 are 8x16, and are drawn 2 to the right.
const TILESETS: &str = r#"
<tileset firstgid="1" name="small" tilewidth="8" tileheight="8"><image source="art.pixels.ron"/>
 <tile id="1" type="spikes"><properties><property name="damage" type="int" value="3"/></properties></tile>
 <tile id="2"><animation><frame tileid="0" duration="100"/><frame tileid="3" duration="50"/></animation></tile>
</tileset>
<tileset firstgid="5" name="tall" tilewidth="8" tileheight="16"><tileoffset x="2"/><image source="art.pixels.ron"/></tileset>"#;

struct Host {
    folder: tempfile::TempDir,
    problems: RefCell<Vec<String>>,
}

impl Services for Host {
    fn asset(&self, kind: u32, name: &str, _older: u32) -> Option<Fetched> {
        let loaded = jamjack_assets::load(&Folder::new(self.folder.path()), kind, name).ok()?;
        Some(Fetched {
            image: 1,
            description: loaded.description,
        })
    }

    fn upload(&self, _: &str, _: [u32; 2], _: &[u8]) -> u32 {
        unreachable!("maps generate no images")
    }

    fn command(&self, _: u32, _: &str, _: [f32; 4], bytes: &[u8]) {
        self.problems
            .borrow_mut()
            .push(String::from_utf8_lossy(bytes).into());
    }
}

/// A 32x32 screen and a map called "level".
struct Stage {
    host: Rc<Host>,
    painter: Painter,
}

/// A sprite as it lands on the map.
struct Quad {
    /// Where its image's top left, top right and bottom left corners are.
    corners: [Vec2; 3],
    /// The left and top of its part of the image.
    source: [u16; 2],
    color: [u8; 4],
}

impl Stage {
    fn new(attributes: &str, body: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let art = format!(
            "(palette: {{}}, frames: {{ \"\": {:?} }})",
            vec![".".repeat(16); 16]
        );
        let map = format!(
            r#"<map {attributes} width="2" height="2" tilewidth="8" tileheight="8">{TILESETS}{body}</map>"#
        );
        std::fs::write(folder.path().join("art.pixels.ron"), art).unwrap();
        std::fs::write(folder.path().join("level.tmx"), map).unwrap();
        let host = Rc::new(Host {
            folder,
            problems: RefCell::default(),
        });
        let setup = Setup {
            size: Vec2::splat(32.0),
            pixel_art: true,
            actions: Rc::new([]),
        };
        Self {
            painter: Painter::new(host.clone(), setup),
            host,
        }
    }

    fn map(&self) -> Rc<Map> {
        self.painter.assets().map("level")
    }

    fn draw(&mut self, draw: impl FnOnce(&mut Canvas)) -> Vec<Quad> {
        let mut records = [Record::default(); 256];
        let mut batches = [Batch::default(); 16];
        let mut regions = [Region::default(); 64];
        let surface = Surface {
            records: &mut records,
            batches: &mut batches,
            regions: &mut regions,
        };
        let view = View {
            resolution: 1.0,
            shake: 1.0,
            flash: 1.0,
            binding: &|_| "",
        };
        let header = self.painter.paint(surface, view, 0, draw);
        let quad = |record: &Record| {
            let [left, top, width, height] =
                regions[usize::from((record.tag >> PAYLOAD) as u16)].rect;
            let size = vec2(width.into(), height.into()) * Vec2::from(record.b);
            let place = |corner| {
                (Vec2::from(record.a) + Vec2::from_angle(record.c).rotate(size * corner)).round()
            };
            Quad {
                corners: [Vec2::ZERO, Vec2::X, Vec2::Y].map(place),
                source: [left, top],
                color: record.color,
            }
        };
        records[..header.records as usize]
            .iter()
            .map(quad)
            .collect()
    }

    /// What is drawn with the top left of the screen at `camera`.
    fn view(&mut self, camera: Vec2) -> Vec<Quad> {
        self.draw(|canvas| {
            canvas.translate(-camera);
            canvas.map("level");
        })
    }
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer {attributes} width="2" height="2"><data encoding="csv">{cells}</data></layer>"#
    )
}

fn places(quads: &[Quad]) -> Vec<[f32; 2]> {
    quads.iter().map(|quad| quad.corners[0].into()).collect()
}

#[test]
fn tiles_are_found_by_cell_and_by_point() {
    let ground = layer(r#"name="ground" offsetx="8""#, "0,2,5,0");
    let map = Stage::new(
        "",
        &format!(
            r#"{}<group name="far">{ground}</group>"#,
            layer(r#"name="ground""#, "1,0,0,0")
        ),
    )
    .map();
    assert_eq!(
        (map.size(), map.bounds().max, map.picture_bounds().max.x),
        (ivec2(2, 2), vec2(16.0, 16.0), 24.0)
    );
    assert_eq!(
        map.tile("ground", map.cell_at(vec2(7.9, 0.0)))
            .unwrap()
            .id(),
        0
    );
    assert!(map.tile("ground", ivec2(-1, 0)).is_none() && map.layer("round").is_none());

    let far = map.layer("far/ground").unwrap();
    let spikes = far.tile_at(vec2(16.0, 0.0)).unwrap();
    assert_eq!(
        (spikes.class(), spikes.properties().float("damage")),
        ("spikes", Some(3.0))
    );
    let tiles: Vec<_> = far
        .tiles()
        .map(|(cell, tile)| (cell, tile.tileset()))
        .collect();
    assert_eq!(tiles, [(ivec2(1, 0), "small"), (ivec2(0, 1), "tall")]);
}

#[test]
fn objects_are_in_the_maps_coordinates() {
    let body = r#"<objectgroup offsetx="100">
        <object id="1" class="wire" x="1" y="2" rotation="90"><polyline points="0,0 10,0 10,5"/></object>
        <object id="2" name="door" x="4" y="4" width="6" height="8">
         <properties><property name="opens" type="object" value="3"/></properties></object>
        <object id="3" gid="2" y="20"/></objectgroup>"#;
    let map = Stage::new("", body).map();
    let wire = map.objects_of("wire").next().unwrap();
    assert_eq!(
        wire.points,
        [vec2(101.0, 2.0), vec2(101.0, 12.0), vec2(96.0, 12.0)]
    );
    assert_eq!(
        (wire.shape, wire.segments().count()),
        (ObjectShape::Polyline, 2)
    );
    let door = map.object("door").unwrap();
    assert_eq!(
        (door.rect, door.segments().count()),
        (Rect::new(104.0, 4.0, 6.0, 8.0), 4)
    );
    let opened = map
        .object_by_id(door.properties.object("opens").unwrap())
        .unwrap();
    assert_eq!(
        (&*opened.class, opened.rect),
        ("spikes", Rect::new(100.0, 12.0, 8.0, 8.0))
    );
}

#[test]
fn flips_swap_the_axes_first_and_keep_the_bottom_left_corner() {
    for flips in 0..8_u32 {
        let mut stage = Stage::new(
            "",
            &layer(r#"name="a""#, &format!("0,0,{},0", flips << 29 | 5)),
        );
        let [diagonal, flip_y, flip_x] = [1, 2, 4].map(|bit| flips & bit != 0);
        let area = if diagonal {
            Rect::new(2.0, 8.0, 16.0, 8.0)
        } else {
            Rect::new(2.0, 0.0, 8.0, 16.0)
        };
        let expected = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)].map(|(x, y)| {
            let (x, y) = if diagonal { (y, x) } else { (x, y) };
            area.point(
                if flip_x { 1.0 - x } else { x },
                if flip_y { 1.0 - y } else { y },
            )
        });
        assert_eq!(
            stage.view(Vec2::ZERO)[0].corners,
            expected,
            "flips {flips:03b}"
        );
        let up = stage.map().tile("a", ivec2(0, 1)).unwrap().up();
        assert_eq!(up.as_vec2() * 16.0, expected[0] - expected[2]);
    }
}

#[test]
fn tiles_follow_the_render_order() {
    let quads = Stage::new(r#"renderorder="left-up""#, &layer("", "1,1,1,1")).view(Vec2::ZERO);
    assert_eq!(
        places(&quads),
        [[8.0, 8.0], [0.0, 8.0], [8.0, 0.0], [0.0, 0.0]]
    );
}

#[test]
fn animated_tiles_follow_the_ticks() {
    let mut stage = Stage::new("", &layer("", "3,0,0,0"));
    let sources = [0_u32, 5, 6, 8, 9]
        .map(|ticks| stage.draw(|canvas| _ = canvas.map("level").ticks(ticks))[0].source);
    assert_eq!(sources, [[0, 0], [0, 0], [8, 8], [8, 8], [0, 0]]);
}

#[test]
fn a_layer_or_a_group_is_drawn_alone_by_name() {
    let hidden = layer(r#"name="secret" visible="0""#, "1,0,0,0");
    let faint = layer(r#"opacity="0.5""#, "0,1,0,0");
    let body = format!(
        r##"<group name="far" tintcolor="#ff0000">{hidden}{faint}</group>{}"##,
        layer("", "0,0,1,0")
    );
    let mut stage = Stage::new("", &body);
    assert_eq!(places(&stage.view(Vec2::ZERO)), [[8.0, 0.0], [0.0, 8.0]]);
    assert_eq!(
        places(&stage.draw(|canvas| _ = canvas.map("level").layer("secret"))),
        [[0.0, 0.0]]
    );
    let far = stage.draw(|canvas| _ = canvas.map("level").layer("far").alpha(0.5));
    assert_eq!(
        far.iter().map(|quad| quad.color).collect::<Vec<_>>(),
        [[255, 0, 0, 64]]
    );

    assert!(
        stage
            .draw(|canvas| _ = canvas.map("level").layer("secert"))
            .is_empty()
    );
    assert!(
        stage
            .draw(|canvas| _ = canvas.map("gone").layer("far"))
            .is_empty()
    );
    assert_eq!(
        *stage.host.problems.borrow(),
        ["level.tmx: there is no layer \"secert\"; did you mean \"secret\"?"]
    );
}

#[test]
fn a_repeating_image_fills_the_view_and_lags_by_its_parallax() {
    let body =
        r#"<imagelayer repeatx="1" parallaxx="0.25"><image source="art.pixels.ron"/></imagelayer>"#;
    // The middle of the view is 104 from the parallax origin, so the layer moves by 78.
    let quads = Stage::new(r#"parallaxoriginx="12""#, body).view(vec2(100.0, 0.0));
    assert_eq!(places(&quads), [[94.0, 0.0], [110.0, 0.0], [126.0, 0.0]]);
}

#[test]
fn tile_objects_are_sorted_stretched_turned_and_culled() {
    let body = r#"<objectgroup><object gid="1" x="4" y="20" width="16" height="4" rotation="90"/>
        <object gid="1" y="10"/><object gid="1" x="500"/><object gid="1" y="9" visible="0"/></objectgroup>"#;
    let mut stage = Stage::new("", body);
    let quads = stage.view(Vec2::ZERO);
    assert_eq!(places(&quads), [[0.0, 2.0], [8.0, 20.0]]);
    assert_eq!(quads[1].corners[1..], [vec2(8.0, 36.0), vec2(4.0, 20.0)]);
    assert!(
        stage
            .draw(|canvas| _ = canvas.map("level").objects(false))
            .is_empty()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_tile_in_view_is_drawn_once_and_none_far_from_it(
        cells in prop::collection::btree_set((-20..20, -20..20), 300..600),
        camera in (-150..120, -150..120),
        order in prop::sample::select(&["right-down", "right-up", "left-down", "left-up"][..]),
    ) {
        let chunks: String = cells.iter().map(|(x, y)| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">5</chunk>"#)).collect();
        let view = Rect::at(IVec2::from(camera).as_vec2(), Vec2::splat(32.0));
        let drawn = places(&Stage::new(&format!(r#"infinite="1" renderorder="{order}""#), &layer("", &chunks)).view(view.min));
        for cell in cells {
            let area = Rect::at(IVec2::from(cell).as_vec2() * 8.0 + vec2(2.0, -8.0), vec2(8.0, 16.0));
            let times = drawn.iter().filter(|&&corner| area.min == corner.into()).count();
            prop_assert!(times >= usize::from(area.overlaps(view)) && times <= usize::from(area.overlaps(view.grown(1.0))));
        }
    }
}

#[test]
fn an_isometric_map_is_drawn_from_back_to_front_and_places_its_objects() {
    let post =
        r#"<objectgroup><object name="post" x="8" y="0" width="8" height="8"/></objectgroup>"#;
    let mut stage = Stage::new(r#"orientation="isometric""#, &(layer("", "1,1,1,1") + post));
    assert_eq!(
        places(&stage.view(Vec2::ZERO)),
        [[4.0, 0.0], [0.0, 4.0], [8.0, 4.0], [4.0, 8.0]]
    );
    let map = stage.map();
    assert_eq!(map.bounds(), Rect::new(0.0, 0.0, 16.0, 16.0));
    assert_eq!(map.object("post").unwrap().rect, map.cell_rect(ivec2(1, 0)));
}

#[test]
fn a_point_in_a_cell_gives_that_cell_on_every_grid() {
    let staggers = ["x", "y"].into_iter().flat_map(|axis| {
        ["odd", "even"].map(|index| format!(r#"staggeraxis="{axis}" staggerindex="{index}""#))
    });
    let staggered = staggers.flat_map(|stagger| {
        ["staggered", "hexagonal"]
            .map(|name| format!(r#"orientation="{name}" hexsidelength="4" {stagger}"#))
    });
    for attributes in staggered.chain([r#"orientation="isometric""#.into()]) {
        let map = Stage::new(&attributes, "").map();
        for cell in (-3..3).flat_map(|y| (-3..3).map(move |x| ivec2(x, y))) {
            for way in [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
                let point = map.cell_rect(cell).center() + way * 3.8;
                assert_eq!(map.cell_at(point), cell, "{attributes} at {point}");
            }
        }
    }
}

#[test]
fn a_stale_tile_is_left_out_and_reported() {
    let mut stage = Stage::new("", &layer("", "1,99,0,0"));
    assert_eq!(places(&stage.view(Vec2::ZERO)), [[0.0, 0.0]]);
    assert!(stage.host.problems.borrow()[0].contains("tile 99 is in no tileset"));
}
