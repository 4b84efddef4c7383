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
    artifacts: Artifacts,
}

/// What cargo made.
#[derive(Default)]
pub(crate) struct Artifacts {
    /// The first of each crate, by the crate's name.
    files: HashMap<String, PathBuf>,
    /// Where build scripts said that native libraries are.
    link_paths: Vec<String>,
}

impl Artifacts {
    /// Runs a `cargo build`. Of two crates with one name, the later counts.
    pub fn of(cargo: &mut Command) -> Self {
        let output = cargo
            .current_dir(checkout())
            .args(["--quiet", "--message-format=json-render-diagnostics"])
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        assert!(output.status.success(), "{cargo:?} failed");
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let mut artifacts = Self::default();
        for message in messages.flatten() {
            if let Some((name, file)) = message["target"]["name"]
                .as_str()
                .zip(message["filenames"][0].as_str())
            {
                artifacts.files.insert(name.into(), file.into());
            }
            let paths = message["linked_paths"].as_array().into_iter().flatten();
            artifacts
                .link_paths
                .extend(paths.filter_map(Value::as_str).map(String::from));
        }
        artifacts
    }

    /// Lets `rustc` use the crates that a fixture may.
    pub fn offer(&self, rustc: &mut Command) {
        for name in FIXTURE_CRATES {
            rustc.args(
                self.files
                    .get(name)
                    .map(|path| format!("--extern={name}={}", path.display())),
            );
        }
        rustc.args(self.link_paths.iter().flat_map(|path| ["-L", path]));
        // Macros are built for this machine, and so may be in another folder.
        for name in ["serde", "serde_derive"] {
            rustc.arg("-L").arg(self.files[name].parent().unwrap());
        }
    }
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
        cargo
            .args(["build", "--workspace"])
            .args((!cfg!(debug_assertions)).then_some("--release"));
        let artifacts = Artifacts::of(&mut cargo);
        let target = Command::new("rustc")
            .current_dir(checkout())
            .args(["--print", "host-tuple"])
            .output()
            .unwrap();
        Built {
            folder: artifacts.files["jamjack"].parent().unwrap().into(),
            target: String::from_utf8(target.stdout).unwrap().trim().into(),
            artifacts,
        }
    })
}

/// Compiles one file of Rust into a plugin's bytes. It may use `jamjack_api`, `jamjack_abi`,
/// `abi_stable` and `serde`. Calling rustc directly lets tests do this side by side, in under a second.
pub fn compile(source: &str) -> Vec<u8> {
    let mut rustc = Command::new("rustc");
    built().artifacts.offer(&mut rustc);
    run_rustc(rustc.arg("--crate-type=cdylib"), source, "fixture.so")
}

/// Compiles `source` as `fixture.rs` into a file of this name, and returns that.
pub(crate) fn run_rustc(rustc: &mut Command, source: &str, output: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fixture.rs");
    let output = folder.path().join(output);
    std::fs::write(&file, source).unwrap();
    rustc.current_dir(checkout()).args([
        "--edition=2024",
        "-Cdebuginfo=line-tables-only",
        "-Awarnings",
    ]);
    let said = rustc.arg(&file).arg("-o").arg(&output).output().unwrap();
    assert!(
        said.status.success(),
        "{}",
        String::from_utf8_lossy(&said.stderr)
    );
    std::fs::read(output).unwrap()
}
