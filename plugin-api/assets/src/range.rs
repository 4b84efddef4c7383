//! Checking a number that came from a file.

use std::ops::RangeInclusive;

/// Refuses a value outside `range`, or NaN, with a message that names the setting.
pub fn check(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!(
        "`{name}` is {value}; it must be from {} to {}",
        range.start(),
        range.end()
    ))
}
