//! Swapping a running game's library, with its state kept.

use crate::field;
use jamjack_tests::{Probe, Scratch};
use serde_json::json;

#[test]
fn a_plain_cargo_build_puts_new_code_on_the_old_state() {
    let scratch = Scratch::default();
    scratch.project("rebuilt", &Probe::PLAIN.source(), "");
    let mut window = scratch.open("play rebuilt --debug");
    window.event("started");
    let before = window.xdotool("key d").probe();
    assert!(
        before.starts_with("first") && field(&before, "x") > 0.0,
        "{before}"
    );

    scratch.write(
        "rebuilt/src/lib.rs",
        Probe {
            build: "second",
            color: 0x00ff00,
            ..Probe::PLAIN
        }
        .source(),
    );
    assert!(
        scratch
            .program("cargo")
            .args(["build", "--quiet"])
            .current_dir(scratch.path("rebuilt"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(window.event("reloaded")["reset"], json!([]));
    window.shows(0x00ff00);
    let after = window.probe();
    assert!(
        after.starts_with("second") && field(&after, "ticks") > field(&before, "ticks"),
        "{after}"
    );
    assert_eq!(field(&after, "x"), field(&before, "x"));
}

#[test]
fn each_kind_of_struct_change_keeps_all_that_can_be_kept() {
    let derive = |items: &str| items.replace('@', "#[derive(Debug, Serialize, Deserialize)]");
    let old_items = derive(
        "@ struct Foe { hp: u8, name: String, speed: f32, kind: Kind } @ enum Kind { Bat, Rat(u8), Gone }
        fn foe(hp: u8, kind: Kind) -> Foe { Foe { hp, name: \"old\".into(), speed: 1.5, kind } }",
    );
    let old = Probe {
        items: &old_items,
        fields: "pool: Pool<Foe>, handle: Option<Handle<Foe>>, list: Vec<Foe>, map: std::collections::BTreeMap<u8, Foe>,
            boss: Option<Foe>, removed: bool, retyped: f32, widened: u8,",
        values: "pool, handle, list: vec![foe(3, Kind::Gone), foe(4, Kind::Bat)], map: [(9, foe(5, Kind::Bat))].into(),
            boss: Some(foe(6, Kind::Rat(1))), removed: true, retyped: 0.5, widened: 200,",
        new: "let mut pool = Pool::new(); pool.spawn(foe(1, Kind::Bat)); let handle = Some(pool.spawn(foe(2, Kind::Rat(7))));",
        ..Probe::PLAIN
    };
    let new_items = derive(
        "@ struct Foe { kind: Kind, armour: u16, hp: u32, speed: u8 } @ enum Kind { Elk, Rat(u8), Bat }",
    );
    let new = Probe {
        build: "second",
        items: &new_items,
        fields: "added: i32, widened: f64, retyped: String, boss: Option<Foe>, map: std::collections::BTreeMap<u8, Foe>,
            list: Vec<Foe>, handle: Option<Handle<Foe>>, pool: Pool<Foe>,",
        values: "added: 42, widened: 0.0, retyped: \"fresh\".into(), boss: None, map: [].into(), list: vec![], handle: None, pool: Pool::new(),",
        update: "if tick.input.pressed(\"menu\") { println!(\"by handle {:?}\", self.pool.get(self.handle.unwrap())); }",
        ..Probe::PLAIN
    };
    let scratch = Scratch::default();
    let new = new.compile();
    scratch.install("probe", &old.compile());
    let mut window = scratch.open("play probe");
    window.event("started");
    scratch.replace(scratch.library("probe"), new);

    let mut reset: Vec<String> =
        serde_json::from_value(window.event("reloaded")["reset"].clone()).unwrap();
    reset.sort();
    assert_eq!(
        reset,
        [
            "boss.speed",
            "list[].kind",
            "list[].speed",
            "map[].speed",
            "pool.items[].speed",
            "retyped"
        ]
    );
    window.line("Reset: ");
    let foe = |kind: &str, hp: u8| format!("Foe {{ kind: {kind}, armour: 0, hp: {hp}, speed: 0 }}");
    assert_eq!(
        window.xdotool("key Tab").line("by handle"),
        format!("by handle Some({})", foe("Rat(7)", 2))
    );
    let state = window.line("second Probe");
    let boss = foe("Rat(1)", 6);
    let mapped = foe("Bat", 5);
    let listed = [foe("Elk", 3), foe("Bat", 4)].join(", ");
    let kept = format!(
        "added: 42, widened: 200.0, retyped: \"fresh\", boss: Some({boss}), map: {{9: {mapped}}}, list: [{listed}]"
    );
    assert!(
        state.contains(&kept) && state.contains(&foe("Bat", 1)),
        "{state}"
    );
}

#[test]
fn a_half_written_library_never_replaces_a_working_one() {
    let scratch = Scratch::default();
    let second = Probe {
        build: "second",
        ..Probe::PLAIN
    }
    .compile();
    scratch.install("probe", &Probe::PLAIN.compile());
    let mut window = scratch.open("play probe");
    window.event("started");
    scratch.write(scratch.library("probe"), &second[..second.len() - 100]);
    assert!(
        window.event("build_failed")["cause"]
            .as_str()
            .unwrap()
            .contains("cut short")
    );
    assert!(window.probe().starts_with("first"));
    scratch.write(scratch.library("probe"), &second);
    window.event("reloaded");
    assert!(window.probe().starts_with("second"));
}

#[test]
fn one_key_restarts_from_new() {
    let scratch = Scratch::default();
    scratch.install("probe", &Probe::PLAIN.compile());
    let mut window = scratch.open("play probe");
    window.event("started");
    assert!(field(&window.xdotool("key d").probe(), "x") > 0.0);
    assert_eq!(
        window.xdotool("key F5 Right Return").event("started")["tick"],
        0
    );
    assert_eq!(field(&window.probe(), "x"), 0.0);
}

#[test]
fn a_thousand_reloads_leave_memory_descriptors_and_processes_flat() {
    // A library with a thread-local destructor can never be unloaded, which is what makes others leak.
    let items = "thread_local! { static KEPT: Vec<u8> = vec![1; 1 << 20]; }";
    let builds = ["first", "second"].map(|build| {
        Probe {
            build,
            items,
            update: "KEPT.with(Vec::len);",
            ..Probe::PLAIN
        }
        .compile()
    });
    let scratch = Scratch::default();
    scratch.install("probe", &builds[1]);
    let mut command = scratch.command("play probe");
    // Mesa then checks every call and fills no pixels, which is most of the time otherwise.
    command.env("GALLIUM_NOOP", "1").env("GALLIUM_THREAD", "0");
    let mut window = jamjack_tests::Window::open(command);
    window.event("started");
    let x = field(&window.xdotool("key d").probe(), "x");
    let mut footprint_after = |reloads: usize| {
        for build in builds.iter().cycle().take(reloads) {
            scratch.replace(scratch.library("probe"), build);
            window.event("reloaded");
        }
        assert_eq!(field(&window.probe(), "x"), x);
        window.footprint()
    };
    let early = footprint_after(100);
    let late = footprint_after(900);
    assert!(
        late.0 < early.0 + 8000 && late.1 <= early.1 + 4 && late.2 <= early.2 + 1,
        "{early:?} grew to {late:?}"
    );
}
