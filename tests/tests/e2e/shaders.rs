//! Shader files: editing one as a game runs, and those that would stall a driver.

use crate::renderer::{scene, shot};
use jamjack_tests::Scratch;

fn shader(body: &str) -> String {
    format!("void mainImage(out vec4 O, in vec2 U) {{\n{body}\n}}\n")
}

fn shaded(source: &str) -> Scratch {
    let scratch = scene("canvas.shade(canvas.screen(), \"look\");");
    scratch.write("home/games/scene/assets/look.glsl", source);
    scratch
}

#[test]
fn a_saved_shader_is_shown_and_a_broken_one_leaves_the_last_good_one() {
    let scratch = shaded(&shader("O = vec4(1, 0, 0, 1);"));
    let save = |body| scratch.replace(scratch.asset("scene", "look.glsl"), shader(body));
    let mut window = scratch.open("play scene");
    window.shows(0xff0000);
    save("O = vec4(0, 1, 0, 1);");
    window.shows(0x00ff00);
    save("O = nothing;");
    window.line("look.glsl:2:5");
    window.shows(0x00ff00);
    save("O = vec4(0, 0, 1, 1);");
    window.shows(0x0000ff);
}

#[test]
fn a_file_from_a_windows_editor_and_names_that_the_renderer_uses_work() {
    let source = format!(
        "\u{feff}// été\nuniform float u_values = .2;\nfloat v_at = .4;\nfloat u_rects() {{ return .6; }}\n{}",
        shader("float v_color = u_rects(); O = vec4(u_values, v_at, v_color, 0);")
    );
    let scratch = scene("canvas.shade(canvas.screen(), \"mon été\");");
    scratch.write(
        "home/games/scene/assets/mon été.GLSL",
        source.replace('\n', "\r\n"),
    );
    assert_eq!(shot(&scratch, "scene", "()", 1)[(9, 9)].0, [51, 102, 153]);
}

#[test]
fn an_endless_shader_is_refused_and_one_that_may_be_runs_out_of_fuel() {
    let outcome = shaded(&shader("while (true) O += 1.;")).run("run scene --ticks 1");
    assert!(
        outcome
            .stderr
            .contains("look.glsl:2:1: this loop never ends"),
        "{outcome:?}"
    );

    let scratch = shaded(&shader(
        "O = vec4(U, 1, 1); while (O.x > -9.) O.x = sin(O.x + iTime);",
    ));
    let mut window = scratch.open("play scene");
    window.line("took so long to draw");
    window.xdotool("key Escape");
    window.titled("scene (paused) - Jamjack");
}

#[test]
fn view_draws_a_shader_over_its_test_card() {
    let scratch = Scratch::default();
    scratch.write(
        "up.glsl",
        shader("O = vec4(step(.5, U / iResolution.xy), 0, 1);"),
    );
    scratch
        .run("view up.glsl --screenshot up.png")
        .expect(0, &[]);
    let picture = scratch.picture("up.png");
    assert_eq!(
        [picture[(9, 9)].0, picture[(500, 280)].0],
        [[0, 255, 0], [255, 0, 0]]
    );
}
