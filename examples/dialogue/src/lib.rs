//! Speech from translation files, with markup, plurals and a typewriter. Settings chooses the language.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const LINES: [&str; 3] = ["greeting", "toll", "farewell"];
const LANGUAGES: [&str; 3] = ["en", "ru", "ar"];
const NAME: &str = "Wren";

#[derive(Default, Serialize, Deserialize)]
struct Bridge {
    line: usize,
    letters: usize,
}

impl Game for Bridge {
    fn new(_: &mut Tick) -> Self {
        Self::default()
    }

    fn update(&mut self, tick: &mut Tick) {
        self.letters += 1;
        if tick.input.pressed("confirm") {
            let words = tick.assets.say(LINES[self.line % LINES.len()]);
            let length = words
                .with("name", NAME)
                .with("coins", self.coins())
                .letters();
            if self.letters < length {
                self.letters = length;
            } else {
                self.line += 1;
                self.letters = 0;
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.gradient(canvas.screen(), Color::hex(0x141230), Color::hex(0x2c2450));
        let own = canvas.assets.language();
        self.speak(canvas, &own, Rect::new(24.0, 16.0, 592.0, 140.0), 26.0);
        let others = LANGUAGES.into_iter().filter(|&language| language != &*own);
        for (language, top) in others.zip([170.0, 264.0]) {
            self.speak(canvas, language, Rect::new(24.0, top, 592.0, 82.0), 17.0);
        }
    }
}

impl Bridge {
    /// The toll goes up each time round.
    fn coins(&self) -> usize {
        self.line / LINES.len() + 2
    }

    fn speak(&self, canvas: &mut Canvas, language: &str, panel: Rect, size: f32) {
        canvas
            .rect(panel)
            .rounded(8.0)
            .color(Color::BLACK.alpha(0.45));
        let room = panel.grown(-10.0);
        let keeper = canvas.say("keeper").language(language);
        let heading = canvas
            .text(room.min, keeper)
            .column(room.width())
            .size(size * 0.7)
            .color(Color::GRAY)
            .bounds();

        let words = canvas
            .say(LINES[self.line % LINES.len()])
            .language(language);
        canvas
            .text(
                vec2(room.min.x, heading.max.y + 4.0),
                words.with("name", NAME).with("coins", self.coins()),
            )
            .column(room.width())
            .size(size)
            .reveal(self.letters)
            .each_letter(|letter| {
                if letter.mark == "fall" {
                    let fallen = ((self.letters - letter.index) as f32 / 20.0).min(1.0);
                    letter.offset.y -= size * (1.0 - fallen) * (1.0 - fallen);
                    letter.alpha = fallen;
                }
            });
    }
}

export_game!(Bridge);
