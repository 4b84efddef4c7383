//! LDtk's fields as properties, and its entities as objects.

use super::schema::{Entity, Field};
use crate::folder::resolve;
use crate::map::object::PLAIN;
use crate::text;
use jamjack_abi::map::{Object, Properties, Property};
use serde_json::Value;
use std::collections::BTreeMap;

/// What a field's value is relative to.
pub struct Context<'a> {
    pub file: &'a str,
    /// The corner of the layer, on the map.
    pub corner: [f32; 2],
    pub grid_size: f32,
}

/// The FNV-1a hash of an iid, so that an edit elsewhere leaves it the same.
pub fn id_of(iid: &str) -> u32 {
    iid.bytes().fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

impl Context<'_> {
    pub fn object(&self, entity: &Entity) -> Object {
        let size = [entity.width as f32, entity.height as f32];
        Object {
            id: id_of(&entity.iid),
            name: entity.iid.clone(),
            class: entity.identifier.clone(),
            position: [0, 1].map(|axis| {
                entity.px[axis] as f32 - entity.pivot[axis].clamp(0.0, 1.0) * size[axis]
            }),
            size,
            properties: self.properties(&entity.field_instances),
            ..PLAIN
        }
    }

    pub fn properties(&self, fields: &[Field]) -> Properties {
        let mut all = BTreeMap::new();
        for field in fields {
            // A name is repeated for each item, so its length is bounded.
            let name = &field.identifier[..field.identifier.floor_char_boundary(128)];
            match (field.kind.strip_prefix("Array<"), &field.value) {
                (Some(kind), Value::Array(items)) => {
                    for (index, item) in items.iter().enumerate() {
                        self.add(
                            format!("{name}.{index}"),
                            kind.trim_end_matches('>'),
                            item,
                            &mut all,
                        );
                    }
                }
                (_, value) => self.add(name.into(), &field.kind, value, &mut all),
            }
        }
        all.into_iter().collect()
    }

    fn add(&self, name: String, kind: &str, value: &Value, all: &mut BTreeMap<String, Property>) {
        let property = match (kind, value) {
            ("Int", _) => value.as_i64().map(Property::Int),
            ("Float", _) => value.as_f64().map(Property::Float),
            ("Bool", _) => value.as_bool().map(Property::Bool),
            ("Color", Value::String(color)) => text::hex_color(color).map(Property::Color),
            ("FilePath", Value::String(path)) => Some(Property::File(
                resolve(self.file, path).unwrap_or(path.clone()),
            )),
            ("EntityRef", _) => value["entityIid"]
                .as_str()
                .map(|iid| Property::Object(id_of(iid))),
            ("Point", _) => {
                for (axis, (member, key)) in [("x", "cx"), ("y", "cy")].into_iter().enumerate() {
                    let middle = |cell| {
                        f64::from(self.corner[axis]) + (cell + 0.5) * f64::from(self.grid_size)
                    };
                    all.extend(
                        value[key].as_f64().map(|cell| {
                            (format!("{name}.{member}"), Property::Float(middle(cell)))
                        }),
                    );
                }
                None
            }
            ("Tile", _) => {
                for member in ["x", "y", "w", "h"] {
                    all.extend(
                        value[member]
                            .as_i64()
                            .map(|length| (format!("{name}.{member}"), Property::Int(length))),
                    );
                }
                None
            }
            _ => value.as_str().map(|text| Property::Text(text.into())),
        };
        all.extend(property.map(|property| (name, property)));
    }
}
