//! An entry of a devfile's list, such as a command or an endpoint, with the patches on it and the place of each field.

use ahash::HashMap;
use serde_json::Value;

use super::flat::{Component, Flat, Layer, MAX_LAYERS};
use super::overrides::overrides_parent;
use crate::k8s::json::field;

pub struct Entry<'a> {
    pub name: &'a str,
    pub first: Layer<'a>,
    patches: Vec<Layer<'a>>,
}

impl<'a> Entry<'a> {
    fn new(first: Layer<'a>, identity: &str) -> Self {
        Self { name: field(first.value, identity).as_str().unwrap_or_default(), first, patches: Vec::new() }
    }

    pub fn of_component(component: &Component<'a>) -> Option<Self> {
        let (first, patches) = component.layers.split_first()?;
        Some(Self { name: component.name, first: first.clone(), patches: patches.to_vec() })
    }

    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &Layer<'a>> {
        std::iter::once(&self.first).chain(&self.patches)
    }

    /// From the last layer that sets it.
    pub fn field(&self, keys: &[&'static str]) -> Layer<'a> {
        let is_set = |layer: &&Layer| match keys.iter().fold(layer.value, |value, key| field(value, key)) {
            Value::Null => false,
            Value::String(text) => !text.is_empty(),
            Value::Array(entries) => !entries.is_empty(),
            _ => true,
        };
        let layer = self.patches.iter().rev().find(is_set).unwrap_or(&self.first);
        layer.at(keys)
    }

    /// Which of these it is; the empty string if none.
    pub fn kind(&self, kinds: &[&'static str]) -> &'static str {
        let kind_of = |layer: &Layer| kinds.iter().copied().find(|kind| field(layer.value, kind).is_object());
        self.layers().rev().find_map(kind_of).unwrap_or_default()
    }

    /// A list in it that is merged by name, such as a container's endpoints.
    pub fn list(&self, kind: &'static str, list: &'static str) -> Vec<Self> {
        let patches = self.patches.iter().flat_map(|patch| patch.field(kind).entries(list));
        let (mut merged, added) = patched(self.first.field(kind).entries(list), patches, "name");
        merged.extend(added);
        merged
    }
}

impl<'a> Flat<'a> {
    /// A top-level list. Entries of one name stay apart, as they do for the operator.
    pub fn entries(&self, list: &'static str) -> Vec<Entry<'a>> {
        let imports = self.imports.iter().filter(|import| overrides_parent(import.value));
        let defined = self.bodies.iter().flat_map(|body| body.entries(list));
        patched(defined, imports.flat_map(|import| import.entries(list)), identity_in(list)).0
    }
}

/// The key that names an entry of a top-level list.
pub fn identity_in(list: &str) -> &'static str {
    if list == "commands" { "id" } else { "name" }
}

/// Also returns the patches that fit no entry.
fn patched<'a>(
    defined: impl Iterator<Item = Layer<'a>>,
    patches: impl Iterator<Item = Layer<'a>>,
    identity: &str,
) -> (Vec<Entry<'a>>, Vec<Entry<'a>>) {
    let mut entries: Vec<Entry> = defined.map(|layer| Entry::new(layer, identity)).collect();
    let mut patches = patches.peekable();
    if patches.peek().is_none() {
        return (entries, Vec::new());
    }
    let indexes: HashMap<&str, usize> =
        entries.iter().enumerate().rev().map(|(index, entry)| (entry.name, index)).collect();
    let mut unmatched = Vec::new();
    for patch in patches.map(|layer| Entry::new(layer, identity)) {
        match indexes.get(patch.name).and_then(|index| entries.get_mut(*index)) {
            Some(entry) if entry.patches.len() < MAX_LAYERS => entry.patches.push(patch.first),
            Some(_) => {}
            None => unmatched.push(patch),
        }
    }
    (entries, unmatched)
}
