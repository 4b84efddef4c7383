//! `--events`: a line of JSON for each thing that happens, for editors and tests.

use anyhow::{Context, Result};
use serde_json::Value;
use std::fs::File;
use std::io::Write;
use std::path::Path;

#[derive(Default)]
pub struct EventFile(Option<File>);

impl EventFile {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let open = |path: &Path| {
            File::options()
                .append(true)
                .create(true)
                .open(path)
                .with_context(|| path.display().to_string())
        };
        path.map(open).transpose().map(Self)
    }

    pub fn write(&self, event: &Value) {
        if let Some(mut file) = self.0.as_ref() {
            // One write for the line, so that a reader never sees half of it. A log is no reason to stop play.
            _ = file.write_all(format!("{event}\n").as_bytes());
        }
    }
}
