//! Tells Explorer that this host opens `.jam` files, for this user alone.

use anyhow::{Context, Result};
use std::path::Path;
use std::ptr::null;
use windows_registry::CURRENT_USER;
use windows_sys::Win32::UI::Shell::{SHCNE_ASSOCCHANGED, SHCNF_IDLIST, SHChangeNotify};

const EXTENSION: &str = r"Software\Classes\.jam";
const KIND: &str = "Jamjack.Game";
const KIND_KEY: &str = r"Software\Classes\Jamjack.Game";

pub fn add(program: &Path) -> Result<()> {
    let program = program.display();
    let values = [
        (KIND_KEY.into(), "Jamjack game".into()),
        (
            format!(r"{KIND_KEY}\DefaultIcon"),
            format!("\"{program}\",0"),
        ),
        (
            format!(r"{KIND_KEY}\shell\open\command"),
            format!("\"{program}\" \"%1\""),
        ),
        (EXTENSION.into(), KIND.into()),
    ];
    for (key, value) in values {
        CURRENT_USER
            .create(&key)
            .and_then(|key| key.set_string("", value))
            .with_context(|| format!("the registry's {key} could not be written"))?;
    }
    refresh();
    Ok(())
}

pub fn remove() -> Result<()> {
    let opener = CURRENT_USER
        .open(EXTENSION)
        .and_then(|key| key.get_string(""));
    if opener.is_ok_and(|opener| opener == KIND) {
        CURRENT_USER.create(EXTENSION)?.remove_value("")?;
    }
    if CURRENT_USER.open(KIND_KEY).is_ok() {
        CURRENT_USER.remove_tree(KIND_KEY)?;
    }
    refresh();
    Ok(())
}

fn refresh() {
    // SAFETY: this event takes no items.
    unsafe { SHChangeNotify(SHCNE_ASSOCCHANGED as i32, SHCNF_IDLIST, null(), null()) };
}
