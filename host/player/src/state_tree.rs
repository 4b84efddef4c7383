//! A state laid out as the rows of a tree that folds.

use crate::printable::printable_within;
use jamjack_state::{Form, Value};
use std::collections::BTreeSet;

const MAX_TEXT: usize = 28;

/// The index of each child on the way from the root.
pub type Path = Vec<usize>;

pub struct Row {
    pub path: Path,
    pub label: String,
    pub depth: usize,
}

fn child(value: &Value, index: usize) -> Option<&Value> {
    match value {
        Value::Map(entries) => entries.get(index).map(|(_, value)| value),
        _ => value.children().get(index),
    }
}

pub fn at<'a>(root: &'a Value, path: &[usize]) -> Option<&'a Value> {
    path.iter()
        .try_fold(root, |value, &index| child(value, index))
}

pub fn at_mut<'a>(root: &'a mut Value, path: &[usize]) -> Option<&'a mut Value> {
    path.iter().try_fold(root, |value, &index| match value {
        Value::Map(entries) => entries.get_mut(index).map(|(_, value)| value),
        _ => value.children_mut().get_mut(index),
    })
}

pub fn is_branch(value: &Value) -> bool {
    child(value, 0).is_some()
}

/// The root's children, and those of each unfolded branch.
pub fn rows(root: &Value, unfolded: &BTreeSet<Path>) -> Vec<Row> {
    let mut rows = Vec::new();
    add_children(root, &[], 0, unfolded, &mut rows);
    rows
}

fn add_children(
    parent: &Value,
    path: &[usize],
    depth: usize,
    unfolded: &BTreeSet<Path>,
    rows: &mut Vec<Row>,
) {
    for (index, value) in (0..).map_while(|index| Some((index, child(parent, index)?))) {
        let label = match parent {
            Value::Named(names, _) if let Some(field) = names.fields.get(index) => {
                printable_within(field, MAX_TEXT)
            }
            Value::Named(names, _) if names.name.ends_with("Vec2") && index < 2 => {
                ["x", "y"][index].into()
            }
            Value::Map(entries) => summary(&entries[index].0),
            _ => index.to_string(),
        };
        let path = [path, &[index]].concat();
        rows.push(Row {
            path: path.clone(),
            label,
            depth,
        });
        if unfolded.contains(&path) {
            add_children(value, &path, depth + 1, unfolded, rows);
        }
    }
}

/// A value in a few characters.
pub fn summary(value: &Value) -> String {
    let short = |values: &[Value]| {
        (1..=4).contains(&values.len()) && values.iter().all(|value| value.number().is_some())
    };
    let text = match value {
        Value::F32(_) | Value::F64(_) => {
            ((value.number().unwrap_or_default() * 1000.0).round() / 1000.0).to_string()
        }
        Value::Named(names, _) if let Some(variant) = &names.variant => variant.clone(),
        Value::Named(names, values) if names.form != Form::Struct && short(values) => list(values),
        Value::Named(names, _) => names.name.clone(),
        Value::Tuple(values) if short(values) => list(values),
        Value::Seq(values) | Value::Tuple(values) => format!("[{}]", values.len()),
        Value::Map(entries) => format!("{{{}}}", entries.len()),
        Value::Option(Some(inner)) => summary(inner),
        Value::Bytes(bytes) => format!("{} bytes", bytes.len()),
        _ => value.to_string(),
    };
    printable_within(&text, MAX_TEXT)
}

fn list(values: &[Value]) -> String {
    values.iter().map(summary).collect::<Vec<_>>().join(", ")
}

/// Flips a flag, or moves a number: a whole one by 1, and any other in its second significant digit.
pub fn nudge(value: &mut Value, direction: f64) {
    let number = value.number().unwrap_or_default();
    match value {
        Value::Bool(flag) => *flag ^= true,
        Value::F32(_) | Value::F64(_) => value.set_number(
            number + direction * 10f64.powf(number.abs().max(0.1).log10().floor() - 1.0),
        ),
        _ => value.set_number(number + direction),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[derive(serde::Serialize)]
    struct State {
        speed: f32,
        stock: BTreeMap<&'static str, (u8, bool)>,
    }

    #[test]
    fn rows_follow_what_is_unfolded_and_edits_reach_inside_maps() {
        let mut bytes = Vec::new();
        jamjack_state::encode(
            &State {
                speed: 2.5,
                stock: [("bombs", (3, true))].into(),
            },
            &mut bytes,
        )
        .unwrap();
        let mut state = Value::parse(&bytes).unwrap();
        nudge(at_mut(&mut state, &[0]).unwrap(), 1.0);
        nudge(at_mut(&mut state, &[1, 0, 0]).unwrap(), -1.0);
        let rows = rows(&state, &[vec![1], vec![1, 0]].into());
        let shown: Vec<_> = rows
            .iter()
            .map(|row| format!("{} {}", row.label, summary(at(&state, &row.path).unwrap())))
            .collect();
        assert_eq!(
            shown,
            ["speed 2.6", "stock {1}", "\"bombs\" [2]", "0 2", "1 true"]
        );
    }
}
