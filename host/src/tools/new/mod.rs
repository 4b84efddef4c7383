//! Makes a game project that builds anywhere, from the template or from an included game.

mod name;
mod sdk;

pub use name::Name;
pub use sdk::{Upgraded, upgrade};

use crate::project::cargo;
use crate::source::{self, Files, Source};
use anyhow::{Context, Result, bail, ensure};
use jamjack_assets::manifest;
use std::path::Path;

const TEMPLATE: &str = "template";
/// The included games' tests play whole games.
const OPTIMISED_TESTS: &str = "\n[profile.test.package.{package}]\nopt-level = 2\n";

/// Writes a project into `folder`, which may hold only hidden files, such as those of git. Its id is none
/// of `taken`, nor an included game's.
pub fn create(folder: &Path, from: Option<&str>, taken: &[&str]) -> Result<Name> {
    let source = Source::load()?;
    if let Some(id) = from.filter(|id| !source.games().contains(id)) {
        bail!(
            "there is no included game called {id:?}; --from takes {}",
            source.games().join(", ")
        );
    }
    let existed = folder.symlink_metadata().is_ok();
    if existed {
        let mut entries = folder
            .read_dir()
            .with_context(|| folder.display().to_string())?
            .flatten();
        ensure!(
            entries.all(|entry| entry.file_name().to_string_lossy().starts_with('.')),
            "{} is not empty; choose a new folder, or run `jamjack upgrade` if it holds a game",
            folder.display()
        );
    }
    let named = if folder.file_name().is_some() {
        folder.into()
    } else {
        folder.canonicalize()?
    };
    let name = Name::avoiding(
        &[taken, &source.games()].concat(),
        &named.file_name().unwrap_or_default().to_string_lossy(),
        source.text("Cargo.lock")?,
    );
    let mut files = files(&source, &name, from)?;
    files.retain(|path, _| !folder.join(path).exists());
    source::write(&files, folder).inspect_err(|_| {
        if !existed {
            _ = std::fs::remove_dir_all(folder);
        }
    })?;
    // Cuts our lock file down to what the game uses. With a cold cache the first build does that instead.
    _ = cargo(folder)
        .args(["update", "--workspace", "--offline"])
        .output();
    Ok(name)
}

fn files(source: &Source, name: &Name, from: Option<&str>) -> Result<Files> {
    let original = from.map_or(TEMPLATE.into(), |id| format!("games/{id}"));
    let mut files = source.moved(&format!("{original}/"), "");
    if let Some(id) = from {
        files.extend(source.moved(&format!("assets/{id}/"), "assets/"));
        let [old, new] = [id, &name.id].map(|id| format!("game: \"{id}\""));
        for (_, bytes) in files.iter_mut().filter(|(path, _)| path.ends_with(".ron")) {
            *bytes = String::from_utf8_lossy(bytes).replace(&old, &new).into();
        }
    }
    let manifest = renamed(
        source.text(&format!("{original}/{}", manifest::FILE))?,
        name,
    )?;
    let cargo =
        include_str!("files/Cargo.toml.in").to_owned() + from.map_or("", |_| OPTIMISED_TESTS);
    let cargo = cargo.replace(
        "{dependencies}",
        dependencies(source, &original)?.trim_end(),
    );
    let readme = include_str!("files/README.md")
        .replace("{id}", &name.id)
        .replace("{title}", &name.title);
    let written = [
        (manifest::FILE, manifest),
        ("Cargo.toml", cargo.replace("{package}", &name.package)),
        ("README.md", readme),
        (".gitignore", include_str!("files/gitignore").into()),
        ("Cargo.lock", source.text("Cargo.lock")?.into()),
        ("clippy.toml", source.text("games/clippy.toml")?.into()),
    ];
    files.extend(written.map(|(path, text)| (path.into(), text.into())));
    files.extend(
        sdk::files(source)?
            .into_iter()
            .map(|(path, bytes)| (format!("{}/{path}", sdk::FOLDER), bytes)),
    );
    Ok(files)
}

