//! Traces the fields of a finished pod back to the layers that wrote them. A later layer beats an earlier one.

use std::collections::HashMap;

use serde_json::Value;

use crate::finding::origin::{Origin, Origins};
use crate::k8s::json::{entries, field, name_of, text_at};
use crate::k8s::pointer::{Pointer, path};
use crate::k8s::shape::Shape;
use crate::platforms::devworkspace::devfile::{mount_path, substitute};
use crate::platforms::devworkspace::flat::{Component, Flat, Layer};
use crate::platforms::devworkspace::names::PROJECTS;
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
        let (place, written) = (path!(place => key), patch.field(key));
        match value {
            Value::Object(fields) => {
                fields.keys().for_each(|key| origins.set(path!(place => key), written.field(key).origin));
            }
            _ => origins.set(place, written.origin),
        }
    }
}

pub fn pod_overrides(origins: &mut Origins, pod: &Value, patches: &[Layer]) {
    let volumes = indexes(field(pod, "spec"), "volumes", "/name");
    for patch in patches {
        let spec = patch.field("spec");
        trace_fields(origins, &path!("metadata"), &patch.field("metadata"), Target::Pod.shape().child("metadata"));
        trace_fields(origins, &path!("spec"), &spec, Target::Pod.shape().child("spec"));
        for volume in spec.entries("volumes") {
            if let Some(index) = volumes.get(name_of(volume.value)) {
                origins.set(path!("spec", "volumes", *index), volume.origin);
            }
        }
    }
}

pub fn container(origins: &mut Origins, place: &Pointer, container: &Value, component: &Component, flat: &Flat) {
    let Some(first) = component.layers.first() else { return };
    origins.set(place.to_buf(), first.field("container").origin);
    for key in ["volumeMounts", "securityContext"] {
        origins.set(path!(place => key), Origin::Controller(first.origin.path().to_buf()));
    }
    let mounts = indexes(container, "volumeMounts", "/mountPath");
    let trace_mount = |origins: &mut Origins, folder: &str, origin: Origin| {
        let filled = substitute(folder, |name| flat.variable(name));
        if let Some(index) = mounts.get(filled.as_deref().unwrap_or(folder)) {
            origins.set(path!(place => "volumeMounts", *index), origin);
        }
    };
    for layer in &component.layers {
        let written = layer.field("container");
        let mapping = text_at(written.value, "/sourceMapping");
        let is_beaten = entries(written.value, "volumeMounts").any(|(_, mount)| name_of(mount) == PROJECTS);
        if !matches!(mapping, "" | "/projects") && !is_beaten {
            trace_mount(origins, mapping, written.field("sourceMapping").origin);
        }
        for mount in written.entries("volumeMounts") {
            trace_mount(origins, &mount_path(mount.value), mount.origin);
        }
    }
    if let Some(patch) = component.attribute(Target::Container.attribute()) {
        trace_fields(origins, place, &patch, Target::Container.shape());
        for mount in patch.entries("volumeMounts") {
            trace_mount(origins, text_at(mount.value, "/mountPath"), mount.origin);
        }
    }
}
