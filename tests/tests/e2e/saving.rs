//! Saves outlive a host that is killed and a disk that is full.

use jamjack_tests::{Probe, Scratch, Window, built, eventually};
use rustix::process::{Pid, Resource, Rlimit, prlimit};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::process::Stdio;
use std::time::Duration;

const UNFINISHED: &str = ".jamjack-writing-";

/// Counts up on every tick, from where its save left off. Its save is large, so that writing takes a while.
const COUNTER: Probe = Probe {
    items: "fn save(count: u64) -> String { format!(\"<{count}>\").repeat(20_000) }",
    fields: "count: u64,",
    values: "count,",
    new: "let saved: String = tick.saves.load(\"count\");
        let count = saved.split(['<', '>']).nth(1).map_or(0, |count| count.parse().unwrap());
        assert!(count == 0 || saved == save(count));
        println!(\"loaded {count}\");",
    update: "self.count += 1; tick.saves.store(\"count\", &save(self.count));",
    ..Probe::PLAIN
};

/// The count that is on the disk.
fn saved(scratch: &Scratch) -> u64 {
    let bytes = std::fs::read(scratch.path("home/saves/probe.saves")).unwrap_or_default();
    let end = String::from_utf8_lossy(&bytes[bytes.len() / 2..]);
    end.split('<')
        .nth(1)
        .map_or(0, |count| count.trim_end_matches('>').parse().unwrap())
}

fn paths_named(scratch: &Scratch, part: &str) -> impl Iterator<Item = std::path::PathBuf> {
    let files = scratch
        .path("home/saves")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    files
        .filter(move |file| file.file_name().to_string_lossy().contains(part))
        .map(|file| file.path())
}

fn files_named(scratch: &Scratch, part: &str) -> usize {
    paths_named(scratch, part).count()
}

/// `JAMJACK_TEST_KILLS=200` makes it a soak.
#[test]
fn a_killed_host_loses_no_completed_save() {
    let kills = std::env::var("JAMJACK_TEST_KILLS").map_or(8, |kills| kills.parse().unwrap());
    let scratch = Scratch::default();
    let mut completed = 0;
    let mut interrupted = 0;
    scratch.install("probe", &COUNTER.compile());
    for kill in 0..kills {
        let mut play = scratch.command("play probe --new");
        play.env("SDL_VIDEODRIVER", "offscreen")
            .stdin(Stdio::null());
        let mut host = play
            .stderr(std::fs::File::create(scratch.path("said")).unwrap())
            .spawn()
            .unwrap();
        let loaded = eventually(|| {
            let said = scratch.read("said");
            let line = said
                .split_inclusive('\n')
                .find_map(|line| line.strip_prefix("loaded "))?;
            line.strip_suffix('\n')?.parse::<u64>().ok()
        });
        // A host that is killed between the run and the saves has left the next a little more than it shows.
        assert!(loaded.unwrap() >= completed, "{}", scratch.read("said"));
        let first = eventually(|| Some(saved(&scratch)).filter(|&now| now != completed));
        let chance = BuildHasherDefault::<DefaultHasher>::default().hash_one(kill);
        if kill % 2 == 0 {
            std::thread::sleep(Duration::from_micros(chance % 300_000));
        } else {
            // Chance alone would seldom hit the millisecond in which a file is half written.
            let now = saved(&scratch);
            eventually(|| {
                let mut looks = (0..500).map(|_| files_named(&scratch, UNFINISHED));
                (looks.any(|files| files > 0) || saved(&scratch) != now).then_some(())
            });
        }
        let before = saved(&scratch);
        host.kill().and_then(|()| host.wait()).unwrap();
        assert!(first.unwrap() > completed && saved(&scratch) >= before);
        completed = saved(&scratch);
        // Once they look old, the next host has to remove them.
        let left_over = Vec::from_iter(paths_named(&scratch, UNFINISHED));
        assert!(left_over.len() <= 1, "{left_over:?}");
        for path in left_over {
            std::fs::File::open(path)
                .unwrap()
                .set_modified(std::time::UNIX_EPOCH)
                .unwrap();
            interrupted += 1;
        }
    }
    println!("{interrupted} of {kills} kills came in the middle of a write");
    assert_eq!(files_named(&scratch, "kept-"), 0);
}

#[test]
fn a_full_disk_keeps_the_earlier_save_and_gets_the_latest_once_it_has_room() {
    let scratch = Scratch::default();
    scratch.install("probe", &COUNTER.compile());
    // With that signal ignored, a write past the limit on a file's size fails, as on a full disk.
    let mut play = scratch.program("env");
    play.arg("--ignore-signal=XFSZ")
        .arg(built().folder.join("jamjack"))
        .args(["play", "probe"]);
    let mut window = Window::open(play);
    let limit = |window: &Window, current| {
        prlimit(
            Pid::from_raw(window.id() as i32),
            Resource::Fsize,
            Rlimit {
                current,
                maximum: None,
            },
        )
        .unwrap()
    };
    window.until("a save", |_| (saved(&scratch) > 0).then_some(()));
    limit(&window, Some(30_000));
    window.line("Progress cannot be saved");
    let kept = saved(&scratch);
    let playing = crate::field(&window.probe(), "count") as u64;
    assert!(kept > 0 && playing > kept && saved(&scratch) == kept);

    limit(&window, None);
    window.until("a later save", |_| {
        (saved(&scratch) >= playing).then_some(())
    });
    window.line("being saved again");
    limit(&window, Some(30_000));
    window.line("Progress cannot be saved");
    limit(&window, None);
    assert_eq!(window.end_with("TERM"), Some(0));
    assert_eq!(
        files_named(&scratch, UNFINISHED) + files_named(&scratch, "kept-"),
        0
    );
}
