//! Fills in a flattened devfile's `{{variables}}`.

use serde_json::Value;

use crate::k8s::json::field;
use crate::platforms::devworkspace::devfile::substitute;
use crate::platforms::devworkspace::flat::Flat;

/// What variables may add to one devfile, so that a small one cannot grow without bound.
const MAX_ADDED_BYTES: usize = 1 << 20;

/// Returns whether each one that the devfile uses has a value.
pub fn fill(flat: &mut Flat) -> bool {
    let mut components = std::mem::take(&mut flat.components);
    let mut filler = Filler { flat, room: MAX_ADDED_BYTES, are_all_defined: true };
    for component in &mut components {
        filler.fill(&mut component.container);
        filler.fill(&mut component.volume);
    }
    for command in flat.list("commands", "/id") {
        filler.fill(&mut field(&command, "exec").clone());
    }
    let are_all_defined = filler.are_all_defined;
    flat.components = components;
    are_all_defined
}

struct Filler<'a> {
    flat: &'a Flat<'a>,
    room: usize,
    are_all_defined: bool,
}

impl Filler<'_> {
    fn fill(&mut self, value: &mut Value) {
        match value {
            Value::String(text) if text.contains("{{") && text.contains("}}") && self.room > 0 => {
                match substitute(text, |name| self.flat.variable(name)) {
                    Some(filled) => {
                        self.room = self.room.saturating_sub(filled.len());
                        *text = filled;
                    }
                    None => self.are_all_defined = false,
                }
            }
            Value::Array(entries) => entries.iter_mut().for_each(|entry| self.fill(entry)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.fill(field)),
            _ => {}
        }
    }
}
