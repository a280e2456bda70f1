//! A devfile with its imports resolved. Each part remembers the places that it was written in.

use std::borrow::Cow;

use ahash::HashMap;
use serde_json::Value;

use super::names::{IS_CONTRIBUTION, TAKES_CONTRIBUTIONS};
use crate::finding::trail::{Trail, Writer};
use crate::k8s::json::{entries, field, find, name_of, text_at};

/// Of one component. Each merge costs its whole size, and a real one has two or three.
pub const MAX_LAYERS: usize = 16;

pub const COMPONENT_KINDS: &[&str] = &["container", "volume", "kubernetes", "openshift", "image", "plugin", "custom"];

/// A devfile or a component, or a patch on an imported one.
#[derive(Clone)]
pub struct Layer<'a> {
    pub value: &'a Value,
    pub trail: Trail,
}

#[derive(Default)]
pub struct Flat<'a> {
    pub components: Vec<Component<'a>>,
    /// The parent's, the plugins' and the workspace's own. The last has the last word.
    pub layers: Vec<Layer<'a>>,
    /// The `metadata` of a devfile for Che, whose attributes are merged over all those.
    pub che_metadata: Option<Layer<'a>>,
    /// Each devfile that went into it, the workspace's own last.
    pub bodies: Vec<Layer<'a>>,
    /// Each parent, plugin and contribution, with its patches; one that a template imports stands before the template.
    pub imports: Vec<Layer<'a>>,
    /// The import that leads into a circle.
    pub circle: Option<Trail>,
    /// An import could not be read.
    pub is_partial: bool,
    pub left_out: Vec<LeftOut<'a>>,
}

/// A part of a devfile that could not be resolved.
pub enum LeftOut<'a> {
    TooManyImports,
    Import(&'a Value),
    Circle,
    /// On a component that the import does not have.
    Patch(&'a str),
}

pub struct Component<'a> {
    pub name: &'a str,
    /// Its `container` and its `volume` with all layers merged; `null` where it is none.
    pub container: Cow<'a, Value>,
    pub volume: Cow<'a, Value>,
    pub layers: Vec<Layer<'a>>,
    pub is_from_plugin: bool,
    /// It is in an import that could not be read, so only a patch on it is known.
    pub is_patch_alone: bool,
}

impl<'a> Layer<'a> {
    #[inline(never)]
    pub fn field(&self, key: &'static str) -> Self {
        Self { value: field(self.value, key), trail: self.trail.key(key) }
    }

    /// A field several maps down.
    pub fn at(&self, keys: &[&'static str]) -> Self {
        keys.iter().fold(self.clone(), |holder, key| holder.field(key))
    }

    pub fn entries(&self, list: &'static str) -> impl Iterator<Item = Self> + use<'a> {
        // Most lists are absent.
        field(self.value, list).is_array().then(|| self.field(list)).into_iter().flat_map(Self::items)
    }

    /// The entries of a list.
    pub fn items(self) -> impl Iterator<Item = Self> + use<'a> {
        let items = self.value.as_array().into_iter().flatten().enumerate();
        items.map(move |(index, value)| Self { value, trail: self.trail.index(index) })
    }

    /// The keys and values of a map.
    pub fn fields(&self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let (trail, fields) = (self.trail.clone(), self.value.as_object().into_iter().flatten());
        fields.map(move |(key, value)| (key.as_str(), Self { value, trail: trail.key(key.clone()) }))
    }

    /// The empty string if it is none.
    pub fn text(&self) -> &'a str {
        self.value.as_str().unwrap_or_default()
    }

    /// It is written in the object that is judged.
    pub fn is_own(&self) -> bool {
        self.trail.writer == Writer::Author
    }

    /// As the operator reads a boolean attribute.
    pub fn flag(&self) -> Option<bool> {
        match self.text() {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
            _ => self.value.as_bool(),
        }
    }
}

/// From the last layer that has it.
fn attribute<'a>(layers: &[Layer<'a>], key: &str) -> Option<Layer<'a>> {
    layers.iter().rev().find_map(|layer| {
        let value = find(field(layer.value, "attributes"), key)?;
        Some(Layer { value, trail: layer.trail.key("attributes").key(key.to_owned()) })
    })
}

impl<'a> Component<'a> {
    pub fn new(layer: Layer<'a>) -> Self {
        Self {
            name: name_of(layer.value),
            container: Cow::Borrowed(field(layer.value, "container")),
            volume: Cow::Borrowed(field(layer.value, "volume")),
            layers: vec![layer],
            is_from_plugin: false,
            is_patch_alone: false,
        }
    }

