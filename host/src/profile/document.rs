//! A RON file that people may edit, and that several hosts may change at once.

use super::scribe::Scribe;
use crate::home::{lock_beside, write_atomically};
use anyhow::{Context, Result};
use jamjack_assets::{AssetError, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 8 << 20;
/// Starts a line that a rewritten file has at its top, and that ends with the name of a copy.
const KEPT_NOTE: &str = "// Text that could not be carried over into this file is kept in ";

/// The version of a file's format. Every document has it as its `format` field.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Format(u32);

impl Default for Format {
    fn default() -> Self {
        Self(FORMAT)
    }
}

pub struct Document<T> {
    path: PathBuf,
    value: T,
}

impl<T: Default + Serialize + DeserializeOwned> Document<T> {
    /// A file that cannot be used gives the defaults, and a warning. So does each field that is unknown.
    pub fn open(path: PathBuf, scribe: &Scribe) -> Self {
        let value = match read(&path) {
            Ok(Parsed {
                value,
                unknown_fields,
            }) => {
                for field in unknown_fields {
                    scribe.warn(field.to_string());
                }
                value
            }
            Err(Unusable::Newer) => {
                let path = path.display();
                scribe.warn(format!(
                    "{path} is from a newer Jamjack, and is left alone."
                ));
                T::default()
            }
            Err(Unusable::Damaged(error)) => {
                scribe.warn(format!(
                    "{error}. The defaults are used until it is mended."
                ));
                T::default()
            }
        };
        Self { path, value }
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// Makes `change` here, and again to the file as it is by then, which keeps another host's changes.
    pub fn change(&mut self, scribe: &Scribe, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.value);
        let path = self.path.clone();
        scribe.order(move || rewrite(&path, change).with_context(|| path.display().to_string()));
    }
}

enum Unusable {
    Newer,
    Damaged(AssetError),
}

#[derive(Default)]
struct Parsed<T> {
    value: T,
    unknown_fields: Vec<AssetError>,
}

fn read<T: Default + DeserializeOwned>(path: &Path) -> Result<Parsed<T>, Unusable> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(default)]
        format: Format,
    }
    if !path.exists() {
        return Ok(Parsed::default());
    }
    let label = path.display().to_string();
    let bytes = text::read_limited(path, &label, MAX_BYTES).map_err(Unusable::Damaged)?;
    // A file may begin with its type's name, as game.ron does, and RON reads any name as a `Value`.
    let fields: ron::Value = text::parse_ron(&label, &bytes).map_err(Unusable::Damaged)?;
    if fields
        .into_rust()
        .is_ok_and(|Versioned { format }| format.0 > FORMAT)
    {
        return Err(Unusable::Newer);
    }
    let (value, unknown_fields) =
        text::parse_ron_with_warnings(&label, &bytes).map_err(Unusable::Damaged)?;
    Ok(Parsed {
        value,
        unknown_fields,
    })
}

fn rewrite<T: Default + Serialize + DeserializeOwned>(
    path: &Path,
    change: impl Fn(&mut T),
) -> Result<()> {
    let _lock = lock_beside(path)?;
    let (mut value, understood) = match read::<T>(path) {
        Ok(parsed) => (parsed.value, parsed.unknown_fields.is_empty()),
        Err(Unusable::Newer) => return Ok(()),
        Err(Unusable::Damaged(_)) => (T::default(), false),
    };
    let old_bytes = if path.is_file() {
        std::fs::read(path)?
    } else {
        Vec::new()
    };
    let old = String::from_utf8_lossy(&old_bytes);
    let notes = old.lines().filter(|line| line.starts_with(KEPT_NOTE));
    let mut notes: String = notes.flat_map(|line| [line, "\n"]).collect();
    let has_comments =
        comment_marks(&old) > comment_marks(&notes) + comment_marks(&to_ron(&value)?);
    if has_comments || (!understood && !old.trim().is_empty()) {
        let name = keep(path, &old_bytes)?;
        notes += &format!("{KEPT_NOTE}{name}\n");
    }
    change(&mut value);
    let text = format!("{notes}{}\n", to_ron(&value)?);
    Ok(write_atomically(path, text.as_bytes())?)
}

