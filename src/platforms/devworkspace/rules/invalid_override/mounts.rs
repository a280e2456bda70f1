//! Whether each mount in `container-overrides` has a volume.

use std::cell::LazyCell;

use ahash::HashMap;
use serde_json::Value;

use super::checks::{FAILS, LATE_VOLUME, NAMELESS_MOUNT, UNDEFINED_VOLUME};
use crate::finding::report::{Note, Report};
use crate::k8s::json::{entries, field, find, name_of};
use crate::k8s::merge::PATCH;
use crate::k8s::pointer::{Path, path};
use crate::platforms::devworkspace::automount::{Automount, Style};
use crate::platforms::devworkspace::devfile::Storage;
use crate::platforms::devworkspace::imported::Imported;
use crate::platforms::devworkspace::names::{COMMON_CLAIM, HOME, HOME_PATH, METADATA};
use crate::platforms::devworkspace::overrides::{Override, Target};
use crate::platforms::devworkspace::resolved::Resolved;
use crate::platforms::devworkspace::workspace::Workspace;
use crate::text::{plain, quoted};

const UNDEFINED: &str = "which is not defined, so the workspace fails to start unless it is automounted";
const ADD_VOLUME: &str = "add the volume to pod-overrides";

pub fn check(workspace: &Workspace, resolved: &Resolved, report: &mut Report) {
    let (listed, imported) = (workspace.volume_places(), LazyCell::new(|| Imported::of(resolved)));
    check_own(workspace, &listed, &imported, report);
    if workspace.outline().has_imports {
        check_imported(workspace, resolved, &listed, &imported, report);
    }
}

fn is_operators(workspace: &Workspace, volume: &str) -> bool {
    // An object that is given as variables has no volume.
    let is_its_source =
        |object: &Automount| object.name == volume && object.is_mounted() && object.style() != Style::Variables;
    workspace.is_devfile_volume(volume)
        || volume == HOME
        || workspace.builtin_volume(volume).is_some()
        || workspace.automounts().iter().any(is_its_source)
}

/// A template may leave a volume to whoever imports it, so only the whole shows that nobody defines it.
fn check_imported(
    workspace: &Workspace,
    resolved: &Resolved,
    listed: &HashMap<&str, Path>,
    imported: &LazyCell<Imported, impl FnOnce() -> Imported>,
    report: &mut Report,
) {
    for (component, _) in resolved.containers() {
        let Some(patch) = component.attribute(Target::Container.attribute()).filter(|patch| !patch.is_own()) else {
            continue;
        };
        for mount in patch.entries("volumeMounts").filter(|mount| find(mount.value, PATCH).is_none()) {
            let name = name_of(mount.value);
            let is_defined =
                listed.contains_key(name) || imported.volumes.contains(name) || is_operators(workspace, name);
            if name.is_empty() || is_defined || imported.is_partial {
                continue;
            }
            let what = format!("container-overrides of {}", quoted(component.name));
            let message = format!("in this import, {what} mounts volume {}, {UNDEFINED}", quoted(name));
            report.at(UNDEFINED_VOLUME, mount.trail.path(), message).about(&what).about(name).fix(ADD_VOLUME);
        }
    }
}

/// An entry may leave out the name only where it changes a mount that is there, as an import's may be.
fn check_nameless(
    patch: &Override,
    merged: &Value,
    imported: &LazyCell<Imported, impl FnOnce() -> Imported>,
    report: &mut Report,
) {
    for (_, mount) in entries(merged, "volumeMounts").filter(|(_, mount)| field(mount, "name").is_null()) {
        let folder = field(mount, "mountPath").as_str().unwrap_or_default();
        if imported.folders.contains(folder) {
            continue;
        }
        let folder = plain(folder);
        let what = format!("{} names no volume for {folder}", patch.describe());
        // The operator's configuration can give any workspace a home.
        if imported.is_partial || folder == HOME_PATH {
            let text = format!("{what}, which may be mounted in a part that was not seen");
            report.keep_note(Note::new(text).on("unseen mount"));
        } else {
            report
                .at(NAMELESS_MOUNT, path!(patch.path => "volumeMounts"), format!("{what}, {FAILS}"))
                .about(&patch.describe())
                .about(&folder)
                .fix("add the volume's name");
        }
    }
}

fn check_own(
    workspace: &Workspace,
    listed: &HashMap<&str, Path>,
    imported: &LazyCell<Imported, impl FnOnce() -> Imported>,
    report: &mut Report,
) {
    for patch in workspace.container_overrides() {
        if let Ok(container) = workspace.merge_container(patch) {
            check_nameless(patch, container, imported, report);
        }
        for (index, mount) in patch.entries("volumeMounts").filter(|(_, mount)| find(mount, PATCH).is_none()) {
            let name = name_of(mount);
            // These two are added to the pod only after the operator has checked every mount's name.
            let is_late = workspace.has_claim()
                && (name == METADATA || (name == COMMON_CLAIM && workspace.storage == Storage::Common));
            if name.is_empty()
                || listed.contains_key(name)
                || imported.volumes.contains(name)
                || (!is_late && is_operators(workspace, name))
            {
                continue;
            }
            let (what, path) = (
                format!("{} mounts volume {}", patch.describe(), quoted(name)),
                path!(patch.path => "volumeMounts", index),
            );
            if is_late {
                report
                    .at(LATE_VOLUME, path, format!("{what}, which the operator adds too late for it, {FAILS}"))
                    .about(&patch.describe())
                    .about(name)
                    .fix("remove the mount")
                    .sure_if(!imported.is_partial && !imported.changes_storage);
            } else if imported.is_partial {
                let text = format!("{what}, which may be defined in a part that was not seen");
                report.keep_note(Note::new(text).on("unseen definition"));
            } else {
                report
                    .at(UNDEFINED_VOLUME, path, format!("{what}, {UNDEFINED}"))
                    .about(&patch.describe())
                    .about(name)
                    .fix(ADD_VOLUME);
            }
        }
    }
}
