//! Builds the workspace once, and fixture plugins against it.

use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// The crates that a fixture may use.
const FIXTURE_CRATES: [&str; 4] = ["jamjack_api", "jamjack_abi", "abi_stable", "serde"];

/// The workspace's build.
pub struct Built {
    /// Holds the host and the libraries of the games and examples.
    pub folder: PathBuf,
    /// The target triple.
    pub target: String,
    crates: HashMap<String, PathBuf>,
}

/// The root of the repository.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Builds the workspace in the tests' own profile, as `cargo test` builds no other package's programs.
pub fn built() -> &'static Built {
    static BUILT: OnceLock<Built> = OnceLock::new();
    BUILT.get_or_init(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(checkout()).args([
            "build",
            "--workspace",
            "--quiet",
            "--message-format=json-render-diagnostics",
        ]);
        let output = cargo
            .args((!cfg!(debug_assertions)).then_some("--release"))
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        assert!(output.status.success(), "the workspace does not build");
        let mut folder = None;
        let mut crates = HashMap::new();
        for message in serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter::<Value>()
            .flatten()
        {
            let name = message["target"]["name"].as_str().unwrap_or_default();
            match (
                message["executable"].as_str(),
                message["filenames"][0].as_str(),
            ) {
                (Some(program), _) if name == "jamjack" => {
                    folder = Path::new(program).parent().map(PathBuf::from)
                }
                (_, Some(file)) if FIXTURE_CRATES.contains(&name) => {
                    _ = crates.insert(name.to_owned(), file.into())
                }
                _ => {}
            }
        }
        let target = Command::new("rustc")
            .current_dir(checkout())
            .args(["--print", "host-tuple"])
            .output()
            .unwrap();
        Built {
            folder: folder.unwrap(),
            target: String::from_utf8(target.stdout).unwrap().trim().into(),
            crates,
        }
    })
}

/// Compiles one file of Rust into a plugin's bytes. It may use `jamjack_api`, `jamjack_abi`,
/// `abi_stable` and `serde`. Calling rustc directly lets tests do this side by side, in under a second.
pub fn compile(source: &str) -> Vec<u8> {
    let built = built();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fixture.rs");
    let library = folder.path().join("fixture.so");
    std::fs::write(&file, source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.current_dir(checkout()).args([
        "--edition=2024",
        "--crate-type=cdylib",
        "-Cdebuginfo=line-tables-only",
        "-Awarnings",
    ]);
    rustc
        .arg("-L")
        .arg(built.folder.join("deps"))
        .arg(&file)
        .arg("-o")
        .arg(&library);
    for (name, path) in &built.crates {
        rustc.arg(format!("--extern={name}={}", path.display()));
    }
    let output = rustc.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    std::fs::read(library).unwrap()
}
