//! GIF, with each frame drawn over those before it as a browser does.

use super::draft::Draft;
use super::flipbook::Flipbook;
use super::raster::{SizeCheck, damaged};
use gif::{ColorOutput, DecodeOptions, DisposalMethod, Frame, Repeat};
use image::ImageFormat;

/// The most pixels to decode that lie outside the picture, where they count against no other limit.
const MAX_HIDDEN_PIXELS: usize = 1 << 22;

pub(super) fn decode(bytes: &[u8], check: SizeCheck) -> Result<Draft, String> {
    let failed = |error| damaged(ImageFormat::Gif, error);
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.allow_unknown_blocks(true);
    let mut decoder = options.read_info(bytes).map_err(failed)?;
    let size = [decoder.width(), decoder.height()];
    check(size.map(u32::from))?;

    let mut flipbook = Flipbook::new(size.map(u32::from));
    let mut canvas = vec![[0; 4]; usize::from(size[0]) * usize::from(size[1])];
    let mut room = MAX_HIDDEN_PIXELS;
    while let Some(frame) = decoder.next_frame_info().map_err(failed)?.cloned() {
        let area = usize::from(frame.width) * usize::from(frame.height);
        room = room
            .checked_sub(area.saturating_sub(canvas.len()))
            .ok_or_else(|| damaged(ImageFormat::Gif, "its frames are larger than it is"))?;
        let mut patch = vec![[0; 4]; area];
        decoder
            .read_into_buffer(patch.as_flattened_mut())
            .map_err(failed)?;

        let mut shown = canvas.clone();
        for (from, to) in overlap(&frame, size).filter(|&(from, _)| patch[from][3] > 0) {
            shown[to] = patch[from];
        }
        match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => canvas.copy_from_slice(&shown),
            DisposalMethod::Background => {
                overlap(&frame, size).for_each(|(_, to)| canvas[to] = [0; 4]);
            }
            DisposalMethod::Previous => {}
        }
        flipbook.push(shown.into_flattened(), u32::from(frame.delay) * 10)?;
    }
    flipbook.finish(match decoder.repeat() {
        Repeat::Infinite => 0,
        Repeat::Finite(again) => u32::from(again) + 1,
    })
}

/// For each pixel of a frame that is within the picture, its index in the one and in the other.
fn overlap(frame: &Frame, size: [u16; 2]) -> impl Iterator<Item = (usize, usize)> {
    let [left, top, width, height] =
        [frame.left, frame.top, frame.width, frame.height].map(usize::from);
    let [across, down] = size.map(usize::from);
    (top..down.min(top + height)).flat_map(move |y| {
        (left..across.min(left + width))
            .map(move |x| ((y - top) * width + x - left, y * across + x))
    })
}
