//! Traces the fields of a finished pod back to the layers that wrote them. A later layer beats an earlier one.

use std::cell::LazyCell;

use ahash::HashMap;
use serde_json::Value;

use crate::finding::origin::Origins;
use crate::finding::trail::{Trail, Writer};
use crate::k8s::json::{entries, field, name_of, scalar_text, text_at};
use crate::k8s::pointer::{Pointer, path};
use crate::k8s::quantity;
use crate::k8s::shape::Shape;
use crate::platforms::devworkspace::devfile::{mount_path, substitute};
use crate::platforms::devworkspace::flat::{Component, Flat, Layer};
use crate::platforms::devworkspace::names::{IS_CONTRIBUTION, PROJECTS, RESOURCE_FIELDS};
use crate::platforms::devworkspace::overrides::Target;

/// The index of each entry of a list, by the text at `identity`.
fn indexes<'a>(holder: &'a Value, list: &str, identity: &str) -> HashMap<&'a str, usize> {
    entries(holder, list).map(|(index, entry)| (text_at(entry, identity), index)).collect()
}

/// The fields that an override sets below `place`. A map is traced key by key, since the operator fills some.
fn trace_fields(origins: &mut Origins, place: &Pointer, patch: &Layer, shape: &Shape) {
    // Mounts and volumes are traced entry by entry, and an unknown key is dropped.
    let is_traced = |key: &str| shape.field(key).is_some() && !matches!(key, "volumes" | "volumeMounts");
    for (key, value) in patch.value.as_object().into_iter().flatten().filter(|(key, _)| is_traced(key)) {
        let (place, written) = (path!(place => key), patch.trail.key(key.clone()));
        match value {
            Value::Object(fields) => {
                fields.keys().for_each(|key| origins.set(path!(place => key), written.key(key.clone())));
                if !matches!(key.as_str(), "labels" | "securityContext" | "resources") {
                    origins.set(place, written);
                }
            }
            _ => origins.set(place, written),
        }
    }
}

/// `invalid-override` reads the workspace's own overrides.
fn mark_decoded(origins: &mut Origins, patch: &Layer) {
    if patch.is_own() {
        origins.set_decoded(patch.trail.clone());
    }
}

pub fn pod_overrides(origins: &mut Origins, pod: &Value, patches: &[Layer]) {
    let volumes = indexes(field(pod, "spec"), "volumes", "/name");
    for patch in patches {
        let spec = patch.field("spec");
        mark_decoded(origins, patch);
        trace_fields(origins, &path!("metadata"), &patch.field("metadata"), Target::Pod.shape().child("metadata"));
        trace_fields(origins, &path!("spec"), &spec, Target::Pod.shape().child("spec"));
        for volume in spec.entries("volumes") {
            if let Some(index) = volumes.get(name_of(volume.value)) {
                origins.set(path!("spec", "volumes", *index), volume.trail);
            }
        }
    }
}

pub fn container(origins: &mut Origins, place: &Pointer, container: &Value, component: &Component, flat: &Flat) {
    let Some(first) = component.layers.first() else { return };
    origins.set(place.to_buf(), first.field("container").trail);
    for key in ["volumeMounts", "securityContext"] {
        origins.set(path!(place => key), first.trail.by(Writer::Controller));
    }
    name_and_image(origins, place, component, first);
    variables_and_ports(origins, place, container, component, first);
    resources(origins, place, component, first, flat);
    let mounts = indexes(container, "volumeMounts", "/mountPath");
    let trace_mount = |origins: &mut Origins, folder: &str, trail: Trail| {
        let filled = substitute(folder, |name| flat.variable(name));
        if let Some(index) = mounts.get(filled.as_deref().unwrap_or(folder)) {
            origins.set(path!(place => "volumeMounts", *index), trail);
        }
    };
    for layer in &component.layers {
        let written = layer.field("container");
        let mapping = text_at(written.value, "/sourceMapping");
        let is_beaten = entries(written.value, "volumeMounts").any(|(_, mount)| name_of(mount) == PROJECTS);
        if !matches!(mapping, "" | "/projects") && !is_beaten {
            trace_mount(origins, mapping, written.field("sourceMapping").trail);
        }
        for mount in written.entries("volumeMounts") {
            trace_mount(origins, &mount_path(mount.value), mount.trail);
        }
    }
    if let Some(patch) = component.attribute(Target::Container.attribute()) {
        mark_decoded(origins, &patch);
        trace_fields(origins, place, &patch, Target::Container.shape());
        for mount in patch.entries("volumeMounts") {
            trace_mount(origins, text_at(mount.value, "/mountPath"), mount.trail);
        }
    }
}

