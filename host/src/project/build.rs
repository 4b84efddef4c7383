//! Runs one `cargo build`, and reads what it says.

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Message, PackageId};
use parking_lot::Mutex;
use std::collections::BTreeSet;
use std::io::{self, BufReader, PipeReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

#[derive(Default)]
pub struct Outcome {
    /// If it failed: a few lines for each error.
    pub errors: Option<String>,
    /// The folders of the game and of its path dependencies, as far as the build got.
    pub packages: BTreeSet<PathBuf>,
}

#[derive(Default)]
enum Job {
    #[default]
    Idle,
    Building(Child),
    /// No more will be started.
    Stopped,
}

/// Runs one build at a time, which another thread can stop.
#[derive(Default)]
pub struct Cargo(Mutex<Job>);

impl Cargo {
    /// Everything that cargo says also goes to the terminal. `report` is given the number of crates that are
    /// built, and cargo's last line.
    pub fn build(&self, command: Command, report: impl Fn(usize, &str)) -> Outcome {
        let unstarted = |error| Outcome {
            errors: Some(format!("cargo could not be started: {error}")),
            ..Outcome::default()
        };
        self.try_build(command, report).unwrap_or_else(unstarted)
    }

    fn try_build(&self, command: Command, report: impl Fn(usize, &str)) -> io::Result<Outcome> {
        let messages = Message::parse_stream(BufReader::new(self.start(command)?));
        let mut errors = Vec::new();
        let mut cargo_said = String::new();
        let mut packages = BTreeSet::new();
        let mut crates = BTreeSet::new();
        let mut doing = String::new();
        let mut add_package = |id: &PackageId, root: &Path| {
            let folder = root
                .ancestors()
                .find(|folder| folder.join("Cargo.toml").is_file());
            packages.extend(
                folder
                    .filter(|_| id.repr.starts_with("path+"))
                    .map(PathBuf::from),
            );
        };
        for message in messages.map_while(Result::ok) {
            match message {
                Message::CompilerArtifact(built) => {
                    add_package(&built.package_id, built.target.src_path.as_std_path());
                    crates.extend((!built.target.is_custom_build()).then_some(built.package_id));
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
                    // What follows a crate's name in brackets is its folder.
                    doing = line.split(" (").next().unwrap_or_default().trim().into();
                    if !cargo_said.is_empty() || line.starts_with("error") {
                        cargo_said += &(line + "\n");
                    }
                }
                _ => {}
            }
            report(crates.len(), &doing);
        }
        let built = self.finish()?;
        let errors = (!built).then(|| {
            if errors.is_empty() {
                cargo_said
            } else {
                errors.join("\n\n")
            }
        });
        Ok(Outcome { errors, packages })
    }

    /// Returns all that it prints. The command is used up, as its ends of the pipe would never close otherwise.
    fn start(&self, mut command: Command) -> io::Result<PipeReader> {
        let (reader, writer) = io::pipe()?;
        let mut job = self.0.lock();
        command.args([
            "--message-format=json-diagnostic-rendered-ansi",
            "--color=always",
        ]);
        if let Job::Idle = *job {
            *job = Job::Building(command.stdout(writer.try_clone()?).stderr(writer).spawn()?);
        }
        Ok(reader)
    }

    /// Returns whether it succeeded.
    fn finish(&self) -> io::Result<bool> {
        let mut job = self.0.lock();
        let Job::Building(child) = &mut *job else {
            return Ok(false);
        };
        let status = child.wait();
        *job = Job::Idle;
        Ok(status?.success())
    }

    pub fn stop(&self) {
        if let Job::Building(mut child) = std::mem::replace(&mut *self.0.lock(), Job::Stopped) {
            _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// An error without the underlining, which needs a fixed-width font.
fn summarise(diagnostic: &Diagnostic) -> Option<String> {
    if diagnostic.level != DiagnosticLevel::Error
        || diagnostic.message.starts_with("aborting due to")
    {
        return None;
    }
    let Some(span) = diagnostic.spans.iter().find(|span| span.is_primary) else {
        return Some(diagnostic.message.clone());
    };
    let heading = format!(
        "{}:{}:{}: {}",
        span.file_name, span.line_start, span.column_start, diagnostic.message
    );
    let details = span
        .text
        .first()
        .map(|line| line.text.trim())
        .into_iter()
        .chain(span.label.as_deref());
    Some(details.fold(heading, |all, line| all + "\n\t" + line))
}

/// The files that cargo lists in a `.d` file, which takes in those that `include_str!` and the like read.
pub fn read_dep_info(path: &Path) -> Vec<PathBuf> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let listed = text
        .split_once(": ")
        .map_or("", |(_, listed)| listed)
        .replace("\\ ", "\0");
    listed
        .split_whitespace()
        .filter_map(|file| dunce::canonicalize(file.replace('\0', " ")).ok())
        .collect()
}
