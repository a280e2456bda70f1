//! Overrides are free-form to the API server. The operator decodes them only when the workspace starts.

mod checks;
mod decoding;

use std::cell::LazyCell;

use serde_json::Value;

pub use self::checks::CHECKS;
use self::checks::{
    EMPTY, FAILS, FORBIDDEN_FIELD, ID_LABEL, LATE_VOLUME, NAMELESS_MOUNT, NOT_A_MAP, NOT_READ, STRAY, TWO_SOURCES,
    UNDEFINED_VOLUME, UNMERGEABLE,
};
use super::misplaced;
use super::missing_reference::speaks_of_parent;
use crate::finding::report::{Note, Report};
use crate::k8s::json::{entries, field, find, name_of};
use crate::k8s::merge::{MergeError, PATCH};
use crate::k8s::pointer::path;
use crate::platforms::devworkspace::devfile::Storage;
use crate::platforms::devworkspace::imported::Imported;
use crate::platforms::devworkspace::names::{COMMON_CLAIM, HOME, HOME_PATH, METADATA};
use crate::platforms::devworkspace::overrides::{Override, Target};
use crate::platforms::devworkspace::resolved::Resolved;
use crate::platforms::devworkspace::workspace::{Workspace, sources, volumes};
use crate::text::{plain, quoted};

pub fn check(workspace: &Workspace, resolved: &Resolved, report: &mut Report) {
    for patch in &workspace.overrides {
        let finding = |cause: &str| format!("{} {cause}", patch.describe());
        match (patch.ignored, patch.value) {
            (Some(reason), _) => {
                let place =
                    if patch.target == Target::Pod { "the top-level attributes" } else { "a container component" };
                report
                    .at(NOT_READ, patch.path.clone(), finding(&format!("has no effect: {reason}")))
                    .about(&patch.describe())
                    .fix(format!("move it to {place}"));
            }
            (None, Value::Object(_)) => {
                check_forbidden(patch, report);
                decoding::check(patch, report);
            }
            (None, Value::Null) => drop(
                report.at(EMPTY, patch.path.clone(), finding("is empty")).about(&patch.describe()).fix("remove it"),
            ),
            (None, other) => {
                let fix = if other.is_string() { "write it as a map, without the quotes" } else { "write it as a map" };
                report
                    .at(NOT_A_MAP, patch.path.clone(), finding(&format!("is not a map, {FAILS}")))
                    .about(&patch.describe())
                    .fix(fix);
            }
        }
    }
    for stray in workspace.strays() {
        let (key, meant) = (quoted(stray.key), stray.meant.attribute());
        let place = if stray.meant == Target::Pod { "the top-level attributes" } else { "the component's attributes" };
        let fix = if stray.is_in_place { format!("write {meant}") } else { format!("move it to {place}, as {meant}") };
        report
            .at(STRAY, stray.path, format!("the operator does not read {key} here, so it has no effect"))
            .about(stray.key)
            .fix(fix);
    }
    if workspace.has_unseen_parent() && !speaks_of_parent(workspace) {
        report.note("its parent is fetched only when it starts, so the parent's overrides were not checked".to_owned());
    }
    check_merged_pod(workspace, report);
    check_containers(workspace, resolved, report);
}

fn check_forbidden(patch: &Override, report: &mut Report) {
    let holder = if patch.target == Target::Pod { field(patch.value, "spec") } else { patch.value };
    // The operator's check ignores case, though its merge does not.
    for (key, value) in holder.as_object().into_iter().flatten() {
        let forbidden = patch.target.forbidden().iter().find(|name| name.eq_ignore_ascii_case(key));
        if let Some(forbidden) = forbidden.filter(|_| !value.is_null() && value != "") {
            let path =
                if patch.target == Target::Pod { path!(patch.path => "spec", key) } else { path!(patch.path => key) };
            report
                .at(FORBIDDEN_FIELD, path, format!("{} may not set {key}, {FAILS}", patch.describe()))
                .about(&patch.describe())
                .about(forbidden)
                .fix(misplaced::instead_of(forbidden).unwrap_or("remove it"));
        }
    }
}

fn report_unmergeable(patch: &Override, error: &MergeError, report: &mut Report) {
    if patch.value.is_object() {
        report
            .at(UNMERGEABLE, patch.path.clone(), format!("{} cannot be merged ({error}), {FAILS}", patch.describe()))
            .about(&patch.describe())
            .fix("write it as a strategic merge patch");
    }
}

fn check_merged_pod(workspace: &Workspace, report: &mut Report) {
    let Some(pod) = workspace.merged_pod() else {
        if let Err((patch, error)) = workspace.merge_pod() {
            report_unmergeable(patch, &error, report);
        }
        return;
    };
    let changes_metadata = |patch: &&Override| find(patch.value, "metadata").is_some();
    if let Some(patch) =
        workspace.pod_overrides().filter(changes_metadata).last().filter(|_| !Workspace::keeps_id_label(pod))
    {
        report
            .at(
                ID_LABEL,
                path!(patch.path => "metadata"),
                format!("{} removes or changes the workspace's id label, {FAILS}", patch.describe()),
            )
            .fix("only add labels");
    }
    let places = LazyCell::new(|| workspace.volume_places());
    for volume in volumes(pod).filter(|volume| sources(volume).nth(1).is_some()) {
        let name = name_of(volume);
        if let Some(path) = places.get(name).filter(|_| workspace.builtin_volume(name).is_none()) {
            let sources = sources(volume).collect::<Vec<_>>().join(" and ");
            report
                .at(
                    TWO_SOURCES,
                    path.clone(),
                    format!("volume {} ends up with two sources, {sources}, {FAILS}", quoted(name)),
                )
                .about(name)
                .fix("give each source a volume of its own name");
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

fn check_containers(workspace: &Workspace, resolved: &Resolved, report: &mut Report) {
    if workspace.container_overrides().next().is_none() {
        return;
    }
    let (listed, imported) = (workspace.volume_places(), LazyCell::new(|| Imported::of(resolved)));
    for patch in workspace.container_overrides() {
        match workspace.merge_container(patch) {
            Ok(container) => check_nameless(patch, container, &imported, report),
            Err(error) => report_unmergeable(patch, error, report),
        }
        for (index, mount) in patch.entries("volumeMounts").filter(|(_, mount)| find(mount, PATCH).is_none()) {
            let name = name_of(mount);
            // These two are added to the pod only after the operator has checked every mount's name.
            let is_late = workspace.has_claim()
                && (name == METADATA || (name == COMMON_CLAIM && workspace.storage == Storage::Common));
            let is_known =
                || workspace.is_devfile_volume(name) || name == HOME || workspace.builtin_volume(name).is_some();
            if name.is_empty()
                || listed.contains_key(name)
                || imported.volumes.contains(name)
                || (!is_late && is_known())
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
                    .at(
                        UNDEFINED_VOLUME,
                        path,
                        format!("{what}, which is not defined, {FAILS} unless it is automounted"),
                    )
                    .about(&patch.describe())
                    .about(name)
                    .fix("add the volume to pod-overrides");
            }
        }
    }
}
