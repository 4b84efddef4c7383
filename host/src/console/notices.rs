//! Short messages that show for a few seconds.

use super::ui;
use crate::printable::{printable, say};
use jamjack_api::glam::vec2;
use jamjack_api::{Canvas, Color, Rect, TextStyle};
use std::time::{Duration, Instant};

const MAX_SHOWN: usize = 5;
const FADE_SECONDS: f32 = 0.3;

#[derive(Default)]
pub struct Notices(Vec<(String, Color, Instant)>);

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), ui::TEXT);
    }

    /// Also says it in the terminal.
    pub fn warn(&mut self, text: impl Into<String>) {
        let text = printable(&text.into());
        say(&format!("warning: {text}\n"));
        self.add(text, ui::ACCENT);
    }

    fn add(&mut self, text: String, color: Color) {
        let reading_time = Duration::from_millis(1500 + 50 * text.len().min(200) as u64);
        self.0.retain(|(shown, ..)| *shown != text);
        self.0.push((text, color, Instant::now() + reading_time));
        self.0.drain(..self.0.len().saturating_sub(MAX_SHOWN));
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let now = Instant::now();
        self.0.retain(|(.., until)| *until > now);
        let style = TextStyle::new().size(13.0).wrap(520.0);
        let mut corner = canvas.screen().max - 14.0;
        for (text, color, until) in self.0.iter().rev() {
            let alpha = ((*until - now).as_secs_f32() / FADE_SECONDS).min(1.0);
            let size = canvas.assets.measure(text, style) + vec2(20.0, 12.0);
            canvas.rect(Rect::at(corner - size, size)).color(ui::PANEL.alpha(0.94 * alpha)).rounded(6.0);
            canvas.text(corner - size + vec2(10.0, 6.0), text).style(style).color(*color).alpha(alpha);
            corner.y -= size.y + 6.0;
        }
    }
}
