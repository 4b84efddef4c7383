//! End-to-end tests. They are one program, so that the workspace is built and linked for them once.

#![cfg(target_os = "linux")]

mod abi;
mod atlas;
mod boundary;
mod checking;
mod composing;
mod desktop;
mod dev_loop;
mod drivers;
mod examples;
mod faults;
mod hardware;
mod headless;
mod hostile;
mod languages;
mod latency;
mod library;
mod live_assets;
mod options;
mod outputs;
mod packing;
mod pause_menu;
mod portable;
mod privacy;
mod progress;
mod reload;
mod renderer;
mod sandbox;
mod saving;
mod shaders;
mod shipping;
mod streaming;
mod swapping;
mod systems;
mod time_travel;
mod twilight_dream;
mod view;
mod web_dev;
mod web_pages;

use jamjack_tests::field;
