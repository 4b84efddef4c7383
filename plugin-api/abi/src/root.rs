//! The one symbol that a plugin exports, and how either side finds the other's tables.

// The `StableAbi` derive names its marker types with underscores.
#![allow(non_camel_case_types)]

use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{ROption, RStr};
use abi_stable::type_layout::TypeLayout;
use abi_stable::{StableAbi, declare_root_module_statics, package_version_strings};

/// The root module of a game's library.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = PluginRef)))]
pub struct Plugin {
    /// Returns the plugin's table of that name, if it has one. May be called at any time.
    #[sabi(last_prefix_field)]
    pub query: extern "C" fn(name: RStr<'_>) -> ROption<RawTable>,
}

impl RootModule for PluginRef {
    declare_root_module_statics! {PluginRef}
    const BASE_NAME: &'static str = "jamjack_game";
    const NAME: &'static str = "jamjack_game";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}

/// A frozen set of functions with a versioned name, such as `"game.1"`.
pub trait Table: StableAbi + Sync + 'static {
    /// What to ask the other side's `query` for.
    const NAME: &'static str;
}

/// A table from the other side, not yet checked.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawTable {
    address: *const (),
    layout: &'static TypeLayout,
}

/// The other side's table has the right name and the wrong layout. Holds `abi_stable`'s long report.
#[derive(Debug)]
pub struct TableError(pub String);

impl RawTable {
    /// Offers `table` if `name` asks for it.
    pub fn offer<T: Table>(table: &'static T, name: RStr<'_>) -> Option<Self> {
        (name == T::NAME).then(|| Self {
            address: std::ptr::from_ref(table).cast(),
            layout: T::LAYOUT,
        })
    }

    /// Gives the table its type, provided that both sides lay it out alike.
    pub fn check<T: Table>(self) -> Result<&'static T, TableError> {
        abi_stable::abi_stability::check_layout_compatibility(T::LAYOUT, self.layout)
            .into_result()
            .map_err(|error| TableError(error.to_string()))?;
        // SAFETY: `offer` made this from a `&'static` of the type that `layout` describes, that
        // layout matches `T`'s, and no library is ever unloaded.
        Ok(unsafe { &*self.address.cast() })
    }
}
