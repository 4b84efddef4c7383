//! RON files as the game's own types.

use super::Assets;
use crate::embed::Failure;
use jamjack_abi::assets::{DataFile, kind};
use jamjack_abi::tables::status;
use jamjack_text::{Mistake, parse_ron_with_warnings};
use serde::de::DeserializeOwned;
use std::rc::Rc;

/// Takes a version of a file or says what is wrong with it, and lists the mistakes that it can pass over.
type Accept<'a> = dyn FnMut(&DataFile, &mut Vec<Mistake>) -> Result<(), String> + 'a;

impl Assets {
    /// The file `NAME.ron` as any serde type. `Some(...)` may be left out around optional values.
    ///
    /// If the file is saved with a mistake, this goes on returning the last good version, and the
    /// window shows the file, line and column. With no good version, the game waits until there is one.
    /// A field that `T` does not have is reported in the same way, and the rest of the file applies.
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
            self.try_versions(name, &mut |DataFile { file, text }, warnings| {
                let (raw, unknown_fields) =
                    parse_ron_with_warnings(text).map_err(|mistake| describe(file, &mistake))?;
                *warnings = unknown_fields;
                value = Some(check(raw, text).map_err(|cause| format!("{file}: {cause}"))?);
                Ok(())
            });
            value.expect("a version was accepted")
        })
    }

    /// Offers each version of a file, newest first, until one is accepted. Stops the game if none is.
    fn try_versions(&self, name: &str, accept: &mut Accept) {
        let report = |mistake: &str| self.link().problem(name, mistake, || mistake.into());
        let mut newest_mistake = None;
        for (_, file) in (0..).map_while(|older| self.fetch(kind::DATA, name, older)) {
            let mut warnings = Vec::new();
            let accepted = accept(&file, &mut warnings);
            // The lines of an older version are no longer those of the file.
            if newest_mistake.is_none() {
                for warning in &warnings {
                    report(&describe(&file.file, warning));
                }
            }
            let Err(mistake) = accepted else { return };
            if newest_mistake.is_none() {
                report(&mistake);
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

fn describe(file: &str, mistake: &Mistake) -> String {
    format!(
        "{file}:{}:{}: {}",
        mistake.line, mistake.column, mistake.cause
    )
}
