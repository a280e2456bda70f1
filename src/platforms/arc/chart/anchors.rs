//! Keys that are only there to hold a YAML anchor. Parsing loses anchors, so they are told by their values' copies.

use ahash::HashSet;
use serde_json::Value;

use crate::digest::digest;

/// The digests of all parts of some values, and of each field with its key.
#[derive(Default)]
pub struct Copies(HashSet<u64>);

impl Copies {
    pub fn add(&mut self, value: &Value) {
        fingerprint(value, &mut |part| {
            self.0.insert(part);
        });
    }

    /// As an alias copies it, or as `<<` does, after which a field may be overridden.
    pub fn has(&self, value: &Value) -> bool {
        let has_field =
            |(key, inner): (&String, &Value)| self.0.contains(&digest((key, fingerprint(inner, &mut drop))));
        match value {
            // Too many are equal by chance.
            Value::Null | Value::Bool(_) => false,
            Value::Object(fields) => 2 * fields.iter().filter(|field| has_field(*field)).count() > fields.len(),
            _ => self.0.contains(&fingerprint(value, &mut drop)),
        }
    }

    /// For a key that gathers several anchors.
    pub fn has_part_of(&self, value: &Value) -> bool {
        match value {
            Value::Array(entries) => entries.iter().any(|entry| self.has(entry)),
            Value::Object(fields) => fields.values().any(|inner| !inner.is_number() && self.has(inner)),
            _ => false,
        }
    }
}

/// Made from the leaves up, so that each part is read once.
fn fingerprint(value: &Value, seen: &mut impl FnMut(u64)) -> u64 {
    let whole = match value {
        Value::Array(entries) => entries.iter().fold(0, |so_far, entry| digest((so_far, fingerprint(entry, seen)))),
        Value::Object(fields) => fields.iter().fold(1, |so_far: u64, (key, inner)| {
            let field = digest((key, fingerprint(inner, seen)));
            seen(field);
            so_far.wrapping_add(field)
        }),
        scalar => digest(scalar),
    };
    seen(whole);
    whole
}
