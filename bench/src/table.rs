//! Figures, printed as Markdown tables.

use std::time::Duration;

pub fn heading(columns: &[&str]) {
    println!(
        "\n| {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    );
}

pub fn row(name: &str, cells: &[String]) {
    println!("| {name} | {} |", cells.join(" | "));
}

pub fn millis(time: Duration) -> String {
    let millis = time.as_secs_f64() * 1000.0;
    format!(
        "{millis:.*} ms",
        [1.0, 10.0, 100.0]
            .iter()
            .filter(|&&limit| millis < limit)
            .count()
    )
}

/// The time within which this share of `times` fall.
pub fn quantile(times: &[Duration], share: f64) -> Duration {
    let mut sorted = times.to_vec();
    sorted.sort();
    sorted
        .get(((sorted.len() as f64 * share).ceil() as usize).saturating_sub(1))
        .copied()
        .unwrap_or_default()
}

pub fn median(times: &[Duration]) -> String {
    millis(quantile(times, 0.5))
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}
