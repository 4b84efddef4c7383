//! The way through the screens and the menus.

use crate::games::version;
use crate::host::Host;
use crate::storage::MemoryStorage;
use jamjack_player::storage::Storage;

#[test]
fn the_library_starts_a_game_and_two_escapes_come_back_to_continue_it() {
    let mut host = Host::open(&MemoryStorage::default(), version(0), None);
    assert!(host.player.window().takes_text);
    let left = host.keys("Return").wait(60).state();
    assert_eq!(host.title(), "hoarder - Jamjack");
    assert_eq!(host.keys("Escape").title(), "hoarder (paused) - Jamjack");
    assert_eq!(host.keys("Escape").title(), "Jamjack");
    assert_eq!(host.keys("Return").state(), left);
    assert_eq!(host.events, ["started", "stopped", "started"]);
}

#[test]
fn a_paused_game_stands_still_and_soon_needs_no_frames() {
    let mut host = Host::play(&MemoryStorage::default(), version(0));
    assert!(host.wait(30).player.window().keeps_awake);
    let paused = host.keys("Escape").state();
    assert_eq!(host.wait(60).state(), paused);
    assert!(!host.player.window().keeps_awake);
    assert_eq!(
        host.player.idle_time(std::time::Instant::now()),
        std::time::Duration::MAX
    );
}

#[test]
fn a_rewind_stops_at_the_last_save() {
    let mut host = Host::play(&MemoryStorage::default(), version(0));
    let saved = host.wait(60).keys("Up").state();
    host.wait(30).keys("Escape Down Return Left");
    assert_eq!(host.state().ticks, saved.ticks + 15);
    assert_eq!(host.keys("Left Left Left").state(), saved);
}

#[test]
fn a_rebinding_reaches_the_game_and_the_storage() {
    let disk = MemoryStorage::default();
    let mut host = Host::play(&disk, version(0));
    host.keys("Escape Down Down Down Return Return K Escape Home Return");
    assert_eq!(host.keys("Up").state().tokens.len(), 0);
    assert_eq!(host.keys("K").state().tokens.len(), 1);
    assert!(disk.contains("controls/hoarder.ron"));
}

#[test]
fn a_crash_leaves_a_replay_and_play_can_go_back_to_before_it() {
    let disk = MemoryStorage::default();
    let mut host = Host::play(&disk, version(0));
    host.wait(240).keys("Down").wait(6);
    assert!(host.printed.contains("out of cheese"), "{}", host.printed);
    assert_eq!(host.events, ["started", "crashed"]);
    assert_eq!(disk.list("crashes/hoarder").len(), 1);
    assert_eq!(host.keys("Return").state().ticks, 61);
}
