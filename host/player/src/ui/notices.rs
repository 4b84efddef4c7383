//! Short messages that show for a few seconds.

use super::widgets::parts::{ROUNDING, meter, shortened};
use crate::printable::printable;
use crate::progress::CANNOT_SAVE;
use crate::ui;
use anyhow::Result;
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Color, Rect, TextStyle};
use std::time::Duration;
use web_time::Instant;

const MAX_SHOWN: usize = 5;
const FADE: Duration = Duration::from_millis(200);
const LARGEST: Vec2 = vec2(520.0, 90.0);
const STYLE: TextStyle = TextStyle::new().size(14.0).wrap(LARGEST.x);
const PADDING: Vec2 = vec2(12.0, 7.0);

struct Notice {
    text: String,
    color: Color,
    /// When it runs out, once it has been through an update.
    until: Option<Instant>,
}

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    /// What the terminal has yet to be given.
    printed: String,
    /// Whether to show, for as long as it holds, that progress is not being saved.
    pub cannot_save: bool,
}

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), ui::TEXT);
    }

    /// Also says it in the terminal.
    pub fn warn(&mut self, text: impl Into<String>) {
        let text = printable(&text.into());
        if !self.shown.iter().any(|shown| shown.text == text) {
            self.print(format!("warning: {text}\n"));
        }
        self.add(text, ui::ACCENT);
    }

    /// Tells how something that the player asked for went, in the terminal too.
    pub fn report(&mut self, outcome: Result<String>) {
        match outcome.map(|text| printable(&text)) {
            Ok(text) => {
                self.print(format!("{text}\n"));
                self.tell(text);
            }
            Err(error) => self.warn(format!("{error:#}")),
        }
    }

    /// Gives the terminal alone some text that is safe to show there.
    pub fn print(&mut self, text: String) {
        self.printed += &text;
    }

    pub fn take_printed(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.printed)).filter(|text| !text.is_empty())
    }

    fn add(&mut self, text: String, color: Color) {
        self.shown.retain(|shown| shown.text != text);
        self.shown.push(Notice {
            text,
            color,
            until: None,
        });
        self.shown
            .drain(..self.shown.len().saturating_sub(MAX_SHOWN));
    }

    /// How long until they next look different. It is zero until one that has run out is drawn away.
    pub fn idle_time(&self, now: Instant) -> Duration {
        let until_fading = |shown: &Notice| {
            shown.until.map_or(Duration::ZERO, |until| {
                until.saturating_duration_since(now + FADE)
            })
        };
        self.shown
            .iter()
            .map(until_fading)
            .min()
            .unwrap_or(Duration::MAX)
    }

    /// Starts the time of those that are new, and forgets those that have run out.
    pub fn update(&mut self, now: Instant) {
        self.shown.retain_mut(|shown| {
            let reading_time = Duration::from_millis(1500 + 50 * shown.text.len().min(200) as u64);
            *shown.until.get_or_insert(now + reading_time) > now
        });
    }

    /// `progress` is a job that is under way, and how much of it is done.
    pub fn draw(&self, canvas: &mut Canvas, progress: Option<(&str, f32)>, now: Instant) {
        let mut corner = canvas.screen().max - 14.0;
        let mut card = |canvas: &mut Canvas, text: &str, color: Color, alpha: f32, spare: f32| {
            let text = shortened(canvas, text, STYLE, LARGEST);
            let size = canvas.assets.measure(&text, STYLE) + 2.0 * PADDING + vec2(spare, 0.0);
            let card = Rect::at(corner - size, size);
            canvas
                .rect(card.grown(1.0))
                .color(ui::EDGE.alpha(alpha))
                .rounded(ROUNDING + 1.0);
            canvas
                .rect(card)
                .color(ui::PANEL.alpha(alpha))
                .rounded(ROUNDING);
            canvas
                .text(card.min + PADDING, text)
                .style(STYLE)
                .color(color)
                .alpha(alpha);
            corner.y -= size.y + 7.0;
            card
        };
        if self.cannot_save {
            card(canvas, CANNOT_SAVE, ui::DANGER, 1.0, 0.0);
        }
        if let Some((job, share)) = progress {
            let end = card(canvas, job, ui::TEXT, 1.0, 130.0).point(1.0, 0.5);
            meter(
                canvas,
                Rect::new(end.x - 132.0, end.y - 2.5, 120.0, 5.0),
                share,
                ui::ACCENT,
            );
        }
        for Notice { text, color, until } in self.shown.iter().rev() {
            card(
                canvas,
                text,
                *color,
                until
                    .map_or(FADE, |until| until.saturating_duration_since(now))
                    .div_duration_f32(FADE)
                    .min(1.0),
                0.0,
            );
        }
    }
}
