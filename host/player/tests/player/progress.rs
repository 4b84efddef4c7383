//! What is stored when the disk or its files are not as they should be.

use crate::games::version;
use crate::host::{Host, SAVES, recoverable, tokens_at};
use crate::storage::MemoryStorage;
use jamjack_player::progress::CANNOT_SAVE;
use jamjack_player::storage::Storage;

const RUN: &str = "suspended/hoarder.state";
const BRING_BACK_NEWEST: &str = "Escape Down Down Right Return Return Right Return";

/// A disk on which a token has been earned.
fn played() -> MemoryStorage {
    let disk = MemoryStorage::default();
    Host::play(&disk, version(0))
        .wait(60)
        .keys("Up")
        .quit()
        .unwrap();
    disk
}

fn read(disk: &MemoryStorage, key: &str) -> Vec<u8> {
    disk.read(key, u64::MAX).unwrap().unwrap()
}

#[test]
fn a_file_that_is_damaged_or_newer_is_kept_aside_whole() {
    for (key, byte, cause) in [
        (SAVES, 20, "damaged"),
        (RUN, 20, "damaged"),
        (SAVES, 8, "newer"),
        (RUN, 8, "newer"),
    ] {
        let disk = played();
        let earned = tokens_at(&disk, SAVES);
        let mut unusable = read(&disk, key);
        unusable[byte] ^= 0x40;
        disk.write(key, &unusable).unwrap();
        let mut host = Host::play(&disk, version(0));
        host.keys("Up").quit().unwrap();
        assert!(host.printed.contains(cause), "{}", host.printed);
        let (folder, _) = key.split_once('/').unwrap();
        let files = disk
            .list(folder)
            .into_iter()
            .map(|entry| read(&disk, &format!("{folder}/{}", entry.name)));
        assert_eq!(files.filter(|bytes| *bytes == unusable).count(), 1);
        // The run holds a copy of the saves.
        assert!(recoverable(&disk).is_superset(&earned));
    }
}

#[test]
fn each_spell_of_failed_writes_is_told_and_the_last_write_fails_the_exit() {
    let disk = MemoryStorage::default();
    let mut host = Host::play(&disk, version(0));
    for spell in 1..=2 {
        host.wiring.lock().refused = Some("s");
        host.keys("Up").wait(600);
        assert_eq!(host.printed.matches(CANNOT_SAVE).count(), spell);
        host.wiring.lock().refused = None;
        host.wait(600);
        assert_eq!(tokens_at(&disk, SAVES).len(), spell);
    }
    host.wiring.lock().refused = Some("s");
    let error = host.keys("Up").quit().unwrap_err().to_string();
    assert!(
        error.contains("could not be saved") && error.contains("no space left"),
        "{error}"
    );
}

#[test]
fn saves_are_written_where_there_is_no_room_for_the_run_and_that_run_never_undoes_them() {
    let disk = played();
    let mut host = Host::play(&disk, version(0));
    host.wiring.lock().refused = Some("suspended");
    assert!(host.keys("Up").quit().is_err());
    drop(host);
    let mut host = Host::play(&disk, version(0));
    host.keys("Up").quit().unwrap();
    assert!(
        host.printed.contains("older than your saves"),
        "{}",
        host.printed
    );
    assert_eq!(tokens_at(&disk, SAVES).len(), 3);
}

#[test]
fn another_build_writes_nothing_until_there_is_room_for_a_backup() {
    let disk = played();
    let before = read(&disk, SAVES);
    let mut host = Host::play(&disk, version(2));
    host.wiring.lock().refused = Some("backups");
    assert!(host.keys("Up").quit().is_err());
    assert_eq!(read(&disk, SAVES), before);
}

#[test]
fn saves_that_something_else_writes_during_play_are_backed_up() {
    let elsewhere = played();
    let disk = played();
    let mut host = Host::play(&disk, version(0));
    disk.write(SAVES, &read(&elsewhere, SAVES)).unwrap();
    host.keys("Up").quit().unwrap();
    assert_eq!(recoverable(&disk).len(), 3);
}

#[test]
fn bringing_a_backup_back_can_be_undone() {
    let disk = played();
    let mut host = Host::play(&disk, version(0));
    let old = host.state();
    let new = host.keys("F5 Right Return Up").state();
    assert_eq!(host.keys(BRING_BACK_NEWEST).state(), old);
    assert_eq!(host.keys(BRING_BACK_NEWEST).state(), new);
}

#[test]
fn backups_do_not_pile_up_and_restarts_push_out_none_of_an_updates() {
    let disk = played();
    let earned = tokens_at(&disk, SAVES);
    let mut host = Host::play(&disk, version(2));
    for _ in 0..30 {
        host.keys("Up F5 Right Return").wait(30);
    }
    host.quit().unwrap();
    assert_eq!(disk.list("backups/hoarder").len(), 2 * (20 + 1));
    assert!(recoverable(&disk).is_superset(&earned));
}

#[test]
fn a_large_state_that_saves_all_the_time_is_written_at_a_bounded_rate() {
    let mut host = Host::play(&MemoryStorage::default(), version(0));
    host.keys("Right").wait(60);
    host.wiring.lock().bytes_written = 0;
    for _ in 0..600 {
        host.keys("Up");
    }
    assert!(host.wiring.lock().bytes_written < 10 * (2 << 20));
}

#[test]
fn exported_progress_goes_on_in_another_home_and_what_it_replaces_is_backed_up() {
    let mut here = Host::play(&played(), version(0));
    let exported = here.keys("Up").wait(30).state();
    here.keys("Escape Down Down Right Return End Right Return");
    let file = here.exported.unwrap();

    let disk = played();
    let replaced = tokens_at(&disk, SAVES);
    let mut there = Host::open(&disk, version(0), None);
    there.player.import(&file[..file.len() - 1]);
    assert_eq!(there.keys("Return").seen, None);
    there.player.import(&file);
    assert_eq!(there.keys("Right Return").wait(30).state(), exported);
    assert_eq!(tokens_at(&disk, SAVES), exported.tokens);
    assert!(recoverable(&disk).is_superset(&replaced));
}
