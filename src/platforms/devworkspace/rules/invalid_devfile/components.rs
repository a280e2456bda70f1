//! The names of components, and what a container says of volumes, variables and annotations.

use ahash::{HashMap, HashSet};

use super::checks::{ANNOTATION_CONFLICT, DUPLICATE_NAME, NO_CONTAINER, REDEFINED, RESERVED_NAME, UNDEFINED_VOLUME};
use super::judge::{FAILS, Judge, Missing, blamed};
use crate::k8s::json::{field, find, name_of};
use crate::platforms::devworkspace::entry::Entry;
use crate::platforms::devworkspace::flat::{Component, Layer};
use crate::platforms::devworkspace::resolved::Resolved;
use crate::platforms::devworkspace::settings::Settings;
use crate::rules::invalid_pod::is_placeholder;
use crate::text::quoted;

pub fn check(resolved: &Resolved, judge: &mut Judge) {
    check_names(resolved, judge);
    check_own_volumes(resolved, judge);
    check_mounts(resolved, judge);
    check_annotations(resolved, judge);
    for (_, container) in resolved.containers() {
        check_env(&container, judge);
    }
}

/// Che has components for a devfile with none, and so may the operator's configuration.
pub fn check_for_none(resolved: &Resolved, settings: &Settings, judge: &mut Judge) {
    let (devfile, flat) = (resolved.devfile, &resolved.flat);
    let has_container = flat.components.iter().any(|component| !component.container.is_null());
    let gets_defaults =
        flat.components.is_empty() && (!settings.is_whole() || !settings.get("defaultTemplate").is_null());
    let is_started = *field(devfile.spec, "started") == true && !resolved.is_for_import;
    if let Some(own) = resolved.own().filter(|_| is_started && !has_container && !flat.is_partial && !gets_defaults) {
        judge
            .fault(NO_CONTAINER, &own.field("components"), format!("it has no container, {FAILS}"))
            .fix("add a container component, or a contribution that has one");
    }
}

fn check_names(resolved: &Resolved, judge: &mut Judge) {
    let mut seen: HashMap<&str, (&Component, Layer)> = HashMap::default();
    for (component, entry) in resolved.components().filter(|(component, _)| !component.name.is_empty()) {
        let (name, place) = (component.name, entry.first.field("name"));
        let Some((other, earlier)) = seen.get(name) else {
            seen.insert(name, (component, place));
            continue;
        };
        let pair = [*other, component];
        let is_own = |component: &Component, place: &Layer| place.is_own() && !component.is_patch_alone;
        let is_imported = [!is_own(other, earlier), !is_own(component, &place)];
        if is_imported == [true, false] && !pair.iter().all(|component| component.volume.is_object()) {
            let message = format!("component {} is also in an import, {FAILS}", quoted(name));
            judge
                .fault(REDEFINED, &place, message)
                .about(name)
                .fix("rename it; to change the imported one, move it to the components of that parent or contribution");
            continue;
        }
        // A contribution is gone once it is merged, and two containers of one name are `invalid-pod`'s.
        let is_gone = pair.iter().any(|component| component.is_contribution() || component.is_patch_alone);
        if !is_gone && !pair.iter().all(|component| component.container.is_object()) {
            report_twice(name, blamed(earlier, &place), judge);
        }
    }
}

/// Those of imports are joined into one, and so are a template's own.
fn check_own_volumes(resolved: &Resolved, judge: &mut Judge) {
    let mut seen = HashSet::default();
    let own = resolved.own().filter(|_| !resolved.is_for_import).into_iter().flat_map(|own| own.entries("components"));
    for volume in own.filter(|component| field(component.value, "volume").is_object()) {
        if !seen.insert(name_of(volume.value)) {
            report_twice(name_of(volume.value), &volume.field("name"), judge);
        }
    }
}

fn report_twice(name: &str, place: &Layer, judge: &mut Judge) {
    judge
        .fault(DUPLICATE_NAME, place, format!("two components are named {}, {FAILS}", quoted(name)))
        .about(name)
        .fix("rename or remove one of them");
}

fn check_mounts(resolved: &Resolved, judge: &mut Judge) {
    // A `volume` with nothing under it has a finding of its own.
    let is_volume = |component: &&Component| component.layers.iter().any(|layer| find(layer.value, "volume").is_some());
    let volumes = resolved.flat.components.iter().filter(is_volume);
    let names: Vec<&str> = volumes.map(|volume| volume.name).collect();
    let declared: HashSet<&str> = names.iter().copied().collect();
    for (_, container) in resolved.containers() {
        for mount in container.list("container", "volumeMounts") {
            if declared.contains(mount.name) || is_placeholder(mount.name) {
                continue;
            }
            let (holder, volume) = (quoted(container.name), quoted(mount.name));
            let missing = Missing {
                check: UNDEFINED_VOLUME,
                name: &mount.first.field("name"),
                holder: container.name,
                message: format!("container {holder} mounts {volume}, which is no volume component, {FAILS}"),
                fix: &format!("add the component {{name: {volume}, volume: {{}}}}"),
            };
            judge.missing(missing, names.iter().copied());
        }
    }
}

fn check_env(container: &Entry, judge: &mut Judge) {
    for variable in container.list("container", "env") {
        let fix = match variable.name {
            "PROJECTS_ROOT" => "remove it; sourceMapping sets where the sources are",
            "PROJECT_SOURCE" => "remove it; the first project's clonePath sets it",
            _ => continue,
        };
        let holder = quoted(container.name);
        let message = format!("container {holder} sets {}, which is reserved, {FAILS}", variable.name);
        judge.fault(RESERVED_NAME, &variable.first.field("name"), message).about(&holder).about(variable.name).fix(fix);
    }
}

/// The operator compares only those of containers that say outright that they share the pod.
fn check_annotations(resolved: &Resolved, judge: &mut Judge) {
    let mut seen: HashMap<(&str, &str), Layer> = HashMap::default();
    for (component, container) in resolved.containers() {
        if *field(&component.container, "dedicatedPod") != false || component.is_contribution() {
            continue;
        }
        for target in ["deployment", "service"] {
            for (key, value) in container.field(&["container", "annotation", target]).fields() {
                let earlier = seen.entry((target, key)).or_insert_with(|| value.clone());
                if earlier.value != value.value {
                    let message = format!(
                        "two containers give the {target} annotation {} different values, {FAILS}",
                        quoted(key)
                    );
                    judge
                        .patchable(ANNOTATION_CONFLICT, blamed(earlier, &value), message)
                        .about(key)
                        .fix("set it on one of them");
                }
            }
        }
    }
}
