//! Custom properties, and the defaults that Tiled's project file has for each class.

use super::element::{self, Element, MAX_DEPTH};
use super::{PROJECT, Reader, json, references};
use crate::AssetError;
use crate::folder::resolve;
use jamjack_abi::map::{Properties, Property};
use std::collections::BTreeMap;
use std::rc::Rc;

impl Reader<'_> {
    /// Reads the project file that is nearest above a map, or else any other in the asset folder.
    pub(super) fn read_classes(&mut self, map: &Element) {
        let projects = self.folder.stems(&[PROJECT]).into_iter().flatten();
        let nearness = |file: &&str| {
            Some(references::folder_of(file))
                .filter(|folder| map.file.starts_with(folder))
                .map(str::len)
        };
        let Some(file) = projects.map(|(file, _)| file).max_by_key(nearness) else {
            return;
        };
        let project = self.read(map, file).and_then(|bytes| {
            bytes
                .map(|bytes| json::parse(file, &bytes, "project"))
                .transpose()
        });
        match project {
            Ok(project) => {
                let types = project.into_iter().flat_map(|project| project.children);
                let classes = types.filter(|class| class.get("type") == Some("class"));
                self.classes = classes
                    .map(|class| (class.string("name"), Rc::new(class)))
                    .collect();
            }
            Err(error) => self.mistake(error),
        }
    }

    /// An element's properties, over the defaults of its class.
    pub(super) fn classed_properties(
        &mut self,
        owner: &Element,
        class: Option<&str>,
    ) -> Result<Properties, AssetError> {
        let mut own = self.properties(owner, Vec::new())?;
        self.add_defaults(owner, class.unwrap_or_default(), &mut own)?;
        Ok(own)
    }

    pub(super) fn add_defaults(
        &mut self,
        owner: &Element,
        class: &str,
        own: &mut Properties,
    ) -> Result<(), AssetError> {
        if let Some(class) = self.classes.get(class).cloned() {
            let defaults = self.properties(&class, Vec::new())?;
            self.spend(owner, weight(&defaults))?;
            fill_in(own, defaults);
        }
        Ok(())
    }

    /// An element's properties, over those that it inherits.
    pub(super) fn properties(
        &mut self,
        owner: &Element,
        inherited: Properties,
    ) -> Result<Properties, AssetError> {
        let mut all = inherited.into_iter().collect();
        self.add_members(owner, None, ("", 0), &mut all)?;
        Ok(all.into_iter().collect())
    }

    /// `class` has the types of the members, which JSON leaves out.
    fn add_members(
        &mut self,
        owner: &Element,
        class: Option<&Element>,
        (prefix, depth): (&str, usize),
        all: &mut BTreeMap<String, Property>,
    ) -> Result<(), AssetError> {
        if depth == MAX_DEPTH {
            return Err(owner.error("this class holds itself; remove that member"));
        }
        let declared: BTreeMap<_, _> = class.into_iter().flat_map(members).collect();
        let named = members(owner);
        let numbered = owner
            .children("item")
            .enumerate()
            .map(|(index, item)| (index.to_string(), item));
        for (name, member) in named.chain(numbered) {
            let attribute = |key| member.get(key).or_else(|| declared.get(&name)?.get(key));
            let kind = attribute("type")
                .or(member.get("jsontype"))
                .unwrap_or("string");
            let class = attribute("propertytype")
                .and_then(|class| self.classes.get(class))
                .cloned();
            let name = format!("{prefix}{name}");
            // A class is read again at each use.
            let length = member.raw("value").map_or(0, str::len);
            self.spend(
                member,
                if depth == 0 {
                    1
                } else {
                    name.len() + length + size_of::<Property>()
                },
            )?;
            if matches!(kind, "class" | "list") {
                let inner = (&*format!("{name}."), depth + 1);
                if let Some(class) = &class {
                    self.add_members(class, None, inner, all)?;
                }
                self.add_members(member, class.as_deref(), inner, all)?;
                continue;
            }
            match value(member, kind)? {
                Some(value) => all.insert(name, value),
                None => all.remove(&name),
            };
        }
        Ok(())
    }
}

fn members(owner: &Element) -> impl Iterator<Item = (String, &Element)> {
    let lists = owner.children("properties");
    lists
        .flat_map(|list| list.children("property"))
        .map(|member| (member.string("name"), member))
}

/// Adds those of `defaults` that `own` lacks.
pub(super) fn fill_in(own: &mut Properties, defaults: Properties) {
    // The sort is stable, so its own value comes first and is the one kept.
    own.extend(defaults);
    own.sort_by(|a, b| a.0.cmp(&b.0));
    own.dedup_by(|a, b| a.0 == b.0);
}

/// None for a colour, a file or an object that is unset.
fn value(element: &Element, kind: &str) -> Result<Option<Property>, AssetError> {
    let text = element.raw("value").unwrap_or(&element.text);

    let value = match (kind, text) {
        ("color" | "file" | "object", "") | ("object", "0") => return Ok(None),
        ("bool", _) => Some(Property::Bool(matches!(text, "true" | "1"))),
        ("int", _) => text.parse().ok().map(Property::Int),
        ("float", _) => text.parse().ok().map(Property::Float),
        ("color", _) => element::color(text).map(Property::Color),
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
