//! The release for Windows, under Wine. `make test-windows` builds it and runs these.

#![cfg(target_os = "linux")]

mod developing;
mod playing;
mod shipping;

use jamjack_tests::{Probe, WASM, WASM_FILE, WINDOWS, Wine, built, compile_for};

fn dll(probe: Probe) -> Vec<u8> {
    compile_for(WINDOWS, &probe.source())
}

/// Writes `probe.jam` as Linux's `jamjack pack` would, with these assets.
fn pack_on_linux(wine: &Wine, probe: Probe, assets: &[(&str, &[u8])]) {
    let library = probe.compile();
    let module = compile_for(WASM, &probe.source());
    let native = format!("lib/{}/game.so", built().target);
    wine.web_pack(
        "probe",
        "probe",
        &[&[(&*native, &library[..]), (WASM_FILE, &module)], assets].concat(),
    );
}
