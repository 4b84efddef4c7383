//! The comments in an Ogg or a FLAC file that say where it loops.

use symphonia::core::meta::{MetadataRevision, RawValue};

/// The first frame of the loop, and the one after its last.
pub fn loop_points(metadata: &MetadataRevision, rate: u32) -> Option<(usize, usize)> {
    let containers = metadata
        .per_track
        .iter()
        .map(|track| &track.metadata)
        .chain([&metadata.media]);
    let tags = containers.flat_map(|container| &container.tags);
    let find = |wanted: &str| {
        tags.clone().find_map(|tag| match &tag.raw.value {
            RawValue::String(text)
                if tag
                    .raw
                    .key
                    .replace(['_', '-'], "")
                    .eq_ignore_ascii_case(wanted) =>
            {
                frames(text.trim(), rate)
            }
            _ => None,
        })
    };
    let start = find("LOOPSTART");
    let length = find("LOOPLENGTH").filter(|&length| length > 0);
    let end = length
        .map(|length| start.unwrap_or(0).saturating_add(length))
        .or_else(|| find("LOOPEND"));
    start.or(end).map(|_| {
        (
            start.unwrap_or(0),
            end.filter(|&end| end > 0).unwrap_or(u32::MAX as usize),
        )
    })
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
