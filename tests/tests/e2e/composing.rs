//! Layers, meshes, lights, bitmaps and order.

use crate::renderer::{scene, set_style, shot};
use jamjack_tests::{Probe, Scratch, assert_golden, checkout};

#[test]
fn each_example_is_as_it_was() {
    let scratch = Scratch::default();
    for example in [
        "layers", "shaders", "meshes", "cave", "paint", "order", "dialogue", "rhythm", "maps",
    ] {
        scratch.install_example(example);
        let replay = checkout().join(format!("tests/golden/{example}.replay.ron"));
        scratch.write("r.ron", std::fs::read(replay).unwrap());
        let summary = scratch
            .run(&format!(
                "run {example} --replay r.ron --screenshot shot.png"
            ))
            .json();
        assert_eq!(summary["problems"].to_string(), "[]");
        assert_golden(example, &scratch.picture("shot.png"));
    }
}

#[test]
fn the_cave_is_drawn_in_thirty_lines() {
    let source = include_str!("../../../examples/cave/src/lib.rs");
    let draw = source.lines().skip_while(|line| !line.contains("fn draw("));
    assert!((10..=30).contains(&draw.take_while(|line| *line != "}").count()));
    assert_eq!(
        source
            .lines()
            .filter(|line| line.contains("\"#"))
            .collect::<String>()
            .matches('*')
            .count()
            + 1,
        8
    );
}

#[test]
fn each_blend_mode_gives_its_arithmetic() {
    let scratch = scene(
        "use BlendMode::*;
        canvas.clear(Color::rgb(200, 100, 40));
        for (mode, x) in [Normal, Add, Multiply, Screen, Erase, Subtract].into_iter().zip(0..) {
            canvas.blend(mode);
            canvas.rect(Rect::new(x as f32 * 10.0, 0.0, 10.0, 20.0)).color(Color::rgb(102, 51, 204));
        }",
    );
    set_style(&scratch, "scene", (64, 36), true);
    let picture = shot(&scratch, "scene", "()", 1);
    let wanted = [
        [102, 51, 204],
        [255, 151, 244],
        [80, 20, 32],
        [222, 131, 212],
        [0, 0, 0],
        [98, 49, 0],
    ];
    for (wanted, x) in wanted.into_iter().zip((5..).step_by(10)) {
        let shown = picture[(x, 5)].0;
        assert!(
            std::iter::zip(shown, wanted).all(|(a, b)| a.abs_diff(b) <= 1),
            "{shown:?} at {x}"
        );
    }
}

#[test]
fn the_hud_is_above_the_effects_and_the_screens_shader() {
    let scratch = scene(
        "canvas.hud(|canvas| _ = canvas.rect(Rect::new(0.0, 0.0, 8.0, 8.0)).color(Color::rgb(0, 200, 0)));
        canvas.clear(Color::WHITE);
        canvas.fade(Color::rgb(200, 0, 0), 1.0);
        canvas.screen_shader(\"palette\").set(\"before\", Color::rgb(200, 0, 0)).set(\"after\", Color::rgb(0, 0, 200));",
    );
    for pixel_art in [true, false] {
        set_style(&scratch, "scene", (64, 36), pixel_art);
        let picture = shot(&scratch, "scene", "()", 3);
        assert_eq!(
            [picture[(23, 23)].0, picture[(24, 24)].0],
            [[0, 200, 0], [0, 0, 200]]
        );
    }
}

#[test]
fn a_wall_casts_a_shadow_whose_edge_is_soft() {
    let scratch = scene(
        "canvas.clear(Color::WHITE);
        canvas.lighting(Color::BLACK, |lights| {
            lights.walls([Segment::new(vec2(60.0, 0.0), vec2(60.0, 45.0))]);
            lights.point(vec2(20.0, 45.0), 400.0).intensity(8.0).softness(mouse.x);
        });",
    );
    set_style(&scratch, "scene", (160, 90), true);
    let penumbra = |softness: u32| {
        let picture = shot(&scratch, "scene", &format!("(mouse: ({softness}, 0))"), 1);
        assert_eq!(
            [
                picture[(140, 20)].0,
                picture[(140, 70)].0,
                picture[(50, 20)].0
            ],
            [[0; 3], [255; 3], [255; 3]]
        );
        (0..90)
            .filter(|&y| (10..245).contains(&picture[(140, y)].0[0]))
            .count()
    };
    let [hard, soft] = [0, 4].map(penumbra);
    assert!(hard <= 3 && soft >= 10, "{hard} and {soft}");
}

#[test]
fn depth_and_y_decide_what_is_in_front() {
    let scratch = scene(
        "canvas.scoped(|canvas| { canvas.depth(1.0); canvas.rect(Rect::new(0.0, 0.0, 4.0, 36.0)).color(Color::rgb(9, 0, 0)); });
        canvas.sort_by_y(|canvas| {
            for (top, shade) in [(8.0, 2), (16.0, 3), (0.0, 1)] { canvas.rect(Rect::new(0.0, top, 64.0, 16.0)).color(Color::rgb(shade, 0, 0)); }
        });",
    );
    set_style(&scratch, "scene", (64, 36), true);
    let picture = shot(&scratch, "scene", "()", 1);
    assert_eq!(
        [(9, 4), (9, 12), (9, 20), (2, 20)].map(|at| picture[at].0[0]),
        [1, 2, 3, 9]
    );
}

#[test]
fn too_many_layers_are_refused_by_their_limit() {
    let scratch = scene(
        "for _ in 0..mouse.x as u32 { _ = canvas.layer_sized(Vec2::splat(mouse.y), 64.0, |canvas| canvas.clear(Color::RED)); }",
    );
    for (mouse, cause) in [
        ("(100, 1)", "a frame may have 32 layers"),
        ("(5, 64)", "67 million together"),
    ] {
        scratch.write(
            "r.ron",
            format!("Replay(format: 1, game: \"scene\", input: [(mouse: {mouse})])"),
        );
        let outcome = scratch.run("run scene --replay r.ron --screenshot shot.png");
        assert!(outcome.stderr.contains(cause), "{outcome:?}");
    }
}

#[test]
fn a_bitmap_is_shown_as_it_was_after_a_rewind_and_a_reload() {
    let painter = Probe {
        fields: "paint: Bitmap,",
        values: "paint: Bitmap::from_fn(uvec2(320, 180), |_| Color::hex(0x000080)),",
        update: "if tick.input.pressed(\"confirm\") { self.paint.fill(Color::hex(0x800000)); }",
        draw: "let size = canvas.screen().size(); canvas.bitmap(&self.paint, Vec2::ZERO).size(size);",
        ..Probe::PLAIN
    };
    let scratch = Scratch::default();
    scratch.install("probe", &painter.compile());
    let mut window = scratch.open("play probe");
    window.shows(0x000080);
    window.xdotool("key Return");
    window.shows(0x800000);
    window.xdotool("keydown F4");
    window.shows(0x000080);
    window.xdotool("keyup F4");
    window.xdotool("key Return");
    window.shows(0x800000);
    scratch.install(
        "probe",
        &Probe {
            build: "second",
            draw: &format!("{} canvas.fade(Color::WHITE, 0.2);", painter.draw),
            ..painter
        }
        .compile(),
    );
    window.shows(0x993333);
}
