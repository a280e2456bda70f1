//! What `pod-overrides`, once merged, have done to the volumes that the operator built.

use std::cell::LazyCell;

use ahash::HashMap;
use serde_json::{Value, json};

use super::mount_checks::{VOLUME_REPLACED, VOLUME_UNUSED, VOLUMES_DROPPED};
use crate::finding::report::Report;
use crate::k8s::json::{field, name_of};
use crate::k8s::merge::merge;
use crate::k8s::pointer::path;
use crate::platforms::devworkspace::overrides::Override;
use crate::platforms::devworkspace::standing::Standing;
use crate::platforms::devworkspace::workspace::{Workspace, sources, volumes};
use crate::text::quoted;

/// The fields of a source that say what the volume holds.
const CONTENT: [&str; 5] = ["name", "secretName", "claimName", "items", "sources"];

/// Sources that no container can write to.
const READ_ONLY_SOURCES: [&str; 5] = ["secret", "configMap", "projected", "downwardAPI", "image"];

pub fn check(workspace: &Workspace, report: &mut Report) {
    let Some(pod) = workspace.merged_pod() else { return };
    let merged = LazyCell::new(|| volumes(pod).map(|volume| (name_of(volume), volume)).collect::<HashMap<_, _>>());
    let places = LazyCell::new(|| workspace.volume_places());
    let mut wiped = Vec::new();
    for (builtin, standing) in workspace.builtin_volumes() {
        let name = name_of(builtin);
        let is_sure = *standing == Standing::Required;
        let (fault, place) = match (merged.get(name), places.get(name)) {
            (None, None) => {
                wiped.push(quoted(name));
                continue;
            }
            (None, Some(place)) => (Some("is removed, so its mounts dangle"), place),
            (Some(volume), Some(place)) => (volume_fault(builtin, volume), place),
            (Some(_), None) => continue,
        };
        // The sources are cloned into whatever stands in for their emptyDir, so the workspace may well run.
        let may_work = builtin.get("emptyDir").is_some() && merged.get(name).is_some_and(|volume| is_writable(volume));
        if let Some(fault) = fault {
            report
                .at(VOLUME_REPLACED, place.clone(), format!("built-in volume {} {fault}", quoted(name)))
                .about(name)
                .fix("leave it alone, and give your volume another name")
                .sure_if(is_sure && !may_work);
        }
    }
    if let Some(patch) = workspace.pod_overrides().find(|patch| !wiped.is_empty() && wipes_volumes(patch)) {
        report
            .at(
                VOLUMES_DROPPED,
                path!(patch.path => "spec", "volumes"),
                format!(
                    "{} drops built-in volumes {}, so the Deployment is refused",
                    patch.describe(),
                    wiped.join(", ")
                ),
            )
            .fix("list only your own volumes, with no null, $patch or $retainKeys around them");
    }
    for name in volumes(pod).map(name_of).filter(|name| workspace.is_on_claim(name)) {
        if let Some(place) = places.get(name) {
            report
                .at(
                    VOLUME_UNUSED,
                    place.clone(),
                    format!("volume {} is never used: mounts of that name go to the workspace's claim", quoted(name)),
                )
                .about(name)
                .fix("give your volume another name, and mount it with container-overrides");
        }
    }
}

/// Whether it drops volumes without naming them.
fn wipes_volumes(patch: &Override) -> bool {
    let unnamed = json!({"name": "<any other volume>"});
    let pod = json!({"spec": {"volumes": [unnamed]}});
    merge(pod, patch.value).is_ok_and(|pod| !volumes(&pod).any(|volume| *volume == unnamed))
}

fn is_writable(volume: &Value) -> bool {
    let is_open = |source| !READ_ONLY_SOURCES.contains(&source) && *field(field(volume, source), "readOnly") != true;
    sources(volume).count() == 1 && sources(volume).all(is_open)
}

fn volume_fault(builtin: &Value, merged: &Value) -> Option<&'static str> {
    let source = sources(builtin).next()?;
    let (before, after) = (field(builtin, source), field(merged, source));
    if sources(merged).nth(1).is_some() {
        Some("gains a second source, so the Deployment is refused")
    } else if source == "emptyDir" && sources(merged).next().is_none() {
        None
    } else if after.is_null() && source == "emptyDir" && is_writable(merged) {
        Some("is replaced, so its files are kept elsewhere than the storage type says")
    } else if after.is_null() {
        Some("is replaced, so the workspace loses what it holds")
    } else if CONTENT.iter().any(|key| field(before, key) != field(after, key)) {
        Some("is redirected, so the workspace loses what it holds")
    } else if *field(after, "readOnly") == true {
        Some("is made read-only, so the workspace cannot write its files")
    } else {
        None
    }
}
