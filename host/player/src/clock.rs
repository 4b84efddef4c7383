//! The time of day, for what is stored and shown. Play goes by the instants that the shell passes in.

use web_time::SystemTime;

/// Milliseconds since 1970.
pub fn now() -> u64 {
    let since = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
    since.map_or(0, |since| since.as_millis() as u64)
}

/// How long before `now` a time was, in words.
pub fn ago(time: u64, now: u64) -> String {
    match now.saturating_sub(time) / 60_000 {
        ..2 => "just now".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
