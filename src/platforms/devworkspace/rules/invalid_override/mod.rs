//! Overrides are free-form to the API server. The operator decodes them only when the workspace starts.

mod checks;
mod decoding;
mod mounts;

use std::cell::LazyCell;

use serde_json::Value;

pub use self::checks::CHECKS;
use self::checks::{EMPTY, FAILS, FORBIDDEN_FIELD, ID_LABEL, NOT_A_MAP, NOT_READ, STRAY, TWO_SOURCES, UNMERGEABLE};
use super::misplaced;
use super::missing_reference::speaks_of_parent;
use crate::finding::report::Report;
use crate::k8s::json::{field, find, name_of};
use crate::k8s::merge::MergeError;
use crate::k8s::pointer::path;
use crate::platforms::devworkspace::overrides::{Override, Target};
use crate::platforms::devworkspace::resolved::Resolved;
use crate::platforms::devworkspace::workspace::{Workspace, sources, volumes};
use crate::text::quoted;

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
    for patch in workspace.container_overrides() {
        if let Err(error) = workspace.merge_container(patch) {
            report_unmergeable(patch, error, report);
        }
    }
    mounts::check(workspace, resolved, report);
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
