//! The page's half of `window.jamjack.replay`. A worker runs the replay.

use super::Page;
use super::js::{Channel, shell};
use crate::protocol::{ReplayAnswer, ToWorker, decode, encode};
use anyhow::{Context, Result, anyhow};
use jamjack_abi::draw::Record;
use jamjack_api::glam::UVec2;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use jamjack_player::session::Updates;
use jamjack_render::Scene;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct ReplayJob {
    worker: Channel,
    game: Arc<Manifest>,
    /// What it takes to draw the last frame, once that has come.
    last_frame: Updates,
}

#[wasm_bindgen]
impl ReplayJob {
    /// What `jamjack run` prints, as JSON, once the replay is over.
    pub fn outcome(&mut self) -> Result<Option<String>, JsError> {
        let answer = self
            .worker
            .take()
            .map(|answer| decode::<ReplayAnswer>(&answer));
        let Some(answer) = answer.or_else(|| self.worker.failure().map(Err)) else {
            return Ok(None);
        };
        let (summary, last_frame) = answer.map_err(|cause| JsError::new(&cause))?;
        self.last_frame = last_frame;
        Ok(Some(summary))
    }

    pub fn width(&self) -> u32 {
        self.game.size.0
    }
}

impl Drop for ReplayJob {
    fn drop(&mut self) {
        self.worker.close();
    }
}

#[wasm_bindgen]
impl Page {
    pub fn start_replay(&self, text: &str) -> Result<ReplayJob, JsError> {
        let (place, replay) = self.read_replay(text).map_err(super::to_js)?;
        let worker = shell().connect(Some(place), false);
        let manifest = self.site.games[place].manifest.clone();
        worker.send(
            &encode(&ToWorker::Replay {
                manifest,
                replay: Box::new(replay),
            }),
            true,
        );
        Ok(ReplayJob {
            worker,
            game: self.catalog.0[place].manifest.clone(),
            last_frame: Updates::default(),
        })
    }

    /// The pixels of a replay's last frame, at the game's logical size.
    pub fn draw_replay(&self, job: &mut ReplayJob) -> Result<Vec<u8>, JsError> {
        self.draw_last_frame(job).map_err(super::to_js)
    }
}

impl Page {
    /// A replay, and the place of its game in the site. Only that game's actions can read it.
    fn read_replay(&self, text: &str) -> Result<(usize, Replay)> {
        let mut error = anyhow!("this is not a replay of a game that the page holds");
        for (place, game) in self.catalog.0.iter().enumerate() {
            let game = &game.manifest;
            if text.contains(&format!("\"{}\"", game.id)) {
                match Replay::parse("the replay", text.as_bytes(), &game.action_names()) {
                    Ok(replay) if replay.game == game.id => return Ok((place, replay)),
                    Ok(_) => {}
                    Err(mistake) => error = mistake.into(),
                }
            }
        }
        Err(error)
    }

    fn draw_last_frame(
        &self,
        ReplayJob {
            worker,
            game,
            last_frame,
        }: &mut ReplayJob,
    ) -> Result<Vec<u8>> {
        let renderer = self
            .renderer
            .as_ref()
            .context("the WebGL context is lost")?;
        let frame = last_frame.frame.take().context("the replay has no frame")?;
        let mut records = vec![Record::default(); frame.header.records as usize];
        worker.read_records(bytemuck::cast_slice_mut(&mut records));
        let mut scene = Scene::new(renderer, UVec2::from(game.size).as_vec2(), game.pixel_art)?;
        scene.upload(std::mem::take(&mut last_frame.uploads))?;
        scene.load(frame, &records)?;
        let target = renderer.target(game.size.into())?;
        scene.draw(renderer, target.output(), target.output().area())?;
        Ok(renderer.read(target.output(), target.output().area()).rgba)
    }
}
