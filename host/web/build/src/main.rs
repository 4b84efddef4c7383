//! Writes the web player into a folder: `cargo run --package jamjack-web-build -- FOLDER`.

#[path = "../../../build/notices.rs"]
mod notices;
mod reorder;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// The programs of `jamjack-web-decoders`.
const DECODERS: [&str; 5] = ["images", "maps", "recordings", "sequences", "shaper"];
const NOT_THE_PAGES: [&str; 3] = ["instance.js", "worker.js", "worklet.js"];

fn main() -> Result<()> {
    let out = PathBuf::from(
        std::env::args_os()
            .nth(1)
            .context("name the folder to write into")?,
    );
    let web = Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .context("it has no workspace")?;
    let root = web.ancestors().nth(2).context("it is in no checkout")?;
    std::fs::create_dir_all(&out)?;
    let out = std::path::absolute(out)?;

    let built = compile(web, root)?;
    Bindgen::new()
        .input_path(built("jamjack_web")?)
        .web(true)?
        .out_name("player")
        .typescript(true)
        .generate(&out)?;
    let player = out.join("player_bg.wasm");
    std::fs::write(&player, reorder::by_name(&std::fs::read(&player)?)?)?;
    // They are for checking the scripts, and do not ship.
    if let Some(types) = std::env::var_os("JAMJACK_WEB_TYPES").map(PathBuf::from) {
        std::fs::create_dir_all(&types)?;
        std::fs::copy(out.join("player.d.ts"), types.join("player.d.ts"))?;
    }
    for file in ["player.d.ts", "player_bg.wasm.d.ts"] {
        std::fs::remove_file(out.join(file))?;
    }
    // They have no imports, and this drops the exports that only describe them.
    for name in DECODERS {
        let mut module = Bindgen::new()
            .input_path(built(name)?)
            .web(true)?
            .generate_output()?;
        std::fs::write(
            out.join(format!("{name}.wasm")),
            reorder::by_name(&module.wasm_mut().emit_wasm())?,
        )?;
    }

    let mut modules = vec!["player.js".to_owned()];
    for file in web.join("js").read_dir()? {
        let file = file?;
        std::fs::copy(file.path(), out.join(file.file_name()))?;
        modules.extend(file.file_name().into_string());
    }
    for name in modules.iter().filter(|name| name.ends_with(".js")) {
        let script = out.join(name);
        std::fs::write(
            &script,
            without_comments(&std::fs::read_to_string(&script)?),
        )?;
    }
    // A browser would else find each module only once the one that imports it had come.
    modules.retain(|name| name.ends_with(".js") && !NOT_THE_PAGES.contains(&&**name));
    modules.sort();
    let links: Vec<_> = modules
        .iter()
        .map(|name| format!("<link rel=\"modulepreload\" href=\"{{{{player}}}}/{name}\">"))
        .collect();
    let page = out.join("index.html");
    std::fs::write(
        &page,
        std::fs::read_to_string(&page)?.replace("<!-- modules -->", &links.join("\n")),
    )?;
    std::fs::copy(root.join("assets/host/icon.png"), out.join("icon.png"))?;
    let scratch = out.join("notices");
    let notices = notices::gather(
        "jamjack-web",
        web,
        &web.join("Cargo.lock"),
        &scratch,
        TARGET,
    )
    .map_err(|error| anyhow::anyhow!("the licences were not found: {error}"))?;
    _ = std::fs::remove_dir_all(scratch);
    Ok(std::fs::write(out.join("notices.txt"), notices)?)
}

/// Leaves out the lines that are comments, which a page need not download.
fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| {
        let is_whole =
            line.starts_with("/**") && line.find("*/").is_none_or(|end| end + 2 == line.len());
        is_whole
            || line == "*"
            || ["//", "* ", "*/"]
                .iter()
                .any(|start| line.starts_with(start))
    };
    let lines = script
        .lines()
        .map(str::trim)
        .filter(|line| !is_comment(line));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Builds the player and the decoders, with nothing of this machine in them. Gives the file of each by name.
fn compile(web: &Path, root: &Path) -> Result<impl Fn(&str) -> Result<PathBuf>> {
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    let cargo_home = std::env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let aliases = [
        (std::env::home_dir(), "~"),
        (cargo_home, "/cargo"),
        (Some(root.into()), "."),
    ];
    flags.extend(
        aliases
            .into_iter()
            .filter_map(|(from, to)| Some(format!("--remap-path-prefix={}={to}", from?.display()))),
    );
    let output = Command::new(env!("CARGO"))
        .current_dir(web)
        .args([
            "build",
            "--release",
            "--locked",
            "--target",
            TARGET,
            "--message-format=json-render-diagnostics",
        ])
        .args(["--package=jamjack-web", "--package=jamjack-web-decoders"])
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        output.status.success(),
        "the web player did not build; cargo's messages are above"
    );
    let messages: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .flatten()
        .collect();
    Ok(move |name: &str| {
        let message = messages
            .iter()
            .rfind(|message| message["target"]["name"] == name);
        message
            .and_then(|message| message["filenames"][0].as_str())
            .map(PathBuf::from)
            .with_context(|| format!("cargo did not build {name}"))
    })
}
