//! Reads JSON of unknown shape: what is missing, or of another type, reads as empty.

use serde_json::Value;

use super::pointer::Pointer;

/// A field of a map; `null` if there is none.
pub fn field<'a>(value: &'a Value, key: &str) -> &'a Value {
    let found = match value {
        // Comparing a few keys costs less than hashing one.
        Value::Object(fields) if fields.len() <= 8 => {
            fields.iter().find(|(name, _)| *name == key).map(|(_, found)| found)
        }
        _ => value.get(key),
    };
    found.unwrap_or(&Value::Null)
}

/// The entries of a list field, with their indexes.
pub fn entries<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = (usize, &'a Value)> + use<'a> {
    field(value, key).as_array().into_iter().flatten().enumerate()
}

pub fn name_of(value: &Value) -> &str {
    field(value, "name").as_str().unwrap_or_default()
}

/// The string at a JSON Pointer through maps, or the empty one.
pub fn text_at<'a>(value: &'a Value, pointer: &str) -> &'a str {
    // `Value::pointer` allocates for every step.
    let steps = Pointer::parse(pointer).into_iter().flat_map(Pointer::tokens);
    steps.fold(value, |value, step| field(value, &step.decoded())).as_str().unwrap_or_default()
}

pub fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}
