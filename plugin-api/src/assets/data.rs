//! RON files as the game's own types.

use super::Assets;
use crate::embed::Failure;
use jamjack_abi::assets::{DataFile, kind};
use jamjack_abi::tables::status;
use jamjack_text::{Mistake, parse_ron};
use serde::de::DeserializeOwned;
use std::rc::Rc;

impl Assets {
    /// The file `NAME.ron` as any serde type. `Some(...)` may be left out around optional values.
    ///
    /// If the file is saved with a mistake, this goes on returning the last good version, and the
    /// window shows the file, line and column. With no good version, the game waits until there is one.
    pub fn data<T: DeserializeOwned + 'static>(&self, name: &str) -> Rc<T> {
        self.checked_data(name, |value, _| Ok(value))
    }

    /// As [`data`](Self::data), for a file with rules that its type cannot express. `check` turns what
    /// was parsed into what the game uses, or says what is wrong. It also gets the file's text.
    pub fn checked_data<Raw: DeserializeOwned, T: 'static>(
        &self,
        name: &str,
        check: impl Fn(Raw, &str) -> Result<T, String>,
    ) -> Rc<T> {
        self.derived(name, |_| {
            let mut value = None;
            self.try_versions(name, &mut |DataFile { file, text }| {
                let raw = parse_ron(text).map_err(
                    |Mistake {
                         line,
                         column,
                         cause,
                     }| format!("{file}:{line}:{column}: {cause}"),
                )?;
                value = Some(check(raw, text).map_err(|cause| format!("{file}: {cause}"))?);
                Ok(())
            });
            value.expect("a version was accepted")
        })
    }

    /// Offers each version of a file, newest first, until one is accepted. Stops the game if none is.
    fn try_versions(&self, name: &str, accept: &mut dyn FnMut(&DataFile) -> Result<(), String>) {
        let mut newest_mistake = None;
        for (_, file) in (0..).map_while(|older| self.fetch(kind::DATA, name, older)) {
            let Err(mistake) = accept(&file) else { return };
            if newest_mistake.is_none() {
                self.link().problem(name, &mistake, || mistake.clone());
                newest_mistake = Some(mistake);
            }
        }
        let message =
            newest_mistake.unwrap_or_else(|| format!("the game needs the data file \"{name}\""));
        Failure {
            status: status::BAD_ASSET,
            message,
        }
        .raise()
    }
}
