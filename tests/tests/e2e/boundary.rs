//! What crosses between the host and a game, and what must not.

use jamjack_tests::{Probe, Scratch, checkout, compile, eventually};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[test]
fn a_library_that_is_no_game_gets_one_paragraph_and_status_1() {
    let scratch = Scratch::default();
    let good = Probe::PLAIN.compile();
    let mut unfinished = good.clone();
    unfinished[good.len() / 2..].fill(0);
    let other_root = "
        use abi_stable::{*, library::RootModule, prefix_type::PrefixTypeTrait, sabi_types::VersionStrings};
        #[repr(C)] #[derive(StableAbi)] #[sabi(kind(Prefix(prefix_ref = PluginRef)))]
        pub struct Plugin { #[sabi(last_prefix_field)] pub query: u64 }
        impl RootModule for PluginRef {
            declare_root_module_statics! {PluginRef}
            const BASE_NAME: &str = \"jamjack_game\";
            const NAME: &str = \"jamjack_game\";
            const VERSION_STRINGS: VersionStrings = VersionStrings::new(\"VERSION_HERE\");
        }
        #[export_root_module] fn root() -> PluginRef { Plugin { query: 1 }.leak_into_prefix() }";
    let cases = [
        (good[..good.len() / 2].to_vec(), "cut short"),
        (unfinished, "cut short"),
        (Vec::new(), "cut short"),
        (b"just some text".to_vec(), "not a library"),
        (compile("pub fn nothing() {}"), "not a Jamjack game"),
        (
            compile(&other_root.replace("VERSION_HERE", "1.0.0")),
            "another ABI",
        ),
        (
            compile(&other_root.replace("VERSION_HERE", "2.0.0")),
            "version 2.0.0 of the ABI",
        ),
    ];
    for (library, cause) in cases {
        scratch.install("probe", &library);
        let outcome = scratch.run("run probe --ticks 1");
        outcome.expect(1, &["game.so", cause]);
        assert_eq!(outcome.stderr.lines().count(), 1, "{}", outcome.stderr);
    }
    std::fs::remove_file(scratch.library("probe")).unwrap();
    scratch
        .run("run probe --ticks 1")
        .expect(1, &["there is no such file"]);
}

#[test]
fn the_window_carries_on_past_a_broken_library_and_plays_it_once_it_is_mended() {
    let scratch = Scratch::default();
    scratch.install("probe", b"broken");
    let mut window = scratch.open("play probe");
    assert!(
        window.event("crashed")["cause"]
            .as_str()
            .unwrap()
            .contains("not a library")
    );
    scratch.replace(scratch.library("probe"), Probe::PLAIN.compile());
    window.event("started");
    window.shows(Probe::PLAIN.color);
}

#[test]
fn only_the_runner_maps_the_game_and_no_worker_outlives_a_killed_host() {
    let scratch = Scratch::default();
    let spin = "if tick.input.pressed(\"confirm\") { tick.assets.image_size(\"x\"); println!(\"spinning\"); loop {} }";
    scratch.install(
        "probe",
        &Probe {
            update: spin,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let mut window = scratch.open("play probe");
    window.event("started");
    let maps_a_game = |pid: u32| {
        let maps = std::fs::read_to_string(format!("/proc/{pid}/maps")).unwrap_or_default();
        maps.contains("jamjack-game") || maps.contains("game.so")
    };
    assert!(!maps_a_game(window.id()));
    assert_eq!(
        window
            .children()
            .into_iter()
            .filter(|&pid| maps_a_game(pid))
            .count(),
        1
    );

    // A runner in an endless loop would never notice that its line has closed.
    window.xdotool("key Return");
    let state = |pid: u32| std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let workers = window.until("a loader beside the runner", |window| {
        Some(window.children()).filter(|all| all.len() > 1)
    });
    window.end_with("KILL");
    let gone = |pid: &u32| state(*pid).is_empty() || state(*pid).contains(") Z ");
    assert!(eventually(|| workers.iter().all(gone).then_some(())).is_some());
}

#[test]
fn dependencies_point_from_the_games_and_the_host_to_the_sdk() {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let output = cargo
        .current_dir(checkout())
        .args(["metadata", "--no-deps", "--format-version=1"])
        .output()
        .unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let area = |path: &Value| {
        Some(
            Path::new(path.as_str()?)
                .strip_prefix(checkout())
                .ok()?
                .iter()
                .next()?
                .to_str()?
                .to_owned(),
        )
    };
    let mut games = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        let from = area(&package["manifest_path"]).unwrap();
        for dependency in package["dependencies"].as_array().unwrap() {
            let name = dependency["name"].as_str().unwrap();
            let to = area(&dependency["path"]);
            let allowed = match (from.as_str(), to.as_deref()) {
                ("games" | "examples", _) if dependency["kind"].is_null() => {
                    ["jamjack-api", "serde"].contains(&name)
                }
                (_, None) => from == "host" || !["sdl2", "glow"].contains(&name),
                ("host" | "bench" | "tests" | "fuzz", Some("host")) | (_, Some("plugin-api")) => {
                    true
                }
                _ => false,
            };
            assert!(allowed, "{} may not depend on {name}", package["name"]);
        }
        games.extend((from == "games").then(|| package["name"].as_str().unwrap()));
    }
    assert_eq!(games.len(), 5);

    for path in sources(&checkout().join("host")) {
        let source = std::fs::read_to_string(&path).unwrap();
        // A path's name is a whole word: `glibc::` is not `libc::`.
        let names = |name| {
            let mut before = source.match_indices(name).map(|(at, _)| &source[..at]);
            before.any(|text| !text.ends_with(char::is_alphanumeric))
        };
        let owners = [
            ("sdl2::", "src/desktop/sdl"),
            ("glow::", "render"),
            ("libc::", "native/src/os"),
            ("rustix::", "native/src/os"),
            ("windows_sys::", "native/src/os"),
            ("wasmtime::", "native/src/wasm"),
            ("os::unix", "native/src/os"),
            ("notify_debouncer", "native/src/watch.rs"),
        ];
        for (name, module) in owners
            .into_iter()
            .chain(games.iter().map(|&game| (game, "no module")))
        {
            let inside = path.starts_with(checkout().join("host").join(module));
            assert!(
                inside || !names(name),
                "{} names {name}, which belongs in {module}",
                path.display()
            );
        }
    }
}

/// The Rust files below a folder, less the tests and the benchmarks.
fn sources(path: &Path) -> Vec<PathBuf> {
    if ["tests", "tests.rs", "benches", "target", "node_modules"]
        .iter()
        .any(|name| path.ends_with(name))
    {
        return Vec::new();
    }
    match path.read_dir() {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => Vec::from_iter((path.extension() == Some("rs".as_ref())).then(|| path.into())),
    }
}

#[test]
fn the_portable_crates_name_no_thread_process_or_file() {
    for path in ["player", "render"]
        .iter()
        .flat_map(|name| sources(&checkout().join("host").join(name).join("src")))
    {
        let source = std::fs::read_to_string(&path).unwrap();
        for name in [
            "std::thread",
            "std::process",
            "std::fs",
            "std::path",
            "std::env",
            "time::{Duration, Instant",
        ] {
            assert!(!source.contains(name), "{} names {name}", path.display());
        }
    }
}

/// The top-level modules that a file names through `crate::`.
fn imports(source: &str) -> Vec<&str> {
    fn first_word(text: &str) -> &str {
        text.trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap()
    }
    let code = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let paths = code.flat_map(|line| line.split("crate::").skip(1));
    paths
        .flat_map(|path| match path.strip_prefix('{') {
            Some(group) => group.split(',').map(first_word).collect(),
            None => vec![first_word(path)],
        })
        .collect()
}

#[test]
fn no_circle_of_imports_joins_the_modules_of_a_host_crate() {
    for root in [
        "src",
        "native/src",
        "player/src",
        "render/src",
        "sound/src",
        "web/src",
    ] {
        let root = checkout().join("host").join(root);
        let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
        for path in sources(&root) {
            let top = Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap());
            let module = top.file_stem().unwrap().to_str().unwrap();
            let source = std::fs::read_to_string(&path).unwrap();
            let others = imports(&source)
                .into_iter()
                .filter(|other| *other != module);
            uses.entry(module.into())
                .or_default()
                .extend(others.map(String::from));
        }
        // Taking away each module that uses none of those left leaves only the circles, and what uses them.
        while let Some((leaf, _)) = uses
            .iter()
            .find(|(_, used)| used.iter().all(|other| !uses.contains_key(other)))
        {
            uses.remove(&leaf.clone());
        }
        assert!(uses.is_empty(), "in {}: {uses:#?}", root.display());
    }
}
