//! The kit inside a running game: real input, snapshots and the draw list.

use jamjack_abi::draw::{ADDITIVE, Batch, KIND_MASK, Record, Region, kind};
use jamjack_abi::input::{InputFrame, STANDARD_ACTIONS};
use jamjack_abi::tables::form;
use jamjack_api::embed::{Fetched, Machine, Services, Setup, Surface, View};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

const MENU: MenuLayout = MenuLayout::column(3, vec2(160.0, 90.0), vec2(80.0, 14.0));

fn styles() -> ParticleStyles {
    ron::from_str(r#"{"sparks": (count: 7, life: (40, 40), shape: Spark, additive: true)}"#)
        .unwrap()
}

#[derive(Serialize, Deserialize)]
struct Swarm {
    flies: Pool<Vec2>,
    newest: Handle<Vec2>,
    hatch: Timer,
    crowd: Grid,
    way: FlowField,
    camera: Camera,
    bits: Particles,
    stop: HitStop,
    menu: Menu,
    swats: u32,
}

impl Game for Swarm {
    fn new(tick: &mut Tick) -> Self {
        Self {
            camera: Camera::new(tick.screen()).looking_at(vec2(100.3, 90.0)),
            flies: Default::default(),
            newest: Default::default(),
            hatch: Default::default(),
            crowd: Default::default(),
            way: Default::default(),
            bits: Default::default(),
            stop: HitStop::default(),
            menu: Menu::default(),
            swats: 0,
        }
    }

    fn update(&mut self, tick: &mut Tick) {
        self.camera.tick();
        if self.stop.tick(&mut tick.input) {
            return;
        }
        self.menu.update(&mut tick.input, &MENU);
        if self.hatch.every(2) {
            self.newest = self
                .flies
                .spawn(tick.rng.in_rect(Rect::new(0.0, 0.0, 64.0, 64.0)));
            self.way.build(
                ivec2(8, 8),
                [ivec2(tick.rng.random_range(0..8), 0)],
                |cell| cell.x == cell.y,
            );
        }
        let near = self.crowd.build(8.0, self.flies.iter().copied());
        near.separate(8.0, |fly, push| {
            self.flies[fly] += push * 0.2 + self.way.direction(near.position(fly), 8.0)
        });
        if tick.input.take_press("primary", 3)
            && let Some(fly) = near.nearest(Vec2::ZERO, f32::INFINITY)
        {
            self.bits.emit("sparks", self.flies.despawn_at(fly));
            self.camera.shake(9.0, 30);
            self.stop.freeze(15);
            self.swats += 1;
        }
        self.bits.tick(&styles());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.with_camera(&self.camera, |canvas| {
            canvas.particles(&self.bits, &styles())
        });
        canvas.menu(
            &self.menu,
            &MENU,
            &MenuStyle::default(),
            ["One", "Two", "Three"],
        );
    }
}

struct NoAssets;

impl Services for NoAssets {
    fn asset(&self, _: u32, _: &str, _: u32) -> Option<Fetched> {
        None
    }

    fn upload(&self, _: &str, _: [u32; 2], _: &[u8]) -> u32 {
        0
    }

    fn command(&self, _: u32, _: &str, _: [f32; 4], _: &[u8]) {}
}

struct Console(Machine<Option<Swarm>>);

impl Console {
    fn new() -> Self {
        let actions = STANDARD_ACTIONS.map(String::from).into();
        let setup = Setup {
            size: vec2(320.0, 180.0),
            pixel_art: true,
            actions,
        };
        let mut console = Self(Machine::new(Rc::new(NoAssets), setup));
        console.machine().start(1, BTreeMap::new()).unwrap();
        console.press("", 60);
        console
    }

    fn machine(&mut self) -> &mut Machine {
        &mut self.0
    }

    fn game(&self) -> &Swarm {
        self.0.program.as_ref().unwrap()
    }

    /// Taps `action`, and lets `ticks` pass in all.
    fn press(&mut self, action: &str, ticks: u32) {
        let mut frame = InputFrame::default();
        frame.players[0].pressed = STANDARD_ACTIONS
            .iter()
            .position(|&known| known == action)
            .map_or(0, |bit| 1 << bit);
        (0..ticks).for_each(|_| self.machine().update(&std::mem::take(&mut frame)).unwrap());
    }

    fn snapshot(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.machine().snapshot(form::WHOLE, &mut bytes).unwrap();
        bytes
    }

    fn draw(&mut self, shake: f32) -> (Vec<Record>, Batch) {
        let mut records = vec![Record::default(); 99];
        let mut batches = [Batch::default(); 99];
        let surface = Surface {
            records: &mut records,
            batches: &mut batches,
            regions: &mut [Region::default(); 99],
        };
        let view = View {
            resolution: 1.0,
            shake,
            flash: 1.0,
            binding: &|_| "",
        };
        let header = self.machine().draw(surface, view).unwrap();
        records.truncate(header.records as usize);
        (records, batches[0])
    }
}

#[test]
fn a_restored_game_goes_on_exactly_as_an_unbroken_one() {
    let mut unbroken = Console::new();
    for action in ["primary", "down", "primary", "up", "confirm", "primary"].repeat(4) {
        let mut restored = Console::new();
        assert!(
            restored
                .machine()
                .restore(&unbroken.snapshot())
                .unwrap()
                .is_empty()
        );
        unbroken.press(action, 11);
        restored.press(action, 11);
        assert_eq!(restored.snapshot(), unbroken.snapshot());
    }
    assert!(unbroken.game().swats > 4);
}

#[test]
fn a_press_made_during_hit_stop_acts_after_it() {
    let mut console = Console::new();
    console.press("primary", 2);
    console.press("primary", 14);
    assert_eq!(console.game().swats, 1);
    console.press("", 1);
    assert_eq!(console.game().swats, 2);
}

#[test]
fn shake_follows_the_players_setting_and_keeps_to_whole_pixels() {
    let mut console = Console::new();
    console.press("primary", 2);
    assert_eq!(console.draw(0.0).1.transform[4..], [60.0, 0.0]);
    let shaken = Vec2::from_slice(&console.draw(1.0).1.transform[4..]);
    assert!(shaken != vec2(60.0, 0.0) && shaken == shaken.round());
}

#[test]
fn particles_and_the_menu_reach_the_draw_list() {
    let mut console = Console::new();
    console.press("down", 10);
    console.press("primary", 1);
    let (records, _) = console.draw(0.0);
    let (added, covering): (Vec<Record>, Vec<Record>) = records
        .iter()
        .partition(|record| record.tag & ADDITIVE != 0);
    assert_eq!(
        added
            .iter()
            .map(|record| record.tag & KIND_MASK)
            .collect::<Vec<_>>(),
        [kind::LINE; 7]
    );
    let highlight = covering
        .iter()
        .find(|record| record.color == Color::GOLD.to_bytes())
        .unwrap();
    assert_eq!(Vec2::from(highlight.a), MENU.rect(1).center());
}
