//! Every place where `pod-overrides` or `container-overrides` can stand, and whether the operator reads it there.

use std::cell::OnceCell;

use serde_json::Value;

use super::devfile::Devfile;
use super::standing::BuiltinMount;
use crate::k8s::json::{entries, field, find, name_of};
use crate::k8s::merge::{MergeError, keeps_unnamed};
use crate::k8s::pointer::{Path, Pointer, path};
use crate::k8s::shape::{self, Shape};
use crate::text::{quoted, shortened};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Pod,
    Container,
}

impl Target {
    pub fn attribute(self) -> &'static str {
        match self {
            Self::Pod => "pod-overrides",
            Self::Container => "container-overrides",
        }
    }

    /// The operator fails a workspace whose override sets one of these, in a container or in a pod's spec.
    pub fn forbidden(self) -> &'static [&'static str] {
        match self {
            Self::Pod => &["containers", "initContainers"],
            Self::Container => &["name", "image", "command", "args", "ports", "env"],
        }
    }

    pub fn shape(self) -> &'static Shape {
        match self {
            Self::Pod => shape::pod_template(),
            Self::Container => shape::container(),
        }
    }
}

#[derive(Debug)]
pub struct Override<'a> {
    pub target: Target,
    pub path: Path,
    pub value: &'a Value,
    /// The component that holds it, if any.
    pub component: Option<&'a Value>,
    /// The component is a patch on an imported one, whose other fields are unseen.
    pub is_imported: bool,
    /// Why the operator never reads it here.
    pub ignored: Option<&'static str>,
    /// Several inspections read these.
    pub(super) merged_container: OnceCell<Result<Value, MergeError>>,
    pub(super) builtin_mounts: OnceCell<Vec<BuiltinMount>>,
}

impl<'a> Override<'a> {
    /// `container-overrides of "tools"`. It holds no index, so it names the override when components move too.
    pub fn describe(&self) -> String {
        let Some(component) = self.component else { return self.target.attribute().to_owned() };
        // Every finding repeats the name, and no schema has yet bounded its length.
        format!("{} of {}", self.target.attribute(), quoted(&shortened(name_of(component), 100)))
    }

    /// Whether it may drop a volume or a mount of the operator's without naming it.
    pub fn may_drop_builtins(&self) -> bool {
        match self.target {
            Target::Pod => !keeps_unnamed(self.value, &["spec", "volumes"]),
            Target::Container => !keeps_unnamed(self.value, &["volumeMounts"]),
        }
    }

    pub fn entries(&self, key: &str) -> impl Iterator<Item = (usize, &'a Value)> + use<'a> {
        entries(self.value, key)
    }
}

const NOT_A_CONTAINER: &str = "it is read only on a container component";

pub fn collect<'a>(devfile: &Devfile<'a>) -> Vec<Override<'a>> {
    let Devfile { spec, body, ref body_path, is_template, .. } = *devfile;
    let mut found = Found(Vec::new());
    let parent = field(body, "parent");
    let parent_path = path!(body_path => "parent");
    found.imported_components(parent, &parent_path);
    for (index, component) in entries(parent, "components") {
        for (inner, patch) in entries(field(component, "plugin"), "components") {
            let path = path!(parent_path => "components", index, "plugin", "components", inner);
            found.ignored(patch, &path, "a parent may not hold plugins");
        }
    }
    for (index, contribution) in entries(spec, "contributions").filter(|_| !is_template) {
        let path = path!("spec", "contributions", index);
        found.ignored(contribution, &path, "a contribution's own attributes are never read");
        found.imported_components(contribution, &path);
    }
    let components_with = |is_wanted: fn(&Value) -> bool| {
        let wanted = entries(body, "components").filter(move |(_, component)| is_wanted(component));
        wanted.map(|(index, component)| (path!(body_path => "components", index), component))
    };
    for (path, component) in components_with(|own| find(own, "plugin").is_some()) {
        found.ignored(component, &path, "a plugin component's own attributes are dropped");
        found.imported_components(field(component, "plugin"), &path!(path => "plugin"));
    }
    for (path, component) in components_with(|own| find(own, "plugin").is_none() && find(own, "attributes").is_some()) {
        let is_container = field(component, "container").is_object();
        found.add(Target::Pod, component, &path, Holder::Component, None);
        found.add(Target::Container, component, &path, Holder::Component, (!is_container).then_some(NOT_A_CONTAINER));
    }
    let unread = "a parent's attributes are applied only together with components, commands or projects";
    found.add(Target::Pod, parent, &parent_path, Holder::Other, (!overrides_parent(parent)).then_some(unread));
    found.add(Target::Container, parent, &parent_path, Holder::Other, Some(NOT_A_CONTAINER));
    for (holder, path) in [(body, body_path.clone())].into_iter().chain(devfile.che_metadata()) {
        found.add(Target::Pod, holder, &path, Holder::Other, None);
        found.add(Target::Container, holder, &path, Holder::Other, Some(NOT_A_CONTAINER));
    }
    found.0
}

/// Without one of these lists, the operator reads nothing of a parent block but its reference. Its webhook drops an empty one.
pub fn overrides_parent(parent: &Value) -> bool {
    ["components", "commands", "projects", "starterProjects"].iter().any(|key| entries(parent, key).next().is_some())
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Component,
    ImportedComponent,
    Other,
}

struct Found<'a>(Vec<Override<'a>>);

impl<'a> Found<'a> {
    fn add(&mut self, target: Target, holder: &'a Value, path: &Pointer, kind: Holder, ignored: Option<&'static str>) {
        self.0.extend(find(field(holder, "attributes"), target.attribute()).map(|value| Override {
            target,
            path: path!(path => "attributes", target.attribute()),
            value,
            component: (kind != Holder::Other).then_some(holder),
            is_imported: kind == Holder::ImportedComponent,
            ignored,
            merged_container: OnceCell::new(),
            builtin_mounts: OnceCell::new(),
        }));
    }

    fn ignored(&mut self, holder: &'a Value, path: &Pointer, reason: &'static str) {
        for target in [Target::Pod, Target::Container] {
            self.add(target, holder, path, Holder::Component, Some(reason));
        }
    }

    fn imported_components(&mut self, import: &'a Value, path: &Pointer) {
        for (index, component) in entries(import, "components") {
            let path = path!(path => "components", index);
            // A patch need not repeat the kind of the component that it changes.
            let is_other =
                ["volume", "kubernetes", "openshift", "image"].iter().any(|kind| field(component, kind).is_object());
            self.add(Target::Pod, component, &path, Holder::ImportedComponent, None);
            self.add(
                Target::Container,
                component,
                &path,
                Holder::ImportedComponent,
                is_other.then_some(NOT_A_CONTAINER),
            );
        }
    }
}