fn name_and_image(origins: &mut Origins, place: &Pointer, component: &Component, first: &Layer) {
    origins.set(path!(place => "name"), first.field("name").trail);
    // A contribution runs in the image of the container that it joins.
    if component.is_contribution() {
        return origins.set(path!(place => "image"), first.trail.by(Writer::Controller));
    }
    let is_contribution = |layer: &&Layer| *field(field(layer.value, "attributes"), IS_CONTRIBUTION) == true;
    let own = component.layers.iter().take_while(|layer| !is_contribution(layer));
    if let Some(layer) = own.filter(|layer| !text_at(layer.value, "/container/image").is_empty()).last() {
        origins.set(path!(place => "image"), layer.field("container").field("image").trail);
    }
}

fn variables_and_ports(
    origins: &mut Origins,
    place: &Pointer,
    container: &Value,
    component: &Component,
    first: &Layer,
) {
    for list in ["env", "ports"] {
        origins.set(path!(place => list), first.trail.by(Writer::Controller));
    }
    let variables = LazyCell::new(|| indexes(container, "env", "/name"));
    let number = |port: &Value| field(port, "containerPort").as_i64();
    let ports: HashMap<Option<i64>, usize> =
        entries(container, "ports").map(|(index, port)| (number(port), index)).collect();
    for layer in &component.layers {
        let written = layer.field("container");
        for variable in written.entries("env") {
            if let Some(index) = variables.get(name_of(variable.value)) {
                origins.set(path!(place => "env", *index), variable.trail);
            }
        }
        // Of several endpoints on one port, the first names it.
        let endpoints: Vec<Layer> = written.entries("endpoints").collect();
        for endpoint in endpoints.into_iter().rev() {
            if let Some(index) = ports.get(&field(endpoint.value, "targetPort").as_i64()) {
                origins.set(path!(place => "ports", *index, "containerPort"), endpoint.field("targetPort").trail);
                origins.set(path!(place => "ports", *index), endpoint.trail);
            }
        }
    }
}

fn resources(origins: &mut Origins, place: &Pointer, component: &Component, first: &Layer, flat: &Flat) {
    let patch = component.attribute(Target::Container.attribute());
    let overridden = patch.as_ref().map_or(&Value::Null, |patch| field(patch.value, "resources"));
    // An editor that was not seen adds to both a request and its limit, and may put them in order.
    let may_grow = flat.is_partial || flat.che_metadata.is_some();
    for (key, list, resource) in RESOURCE_FIELDS {
        let writes = |layer: &&Layer| {
            scalar_text(field(field(layer.value, "container"), key)).is_some_and(|text| !text.is_empty())
        };
        let written = component.layers.iter().rev().find(writes).map(|layer| layer.at(&["container", key]));
        let origin = match written {
            _ if !field(field(overridden, list), resource).is_null() => continue,
            Some(written) if may_grow && quantity::is_valid(written.value) => written.trail.by(Writer::Import),
            Some(written) => written.trail,
            None => first.trail.by(Writer::Controller),
        };
        origins.set(path!(place => "resources", list, resource), origin);
    }
}

/// The sizes of the devfile's volumes that are emptyDirs.
pub fn volumes(origins: &mut Origins, pod: &Value, flat: &Flat) {
    let volumes = LazyCell::new(|| indexes(field(pod, "spec"), "volumes", "/name"));
    for component in flat.components.iter().filter(|component| component.volume.is_object()) {
        let sizes = component.layers.iter().map(|layer| layer.field("volume").field("size"));
        let Some(size) = sizes.rev().find(|size| !size.value.is_null()) else { continue };
        let Some(index) = volumes.get(component.name) else { continue };
        let place = path!("spec", "volumes", *index, "emptyDir", "sizeLimit");
        // An override may have set another.
        if pod.pointer(place.as_str()) == Some(size.value) {
            origins.set(place, size.trail);
        }
    }
}
