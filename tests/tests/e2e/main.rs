//! End-to-end tests. They are one program, so that the workspace is built and linked for them once.

mod abi;
mod boundary;
mod checking;
mod desktop;
mod dev_loop;
mod drivers;
mod examples;
mod faults;
mod hardware;
mod headless;
mod hostile;
mod latency;
mod library;
mod live_assets;
mod outputs;
mod packing;
mod pause_menu;
mod privacy;
mod progress;
mod reload;
mod renderer;
mod sandbox;
mod saving;
mod shipping;
mod swapping;
mod time_travel;
mod twilight_dream;
mod view;
mod web_dev;
mod web_pages;

/// The number after `name: ` in a probe's line.
fn field(line: &str, name: &str) -> f64 {
    let (_, rest) = line
        .split_once(&format!("{name}: "))
        .unwrap_or_else(|| panic!("no {name} in {line}"));
    rest.split([',', ' ']).next().unwrap().parse().unwrap()
}
