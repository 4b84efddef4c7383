//! What makes a folder an application on macOS.

use super::Icon;
use crate::pack::write::Contents;
use anyhow::Result;
use quick_xml::escape::escape;

/// The kinds of image in an `.icns` file that are PNGs, with their sides.
const ICON_KINDS: [(&[u8; 4], u32); 3] = [(b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];
/// Makes Finder open `.jam` files with an application.
const OPENS_PACKS: &str = "\
  <key>CFBundleDocumentTypes</key>
  <array><dict>
    <key>CFBundleTypeName</key><string>Jamjack game</string>
    <key>CFBundleTypeExtensions</key><array><string>jam</string></array>
    <key>CFBundleTypeRole</key><string>Viewer</string>
  </dict></array>
";

/// An `.app`, less its program, which is `Contents/MacOS/jamjack`.
pub struct Bundle<'a> {
    /// The game's, or `None` for Jamjack itself.
    pub id: Option<&'a str>,
    pub title: &'a str,
    pub version: &'a str,
    pub icon: &'a Icon,
}

impl Bundle<'_> {
    /// By their paths within the `.app`.
    pub fn files(&self) -> Result<Contents> {
        Ok(Contents::from([
            ("Contents/Info.plist".into(), self.property_list().into()),
            ("Contents/Resources/icon.icns".into(), self.icns()?),
        ]))
    }

    fn property_list(&self) -> String {
        let identifier = match self.id {
            Some(id) => format!("jamjack.game.{}", id.replace('_', "-")),
            None => "jamjack.console".into(),
        };
        let strings = [
            ("CFBundleExecutable", "jamjack"),
            ("CFBundleIconFile", "icon.icns"),
            ("CFBundleIdentifier", &identifier),
            ("CFBundleName", self.title),
            ("CFBundleDisplayName", self.title),
            ("CFBundlePackageType", "APPL"),
            ("CFBundleShortVersionString", self.version),
            ("LSApplicationCategoryType", "public.app-category.games"),
        ];
        let strings = strings
            .map(|(key, value)| format!("  <key>{key}</key><string>{}</string>\n", escape(value)));
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{}  \
            <key>NSHighResolutionCapable</key><true/>\n{}</dict>\n</plist>\n",
            strings.concat(),
            if self.id.is_none() { OPENS_PACKS } else { "" }
        )
    }

    fn icns(&self) -> Result<Vec<u8>> {
        let chunk = |kind: &[u8; 4], bytes: &[u8]| {
            [kind, &(bytes.len() as u32 + 8).to_be_bytes(), bytes].concat()
        };
        let mut images = Vec::new();
        for (kind, side) in ICON_KINDS {
            images.extend(chunk(kind, &self.icon.png(side)?));
        }
        Ok(chunk(b"icns", &images))
    }
}
