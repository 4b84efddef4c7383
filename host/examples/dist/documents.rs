//! What a release holds for people and desktops to read.

use anyhow::Result;
use clap_complete::{Generator, Shell};
use jamjack::pack::Contents;
use jamjack::pack::release::System;
use jamjack::pack::standalone::within;
use jamjack::source::{self, Source};
use jamjack_native::files::Scratch;
use std::path::{MAIN_SEPARATOR, Path};

const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/jamjack"),
    (Shell::Fish, "fish/vendor_completions.d/jamjack.fish"),
    (Shell::Zsh, "zsh/site-functions/_jamjack"),
];

pub fn gather(root: &Path, system: System) -> Result<Contents> {
    let source = Source::load()?;
    let mut files = source.manual();
    files.extend(within(
        "docs/images/",
        read_folder(&root.join("docs/images"))?,
    ));
    source::drop_dead_links(&mut files);
    files.extend(source.moved("LICENSE", "LICENSE"));
    let readme = match system {
        System::Linux => include_str!("linux.txt"),
        System::Windows => include_str!("windows.txt"),
        System::Macos => include_str!("macos.txt"),
    };
    files.insert("README.txt".into(), readme.into());
    if system != System::Windows {
        files.extend(within("share/", man_pages_and_completions()?));
    }
    #[cfg(target_os = "linux")]
    if system == System::Linux {
        let entries = jamjack_native::os::associations::files("jamjack");
        files.extend(entries.map(|(path, bytes)| (format!("share/{path}"), bytes)));
    }
    Ok(files)
}

fn man_pages_and_completions() -> Result<Contents> {
    let pages = Scratch::new()?;
    clap_mangen::generate_to(jamjack::command(), pages.path())?;
    let mut files: Contents = within("man/man1/", read_folder(pages.path())?).collect();
    let mut command = jamjack::command().bin_name("jamjack");
    command.build();
    for (shell, file) in COMPLETIONS {
        shell.try_generate(&command, files.entry(file.into()).or_default())?;
    }
    Ok(files)
}

pub fn read_folder(folder: &Path) -> Result<Contents> {
    let mut files = Contents::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy();
            files.insert(
                name.replace(MAIN_SEPARATOR, "/"),
                std::fs::read(entry.path())?,
            );
        }
    }
    Ok(files)
}
