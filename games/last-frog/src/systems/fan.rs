//! The spread of a volley, the frog's or a machine's.

/// How many places the `nth` of `count` things is from their middle.
pub fn fan_offset(nth: u32, count: u32) -> f32 {
    nth as f32 - (count as f32 - 1.0) * 0.5
}
