//! Custom properties.

use super::Reader;
use super::xml::{self, Element};
use crate::AssetError;
use crate::folder::resolve;
use jamjack_abi::map::{Properties, Property};
use std::collections::BTreeMap;

impl Reader<'_> {
    /// An element's properties, over those that it inherits.
    pub(super) fn properties(
        &mut self,
        owner: &Element,
        inherited: Properties,
    ) -> Result<Properties, AssetError> {
        let mut all = inherited.into_iter().collect();
        self.add_members(owner, "", &mut all)?;
        Ok(all.into_iter().collect())
    }

    fn add_members(
        &mut self,
        owner: &Element,
        prefix: &str,
        all: &mut BTreeMap<String, Property>,
    ) -> Result<(), AssetError> {
        let named = owner
            .children("properties")
            .flat_map(|list| list.children("property"));
        let named = named.map(|member| (member.string("name"), member));
        let numbered = owner
            .children("item")
            .enumerate()
            .map(|(index, item)| (index.to_string(), item));
        for (name, member) in named.chain(numbered) {
            self.spend(member, prefix.len())?;
            if matches!(member.get("type"), Some("class" | "list")) {
                self.add_members(member, &format!("{prefix}{name}."), all)?;
                continue;
            }
            let name = format!("{prefix}{name}");
            match value(member)? {
                Some(value) => all.insert(name, value),
                None => all.remove(&name),
            };
        }
        Ok(())
    }
}

/// None for a colour, a file or an object that is unset.
fn value(element: &Element) -> Result<Option<Property>, AssetError> {
    let text = element.raw("value").unwrap_or(&element.text);
    let kind = element.get("type").unwrap_or("string");
    let value = match (kind, text) {
        ("color" | "file" | "object", "") | ("object", "0") => return Ok(None),
        ("bool", _) => Some(Property::Bool(matches!(text, "true" | "1"))),
        ("int", _) => text.parse().ok().map(Property::Int),
        ("float", _) => text.parse().ok().map(Property::Float),
        ("color", _) => xml::color(text).map(Property::Color),
        ("object", _) => text.parse().ok().map(Property::Object),
        ("file", _) => Some(Property::File(
            resolve(&element.file, text).unwrap_or(text.into()),
        )),
        _ => Some(Property::Text(text.into())),
    };
    let wrong = || {
        element.error(format!(
            "the {kind} property \"{}\" is \"{text}\"",
            element.string("name")
        ))
    };
    value.map(Some).ok_or_else(wrong)
}

/// About how many bytes a copy takes.
pub(super) fn weight(properties: &Properties) -> usize {
    let text = |value: &Property| match value {
        Property::Text(text) | Property::File(text) => text.len(),
        _ => 0,
    };
    properties
        .iter()
        .map(|property| size_of_val(property) + property.0.len() + text(&property.1))
        .sum()
}
