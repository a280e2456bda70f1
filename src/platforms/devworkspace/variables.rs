//! Fills in a flattened devfile's `{{variables}}`.

use std::cell::OnceCell;

use serde_json::Value;

use super::devfile::substitute;
use super::flat::Flat;
use crate::k8s::json::field;

/// What variables may add to one devfile, so that a small one cannot grow without bound. The rest stay as written.
const MAX_ADDED_BYTES: usize = 1 << 20;

/// Returns the first that has no value. The operator then merges no contribution.
pub fn fill(flat: &mut Flat) -> Option<String> {
    let mut components = std::mem::take(&mut flat.components);
    let mut filler = Filler { flat, room: MAX_ADDED_BYTES, undefined: OnceCell::new() };
    for component in &mut components {
        for part in [&mut component.container, &mut component.volume] {
            if has_braces(part) {
                filler.fill(part.to_mut());
            }
        }
    }
    for (list, identity) in [("commands", "/id"), ("projects", "/name"), ("starterProjects", "/name")] {
        if flat.layers.iter().any(|layer| has_braces(field(layer.value, list))) {
            flat.list(list, identity).iter_mut().for_each(|entry| filler.fill(entry));
        }
    }
    for layer in components.iter().flat_map(|component| &component.layers) {
        for kind in ["kubernetes", "openshift", "image"] {
            filler.fill(&mut field(layer.value, kind).clone());
        }
    }
    let undefined = filler.undefined.into_inner();
    flat.components = components;
    undefined
}

/// Most devfiles have no variable, and looking costs less than a copy to fill in.
pub fn has_braces(value: &Value) -> bool {
    match value {
        Value::String(text) => text.as_bytes().contains(&b'{') && text.contains("{{"),
        Value::Array(entries) => entries.iter().any(has_braces),
        Value::Object(fields) => fields.values().any(has_braces),
        _ => false,
    }
}

/// Whether the operator fills in variables at and below a key.
pub fn is_filled(key: &str) -> bool {
    !matches!(key, "attributes" | "annotation" | "cpuLimit" | "cpuRequest")
}

/// The names between double braces.
pub fn named_in(text: &str) -> impl Iterator<Item = &str> {
    text.split("{{").skip(1).filter_map(|rest| Some(rest.split_once("}}")?.0.trim()))
}

struct Filler<'a> {
    flat: &'a Flat<'a>,
    room: usize,
    undefined: OnceCell<String>,
}

impl<'a> Filler<'a> {
    fn value_of(&self, name: &str) -> Option<&'a str> {
        let value = self.flat.variable(name);
        if value.is_none() {
            self.undefined.get_or_init(|| name.to_owned());
        }
        value
    }

    fn fill(&mut self, value: &mut Value) {
        match value {
            Value::String(text) if text.contains("{{") && self.room > 0 => {
                if let Some(filled) = substitute(text, |name| self.value_of(name)) {
                    self.room = self.room.saturating_sub(filled.len());
                    *text = filled;
                }
            }
            Value::Array(entries) => entries.iter_mut().for_each(|entry| self.fill(entry)),
            Value::Object(fields) => {
                fields.iter_mut().filter(|(key, _)| is_filled(key)).for_each(|(_, field)| self.fill(field))
            }
            _ => {}
        }
    }
}
