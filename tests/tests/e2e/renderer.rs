//! What the renderer draws, against the pictures in tests/golden and against itself.

use image::{Rgb, RgbImage, imageops};
use jamjack_tests::{Scratch, assert_golden, compile, difference};

/// The last frame of a replay with these steps.
pub fn shot(scratch: &Scratch, game: &str, steps: &str, scale: u32) -> RgbImage {
    scratch.write(
        "r.ron",
        format!("Replay(format: 1, game: \"{game}\", input: [{steps}])"),
    );
    let summary = scratch
        .run(&format!(
            "run {game} --replay r.ron --screenshot shot.png --scale {scale}"
        ))
        .json();
    assert_eq!(summary["problems"].to_string(), "[]");
    scratch.picture("shot.png")
}

pub fn set_style(scratch: &Scratch, game: &str, size: (u32, u32), pixel_art: bool) {
    let manifest = format!(
        "Game(format: 1, id: \"{game}\", title: \"T\", size: {size:?}, pixel_art: {pixel_art})"
    );
    scratch.write(format!("home/games/{game}/game.ron"), manifest);
}

/// Installs a game called "scene" that runs `draw`, with the replay's mouse as `mouse`.
pub fn scene(draw: &str) -> Scratch {
    let source = format!(
        "use jamjack_api::prelude::*;
        #[derive(serde::Serialize, serde::Deserialize)]
        struct Scene(Vec2);
        impl Game for Scene {{
            fn new(_: &mut Tick) -> Self {{ Self(Vec2::ZERO) }}
            fn update(&mut self, tick: &mut Tick) {{ self.0 = tick.input.mouse(); }}
            fn draw(&self, canvas: &mut Canvas) {{ let mouse = self.0; {draw} }}
        }}
        export_game!(Scene);"
    );
    let scratch = Scratch::default();
    scratch.install("scene", &compile(&source));
    scratch
}

#[test]
fn every_shape_is_as_it_was_smooth_and_as_pixel_art() {
    let scratch = Scratch::default();
    scratch.install_example("drawing");
    let smooth = shot(&scratch, "drawing", "()", 1);
    assert_golden("drawing", &smooth);
    set_style(&scratch, "drawing", (480, 270), true);
    let crisp = shot(&scratch, "drawing", "()", 1);
    assert_golden("drawing-pixel-art", &crisp);
    assert!(difference(&smooth, &crisp).is_some());
    let doubled = RgbImage::from_fn(960, 540, |x, y| crisp[(x / 2, y / 2)]);
    assert!(
        shot(&scratch, "drawing", "()", 2) == doubled,
        "pixel art is enlarged with no smoothing"
    );
}

#[test]
fn each_screen_effect_is_as_it_was() {
    let scratch = Scratch::default();
    scratch.install_example("drawing");
    for (effect, presses) in ["bloom", "vignette", "grade", "chromatic-shift", "fade"]
        .into_iter()
        .zip(1..)
    {
        let picture = shot(
            &scratch,
            "drawing",
            &"(tap: [\"confirm\"]),".repeat(presses),
            1,
        );
        // One corner has bright lines, flat shapes and the edge of the screen.
        assert_golden(
            effect,
            &imageops::crop_imm(&picture, 0, 0, 200, 140).to_image(),
        );
    }
}

#[test]
fn text_sprites_menus_and_particles_are_as_they_were() {
    let plays = [
        ("text", "(ticks: 70)"),
        ("images", "(ticks: 22, hold: [\"left\"])"),
        ("menus", "(ticks: 10, tap: [\"down\"])"),
        ("feel", "(ticks: 20), (ticks: 14, tap: [\"stomp\"])"),
    ];
    let scratch = Scratch::default();
    for (example, steps) in plays {
        scratch.install_example(example);
        assert_golden(example, &shot(&scratch, example, steps, 1));
    }
}

