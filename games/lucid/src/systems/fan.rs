//! The fan that every volley is fired in.

/// The angles of `count` bullets across `spread` degrees. Each takes the middle of an equal slice, so any
/// count is centred on `aim`, and 360 degrees is an even ring.
pub fn fan(aim: f32, spread: f32, count: u32) -> impl Iterator<Item = f32> {
    (0..count)
        .map(move |index| aim + spread.to_radians() * ((index as f32 + 0.5) / count as f32 - 0.5))
}
