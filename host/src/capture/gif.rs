//! Encodes pictures as a looping GIF.

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use jamjack_api::TICKS_PER_SECOND;
use jamjack_assets::Pixels;

/// One pixel in this many trains the palette of a picture that has more than 256 colours.
const SAMPLING: i32 = 12;

/// Each picture has `size`, and comes with the ticks that it stands for.
pub fn encode(size: [u32; 2], pictures: impl IntoIterator<Item = (Pixels, u64)>) -> Result<Vec<u8>> {
    let (width, height) = (u16::try_from(size[0])?, u16::try_from(size[1])?);
    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let (mut before, mut elapsed) = (Vec::new(), 0);
    let hundredths = |ticks: u64| ticks * 100 / u64::from(TICKS_PER_SECOND);
    for (Pixels { rgba, .. }, ticks) in pictures {
        let mut frame = Frame::from_rgba_speed(width, height, &mut changes(&before, &rgba), SAMPLING);
        frame.delay = (hundredths(elapsed + ticks) - hundredths(elapsed)) as u16;
        frame.dispose = DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
        (before, elapsed) = (rgba, elapsed + ticks);
    }
    Ok(encoder.into_inner()?)
}

/// `now`, clear wherever it matches `before`. Scattered holes compress worse than none, so unless much
/// has stayed the same it is left whole.
fn changes(before: &[u8], now: &[u8]) -> Vec<u8> {
    let (mut changed, mut same) = (now.to_vec(), 0);
    for (pixel, old) in changed.as_chunks_mut::<4>().0.iter_mut().zip(before.as_chunks::<4>().0) {
        if pixel == old {
            (*pixel, same) = ([0; 4], same + 4);
        }
    }
    if same > now.len() * 3 / 4 { changed } else { now.to_vec() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_plays_back_as_the_same_pictures_for_the_same_time() {
        let picture = |lit: usize| -> Vec<u8> {
            (0..32).flat_map(|at| if at == lit { [255, 200, 0, 255] } else { [0, 0, 0, 255] }).collect()
        };
        let gif = encode([8, 4], (0..6).map(|lit| (Pixels { size: [8, 4], rgba: picture(lit) }, 4))).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (mut screen, mut delay) = (vec![0; 32 * 4], 0);
        for (lit, frame) in options.read_info(&gif[..]).unwrap().into_iter().flatten().enumerate() {
            let pixels = screen.chunks_mut(4).zip(frame.buffer.chunks(4));
            pixels.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| old.copy_from_slice(new));
            assert_eq!(screen, picture(lit));
            delay += frame.delay;
        }
        assert_eq!(delay, 40);
    }
}
