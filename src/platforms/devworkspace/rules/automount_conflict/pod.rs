//! What goes wrong between an automounted object and a workspace. The operator fails it before there is a pod.

use ahash::{HashMap, HashSet};

use super::checks::{DEVFILE_MOUNT, DEVFILE_VOLUME};
use crate::finding::report::Report;
use crate::k8s::pod_view::Mount;
use crate::k8s::volume::VolumeSource;
use crate::platforms::devworkspace::automount::{Automount, MOUNT_AS, MOUNT_PATH, Style};
use crate::platforms::devworkspace::layout::{devfile_volume, workspace_id};
use crate::platforms::devworkspace::names::NAME_LABEL;
use crate::pod::Pod;
use crate::rules::context::Context;
use crate::rules::inspection::{PodInspection, Reads};
use crate::text::{plain, quoted};

pub const INSPECTION: PodInspection =
    PodInspection { checks: &[DEVFILE_MOUNT, DEVFILE_VOLUME], reads: Reads::Predicted, run: check };

fn check(pod: &Pod, context: &Context, report: &mut Report) {
    if pod.prediction().is_some_and(|prediction| prediction.origins.is_sample) {
        return;
    }
    let workspace = pod.metadata.labels.get(NAME_LABEL).unwrap_or_default();
    let automounts = Automount::of_workspace(pod.namespace, workspace, context.facts);
    if automounts.is_empty() {
        return;
    }
    // The prediction leaves out an automount's mount where another has its path.
    let names: HashSet<&str> = automounts.iter().map(|automount| automount.name.as_str()).collect();
    let is_automounted = |mount: &Mount| names.contains(mount.name.as_str()) && pod.is_controllers(&mount.path());
    let own: Vec<Mount> = pod.mounts().filter(|mount| !mount.container.is_init() && !is_automounted(mount)).collect();
    let by_path: HashMap<&str, Mount> =
        own.iter().rev().map(|mount| (mount.get().mount_path.written(), *mount)).collect();
    let by_volume: HashMap<&str, Mount> =
        own.iter().rev().map(|mount| (devfile_volume(workspace_id(pod), *mount), *mount)).collect();
    for automount in &automounts {
        let placements = automount.placements();
        if let Some(mount) = placements.iter().find_map(|placement| by_path.get(placement.path.as_str())) {
            report_path(pod, automount, *mount, report);
        } else if let Some(mount) = by_volume.get(automount.name.as_str()).filter(|_| !placements.is_empty()) {
            report_name(pod, automount, *mount, report);
        }
    }
}

fn report_path(pod: &Pod, automount: &Automount, mount: Mount, report: &mut Report) {
    let (name, path) = (automount.describe(), plain(mount.mount_path.written()));
    let volume = quoted(devfile_volume(workspace_id(pod), mount));
    let fix = match automount.style() {
        Style::Folder => format!("annotate the {} {MOUNT_AS}: subpath", automount.kind.name),
        _ => format!("change its {MOUNT_PATH}"),
    };
    let message = format!("automounted {name} and volume {volume} both take {path}, so the workspace fails to start");
    report.at(DEVFILE_MOUNT, mount.path(), message).about(&name).about(&path).fix(fix);
}

fn report_name(pod: &Pod, automount: &Automount, mount: Mount, report: &mut Report) {
    let outcome = match mount.name == automount.name.as_str() {
        false => "so the workspace gets that volume in its place",
        // An override may mount it once more.
        true if is_automounts_volume(pod, &automount.name) => return,
        true => "so the workspace fails to start",
    };
    let name = automount.describe();
    let message = format!("automounted {name} has the name of a volume, {outcome}");
    report.at(DEVFILE_VOLUME, mount.path(), message).about(&name).fix("rename the volume");
}

fn is_automounts_volume(pod: &Pod, name: &str) -> bool {
    pod.volume(name).is_some_and(|volume| !matches!(volume.source(), VolumeSource::EmptyDir))
}
