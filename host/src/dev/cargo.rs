//! Runs one `cargo build`, and reads what it says.

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Message, PackageId};
use std::collections::BTreeSet;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};

#[derive(Default)]
pub struct Outcome {
    /// If it failed: a few lines for each error.
    pub errors: Option<String>,
    /// The folders of the game and of its path dependencies, as far as the build got.
    pub packages: BTreeSet<PathBuf>,
}

/// The build in progress, if there is one.
#[derive(Clone, Default)]
pub struct Cargo(Arc<Mutex<Option<Child>>>);

impl Cargo {
    /// Everything that cargo says also goes to the terminal.
    pub fn build(&self, command: Command) -> Outcome {
        let unstarted = |error| Outcome {
            errors: Some(format!("cargo could not be started: {error}")),
            ..Outcome::default()
        };
        self.try_build(command).unwrap_or_else(unstarted)
    }

    fn try_build(&self, mut command: Command) -> io::Result<Outcome> {
        let (reader, writer) = io::pipe()?;
        command.args(["--message-format=json-diagnostic-rendered-ansi", "--color=always"]);
        self.replace(Some(command.stdout(writer.try_clone()?).stderr(writer).spawn()?));
        // The command holds ends of the pipe, which would never close otherwise.
        drop(command);
        let (mut errors, mut cargo_said, mut packages) = (Vec::new(), String::new(), BTreeSet::new());
        let mut add_package = |id: &PackageId, root: &Path| {
            let folder = root.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
            packages.extend(folder.filter(|_| id.repr.starts_with("path+")).map(PathBuf::from));
        };
        for message in Message::parse_stream(BufReader::new(reader)).map_while(Result::ok) {
            match message {
                Message::CompilerArtifact(built) => {
                    add_package(&built.package_id, built.target.src_path.as_std_path())
                }
                Message::CompilerMessage(said) => {
                    add_package(&said.package_id, said.target.src_path.as_std_path());
                    _ = write!(
                        anstream::stderr(),
                        "{}",
                        said.message.rendered.as_deref().unwrap_or_default()
                    );
                    errors.extend(summarise(&said.message));
                }
                Message::TextLine(line) => {
                    _ = writeln!(anstream::stderr(), "{line}");
                    let line = anstream::adapter::strip_str(&line).to_string();
                    if !cargo_said.is_empty() || line.starts_with("error") {
                        cargo_said += &(line + "\n");
                    }
                }
                _ => {}
            }
        }
        let built = self
            .replace(None)
            .map(|mut child| child.wait())
            .transpose()?
            .is_some_and(|status| status.success());
        let errors = (!built).then(|| if errors.is_empty() { cargo_said } else { errors.join("\n\n") });
        Ok(Outcome { errors, packages })
    }

    pub fn stop(&self) {
        if let Some(mut child) = self.replace(None) {
            _ = child.kill().and_then(|()| child.wait());
        }
    }

    fn replace(&self, child: Option<Child>) -> Option<Child> {
        std::mem::replace(&mut *self.0.lock().ok()?, child)
    }
}

/// An error without the underlining, which needs a fixed-width font.
fn summarise(diagnostic: &Diagnostic) -> Option<String> {
    if diagnostic.level != DiagnosticLevel::Error || diagnostic.message.starts_with("aborting due to") {
        return None;
    }
    let Some(span) = diagnostic.spans.iter().find(|span| span.is_primary) else {
        return Some(diagnostic.message.clone());
    };
    let heading =
        format!("{}:{}:{}: {}", span.file_name, span.line_start, span.column_start, diagnostic.message);
    let details = span.text.first().map(|line| line.text.trim()).into_iter().chain(span.label.as_deref());
    Some(details.fold(heading, |all, line| all + "\n\t" + line))
}

/// The files that cargo lists in a `.d` file, which takes in those that `include_str!` and the like read.
pub fn read_dep_info(path: &Path) -> Vec<PathBuf> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let listed = text.split_once(": ").map_or("", |(_, listed)| listed).replace("\\ ", "\0");
    listed
        .split_whitespace()
        .filter_map(|file| Path::new(&file.replace('\0', " ")).canonicalize().ok())
        .collect()
}