fn to_ron(value: &impl Serialize) -> ron::Result<String> {
    ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(2))
}

/// Counts those in strings too, which a value still has when it is written again.
fn comment_marks(text: &str) -> usize {
    text.matches("//").count() + text.matches("/*").count()
}

/// Writes `bytes` beside `path` under a name that no earlier copy has, and returns that name.
fn keep(path: &Path, bytes: &[u8]) -> std::io::Result<String> {
    let mut copy = path.with_extension("kept");
    let mut number = 1;
    while copy.symlink_metadata().is_ok() {
        number += 1;
        copy.set_extension(format!("kept-{number}"));
    }
    write_atomically(&copy, bytes)?;
    Ok(copy.file_name().unwrap_or_default().display().to_string())
}

#[cfg(test)]
mod tests {
    use crate::catalog::GameFiles;
    use crate::home::{Home, write_atomically};
    use crate::input::{Control, PadButton};
    use crate::profile::Profile;
    use std::fs::read_to_string;
    use std::sync::Arc;

    fn open(home: &Home) -> Profile {
        Profile::open(home, Arc::new(|| {}))
    }

    #[test]
    fn a_misspelt_setting_is_reported_and_the_others_apply() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().into());
        write_atomically(&home.settings(), b"(music: 30,\n flashes: 0, shak: 0)").unwrap();
        let mut profile = open(&home);
        assert_eq!(profile.settings().music, 30);
        let warnings = profile.close();
        assert_eq!(warnings.len(), 2, "{warnings:?}");
        assert!(warnings[0].contains("settings.ron:2:2"), "{warnings:?}");
        assert!(warnings[0].ends_with("did you mean \"flash\"?"));
        assert!(warnings[1].ends_with("did you mean \"shake\"?"));
    }

    #[test]
    fn a_misspelt_field_or_action_in_a_controls_file_is_reported() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().into());
        let text = r#"(fromat: 1, actions: {"up": [Pad(LB)], "primray": [Pad(RB)]})"#;
        write_atomically(&home.controls("game"), text.as_bytes()).unwrap();
        let mut profile = open(&home);
        let (bindings, mistakes) = profile.bindings(&GameFiles::plain("game"));
        assert_eq!(bindings.controls(0), [Control::Pad(PadButton::LB)]);
        assert_eq!(mistakes.len(), 1, "{mistakes:?}");
        assert!(mistakes[0].contains("game.ron: the game has no action \"primray\""));
        assert!(mistakes[0].ends_with("did you mean \"primary\"?"));
        profile.rebind("game", "down".into(), Vec::new());
        assert!(profile.close()[0].ends_with("did you mean \"format\"?"));
        assert!(
            read_to_string(home.controls("game"))
                .unwrap()
                .contains("primray")
        );
    }

    #[test]
    fn a_rewrite_keeps_each_text_that_it_would_lose_and_says_where() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().into());
        let cases = [
            ("(music: loud)", "settings.kept"),
            ("(music: quiet)", "settings.kept-2"),
            ("(flashes: 0)", "settings.kept-3"),
            ("(music: 5 /* the baby sleeps */)", "settings.kept-4"),
        ];
        for (text, copy) in cases {
            write_atomically(&home.settings(), text.as_bytes()).unwrap();
            open(&home).change_settings(|settings| settings.speed = 70);
            open(&home).change_settings(|settings| settings.speed = 80);
            let rewritten = read_to_string(home.settings()).unwrap();
            assert!(
                rewritten.contains(&format!("kept in {copy}\n")),
                "{rewritten}"
            );
        }
        for (text, copy) in cases {
            assert_eq!(read_to_string(folder.path().join(copy)).unwrap(), text);
        }
        assert!(!folder.path().join("settings.kept-5").exists());
        let profile = open(&home);
        assert_eq!(profile.settings().music, 5);
        assert_eq!(profile.settings().speed, 80);
    }
}