    pub fn patch(&mut self, layer: Layer<'a>) {
        if self.layers.len() >= MAX_LAYERS {
            return;
        }
        let kind = COMPONENT_KINDS.iter().find(|kind| field(layer.value, kind).is_object());
        for (own_kind, own) in [("container", &mut self.container), ("volume", &mut self.volume)] {
            match kind {
                // A patch of another kind takes the component's place.
                Some(kind) if *kind != own_kind => *own = Cow::Owned(Value::Null),
                _ => patch(own.to_mut(), field(layer.value, own_kind)),
            }
        }
        self.layers.push(layer);
    }

    pub fn attribute(&self, key: &str) -> Option<Layer<'a>> {
        attribute(&self.layers, key)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.attribute(key)?.flag()
    }

    /// It is merged into one of the user's containers.
    pub fn is_contribution(&self) -> bool {
        self.container.is_object() && self.flag(IS_CONTRIBUTION) == Some(true)
    }

    pub fn mounts_sources(&self) -> bool {
        self.container.is_object() && *field(&self.container, "mountSources") != false
    }
}

impl<'a> Flat<'a> {
    pub fn attribute(&self, key: &str) -> Option<Layer<'a>> {
        self.attribute_parts(key).last()
    }

    /// What is merged into one attribute, in order.
    pub fn attribute_parts(&self, key: &str) -> impl Iterator<Item = Layer<'a>> + use<'a> {
        attribute(&self.layers, key).into_iter().chain(attribute(self.che_metadata.as_slice(), key))
    }

    /// The empty string if it has none.
    pub fn text_attribute(&self, key: &str) -> &'a str {
        self.attribute(key).and_then(|layer| layer.value.as_str()).unwrap_or_default()
    }

    /// The container that contributions are merged into: the one that is marked, else the parent's or the user's first.
    pub fn host(&self) -> Option<&'a str> {
        let containers = || self.components.iter().filter(|own| own.container.is_object() && !own.is_contribution());
        let marked = containers().find(|own| own.flag(TAKES_CONTRIBUTIONS) == Some(true));
        let first = || containers().find(|own| own.flag(TAKES_CONTRIBUTIONS).is_none() && !own.is_from_plugin);
        marked.or_else(first).map(|host| host.name)
    }

    pub fn variable(&self, name: &str) -> Option<&'a str> {
        self.layers.iter().rev().find_map(|layer| field(layer.value, "variables").get(name)?.as_str())
    }

    /// The first entry of [`Self::list`], by name.
    pub fn first_of(&self, list: &str) -> Option<Cow<'a, Value>> {
        let mut all = self.layers.iter().flat_map(|layer| entries(layer.value, list)).map(|(_, entry)| entry);
        let first = all.next()?;
        let mut merged = Cow::Borrowed(first);
        all.filter(|entry| name_of(entry) == name_of(first)).for_each(|entry| patch(merged.to_mut(), entry));
        Some(merged)
    }

    /// A top-level list such as `projects`, with entries of one `identity` merged.
    pub fn list(&self, list: &str, identity: &str) -> Vec<Value> {
        let mut merged = Vec::new();
        let all = self.layers.iter().flat_map(|layer| entries(layer.value, list)).map(|(_, entry)| entry);
        patch_entries(&mut merged, all, identity);
        merged
    }

    pub fn events(&self, event: &str) -> impl Iterator<Item = &'a str> {
        let ids = self.layers.iter().flat_map(move |layer| entries(field(layer.value, "events"), event));
        ids.filter_map(|(_, id)| id.as_str())
    }
}

/// The devfile library's merge. What is empty in a patch counts as unset.
pub fn patch(base: &mut Value, changes: &Value) {
    let (Some(base), Some(changes)) = (base.as_object_mut(), changes.as_object()) else {
        if base.is_null() {
            *base = changes.clone();
        }
        return;
    };
    for (key, change) in changes {
        let is_merged_list = matches!(key.as_str(), "env" | "volumeMounts" | "endpoints");
        match (base.get_mut(key), change) {
            (_, Value::Null) => {}
            (_, Value::String(text)) if text.is_empty() => {}
            (_, Value::Array(entries)) if entries.is_empty() => {}
            (Some(Value::Array(own)), Value::Array(entries)) if is_merged_list => {
                patch_entries(own, entries.iter(), "/name")
            }
            (Some(own @ Value::Object(_)), Value::Object(_)) => patch(own, change),
            _ => drop(base.insert(key.clone(), change.clone())),
        }
    }
}

fn patch_entries<'c>(own: &mut Vec<Value>, changes: impl Iterator<Item = &'c Value>, identity: &str) {
    let indexed = own.iter().enumerate().rev().map(|(index, entry)| (text_at(entry, identity).to_owned(), index));
    let mut indexes: HashMap<String, usize> = indexed.collect();
    for change in changes {
        let index = *indexes.entry(text_at(change, identity).to_owned()).or_insert(own.len());
        match own.get_mut(index) {
            Some(entry) => patch(entry, change),
            None => own.push(change.clone()),
        }
    }
}
