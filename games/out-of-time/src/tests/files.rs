//! What an author is told about a malformed level, and what saving a file does to a running game.

use super::setup::{level, play, start, world};

/// The message that saving this text as the level being played gives.
fn complaint(text: &str) -> String {
    let mut run = start("sprint");
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        run.save_data("sprint", text).step(1);
    }));
    *outcome
        .expect_err("the level was accepted")
        .downcast::<String>()
        .unwrap()
}

#[test]
fn a_malformed_level_names_its_file_row_and_column() {
    let tall = format!("(map: {:?})", ["."; 14]);
    let crowded = format!(
        "(map: {:?})",
        ["^".repeat(16), "^".repeat(16), ".^@".repeat(5) + "."]
    );
    for (text, expected) in [
        (
            "(map: [\n\"@...\",\r\n\"..q.\",\n])",
            "sprint.ron: row 2, column 3 (line 3): 'q' is not a tile",
        ),
        (
            "(map: [\"@...\", \"..\"])",
            "sprint.ron: row 2, column 3 (line 1): this row has 2 tiles, but row 1 has 4",
        ),
        (
            "(map: [\"@é\"])",
            "row 1, column 2 (line 1): 'é' is not a tile",
        ),
        (
            "(map: [\"@.\", \".@\"])",
            "row 2, column 2 (line 1): a second '@'",
        ),
        (
            "(map: [\"..\"])",
            "row 1, column 1 (line 1): the map has no '@'",
        ),
        ("()", "sprint.ron: row 1, column 1: the map has no '@'"),
        (
            "(map: [\"@................\"])",
            "row 1, column 17 (line 1): a map may be 16 tiles wide",
        ),
        (&tall, "row 14, column 1 (line 1): a map may have 13 rows"),
        (
            &crowded,
            "row 3, column 2 (line 1): a level may have 32 entities",
        ),
        (
            "(tiles: {'1': (like: 'q')}, map: [\"@1\"])",
            "column 2 (line 1): '1' is like 'q'",
        ),
        (
            "(tiles: {'B': (pace: 0)}, map: [\"@B\"])",
            "column 2 (line 1): 'B' has a pace of 0",
        ),
        (
            "(tiles: {'1': (tags: {exit: true})}, map: [\"@1\"])",
            "'1' has tags but no sprite",
        ),
        (
            "(loop_time: 6, map: [\"@x\"])",
            "'x' has an order on beat 12, after the loop has ended",
        ),
        ("(\n  tiles: {'B': (tags: {pushy: true})})", "sprint.ron:2:"),
    ] {
        let message = complaint(text);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn saving_a_level_rebuilds_it() {
    let mut run = start("sprint");
    run.hold("up").step(30).release_all();
    run.save_data("sprint", "(loop_time: 6, map: [\"@kkD\"])")
        .draw();
    run.step(1).draw();
    assert_eq!(
        (world(&run).hero, world(&run).entities().len()),
        (level(&run, "sprint").start, 3)
    );
    run.step(200);
    assert_eq!(play(&run).loops, 2);
}
