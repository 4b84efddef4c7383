//! The comments in an Ogg or a FLAC file that say where it loops, and which speakers it is for.

use crate::decode::bytes::u32_le;

#[derive(Default)]
pub struct Comments {
    loop_start: Option<usize>,
    loop_length: Option<usize>,
    loop_end: Option<usize>,
    pub speakers: Option<u32>,
}

impl Comments {
    /// Takes what it can, and believes no count.
    pub fn parse(mut block: &[u8], rate: u32) -> Self {
        let mut comments = Self::default();
        let _vendor = take_string(&mut block);
        block = block.get(4..).unwrap_or_default();
        while let Some(comment) = take_string(&mut block) {
            let text = str::from_utf8(comment).unwrap_or_default();
            let Some((key, value)) = text.split_once('=') else {
                continue;
            };
            let value = value.trim();
            let point = match &*key.replace(['_', '-'], "").to_ascii_uppercase() {
                "LOOPSTART" => &mut comments.loop_start,
                "LOOPLENGTH" => &mut comments.loop_length,
                "LOOPEND" => &mut comments.loop_end,
                "WAVEFORMATEXTENSIBLECHANNELMASK" => {
                    let digits = value.get(2..).unwrap_or_default();
                    comments.speakers = u32::from_str_radix(digits, 16).ok();
                    continue;
                }
                _ => continue,
            };
            *point = point.or_else(|| frames(value, rate));
        }
        comments
    }

    /// The first frame of the loop, and the one after its last.
    pub fn loop_points(&self) -> Option<(usize, usize)> {
        let start = self.loop_start.unwrap_or(0);
        let length = self.loop_length.filter(|&length| length > 0);
        let end = length
            .map(|length| start.saturating_add(length))
            .or(self.loop_end);
        self.loop_start.or(end)?;
        Some((start, end.filter(|&end| end > 0).unwrap_or(usize::MAX)))
    }
}

fn take_string<'a>(block: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32_le(block, 0)? as usize;
    let (string, rest) = block[4..].split_at_checked(length)?;
    *block = rest;
    Some(string)
}

/// A whole number counts frames. Anything else is a time, such as `1:02.5`.
fn frames(text: &str, rate: u32) -> Option<usize> {
    text.parse().ok().or_else(|| {
        let seconds = text.split(':').try_fold(0.0, |sum, part| {
            Some(sum * 60.0 + part.parse::<f64>().ok()?)
        })?;
        Some((seconds * f64::from(rate)).round() as usize)
    })
}
