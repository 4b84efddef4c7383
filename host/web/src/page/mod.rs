//! Drives the player on the page's own thread. js/loop.js calls it for each frame.

mod builder;
mod catalog;
mod effects;
mod events;
mod input;
mod js;
mod link;
mod mixer;
mod pending;
mod replay;
mod storage;

use anyhow::{Context, Result};
use builder::ServerBuilder;
use catalog::SiteCatalog;
use jamjack_assets::manifest::Manifest;
use jamjack_player::input::Key;
use jamjack_player::pacer::{Pacer, Refresh};
use jamjack_player::shell::{Devices, WindowState};
use jamjack_player::site::Site;
use jamjack_player::task::Task;
use jamjack_player::{Launch, Player, Seams, Start};
use jamjack_render::{GlContext, Renderer};
use js::{Download, Shell, shell};
use mixer::WorkletMixer;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use storage::BrowserStorage;
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;
use web_time::Instant;

/// After a rest, a tick is taken to have fallen due this long before the frame. The times that a browser
/// gives frames are rounded, so one that began on the dot would run no tick or two by turns.
const PHASE: Duration = Duration::from_millis(3);

#[wasm_bindgen]
pub struct Page {
    player: Player,
    site: Site,
    catalog: Rc<SiteCatalog>,
    /// None while the context is lost.
    renderer: Option<Renderer>,
    pacer: Pacer,
    /// Whether it has rested since the last tick.
    is_resting: bool,
    /// Whether anything has changed since the last frame that was drawn.
    is_stale: bool,
    /// What the page has last been told to be like.
    shown: Option<WindowState>,
    touch_game: Option<Arc<Manifest>>,
    /// What each key types, as far as that is known.
    layout: Vec<(Key, char)>,
    gifs: Vec<Task<Result<String>>>,
}

fn to_js(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}

fn read_site(site: &str) -> Result<(Site, SiteCatalog)> {
    let site: Site = serde_json::from_str(site)?;
    let games = site
        .games
        .iter()
        .cloned()
        .enumerate()
        .map(|(place, files)| catalog::game(place, files));
    let catalog = SiteCatalog(games.collect::<Result<_, _>>()?);
    Ok((site, catalog))
}

/// The id of each game in a [`Site`], given as JSON.
#[wasm_bindgen]
pub fn game_ids(site: &str) -> Result<Vec<String>, JsError> {
    let (_, catalog) = read_site(site).map_err(to_js)?;
    Ok(catalog
        .0
        .iter()
        .map(|game| game.manifest.id.clone())
        .collect())
}

#[wasm_bindgen]
impl Page {
    /// `site` is a [`Site`] as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(shell: Shell, site: &str, has_touch: bool) -> Result<Page, JsError> {
        js::set_shell(shell);
        Self::open(site, has_touch).map_err(to_js)
    }

    /// Gives it a WebGL context, at first and after a loss, or takes away one that is lost.
    pub fn set_context(&mut self, context: Option<WebGl2RenderingContext>) -> Result<(), JsError> {
        let renderer =
            context.map(|context| Renderer::with_context(GlContext::from_webgl2_context(context)));
        self.renderer = renderer.transpose().map_err(to_js)?;
        self.is_stale = true;
        self.renderer
            .iter()
            .try_for_each(|renderer| self.player.move_to(renderer))
            .map_err(to_js)
    }

    pub fn set_icon(&mut self, icon: &Download) {
        catalog::pixels(icon)
            .into_iter()
            .for_each(|icon| self.player.set_icon(icon));
        self.is_stale = true;
    }

    /// The ticks that are due in an animation frame which began `age` milliseconds ago, on a display of
    /// about this rate. None are while a game's frame is awaited.
    pub fn ticks_due(&mut self, age: f64, hertz: u32) -> Option<u32> {
        let now = Instant::now();
        if self.player.awaits_game(now) {
            return None;
        }
        let began = now
            .checked_sub(Duration::from_secs_f64(age.max(0.0) / 1000.0))
            .unwrap_or(now);
        if std::mem::take(&mut self.is_resting) {
            self.pacer = Pacer::new(began.checked_sub(PHASE).unwrap_or(began));
        }
        let ticks = self.pacer.due(
            began,
            Some(Refresh {
                hertz,
                is_awaited: true,
            }),
        );
        // On a fast display, most frames have no tick.
        Some(ticks).filter(|&ticks| ticks > 0)
    }

    /// Lets `ticks` ticks of real time pass. Returns whether it drew, which it leaves until a game replies.
    pub fn frame(&mut self, ticks: u32) -> Result<bool, JsError> {
        let now = Instant::now();
        self.player.devices.has_sound = shell().is_sounding();
        pending::poll();
        self.player.update(ticks, now);
        self.is_stale = true;
        self.finish_frame(now)
    }

    /// Takes in whatever the scripts have for it. Returns whether it drew, as it does for a game's reply.
    pub fn receive(&mut self) -> Result<bool, JsError> {
        let now = Instant::now();
        let was_awaited = self.player.awaits_game(now);
        pending::poll();
        self.player.receive(now);
        if was_awaited {
            return self.finish_frame(now);
        }
        self.is_stale = true;
        self.carry_out_effects();
        Ok(false)
    }

    /// The milliseconds that it can do without a frame, if nothing happens.
    pub fn idle_time(&mut self) -> f64 {
        let idle_time = self.player.idle_time(Instant::now());
        let idle_time = if self.is_stale {
            Duration::ZERO
        } else {
            idle_time
        };
        self.is_resting |= !idle_time.is_zero();
        idle_time.as_secs_f64() * 1000.0
    }
}

impl Page {
    fn open(site: &str, has_touch: bool) -> Result<Self> {
        let (site, catalog) = read_site(site)?;
        let first = if site.library {
            None
        } else {
            let mut launch = Launch::new(
                catalog.0.first().context("the page holds no game")?.clone(),
                Start::Continue,
            );
            if site.dev {
                launch.options.developer = true;
                launch.builder = Some(Box::new(ServerBuilder));
            }
            Some(launch)
        };
        let catalog = Rc::new(catalog);
        let seams = Seams {
            storage: Arc::new(BrowserStorage),
            writer: Rc::new(BrowserStorage),
            catalog: catalog.clone(),
            mixer: Arc::new(WorkletMixer),
        };
        let devices = Devices {
            size: [1, 1],
            is_page: true,
            has_touch,
            languages: shell().languages().into(),
            ..Devices::default()
        };
        let now = Instant::now();
        Ok(Self {
            player: Player::new(seams, devices, first, now),
            site,
            catalog,
            renderer: None,
            pacer: Pacer::new(now),
            is_resting: true,
            is_stale: true,
            shown: None,
            touch_game: None,
            layout: Vec::new(),
            gifs: Vec::new(),
        })
    }

    fn finish_frame(&mut self, now: Instant) -> Result<bool, JsError> {
        let mut drew = false;
        if !self.player.awaits_game(now) {
            // The cover stays up meanwhile.
            if let Some(renderer) = self.renderer.as_ref().filter(|_| !self.player.is_loading()) {
                drew = self.player.draw(renderer, now).map_err(to_js)?;
                self.player.draw_gif(renderer);
            }
            self.player.presented();
            self.is_stale = false;
        }
        self.carry_out_effects();
        Ok(drew)
    }
}
