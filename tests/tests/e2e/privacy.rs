//! A game learns nothing of the player's files, and still has all that the ABI promises it.

use jamjack_tests::{Probe, Scratch};

/// The answers that a game gets about one path: first while nothing is there, and then while a file is.
#[cfg(target_arch = "x86_64")]
fn answers(options: &str) -> [Vec<String>; 2] {
    let scratch = Scratch::default();
    let items = format!(
        "const SECRET: &str = {:?};\n{}",
        scratch.path("diary"),
        include_str!("../../fixtures/snoop.rs")
    );
    let probe = Probe {
        items: &items,
        update: "snoop(\"update\");",
        ..Probe::PLAIN
    };
    scratch.install("probe", &probe.compile());
    let ask = || {
        let outcome = scratch.run(&format!("run probe --ticks 1 {options}"));
        outcome.expect(0, &["asked in constructor", "asked in update"]);
        let lines = outcome.stderr.lines();
        lines
            .filter(|line| line.starts_with("asked in "))
            .map(String::from)
            .collect()
    };
    let absent = ask();
    scratch.write("diary", "private");
    [absent, ask()]
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_game_cannot_tell_whether_a_file_exists() {
    let [absent, present] = answers("");
    assert_eq!(absent, present);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn without_the_sandbox_every_way_of_asking_tells() {
    let [absent, present] = answers("--no-sandbox");
    let alike: Vec<_> = absent.iter().filter(|it| present.contains(it)).collect();
    assert!(alike.is_empty(), "{alike:?}");
}

/// The link leads back into the asset folder only if the player has the folder that it passes through.
#[test]
fn an_asset_that_is_a_link_cannot_tell_whether_a_folder_exists() {
    let scratch = Scratch::default();
    let probe = Probe {
        new: "println!(\"size: {}\", tick.assets.image_size(\"link\"));",
        ..Probe::PLAIN
    };
    scratch.install("probe", &probe.compile());
    image::RgbImage::new(3, 5)
        .save(scratch.asset("probe", "real.png"))
        .unwrap();
    let detour = scratch.path("diaries/../home/games/probe/assets/real.png");
    std::os::unix::fs::symlink(&detour, scratch.asset("probe", "link.png")).unwrap();
    let ask = || {
        let printed = scratch.run("run probe --ticks 1").stderr;
        printed
            .lines()
            .find(|line| line.starts_with("size: "))
            .unwrap()
            .to_owned()
    };
    let absent = ask();
    scratch.write("diaries/first", "private");
    assert!(detour.exists());
    assert_eq!(absent, ask());
}

#[test]
fn a_game_may_link_the_system_libraries_that_the_host_does_not() {
    let scratch = Scratch::default();
    let probe = Probe {
        items: "#[link(name = \"libstdc++.so.6\", modifiers = \"+verbatim\")]
            unsafe extern \"C\" { fn __cxa_get_globals() -> usize; }
            unsafe extern \"C\" { fn dlopen(path: *const std::ffi::c_char, flags: i32) -> usize; }",
        new: "println!(\"linked: {}\", unsafe { __cxa_get_globals() } != 0);
            println!(\"opened: {}\", unsafe { dlopen(c\"libutil.so.1\".as_ptr(), 2) } != 0);",
        ..Probe::PLAIN
    };
    scratch.install("probe", &probe.compile());
    scratch
        .run("run probe --ticks 1")
        .expect(0, &["linked: true", "opened: true"]);
}

#[test]
fn a_thread_that_blocks_signals_is_refused_a_file_and_carries_on() {
    let scratch = Scratch::default();
    let probe = Probe {
        items: "unsafe extern \"C\" { fn pthread_sigmask(how: i32, set: &[u64; 16], old: usize) -> i32; }",
        new: "let read = std::thread::spawn(|| {
                assert_eq!(unsafe { pthread_sigmask(0, &[u64::MAX; 16], 0) }, 0);
                std::fs::read(\"no-such-file\").is_ok()
            });
            println!(\"read: {}\", read.join().unwrap());",
        ..Probe::PLAIN
    };
    scratch.install("probe", &probe.compile());
    scratch
        .run("run probe --ticks 1")
        .expect(0, &["read: false"]);
}
