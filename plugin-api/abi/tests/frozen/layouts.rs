//! Every type that crosses the boundary in memory, as `abi_stable`'s check sees it.

use abi_stable::StableAbi;
use abi_stable::library::{AbiHeader, ROOT_MODULE_LOADER_NAME, RootModule};
use abi_stable::type_layout::TypeLayout;
use jamjack_abi::PluginRef;
use jamjack_abi::tables::{GameTable, HostTable};
use std::collections::BTreeMap;

/// Describes `layout` and all that it leads to, and returns its name.
fn describe(layout: &'static TypeLayout, types: &mut BTreeMap<String, Vec<String>>) -> String {
    let package = layout.package().as_str();
    let version = layout.package_version().parsed().unwrap();
    let mut name = layout.name().to_owned();
    // Other packages' types are fixed by their version, so their own layouts are left out.
    if package != "jamjack-abi" {
        if name == "TypeLayout" {
            return name;
        }
        let fields = layout
            .get_fields()
            .into_iter()
            .flatten()
            .chain(layout.phantom_fields());
        let held: Vec<_> = fields
            .map(|field| describe(field.layout(), types))
            .collect();
        name += &if held.is_empty() {
            String::new()
        } else {
            format!("<{}>", held.join(", "))
        };
        return if layout.name() == "array" {
            format!("{name} of {} bytes", layout.size())
        } else {
            name
        };
    }
    if !types.contains_key(&name) {
        let size = layout.size();
        let alignment = layout.alignment();
        let form = layout.repr_attr();
        let mut lines = vec![format!(
            "{package} {} {name}: {size} bytes, aligned to {alignment}, {form:?}",
            version.major
        )];
        for field in layout.get_fields().into_iter().flatten() {
            let mut line = format!("    {}: ", field.name());
            if !field.is_function() {
                line += &describe(field.layout(), types);
            }
            for function in field.function_range().iter() {
                let taken: Vec<_> = function
                    .param_type_layouts
                    .iter()
                    .map(|part| describe(part(), types))
                    .collect();
                let returned = function
                    .return_type_layout()
                    .map_or("()".into(), |part| describe(part(), types));
                let danger = if function.fn_qualifs.is_unsafe() {
                    "unsafe "
                } else {
                    ""
                };
                line += &format!("{danger}fn({}) -> {returned}", taken.join(", "));
            }
            lines.push(line);
        }
        types.insert(name.clone(), lines);
    }
    name
}

#[test]
#[cfg(target_pointer_width = "64")]
fn layouts_are_frozen() {
    let mut types = BTreeMap::new();
    for root in [PluginRef::LAYOUT, GameTable::LAYOUT, HostTable::LAYOUT] {
        describe(root, &mut types);
    }
    let AbiHeader {
        abi_major,
        abi_minor,
        ..
    } = AbiHeader::VALUE;
    let root = format!(
        "abi_stable {abi_major}.{abi_minor} finds {} at {ROOT_MODULE_LOADER_NAME}",
        PluginRef::NAME
    );
    let lines: Vec<_> = [root]
        .into_iter()
        .chain(types.into_values().flatten())
        .collect();
    crate::assert_frozen(&lines, include_str!("layouts.txt"));
}
