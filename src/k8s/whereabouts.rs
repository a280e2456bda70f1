//! What a key that a struct does not have was meant to be, or where it was meant to go.

use std::collections::{BTreeSet, VecDeque};

use serde_json::Value;

use super::json::field;
use super::shape::{Fields, Shape};
use crate::text::nearest;

/// Guessing is slow, and nobody reads more guesses than this in one report.
pub const MAX_GUESSES: usize = 100;

/// The parts of a template that people mistake for each other.
const MAIN_PARTS: [&str; 5] = ["template", "spec", "metadata", "containers", "securityContext"];
/// The levels that people leave out. The whole schema has some field for almost any word.
const WRAPPERS: [&str; 11] = [
    "resources",
    "valueFrom",
    "httpGet",
    "exec",
    "capabilities",
    "affinity",
    "secret",
    "persistentVolumeClaim",
    "hostPath",
    "emptyDir",
    "volumeClaimTemplate",
];

/// How far a search goes.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    MainParts,
    /// Also the usual wrappers, and first the maps that are written in this one.
    Near(&'a Value),
}

/// The field of the struct that `key` is likeliest a slip for.
pub fn respelt<'s>(holder: &'s Shape, key: &str) -> Option<&'s str> {
    let Shape::Struct(fields) = holder else { return None };
    nearest(key, sorted_keys(fields)).first().copied()
}

/// The keys that lead from `top` to the nearest struct that takes `value` under `key`; it may be `top`.
pub fn place_below<'s>(top: &'s Shape, key: &str, value: &Value, reach: Reach) -> Option<Vec<&'s str>> {
    let mut queue: VecDeque<(Vec<&str>, &Shape)> = VecDeque::from([(Vec::new(), top)]);
    while let Some((keys, shape)) = queue.pop_front() {
        let Shape::Struct(fields) = shape else { continue };
        // A pod's spec has `resources` too, but people mean a container's.
        let is_for_container = key == "resources" && fields.contains_key("containers");
        if fields.get(key).is_some_and(|shape| shape.accepts(value)) && !is_for_container {
            return Some(keys);
        }
        let mut next: Vec<&str> = Vec::new();
        if let Reach::Near(written) = reach {
            let is_written = |name: &&str| keys.is_empty() && field(written, name).is_object();
            next.extend(sorted_keys(fields).filter(is_written));
            next.extend(MAIN_PARTS.into_iter().chain(WRAPPERS));
        } else {
            next.extend(MAIN_PARTS);
        }
        for (name, inner) in next.into_iter().filter_map(|name| fields.get_key_value(name)) {
            let inner = if let Shape::List(entry) = inner { entry } else { inner };
            queue.push_back(([keys.as_slice(), &[name.as_str()]].concat(), inner));
        }
    }
    None
}

/// So that of two equal guesses the same one always wins.
fn sorted_keys(fields: &Fields) -> impl Iterator<Item = &str> {
    fields.keys().map(String::as_str).collect::<BTreeSet<_>>().into_iter()
}