#[test]
fn a_mixed_batch_draws_what_batches_of_one_kind_do() {
    // The mouse chooses between 576 changes of kind, of which 192 start a batch, and seven.
    let scratch = scene(
        "let mut cells: Vec<u32> = (0..576).collect();
        if mouse.x > 0.0 { cells.sort_by_key(|cell| cell % 7); }
        canvas.generate(\"ramp\", uvec2(6, 6), |at| Color::ORANGE.lerp(Color::BLUE, at.x / 6.0));
        for cell in cells {
            let at = uvec2(cell % 32, cell / 32).as_vec2() * 10.0 + 5.0;
            let (color, square) = (Color::hsv((cell % 7) as f32 / 7.0, 0.6, 1.0), Rect::centered(at, Vec2::splat(7.0)));
            match cell % 7 {
                0 => _ = canvas.sprite(\"ramp\", at).rotation(0.4),
                1 => _ = canvas.line(at - 2.0, at + 2.0).color(color).glow(2.0),
                2 => _ = canvas.rect(square).rounded(2.0).stroke(1.5).color(color),
                3 => _ = canvas.arc(at, 4.0, 0.5, 4.0).color(color),
                4 => _ = canvas.gradient(square, color, Color::CLEAR),
                5 => _ = canvas.triangle(at - 3.0, at + vec2(4.0, -1.0), at + vec2(-1.0, 4.0)).color(color),
                _ => _ = canvas.text(at, 'x').size(8.0).color(color).center().middle(),
            }
        }",
    );
    for (name, pixel_art) in [("mixed", false), ("mixed-pixel-art", true)] {
        set_style(&scratch, "scene", (320, 180), pixel_art);
        let mixed = shot(&scratch, "scene", "(mouse: (0, 0))", 1);
        assert_eq!(
            difference(&mixed, &shot(&scratch, "scene", "(mouse: (1, 0))", 1)),
            None
        );
        assert_golden(name, &mixed);
    }
}

#[test]
fn tiles_meet_with_no_seam_wherever_the_camera_is() {
    const GREEN: Rgb<u8> = Rgb([0, 200, 0]);
    let scratch = scene(
        "let mut camera = Camera::new(canvas.screen()).looking_at(vec2(160.0 + mouse.x, 160.0 - mouse.x * 1.7));
        camera.zoom = mouse.y;
        canvas.clear(Color::RED);
        canvas.with_camera(&camera, |canvas| _ = canvas.map(\"field\"));",
    );
    // A gap would show the red background, and a bleed the magenta around the middle tile.
    let is_middle = |x: u32, y: u32| (x / 8, y / 8) == (1, 1);
    let tiles = RgbImage::from_fn(24, 24, |x, y| {
        if is_middle(x, y) {
            GREEN
        } else {
            Rgb([255, 0, 255])
        }
    });
    tiles.save(scratch.asset("scene", "tiles.png")).unwrap();
    let flips = (0..1600u32)
        .map(|cell| (5 | (cell % 7) << 29).to_string())
        .collect::<Vec<_>>()
        .join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="40" height="40" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
        <layer name="grass" width="40" height="40"><data encoding="csv">{flips}</data></layer></map>"#
    );
    scratch.write(scratch.asset("scene", "field.tmx"), map);
    for pixel_art in [true, false] {
        set_style(&scratch, "scene", (160, 90), pixel_art);
        for (offset, zoom, scale) in [
            (0.5, 1.0, 1),
            (0.49, 1.0, 3),
            (3.25, 1.37, 2),
            (-7.5, 0.75, 1),
            (0.1, 2.5, 3),
        ] {
            let picture = shot(
                &scratch,
                "scene",
                &format!("(mouse: ({offset:?}, {zoom:?}))"),
                scale,
            );
            let seams = picture.pixels().filter(|&&pixel| pixel != GREEN).count();
            assert_eq!(
                seams, 0,
                "pixel art: {pixel_art}, offset {offset}, zoom {zoom}, scale {scale}"
            );
        }
    }
}

#[test]
fn pixel_art_moves_as_one_under_a_camera_between_pixels() {
    let scratch = scene(
        "canvas.generate(\"static\", uvec2(9, 6), |at| Color::hsv(hash01((at.x as u32, at.y as u32)), 1.0, 1.0));
        canvas.with_camera(&Camera::new(canvas.screen()).looking_at(mouse), |canvas| {
            for n in 0..8 {
                let at = vec2(n as f32 * 15.125 - 56.0, n as f32 * 0.25 - 20.0);
                canvas.sprite(\"static\", at).flip_x(n % 2 == 1);
                canvas.circle(at + vec2(0.0, 14.0), 4.0);
                canvas.line(at + vec2(0.0, 22.0), at + vec2(7.0, 27.0));
                canvas.text(at + vec2(0.0, 32.0), n);
            }
        });",
    );
    let window = |(x, y): (f32, f32)| {
        let picture = shot(&scratch, "scene", &format!("(mouse: ({x:?}, {y:?}))"), 1);
        imageops::crop_imm(&picture, (10.5 - x) as u32, (10.5 - y) as u32, 140, 70).to_image()
    };
    let still = window((0.0, 0.0));
    assert!(still.pixels().filter(|pixel| pixel.0 != [0; 3]).count() > 8 * 9 * 6);
    for camera in [
        (0.25, 0.4),
        (0.5, 0.5),
        (0.51, -0.5),
        (-1.75, 2.3),
        (3.499, -2.501),
    ] {
        assert!(
            window(camera) == still,
            "the picture changes shape with the camera at {camera:?}"
        );
    }
}

#[test]
fn whole_images_come_out_the_same_from_the_plain_shader_and_never_bleed() {
    // One flashing sprite, out of sight and thousands of records on, takes its whole batch off that shader.
    let scratch = scene(
        "for (name, color) in [(\"before\", Color::RED), (\"green\", Color::rgb(0, 200, 0)), (\"after\", Color::RED)] {
            canvas.generate(name, uvec2(4, 4), |_| color);
        }
        canvas.generate(\"ramp\", uvec2(5, 3), |at| Color::hsv(at.x / 5.0, 1.0, at.y / 3.0));
        for cell in 0..5000 {
            let at = uvec2(cell % 100, cell / 100).as_vec2() * 1.8 + 0.3;
            canvas.sprite(\"ramp\", at).rotation((cell % 3) as f32).scale(1.5);
        }
        canvas.sprite(\"green\", vec2(40.0, 40.0)).scale(10.0);
        canvas.sprite(\"before\", vec2(-50.0, 0.0)).flash(Color::WHITE, mouse.x);",
    );
    set_style(&scratch, "scene", (160, 90), false);
    let plain = shot(&scratch, "scene", "(mouse: (0, 0))", 2);
    assert_eq!(
        difference(&plain, &shot(&scratch, "scene", "(mouse: (1, 0))", 2)),
        None
    );
    let green = imageops::crop_imm(&plain, 40, 40, 80, 80).to_image();
    assert!(green.pixels().all(|pixel| pixel.0 == [0, 200, 0]));
    assert!(
        plain[(300, 175)].0 != [0; 3],
        "the last rows of records are drawn"
    );
}

#[test]
fn opengl_es_draws_the_same_picture() {
    let scratch = Scratch::default();
    for example in [
        "drawing", "images", "text", "layers", "shaders", "meshes", "cave",
    ] {
        scratch.install_example(example);
        let desktop = shot(&scratch, example, "(ticks: 20)", 1);
        let mut run = scratch.command(&format!("run {example} --replay r.ron --screenshot es.png"));
        // With no OpenGL 3.3 to be had, the host falls back on ES.
        run.env("MESA_GL_VERSION_OVERRIDE", "2.1")
            .env("LIBGL_ALWAYS_SOFTWARE", "1");
        assert!(run.output().unwrap().status.success());
        assert_eq!(
            difference(&desktop, &scratch.picture("es.png")),
            None,
            "{example}"
        );
    }
}
