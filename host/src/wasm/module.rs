//! Checks a module's imports and exports against the boundary, without running it.

use anyhow::{Context, Result, bail, ensure};
use jamjack_abi::wasm::{MEMORY, game};
use jamjack_player::printable::printable_within;
use std::path::Path;
use wasmparser::{Export, ExternalKind, Import, Parser, Payload, TypeRef};

const FUNCTIONS: [&str; 9] = [
    game::BUFFER,
    game::CREATE,
    game::START,
    game::RESTORE,
    game::UPDATE,
    game::DRAW,
    game::SNAPSHOT,
    game::REPLACE_SAVES,
    game::FORGET_ASSETS,
];

/// Reads a module, and refuses one that no host could start.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    let module = std::fs::read(file).with_context(|| file.display().to_string())?;
    check(&module).map(|()| module)
}

/// Takes out the names of its functions, which a page has no use for.
pub fn without_names(mut module: Vec<u8>) -> Vec<u8> {
    const HEADER_BYTES: usize = 8;
    let mut start = HEADER_BYTES;
    let names = Parser::new(0)
        .parse_all(&module)
        .map_while(Result::ok)
        .find_map(|payload| {
            let (_, contents) = payload.as_section()?;
            let section = std::mem::replace(&mut start, contents.end)..contents.end;
            matches!(payload, Payload::CustomSection(custom) if custom.name() == "name")
                .then_some(section)
        });
    module.drain(names.unwrap_or_default());
    module
}

fn check(module: &[u8]) -> Result<()> {
    ensure!(
        Parser::is_core_wasm(module),
        "its game.wasm is not a WebAssembly module. Build it again"
    );
    let (imports, exports) = interface(module).context("its game.wasm is damaged")?;
    imports.iter().try_for_each(check_import)?;
    let wanted = FUNCTIONS
        .map(|name| (name, ExternalKind::Func))
        .into_iter()
        .chain([(MEMORY, ExternalKind::Memory)]);
    let missing: Vec<_> = wanted
        .filter(|&(name, kind)| {
            !exports
                .iter()
                .any(|export| export.name == name && export.kind == kind)
        })
        .map(|(name, _)| name)
        .collect();
    ensure!(
        missing.is_empty(),
        "its game.wasm does not export {}. Call `export_game!`, and run `jamjack upgrade` \
        if the project's SDK is older than this host",
        missing.join(", ")
    );
    Ok(())
}

fn interface(module: &[u8]) -> Result<(Vec<Import<'_>>, Vec<Export<'_>>)> {
    let mut imports = Vec::new();
    let mut exports = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                imports = section.into_imports().collect::<Result<_, _>>()?
            }
            Payload::ExportSection(section) => {
                exports = section.into_iter().collect::<Result<_, _>>()?
            }
            _ => {}
        }
    }
    Ok((imports, exports))
}

fn check_import(&Import { module, name, ty }: &Import) -> Result<()> {
    let mend = if module.contains("wbindgen") || module == "wbg" {
        "That comes from wasm-bindgen. Turn off the feature that brings it in, often called `js`, `wasm_js` \
        or `wasm-bindgen`; `cargo tree --invert wasm-bindgen --target wasm32-unknown-unknown` names the crate"
    } else if module.starts_with("wasi") {
        "A game has no WASI, so take out what uses files, clocks or the system's random numbers"
    } else if !is_table(module) {
        "Take out the crate or the `extern` block that needs it"
    } else if !matches!(ty, TypeRef::Func(_)) {
        "A game may import only functions"
    } else {
        return Ok(());
    };
    bail!(
        "its game.wasm imports {:?} from {:?}, which no host has. {mend}",
        printable_within(name, 100),
        printable_within(module, 100)
    )
}

/// Whether this is a versioned name, such as `host.1`. A game may use a later host's table if it asks first.
fn is_table(module: &str) -> bool {
    module
        .rsplit_once('.')
        .is_some_and(|(_, version)| version.parse::<u32>().is_ok())
}
