//! Names that look the same, and differ in whether each accent is joined to its letter.

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// The spelling that names are compared in.
pub(crate) fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        Cow::Borrowed(name)
    } else {
        Cow::Owned(name.nfc().collect())
    }
}

pub(crate) fn same_name(one: &str, other: &str) -> bool {
    composed(one) == composed(other)
}

/// A name with its accents composed, and with them apart, where that changes it.
pub(crate) fn other_spellings(name: &str) -> impl Iterator<Item = String> {
    [String::from_iter(name.nfc()), String::from_iter(name.nfd())]
        .into_iter()
        .filter(move |other| other != name)
}
