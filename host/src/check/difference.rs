//! Names the place where two states differ.

use crate::printable::printable_within;
use jamjack_api::embed::snapshot;
use jamjack_state::Value;
use std::iter::zip;

/// The first field that differs between two fingerprints, such as `enemies[3].at`.
pub fn first(a: &[u8], b: &[u8]) -> String {
    let [a, b] = [a, b].map(|whole| Value::parse(snapshot::split(whole)?.1).ok());
    match a.zip(b).map(|(a, b)| path(&a, &b)) {
        Some(None) => "`tick.rng`".into(),
        Some(Some(path)) if !path.is_empty() => {
            format!("`{}`", printable_within(path.trim_start_matches('.'), 200))
        }
        _ => "the state".into(),
    }
}

fn path(a: &Value, b: &Value) -> Option<String> {
    let (left, right) = (a.children(), b.children());
    let fields = match (a, b) {
        (Value::Named(ours, _), Value::Named(theirs, _)) if ours != theirs => {
            return Some(String::new());
        }
        // Compared as bytes, so that a NaN equals itself.
        _ if left.is_empty() || left.len() != right.len() => {
            return (a.to_bytes() != b.to_bytes()).then(String::new);
        }
        (Value::Named(names, _), _) => &names.fields[..],
        _ => &[],
    };
    zip(left, right)
        .enumerate()
        .find_map(|(index, (left, right))| {
            let rest = path(left, right)?;
            Some(match fields.get(index) {
                Some(field) => format!(".{field}{rest}"),
                None if matches!(a, Value::Option(_)) => rest,
                None => format!("[{index}]{rest}"),
            })
        })
}

#[cfg(test)]
mod tests {
    #[derive(serde::Serialize)]
    struct State {
        odd: f32,
        list: Vec<Option<(u8, u8)>>,
    }

    #[test]
    fn the_path_leads_to_the_first_difference() {
        let fingerprint = |last| {
            let (mut game, mut whole) = (Vec::new(), Vec::new());
            jamjack_state::encode(
                &State {
                    odd: f32::NAN,
                    list: vec![None, Some((1, last))],
                },
                &mut game,
            )
            .unwrap();
            super::snapshot::join(&[], &game, &mut whole);
            whole
        };
        assert_eq!(
            super::first(&fingerprint(1), &fingerprint(2)),
            "`list[1][1]`"
        );
        assert_eq!(super::first(&fingerprint(1), &fingerprint(1)), "`tick.rng`");
    }
}
