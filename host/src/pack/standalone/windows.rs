//! Makes a released `jamjack.exe` into a game's own program.

use super::Icon;
use super::ico;
use anyhow::{Context, Result};
use editpe::Image;
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;

/// Those that Explorer asks for.
const ICON_SIDES: [u32; 5] = [256, 64, 48, 32, 16];
const NAME_FIELDS: [&str; 2] = ["FileDescription", "ProductName"];

/// The host as a window program, which opens no console, with this name and icon.
pub fn program(host: &[u8], title: &str, icon: &Icon) -> Result<Vec<u8>> {
    let mut image = Image::parse(host).context("the host is not a program for Windows")?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    let icons = ICON_SIDES.map(|side| Ok((side, icon.png(side)?)));
    resources.remove_main_icon()?;
    resources.set_main_icon(ico::encode(&icons.into_iter().collect::<Result<Vec<_>>>()?))?;
    if let Some(mut version) = resources.get_version_info()? {
        for table in &mut version.strings {
            table
                .strings
                .extend(NAME_FIELDS.map(|field| (field.into(), title.into())));
        }
        resources.set_version_info(&version)?;
    }
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().into())
}
