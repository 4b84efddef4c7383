//! A `.song.ron` file as it is written.

use super::Track;
use crate::Named;
use crate::range;
use serde::Deserialize;

const MAX_PATTERNS: usize = 1000;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Song {
    pub tempo: f32,
    pub time: String,
    pub swing: f32,
    pub swing_unit: u8,
    pub transpose: i8,
    pub volume: f32,
    pub reverb: f32,
    pub room: f32,
    pub echo_beats: f32,
    pub echo_feedback: f32,
    pub tracks: Named<Track>,
    pub patterns: Named<Named<String>>,
    pub intro: Vec<String>,
    pub order: Option<Vec<String>>,
    pub repeat: bool,
}

impl Default for Song {
    fn default() -> Self {
        Self {
            tempo: 120.0,
            time: "4/4".into(),
            swing: 0.0,
            swing_unit: 8,
            transpose: 0,
            volume: 1.0,
            reverb: 0.25,
            room: 1.8,
            echo_beats: 0.75,
            echo_feedback: 0.4,
            tracks: Named::default(),
            patterns: Named::default(),
            intro: Vec::new(),
            order: None,
            repeat: true,
        }
    }
}

impl Song {
    /// Checks the settings that do not reach the score, which checks its own.
    pub fn check(&self) -> Result<(), String> {
        check_tempo(self.tempo)?;
        range::check("swing", self.swing, 0.0..=0.6)?;
        if ![4, 8, 16].contains(&self.swing_unit) {
            return Err(format!(
                "`swing_unit` is {}; it must be 4, 8 or 16",
                self.swing_unit
            ));
        }
        if self.patterns.0.is_empty() {
            return Err("the song has no `patterns`".into());
        }
        if self.patterns.0.len() > MAX_PATTERNS {
            return Err(format!("a song may have at most {MAX_PATTERNS} patterns"));
        }
        Ok(())
    }
}

pub fn check_tempo(tempo: f32) -> Result<(), String> {
    range::check("tempo", tempo, 10.0..=600.0)
}

/// Says that there is no `what` of this name, and which there are.
pub fn lacks<T>(known: &Named<T>, what: &str, name: &str) -> String {
    let known: Vec<_> = known.0.iter().map(|(name, _)| name).take(24).collect();
    format!("there is no {what} \"{name}\"; the song has {known:?}")
}
