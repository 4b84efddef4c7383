//! Translations through the command line and the window.

use jamjack_tests::{Probe, Scratch};

/// It draws its message, and counts that message's bytes into its state.
const SPEAKER: Probe = Probe {
    fields: "said: String,",
    values: "said: String::new(),",
    update: "self.said = tick.assets.say(\"hello\").to_string(); self.x += self.said.len() as f32;",
    draw: "canvas.text(Vec2::ZERO, canvas.say(\"hello\"));",
    ..Probe::PLAIN
};

fn install(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::default();
    scratch.install("probe", &SPEAKER.compile());
    for (file, text) in files {
        scratch.write(scratch.asset("probe", file), text);
    }
    scratch
}

#[test]
fn the_window_speaks_the_systems_language_follows_its_file_and_records_it() {
    let scratch = install(&[("en.ftl", "hello = Hi"), ("ru.ftl", "hello = Привет")]);
    let mut command = scratch.command("play probe --record r.ron");
    command.env("LANGUAGE", "ru_RU:en");
    let mut window = jamjack_tests::Window::open(command);
    window.event("started");
    assert!(window.probe().contains("Привет"));
    scratch.replace(scratch.asset("probe", "ru.ftl"), "hello = Здравствуй");
    window.event("asset_reloaded");
    assert!(window.probe().contains("Здравствуй"));
    assert_eq!(window.end_with("TERM"), Some(0));

    assert!(scratch.read("r.ron").contains("language: \"ru\""));
    let summary = scratch.run("run probe --replay r.ron --state s.ron").json();
    assert!(summary["diverged_at"].is_null() && scratch.read("s.ron").contains("Здравствуй"));
}

#[test]
fn check_finds_the_keys_and_the_glyphs_that_any_language_lacks() {
    let scratch = install(&[
        ("en.ftl", "hello = Hi\nending = The end"),
        ("de.ftl", "hello = Hallo"),
        ("ja.ftl", "hello = Hi\nending = 終"),
        ("ar.ftl", "hello = سلام\nending = سلام"),
    ]);
    // Only play can show that this font, though it has the letters, is not the one that draws them.
    scratch.write(
        scratch.asset("probe", "arabic.ttf"),
        include_bytes!("../../../examples/dialogue/assets/arabic.ttf"),
    );
    let outcome = scratch.run("check probe --ticks 20");
    assert_eq!(outcome.status, Some(1));
    for text in [
        "de.ftl lacks ending",
        "ja.ftl has letters that no font has: 終 (U+7D42) in ending",
        "in ar: the font \"pixel\" has no س",
    ] {
        assert!(
            outcome.stdout.contains(text),
            "{text} is not in {}",
            outcome.stdout
        );
    }
    assert_eq!(outcome.stdout.matches("error[language]").count(), 3);
}
