//! Resolves a workspace's parent, plugins and contributions in the operator's order.

use std::borrow::Cow;

use ahash::HashMap;
use serde_json::{Value, json};

use super::devfile::Devfile;
use super::flat::{Component, Flat, Layer, LeftOut};
use super::overrides::overrides_parent;
use super::templates::{MAX_IMPORTS, Templates};
use crate::finding::trail::{Trail, Writer};
use crate::k8s::json::{field, find, name_of, set, text_at};
use crate::k8s::object::SPEC;
use crate::k8s::quantity::approximate;

pub fn flatten<'a>(devfile: &Devfile<'a>, templates: &'a Templates) -> Flat<'a> {
    let mut flattener = Flattener { templates, count: 0, open: Vec::new(), whole: Flat::default() };
    let spec = Layer { value: devfile.spec, trail: Trail::new(Writer::Author, SPEC.to_buf()) };
    let contributions = spec.entries("contributions").filter(|_| !devfile.is_template).collect();
    let own = if devfile.is_template { spec } else { spec.field("template") };
    let che_metadata = devfile.is_for_che.then(|| own.field("metadata"));
    let Flat { components, layers, .. } = flattener.resolve(own, contributions);
    Flat { components, layers, che_metadata, ..flattener.whole }
}

struct Flattener<'a> {
    templates: &'a Templates<'a>,
    /// Of the imports so far.
    count: usize,
    /// The templates that are being resolved, the outermost first.
    open: Vec<&'a Value>,
    /// What is noted across all imports.
    whole: Flat<'a>,
}

impl<'a> Flattener<'a> {
    fn resolve(&mut self, own: Layer<'a>, mut plugins: Vec<Layer<'a>>) -> Flat<'a> {
        let mut components = Vec::new();
        for layer in own.entries("components") {
            match find(layer.value, "plugin") {
                Some(_) => plugins.push(layer.field("plugin")),
                None => components.push(with_defaults(Component::new(layer))),
            }
        }
        let mut flat = Flat::default();
        let parent = own.field("parent");
        if parent.value.is_object() {
            flat = self.import(&parent);
            flat.layers.extend(overrides_parent(parent.value).then_some(parent));
        }
        for plugin in plugins {
            let imported = self.import(&plugin);
            let marked =
                imported.components.into_iter().map(|component| Component { is_from_plugin: true, ..component });
            flat.components.extend(marked);
            flat.layers.extend(imported.layers);
        }
        flat.components.extend(components);
        self.whole.bodies.push(own.clone());
        flat.layers.push(own);
        join_volumes(&mut flat.components);
        flat
    }

    fn read(&mut self, import: &Layer<'a>) -> Option<Flat<'a>> {
        self.count += 1;
        if self.count > MAX_IMPORTS {
            if self.count == MAX_IMPORTS + 1 {
                self.whole.left_out.push(LeftOut::TooManyImports);
            }
            return None;
        }
        let Some(value) = self.templates.imported_by(import.value) else {
            self.whole.left_out.push(LeftOut::Import(import.value));
            return None;
        };
        let trail = import.trail.by(Writer::Import);
        if self.open.iter().any(|open| std::ptr::eq(*open, value)) {
            self.whole.left_out.push(LeftOut::Circle);
            self.whole.circle = Some(trail);
            return None;
        }
        self.open.push(value);
        let flat = self.resolve(Layer { value, trail }, Vec::new());
        self.open.pop();
        Some(flat)
    }

    /// Of an import that cannot be read, the patches on its components are all that is known.
    fn import(&mut self, import: &Layer<'a>) -> Flat<'a> {
        let read = self.read(import);
        self.whole.is_partial |= read.is_none();
        self.whole.imports.push(import.clone());
        let mut flat = read.unwrap_or_default();
        let indexes: HashMap<&str, usize> =
            flat.components.iter().enumerate().map(|(index, component)| (component.name, index)).collect();
        for layer in import.entries("components") {
            match indexes.get(name_of(layer.value)).and_then(|index| flat.components.get_mut(*index)) {
                Some(component) => component.patch(layer),
                None if self.whole.is_partial => flat.components.push(of_patch_alone(layer)),
                None => self.whole.left_out.push(LeftOut::Patch(name_of(layer.value))),
            }
        }
        flat
    }
}

/// The CRDs fill this in, so a contribution always has one, and it beats that of the container which it joins.
pub fn with_defaults(mut component: Component) -> Component {
    if text_at(&component.container, "/sourceMapping").is_empty() {
        set(component.container.to_mut(), "sourceMapping", "/projects");
    }
    component
}

/// A patch need not repeat the kind of the component that it changes.
fn of_patch_alone(layer: Layer) -> Component {
    let is_other =
        ["volume", "kubernetes", "openshift", "image"].iter().any(|kind| field(layer.value, kind).is_object());
    let mut component = Component { is_patch_alone: true, ..Component::new(layer) };
    if !is_other && !component.container.is_object() {
        component.container = Cow::Owned(json!({}));
    }
    with_defaults(component)
}

/// Volumes of one name become one, as large as the largest, and ephemeral only if all are.
fn join_volumes(components: &mut Vec<Component>) {
    if components.iter().filter(|component| component.volume.is_object()).count() < 2 {
        return;
    }
    let mut kept: Vec<Component> = Vec::with_capacity(components.len());
    let mut indexes: HashMap<&str, usize> = HashMap::default();
    for component in components.drain(..) {
        let index = if component.volume.is_object() {
            *indexes.entry(component.name).or_insert(kept.len())
        } else {
            kept.len()
        };
        let Some(Component { volume, .. }) = kept.get_mut(index) else {
            kept.push(component);
            continue;
        };
        let size = |volume: &Value| approximate(text_at(volume, "/size")).unwrap_or_default();
        if size(&component.volume) > size(volume) {
            set(volume.to_mut(), "size", text_at(&component.volume, "/size"));
        }
        if *field(&component.volume, "ephemeral") != true {
            set(volume.to_mut(), "ephemeral", false);
        }
    }
    *components = kept;
}
