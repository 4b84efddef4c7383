//! The picture. Drawing only looks at the state, and never changes it.

use crate::{CRASH_PAUSE, Starling};
use jamjack_api::prelude::*;

const NIGHT: Color = Color::hex(0x0e0d26);
const DUSK: Color = Color::hex(0x45305e);
const PALE: Color = Color::hex(0xf4ecff);

pub fn sky(canvas: &mut Canvas) {
    let screen = canvas.screen();
    let ticks = canvas.ticks();
    canvas.gradient(screen, NIGHT, DUSK);
    for speck in 0..60 {
        let at = screen.point(hash01((speck, 0)), hash01((speck, 1))).round();
        let twinkle = 0.35 + 0.25 * wave(ticks + speck as u64 * 37, 180);
        canvas
            .rect(Rect::at(at, Vec2::ONE))
            .color(PALE.alpha(twinkle));
    }
    for (range, height, color) in [
        (1, 34.0, Color::hex(0x2e2350)),
        (2, 16.0, Color::hex(0x1b1738)),
    ] {
        for x in 0..screen.width() as u32 {
            let top = screen.height() - height + 12.0 * noise(range, x as f32 / 45.0);
            canvas
                .rect(Rect::new(x as f32, top.round(), 1.0, 60.0))
                .color(color);
        }
    }
}

pub fn world(game: &Starling, canvas: &mut Canvas) {
    let ticks = canvas.ticks();
    let styles = canvas.assets.data("sparks");
    let star = game.star + Vec2::Y * 2.0 * wave(ticks, 70);
    canvas
        .circle(star, 2.0)
        .color(Color::GOLD.alpha(0.5))
        .glow(14.0);
    canvas.sprite("star", star).tint(Color::GOLD);
    for rock in &game.rocks {
        canvas
            .sprite("rock", rock.at)
            .rotation((rock.at.x + rock.at.y) * 0.04);
    }
    canvas.particles(&game.sparks, &styles);
    if game.crashed.is_none() {
        let at = game.bird.at;
        let facing_left = game.bird.velocity.x < 0.0;
        canvas
            .sprite("bird", at)
            .animation("fly", ticks)
            .flip_x(facing_left)
            .flash(PALE, game.dash.fade());
    }
}

pub fn hud(game: &Starling, canvas: &mut Canvas) {
    let screen = canvas.screen();
    let button = canvas.binding("dash");
    canvas
        .text(vec2(6.0, 3.0), game.score)
        .size(16.0)
        .color(Color::GOLD)
        .outline(NIGHT, 1.0);
    canvas
        .text(
            vec2(screen.width() - 6.0, 5.0),
            format_args!("Best {}", game.best),
        )
        .right()
        .color(PALE);
    let heading = screen.point(0.5, 0.24);
    let line = screen.point(0.5, 0.68);
    match game.crashed {
        Some(ticks) if ticks >= CRASH_PAUSE => {
            canvas
                .text(heading, "Ouch!")
                .size(24.0)
                .center()
                .color(PALE)
                .outline(NIGHT, 1.0);
            canvas
                .text(line, format_args!("Press {button} to fly again"))
                .center()
                .color(PALE);
        }
        None if game.score == 0 => {
            canvas
                .text(heading, "Get the star")
                .size(16.0)
                .center()
                .color(PALE)
                .outline(NIGHT, 1.0);
            canvas
                .text(line, format_args!("{button} dashes through rocks"))
                .center()
                .color(PALE);
        }
        _ => {}
    }
}
