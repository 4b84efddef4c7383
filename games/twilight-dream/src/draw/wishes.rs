//! The list of an arena's wishes, the notice that one has come true, and the choice of scarf.

use super::View;
use super::lettering::{Grouped, rule, shade, write};
use crate::layout::SCARF_ROW;
use crate::palette::{AMBER, CREAM, FROST, INK};
use crate::records::Records;
use crate::rules::wishes::Wish;
use jamjack_api::prelude::*;

/// After a dream, each wish that is still open says how near it came.
pub fn list(
    top: Vec2,
    records: &Records,
    after: bool,
    shown: f32,
    view: &View,
    canvas: &mut Canvas,
) {
    let arena = view.rules.arena();
    let scarves = &view.rules.scarves;
    write(canvas, top - Vec2::X * 190.0, 13.0, "WISHES")
        .tracking(2.0)
        .alpha(shown * 0.7);
    if let Some(next) = scarves.iter().find(|scarf| scarf.wishes > records.wishes()) {
        let words = format_args!(
            "{} more for the {}",
            next.wishes - records.wishes(),
            next.name
        );
        write(canvas, top + Vec2::X * 190.0, 15.0, words)
            .right()
            .color(next.color.lerp(CREAM, 0.4))
            .alpha(shown);
    }
    rule(
        canvas,
        top + Vec2::Y * 16.0,
        440.0,
        CREAM.alpha(shown * 0.5),
    );
    for (index, Wish(words, feat)) in arena.wishes.iter().enumerate() {
        let at = top + Vec2::Y * (40.0 + index as f32 * 28.0);
        let granted = records.granted(&arena.id).has(index);
        let star = if granted {
            Color::WHITE
        } else {
            CREAM.alpha(0.25)
        };
        canvas
            .sprite("star", at - Vec2::X * 180.0)
            .scale(0.3)
            .tint(star.alpha(shown));
        write(canvas, at - Vec2::X * 160.0, 18.0, words)
            .color(if granted { FROST } else { CREAM })
            .alpha(shown);
        let (done, _) = feat.progress(view.dream);
        if after && !granted && done > 0 {
            write(canvas, at + Vec2::X * 190.0, 16.0, Grouped(done))
                .right()
                .color(AMBER)
                .alpha(shown);
        }
    }
}

pub fn notice(view: &View, canvas: &mut Canvas) {
    let (left, index) = view.scene.wish;
    let Some(Wish(words, _)) = view
        .rules
        .arena()
        .wishes
        .get(index)
        .filter(|_| left.is_running())
    else {
        return;
    };
    let shown = (left.progress().min(left.fade()) * 10.0).min(1.0);
    let at = vec2(10.0 + 38.0 * Ease::OutCubic.at(shown), 136.0);
    shade(canvas, at + Vec2::X * 140.0, vec2(480.0, 96.0), shown * 0.8);
    canvas
        .sprite("star", at)
        .scale(0.6 * shown)
        .rotation(sin(view.time * 5.0) * 0.2);
    write(canvas, at + vec2(32.0, -14.0), 14.0, "A WISH COMES TRUE")
        .tracking(2.5)
        .color(FROST)
        .alpha(shown);
    write(canvas, at + vec2(32.0, 10.0), 21.0, words).alpha(shown);
}

/// The scarf that she wears, beside a swatch for each that there is.
pub fn scarf_picker(records: &Records, view: &View, canvas: &mut Canvas) {
    let scarf = view.rules.scarf();
    let at = SCARF_ROW.point(0.0, 0.5) + Vec2::X * 34.0;
    let mut end = at;
    for (index, each) in view.rules.scarves.iter().enumerate() {
        end = at + vec2(8.0 + index as f32 * 22.0, -11.0);
        let open = each.wishes <= records.wishes();
        canvas
            .circle(end, 7.0)
            .color(if open { each.color } else { INK.alpha(0.6) });
        let worn = index == view.dream.scarf;
        canvas
            .circle(end, if worn { 10.0 } else { 7.0 })
            .stroke(1.2)
            .color(CREAM.alpha(if worn { 1.0 } else { 0.3 }));
    }
    write(canvas, end + Vec2::X * 22.0, 20.0, &scarf.name).color(scarf.color.lerp(CREAM, 0.4));
    write(canvas, at + Vec2::Y * 15.0, 16.0, &scarf.gift).alpha(0.85);
}
