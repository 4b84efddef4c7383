//! The protocol of the side-by-side benchmark: `BENCH_*` variables in, and one line of JSON out.

use crate::frames;
use crate::game::{SIZE, Workload};
use anyhow::{Context, Result};
use serde_json::json;
use std::path::Path;

pub fn run(workload: &str) -> Result<()> {
    let variable = |name: &str| std::env::var(name).with_context(|| name.to_owned());
    let workload = Workload::new(
        workload,
        variable("BENCH_N")?.parse()?,
        Some(Path::new(&variable("BENCH_FONT")?)),
    )?;
    let screenshot = std::env::var_os("BENCH_SCREENSHOT");
    let (run, checksum) = frames::run(
        &workload,
        variable("BENCH_FRAMES")?.parse()?,
        screenshot.is_some(),
    )?;
    if let Some((path, pixels)) = screenshot.zip(run.last_frame) {
        std::fs::write(
            path,
            pixels
                .rgba
                .rchunks(SIZE[0] as usize * 4)
                .collect::<Vec<_>>()
                .concat(),
        )?;
    }
    // A peer does a frame's work on its main thread. Ours is spread over two threads and the runner, so
    // the whole is given for the main thread too.
    let stamps = run.stamps.iter().map(|&[wall, processor]| {
        [wall, processor, processor].map(|time| time.as_secs_f64() * 1000.0)
    });
    let stamps: Vec<_> = stamps.collect();
    println!(
        "{}",
        json!({ "checksum": checksum, "rss_kb": run.resident_kb, "renderer": run.renderer, "stamps": stamps })
    );
    Ok(())
}
