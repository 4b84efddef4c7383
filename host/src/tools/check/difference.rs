//! Names the place where two states differ, and what each holds there.

use jamjack_api::embed::snapshot;
use jamjack_player::printable::printable_within;
use jamjack_state::Value;
use std::iter::zip;

const MAX_PATH: usize = 200;
const MAX_VALUE: usize = 120;

struct Difference {
    /// Such as `.enemies[3].at`.
    path: String,
    original: String,
    copy: String,
}

impl Difference {
    fn here(original: String, copy: String) -> Self {
        Self {
            path: String::new(),
            original,
            copy,
        }
    }

    fn below(mut self, step: &str) -> Self {
        self.path.insert_str(0, step);
        self
    }
}

/// Describes the first field that differs between the fingerprints of a game and of its copy, which
/// go by these names.
pub fn first(original: &[u8], copy: &[u8], [one, other]: [&str; 2]) -> String {
    let parse = |whole| Value::parse(snapshot::split(whole)?.1).ok();
    let Some((original, copy)) = parse(original).zip(parse(copy)) else {
        return "the state differs".into();
    };
    let Some(Difference {
        path,
        original,
        copy,
    }) = find(&original, &copy)
    else {
        return "`tick.rng` differs".into();
    };
    let place = match path.trim_start_matches('.') {
        "" => "the state".into(),
        path => format!("`{}`", printable_within(path, MAX_PATH)),
    };
    format!("{place} differs: {one} has {original}, and {other} has {copy}")
}

fn find(a: &Value, b: &Value) -> Option<Difference> {
    let whole = || Difference::here(brief(a), brief(b));
    let (left, right) = (a.children(), b.children());
    let fields = match (a, b) {
        (Value::Map(left), Value::Map(right)) => return find_in_maps(left, right),
        (Value::Named(ours, _), Value::Named(theirs, _)) if ours != theirs => return Some(whole()),
        (Value::Seq(_), Value::Seq(_)) if left.len() != right.len() => {
            let counted =
                |list: &Value| format!("{} items, {}", list.children().len(), brief(list));
            return Some(Difference::here(counted(a), counted(b)));
        }
        _ if left.is_empty() || left.len() != right.len() => return (!is_same(a, b)).then(whole),
        (Value::Named(names, _), _) => &names.fields[..],
        _ => &[],
    };
    zip(left, right)
        .enumerate()
        .find_map(|(index, (left, right))| {
            let found = find(left, right)?;
            Some(match fields.get(index) {
                Some(field) => found.below(&format!(".{field}")),
                None if matches!(a, Value::Option(_)) => found,
                None => found.below(&format!("[{index}]")),
            })
        })
}

fn find_in_maps(left: &[(Value, Value)], right: &[(Value, Value)]) -> Option<Difference> {
    let describe = |entry: Option<&(Value, Value)>| {
        entry.map_or("no more entries".into(), |(key, _)| {
            format!("the key {}", brief(key))
        })
    };
    (0..left.len().max(right.len())).find_map(|index| match (left.get(index), right.get(index)) {
        (Some((key, a)), Some((other_key, b))) if is_same(key, other_key) => {
            Some(find(a, b)?.below(&format!("[{}]", brief(key))))
        }
        (a, b) => Some(Difference::here(describe(a), describe(b))),
    })
}

/// Compares them as bytes, so that a NaN equals itself.
fn is_same(a: &Value, b: &Value) -> bool {
    a.to_bytes() == b.to_bytes()
}

/// The start of a value, on one line.
fn brief(value: &Value) -> String {
    let text = value.to_string();
    let lines = Vec::from_iter(text.lines().take(MAX_VALUE).map(str::trim));
    printable_within(&lines.join(" "), MAX_VALUE)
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
            let mut game = Vec::new();
            let mut whole = Vec::new();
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
            super::first(&fingerprint(1), &fingerprint(2), ["the game", "the copy"]),
            "`list[1][1]` differs: the game has 1, and the copy has 2"
        );
        assert_eq!(
            super::first(&fingerprint(1), &fingerprint(1), [""; 2]),
            "`tick.rng` differs"
        );
    }
}
