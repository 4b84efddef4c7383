//! What lies over every screen, and has the first claim on input.

use crate::menus::Menus;
use crate::ui::notices::Notices;
use crate::ui::widgets::Navigator;

#[derive(Default)]
pub struct Overlay {
    pub menus: Menus,
    pub notices: Notices,
    pub navigator: Navigator,
    pub minimised: bool,
    /// A window that has never had the focus, as where there is no window manager, has not lost it.
    pub focus_lost: bool,
}

impl Overlay {
    /// Whether the screen is hidden or lies under a menu, so that nothing on it should move.
    pub fn covers_screen(&self) -> bool {
        self.menus.is_open() || self.minimised
    }
}
