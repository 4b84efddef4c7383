//! Previews a map, with its objects outlined and named.

use super::preview::{Preview, Stage};
use jamjack_api::map::{Map, ObjectShape};
use jamjack_api::math::polar;
use jamjack_api::{Assets, Canvas, Color, Rect};
use jamjack_player::ui::ACCENT;
use std::f32::consts::TAU;
use std::rc::Rc;

/// Animated tiles are redrawn this often, which spares a large map most of its frames.
const REDRAW_TICKS: u64 = 3;
const ELLIPSE_SIDES: u8 = 32;

pub struct MapPreview {
    assets: Assets,
    name: String,
    ticks: u64,
    objects: bool,
}

impl MapPreview {
    pub fn new(assets: Assets, name: &str) -> Self {
        Self {
            assets,
            name: name.into(),
            ticks: 0,
            objects: true,
        }
    }

    fn map(&self) -> Rc<Map> {
        self.assets.map(&self.name)
    }
}

impl Preview for MapPreview {
    fn load(&mut self) {
        self.map();
    }

    fn advance(&mut self, ticks: u32) -> bool {
        let before = self.ticks;
        self.ticks += u64::from(ticks);
        before / REDRAW_TICKS != self.ticks / REDRAW_TICKS
    }

    fn press(&mut self, key: &str) {
        self.objects ^= key == "O";
    }

    fn bounds(&self) -> Option<Rect> {
        Some(self.map().picture_bounds()).filter(|bounds| bounds.size().min_element() > 0.0)
    }

    fn draw_picture(&self, canvas: &mut Canvas) {
        if let Some(color) = self.map().background {
            canvas.rect(self.map().bounds()).color(color);
        }
        canvas
            .map(&self.name)
            .parallax(false)
            .objects(self.objects)
            .ticks(self.ticks);
    }

    fn draw(&self, canvas: &mut Canvas, stage: Stage) {
        let map = self.map();
        let place = |point| stage.placed.transform_point2(point);
        let shown = map
            .layers()
            .iter()
            .filter(|layer| self.objects && layer.visible);
        for object in shown
            .flat_map(|layer| layer.objects())
            .filter(|object| object.visible)
        {
            let area = Rect::spanning(place(object.rect.min), place(object.rect.max));
            if !area.grown(4.0).overlaps(stage.room) {
                continue;
            }
            match (object.shape, &object.points[..]) {
                (ObjectShape::Point, _) => _ = canvas.circle(area.min, 3.0).color(ACCENT),
                (ObjectShape::Ellipse, &[a, b, _, d]) => {
                    let rim = (0..=ELLIPSE_SIDES).map(|side| {
                        let share =
                            polar(f32::from(side) * TAU / f32::from(ELLIPSE_SIDES), 0.5) + 0.5;
                        place(a + (b - a) * share.x + (d - a) * share.y)
                    });
                    canvas.polyline(rim).color(ACCENT);
                }
                _ => object
                    .segments()
                    .for_each(|(a, b)| _ = canvas.line(place(a), place(b)).color(ACCENT)),
            }
            let label = if object.name.is_empty() {
                &object.class
            } else {
                &object.name
            };
            canvas
                .text(area.point(0.5, 0.0) - polar(TAU / 4.0, 4.0), label)
                .size(11.0)
                .center()
                .bottom()
                .outline(Color::BLACK, 1.0);
        }
    }

    fn facts(&self) -> String {
        let map = self.map();
        let size = map.size();
        let tile = map.tile_size();
        let objects = map.objects().count();
        format!(
            "{} × {} tiles of {} × {}, objects: {objects}",
            size.x, size.y, tile.x, tile.y
        )
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("O", "objects")]
    }
}