/// One of our manifests as the new game's, with its comments and its layout.
fn renamed(manifest: &str, name: &Name) -> Result<String> {
    let fields = [
        ("id", &*name.id),
        ("title", &name.title),
        ("author", ""),
        ("version", "0.1"),
        ("assets", "assets"),
    ];
    let lines = manifest.lines().map(|line| {
        Ok(
            match fields
                .iter()
                .find(|(field, _)| line.starts_with(&format!("    {field}:")))
            {
                Some((field, value)) => format!("    {field}: {},\n", ron::to_string(value)?),
                None => format!("{line}\n"),
            },
        )
    });
    lines.collect()
}

/// The dependencies, features and examples of one of our games, with what they inherit from the workspace
/// written out.
fn dependencies(source: &Source, original: &str) -> Result<String> {
    let workspace = source::tables(source.text("Cargo.toml")?, |name| {
        name == "workspace.dependencies"
    });
    let tables = source::tables(source.text(&format!("{original}/Cargo.toml"))?, |name| {
        name.ends_with("dependencies") || matches!(name, "features" | "example")
    });
    let lines = tables.lines().map(|line| {
        let name = line
            .strip_suffix(".workspace = true")
            .map(|name| format!("{name} ="));
        let inherited =
            name.and_then(|name| workspace.lines().find(|line| line.starts_with(&name)));
        inherited
            .unwrap_or(line)
            .replace("path = \"", &format!("path = \"{}/", sdk::FOLDER))
            + "\n"
    });
    Ok(lines.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use jamjack_assets::manifest::Manifest;

    #[test]
    fn every_link_in_a_new_project_leads_to_a_file() {
        let parent = tempfile::tempdir().unwrap();
        create(&parent.path().join("moth"), None, &[]).unwrap();
        let all = walkdir::WalkDir::new(parent.path())
            .into_iter()
            .map(|entry| entry.unwrap().into_path());
        let mut examples = 0;
        for page in all.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
            let text = std::fs::read_to_string(&page).unwrap();
            let targets = text
                .split("](")
                .skip(1)
                .filter_map(|rest| rest.split([')', '#']).next());
            for target in
                targets.filter(|target| !target.is_empty() && !target.starts_with("https:"))
            {
                assert!(
                    page.with_file_name(target).is_file(),
                    "{} links to {target}",
                    page.display()
                );
                examples += usize::from(target.starts_with("../examples/"));
            }
        }
        assert!(examples > 10, "{examples}");
    }

    #[test]
    fn every_starting_point_gives_a_project_of_its_own() {
        let source = Source::load().unwrap();
        let name = Name::of("L'été \"2\"", "");
        for from in source.games().into_iter().map(Some).chain([None]) {
            let files = files(&source, &name, from).unwrap();
            let manifest = Manifest::parse("game.ron", &files["game.ron"]).unwrap();
            assert_eq!(
                [manifest.id, manifest.title, manifest.assets],
                ["l-ete-2", "L'été \"2\"", "assets"]
            );
            let cargo = String::from_utf8_lossy(&files["Cargo.toml"]);
            assert!(
                cargo.contains("\"sdk/plugin-api\"") && !cargo.contains("workspace = true"),
                "{cargo}"
            );
            for example in files
                .keys()
                .filter_map(|path| path.strip_prefix("examples/")?.strip_suffix(".rs"))
            {
                let table =
                    format!("[[example]]\nname = {example:?}\nrequired-features = [\"tools\"]");
                assert!(
                    cargo.contains(&table) && cargo.contains("[features]\ntools = []"),
                    "{cargo}"
                );
            }
            assert!(!files.keys().any(|path| path.contains("host/")), "{from:?}");
            if let Some(demo) = files.get("assets/demo.replay.ron") {
                assert!(
                    String::from_utf8_lossy(demo).contains("game: \"l-ete-2\""),
                    "{from:?}"
                );
            }
        }
    }
}
