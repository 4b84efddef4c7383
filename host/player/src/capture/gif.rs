//! Encodes pictures as a looping GIF.

use anyhow::Result;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use jamjack_api::TICKS_PER_SECOND;
use jamjack_assets::Pixels;
use rustc_hash::FxHashMap;

/// The index that leaves a pixel as it was. The others are colours.
const CLEAR: u8 = 255;
/// One pixel in this many trains the palette of a picture that has too many colours.
const SAMPLING: i32 = 30;
/// In such a picture, how far a pixel may be off, over its three channels, for the sake of a longer run.
const TOLERANCE: u32 = 16;

type Pixel = [u8; 4];

/// Each picture has `size`, and comes with the ticks that it stands for.
pub fn encode(
    size: [u32; 2],
    pictures: impl IntoIterator<Item = (Pixels, u64)>,
) -> Result<Vec<u8>> {
    let (width, height) = (u16::try_from(size[0])?, u16::try_from(size[1])?);
    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = vec![None; usize::from(width) * usize::from(height)];
    let mut elapsed = 0;
    let hundredths = |ticks: u64| ticks * 100 / u64::from(TICKS_PER_SECOND);
    for (Pixels { rgba, .. }, ticks) in pictures {
        let mut palette = Palette::of(&rgba);
        let indices = palette.paint(rgba.as_chunks().0, &mut shown);
        let colors: Vec<u8> = palette
            .colors
            .iter()
            .flat_map(|color| &color[..3])
            .copied()
            .collect();
        let mut frame = Frame::from_palette_pixels(width, height, indices, colors, Some(CLEAR));
        frame.delay = (hundredths(elapsed + ticks) - hundredths(elapsed)) as u16;
        frame.dispose = DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
        elapsed += ticks;
    }
    Ok(encoder.into_inner()?)
}

struct Palette {
    colors: [Pixel; 256],
    known: FxHashMap<Pixel, u8>,
    /// Finds the nearest colour, unless the palette has them all.
    trained: Option<NeuQuant>,
}

impl Palette {
    fn of(rgba: &[u8]) -> Self {
        let mut colors = [[0; 4]; 256];
        let mut known = FxHashMap::default();
        for run in rgba.as_chunks().0.chunk_by(Pixel::eq) {
            let next = known.len() as u8;
            let index = *known.entry(run[0]).or_insert(next);
            if index == CLEAR {
                let trained = NeuQuant::new(SAMPLING, CLEAR.into(), rgba);
                colors[..CLEAR.into()]
                    .as_flattened_mut()
                    .copy_from_slice(&trained.color_map_rgba());
                return Self {
                    colors,
                    known: FxHashMap::default(),
                    trained: Some(trained),
                };
            }
            colors[usize::from(index)] = run[0];
        }
        Self {
            colors,
            known,
            trained: None,
        }
    }

    /// The indices that turn what is `shown` into `picture`, in runs as long as they can be.
    fn paint(&mut self, picture: &[Pixel], shown: &mut [Option<Pixel>]) -> Vec<u8> {
        let tolerance = if self.trained.is_some() { TOLERANCE } else { 0 };
        let mut index = CLEAR;
        // Scattered holes compress worse than none, so they are sought only when much has stayed the same.
        let is_kept = |&(&pixel, shown): &(&Pixel, &Option<Pixel>)| {
            shown.is_some_and(|it| distance(it, pixel) <= tolerance)
        };
        let is_still = picture.iter().zip(&*shown).filter(is_kept).count() > picture.len() * 3 / 4;
        let paint = |(&pixel, shown): (&Pixel, &mut Option<Pixel>)| {
            let before = *shown;
            let colors = &self.colors;
            let color_of = |index: u8| {
                if index == CLEAR {
                    before
                } else {
                    Some(colors[usize::from(index)])
                }
            };
            let serves = |index: u8| {
                color_of(index).is_some_and(|color| distance(color, pixel) <= tolerance)
            };
            if is_still && serves(CLEAR) {
                index = CLEAR;
            } else if !serves(index) {
                let nearest = || {
                    self.trained
                        .as_ref()
                        .map_or(0, |trained| trained.index_of(&pixel) as u8)
                };
                index = *self.known.entry(pixel).or_insert_with(nearest);
            }
            *shown = color_of(index);
            index
        };
        picture.iter().zip(shown).map(paint).collect()
    }
}

fn distance(a: Pixel, b: Pixel) -> u32 {
    (0..3)
        .map(|channel| u32::from(a[channel].abs_diff(b[channel])))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a viewer shows after each frame, and the hundredths of a second that they take together.
    fn played(size: [u32; 2], pictures: &[Vec<Pixel>]) -> (Vec<Vec<Pixel>>, u16) {
        let gif = encode(
            size,
            pictures.iter().map(|picture| {
                (
                    Pixels {
                        size,
                        rgba: picture.concat(),
                    },
                    4,
                )
            }),
        );
        let gif = gif.unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut screen = vec![[0; 4]; pictures[0].len()];
        let mut delay = 0;
        let show = |frame: Frame| {
            let pixels = screen.iter_mut().zip(frame.buffer.as_chunks::<4>().0);
            pixels
                .filter(|(_, new)| new[3] > 0)
                .for_each(|(old, new)| *old = *new);
            delay += frame.delay;
            screen.clone()
        };
        (
            options
                .read_info(&gif[..])
                .unwrap()
                .into_iter()
                .flatten()
                .map(show)
                .collect(),
            delay,
        )
    }

    #[test]
    fn few_colours_play_back_as_the_same_pictures_for_the_same_time() {
        let picture = |lit| {
            (0..32)
                .map(|at| [u8::from(at == lit), 0, at / 8, 255])
                .collect()
        };
        let pictures: Vec<_> = (0..6).map(picture).collect();
        assert_eq!(played([8, 4], &pictures), (pictures, 40));
    }

    #[test]
    fn what_has_not_changed_takes_almost_no_room() {
        let noise = |at: u32| {
            [
                (at.wrapping_mul(at).wrapping_mul(0x9e37_79b9) >> 25) as u8,
                0,
                0,
                255,
            ]
        };
        let picture = |lit: u32| {
            (0..1 << 14)
                .flat_map(|at| if at == lit { [255; 4] } else { noise(at) })
                .collect()
        };
        let bytes = |count| {
            let pictures = (0..count).map(|lit| {
                (
                    Pixels {
                        size: [128; 2],
                        rgba: picture(lit),
                    },
                    3,
                )
            });
            encode([128; 2], pictures).unwrap().len()
        };
        assert!(
            bytes(10) < 2 * bytes(1),
            "{} bytes against {}",
            bytes(10),
            bytes(1)
        );
    }

    #[test]
    fn a_slow_fade_of_many_colours_never_falls_far_behind() {
        let picture = |blue| {
            (0..1 << 16)
                .map(|at: u32| [at as u8 / 4, (at >> 10) as u8, blue, 255])
                .collect()
        };
        let pictures: Vec<Vec<_>> = (0..40).map(picture).collect();
        let shown = played([256, 256], &pictures).0;
        let off: u32 = std::iter::zip(&shown[39], &pictures[39])
            .map(|(&a, &b)| distance(a, b))
            .sum();
        assert!(
            off >> 16 < TOLERANCE,
            "a pixel is {} off on average",
            off >> 16
        );
    }
}
