//! The pieces that games build their screens from: prompts, measured text, halos and menu sounds.

use jamjack_api::prelude::*;
use jamjack_harness::{CountingAllocator, Harness};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Checks as it draws that `written` reads as `shown`. The harness calls every control "Key".
#[derive(Default, Serialize, Deserialize)]
struct Sign {
    menu: Menu,
    written: String,
    shown: Option<String>,
}

impl Game for Sign {
    fn new(_: &mut Tick) -> Self {
        Self::default()
    }

    fn update(&mut self, tick: &mut Tick) {
        let layout = MenuLayout::column(2, Vec2::ZERO, Vec2::ONE).disable_if(|item| item == 1);
        self.menu.browse(
            tick,
            &layout,
            &MenuSounds {
                refused: "hit",
                ..MenuSounds::default()
            },
        );
    }

    fn draw(&self, canvas: &mut Canvas) {
        let size = canvas
            .assets
            .measure(canvas.prompt(&self.written), TextStyle::new());
        if let Some(shown) = &self.shown {
            assert_eq!(&canvas.prompt(&self.written).to_string(), shown);
            assert_eq!(size, canvas.assets.measure(shown, TextStyle::new()));
        }
        canvas.text(Vec2::ZERO, canvas.prompt(&self.written));
        canvas.halo(size, 20.0, Color::GOLD);
    }
}

fn sign(written: &str) -> (Harness<Sign>, TempDir) {
    let project = tempfile::tempdir().unwrap();
    let manifest = r#"(format: 1, id: "sign", title: "Sign", size: (64, 64))"#;
    std::fs::write(project.path().join("game.ron"), manifest).unwrap();
    let mut run = Harness::<Sign>::open(project.path(), 0);
    run.edit().0.written = written.into();
    (run, project)
}

#[test]
fn a_prompt_names_controls_and_keeps_other_braces() {
    for (written, shown) in [
        ("[{confirm}] go {up}{down}", "[Key] go KeyKey"),
        ("{{up} é {up}", "{up} é Key"),
        ("} {up} {", "} Key {"),
    ] {
        let (mut run, _project) = sign(written);
        run.edit().0.shown = Some(shown.into());
        run.draw();
    }
}

#[test]
#[should_panic(expected = "no action \"confrim\"; did you mean \"confirm\"?")]
fn a_misspelt_action_in_a_prompt_is_reported() {
    sign("{confrim}").0.draw();
}

#[test]
fn a_halo_is_one_quad_and_neither_it_nor_a_prompt_allocates() {
    let (mut run, _project) = sign("{cancel}");
    assert_eq!(run.draw(), "Key".len() as u32 + 1);
    run.assert_no_allocation(|run| _ = run.draw());
}

#[test]
fn a_menu_plays_the_sound_of_each_event() {
    let (mut run, _project) = sign("");
    for (action, sound) in [
        ("confirm", "confirm"),
        ("down", "select"),
        ("confirm", "hit"),
        ("cancel", "cancel"),
    ] {
        assert!(
            !run.played(sound) && run.tap(action).played(sound),
            "{sound}"
        );
    }
}
