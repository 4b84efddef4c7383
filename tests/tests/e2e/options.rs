//! What an author decides for players, and what a pack says that it needs.

use jamjack_tests::{Outcome, Probe, Scratch, Window};

fn with_options(options: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.install("probe", &Probe::PLAIN.compile());
    let manifest = format!(
        "Game(format: 1, id: \"probe\", title: \"Probe\", size: (500, 281), pixel_art: true, {options})"
    );
    scratch.write("home/games/probe/game.ron", manifest);
    scratch
}

fn ticks(window: &mut Window) -> u32 {
    let state = window.probe();
    state
        .split("ticks: ")
        .nth(1)
        .unwrap()
        .split(',')
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn a_game_can_rule_out_rewinding_and_slowing() {
    let scratch = with_options("rewind: false, slow_motion: false");
    let mut window = scratch.open("play probe");
    window.shows(Probe::PLAIN.color);
    let mut last = ticks(&mut window);
    // Each of these would stop the game, which would then not answer.
    for keys in ["key F6", "key F7", "key F8", "keydown F4"] {
        window.xdotool(keys).xdotool("sleep 0.2");
        let now = ticks(&mut window);
        assert!(now > last, "{keys}");
        last = now;
    }
}

#[test]
fn a_games_scaling_holds_until_the_player_chooses() {
    let width = |options: &str, settings: &str| {
        let scratch = with_options(options);
        scratch.write("home/settings.ron", settings);
        let mut window = scratch.open("play probe");
        window.shows(Probe::PLAIN.color);
        let screen = window.screen();
        let [_, color @ ..] = Probe::PLAIN.color.to_be_bytes();
        (0..screen.width())
            .filter(|&x| screen[(x, screen.height() / 2)].0 == color)
            .count()
    };
    assert_eq!(width("", "()") % 500, 0);
    assert_ne!(width("scaling: Fit", "()") % 500, 0);
    assert_eq!(
        width("scaling: Fit", "(format: 1, scaling: Whole)") % 500,
        0
    );
}

#[test]
fn a_pack_lists_the_extensions_that_its_code_uses() {
    let needs = |id: &str, draw| {
        let scratch = Scratch::default();
        scratch.project(
            id,
            &Probe {
                draw,
                ..Probe::PLAIN
            }
            .source(),
            "",
        );
        scratch
            .run(&format!("pack {id} -o game.jam"))
            .expect(0, &[]);
        scratch.run("install game.jam").expect(0, &[]);
        let mut unzip = scratch.program("unzip");
        unzip.args(["-p", "game.jam", "pack.ron"]);
        Outcome::of(unzip).stdout
    };
    assert!(needs("plain", "").starts_with("Pack(\n    format: 1,"));
    let lit = needs("lit", "canvas.lighting(Color::BLACK, |_| {});");
    assert!(
        lit.starts_with("Needs_a_newer_Jamjack_for_layers_and_lights(\n    format: 2,"),
        "{lit}"
    );
}
