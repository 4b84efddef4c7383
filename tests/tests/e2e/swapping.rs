//! Going from one game to another in one window.

use jamjack_tests::{Probe, Scratch};

#[test]
fn one_included_game_is_picked_played_and_left_and_another_starts_in_the_same_process() {
    let scratch = Scratch::default();
    let mut window = scratch.open("");
    window.titled("Jamjack");
    for (search, id) in [("frog", "last-frog"), ("afterglow", "afterglow")] {
        window.xdotool(&format!("type {search}"));
        assert_eq!(window.xdotool("key Return").event("started")["game"], id);
        let title = window.screen();
        window.xdotool("key --delay 200 Return Return keydown d sleep 0.5 keyup d");
        window.until("play", |window| (window.screen() != title).then_some(()));
        let stopped = window.xdotool("key Escape Escape").event("stopped");
        assert!(
            stopped["game"] == id && stopped["tick"].as_u64() > Some(0),
            "{stopped}"
        );
        window.titled("Jamjack");
    }
    let events = window.events();
    let kinds: Vec<_> = events.iter().map(|event| &event["event"]).collect();
    assert_eq!(kinds, ["started", "stopped", "started", "stopped"]);
    assert_eq!(window.end_with("TERM"), Some(0));
}

#[test]
fn five_hundred_swaps_leave_memory_descriptors_and_processes_flat() {
    let scratch = Scratch::default();
    let draw = "canvas.text(Vec2::ZERO, \"Score\"); canvas.sprite(\"hero\", Vec2::ONE);";
    let library = Probe {
        draw,
        ..Probe::PLAIN
    }
    .compile();
    for id in ["0-a", "0-b"] {
        scratch.install(id, &library);
        image::RgbImage::new(256, 256)
            .save(scratch.asset(id, "hero.png"))
            .unwrap();
    }
    // A small window is quick to fill. GALLIUM_NOOP would be quicker, but that driver leaks on each swap.
    let mut window = scratch.open("");
    window
        .titled("Jamjack")
        .xdotool("search --name Jamjack windowsize 320 180")
        .xdotool("mousemove 5 5");
    window.xdotool("key Home Return").event("started");
    let mut footprint_after = |swaps: usize| {
        for (key, id) in [("Right", "0-b"), ("Left", "0-a")]
            .into_iter()
            .cycle()
            .take(swaps)
        {
            window.xdotool(&format!("key Escape Escape {key} Return"));
            assert_eq!(window.event("started")["game"], id);
        }
        window.probe();
        window.footprint()
    };
    let early = footprint_after(50);
    let late = footprint_after(450);
    assert!(
        late.0 < early.0 + 8000 && late.1 <= early.1 + 4 && late.2 <= early.2 + 1,
        "{early:?} grew to {late:?}"
    );
}
