//! The names that Windows cannot give a file.

use anyhow::{Context, Result, bail, ensure};

const FORBIDDEN: [char; 9] = ['<', '>', ':', '"', '/', '\\', '|', '?', '*'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
/// With a digit after them, these are devices too.
const PORTS: [&str; 2] = ["COM", "LPT"];
const PORT_DIGITS: &str = "0123456789¹²³";

/// Checks a game's id, which names its folder and its saves, and its paths.
pub fn check_for_windows<'a>(id: &str, paths: impl IntoIterator<Item = &'a String>) -> Result<()> {
    check(id).with_context(|| format!("the id {id:?}, in game.ron, cannot name a folder"))?;
    paths.into_iter().try_for_each(|path| {
        path.split('/')
            .try_for_each(check)
            .with_context(|| format!("{path} has to be renamed"))
    })
}

pub fn check(name: &str) -> Result<()> {
    if let Some(character) = name.chars().find(|character| FORBIDDEN.contains(character)) {
        bail!("Windows allows no {character:?} in a name");
    }
    ensure!(
        !name.ends_with(['.', ' ']),
        "Windows allows no name that ends with a dot or a space"
    );
    let stem = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end_matches(' ')
        .to_ascii_uppercase();
    let is_port = |port: &&str| {
        let digit = stem
            .strip_prefix(port)
            .and_then(|rest| rest.parse::<char>().ok());
        digit.is_some_and(|digit| PORT_DIGITS.contains(digit))
    };
    ensure!(
        !DEVICES.contains(&&*stem) && !PORTS.iter().any(is_port),
        "Windows keeps the name {stem} for a device, whatever its extension"
    );
    Ok(())
}

/// A title as a file's name on any system, or else `fallback`.
pub fn of_title(title: &str, fallback: &str) -> String {
    const MAX_BYTES: usize = 200;
    let name = title.replace(FORBIDDEN, "");
    let name = name[..name.floor_char_boundary(MAX_BYTES)].trim_matches(['.', ' ']);
    if name.is_empty() || check(name).is_err() {
        fallback
    } else {
        name
    }
    .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_windows_cannot_hold_is_refused() {
        for name in [
            "CON",
            "con.png",
            "Aux .tar.gz",
            "nul",
            "COM1.ron",
            "lpt²",
            "what?.png",
            "a*",
            "a\"b",
            "a|b",
            "end.",
            "end ",
        ] {
            assert!(check(name).is_err(), "{name}");
        }
        for name in [
            "console.png",
            "icon.png",
            "com.png",
            "com10",
            "a.con",
            "été 1.PNG",
            "a..b",
        ] {
            assert!(check(name).is_ok(), "{name}");
        }
    }

    #[test]
    fn a_title_stays_one_name() {
        assert_eq!(of_title("../Moth: Who? ", "moth"), "Moth Who");
        assert_eq!(of_title("???", "moth"), "moth");
    }
}
