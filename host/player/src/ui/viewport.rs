//! Where in the window a game's picture goes.

use crate::profile::Scaling;
use jamjack_api::glam::{Affine2, IVec2, UVec2};
use jamjack_assets::manifest::Manifest;
use jamjack_render::Area;

/// The largest centred area within `room` that has the game's shape. `scaling` applies to pixel art,
/// unless even its own size does not fit.
pub fn fit(game: &Manifest, room: Area, scaling: Scaling) -> Area {
    let logical = UVec2::from(game.size).as_vec2();
    let size = UVec2::from(room.size);
    let scale = (size.as_vec2() / logical).min_element();
    let scale = if game.pixel_art && scaling == Scaling::Whole && scale >= 1.0 {
        scale.floor()
    } else {
        scale
    };
    let fitted = (logical * scale)
        .round()
        .as_uvec2()
        .min(size)
        .max(UVec2::ONE);
    Area {
        corner: (IVec2::from(room.corner) + (size.saturating_sub(fitted) / 2).as_ivec2()).into(),
        size: fitted.into(),
    }
}

/// From the window's pixels to the coordinates of a game that is shown in `area`.
pub fn to_game(game: &Manifest, area: Area) -> Affine2 {
    let scale = UVec2::from(game.size).as_vec2() / UVec2::from(area.size).as_vec2();
    Affine2::from_scale(scale) * Affine2::from_translation(-IVec2::from(area.corner).as_vec2())
}

/// The pixels that a game shown in `area` draws for each logical one.
pub fn resolution(game: &Manifest, area: Area) -> f32 {
    if game.pixel_art {
        1.0
    } else {
        area.size[1] as f32 / game.size.1 as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixel_art_scales_by_whole_numbers_and_smooth_games_fill_the_window() {
        let smooth = Manifest::plain("game", (320, 180));
        let pixel = Manifest {
            pixel_art: true,
            ..smooth.clone()
        };
        let window = Area::whole([1001, 777]);
        assert_eq!(
            fit(&pixel, window, Scaling::Whole),
            Area {
                corner: [20, 118],
                size: [960, 540]
            }
        );
        assert_eq!(
            fit(&smooth, window, Scaling::Whole),
            Area {
                corner: [0, 107],
                size: [1001, 563]
            }
        );
        assert_eq!(
            fit(&pixel, window, Scaling::Fit),
            fit(&smooth, window, Scaling::Whole)
        );
        assert_eq!(
            fit(&pixel, Area::whole([160, 160]), Scaling::Whole).size,
            [160, 90]
        );
    }
}
