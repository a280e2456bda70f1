//! Volumes and mounts for which the API server refuses every pod. ARC's CRDs take them.

use ahash::HashMap;

use crate::finding::report::Report;
use crate::finding::rule::Check;
use crate::k8s::mount_path::resolve;
use crate::k8s::pod_view::Slot;
use crate::k8s::pointer::{Path, path};
use crate::platforms::arc::runner::Runner;
use crate::pod::{Pod, Role};
use crate::rules::builtin_mount_override::RULE;
use crate::rules::context::Context;
use crate::rules::inspection::{PodInspection, Reads};
use crate::text::{plain, quoted};

const VOLUME_TWICE: Check = RULE.check("volume-twice");
const MOUNT_TWICE: Check = RULE.check("mount-twice");
const VOLUME_UNDEFINED: Check = RULE.warning("volume-undefined");

pub const INSPECTION: PodInspection =
    PodInspection { checks: &[VOLUME_TWICE, MOUNT_TWICE, VOLUME_UNDEFINED], reads: Reads::Predicted, run: check };

fn check(pod: &Pod, _: &Context, report: &mut Report) {
    check_volumes(pod, report);
    pod.containers().for_each(|container| check_mounts(pod, container, report));
    check_dangling(pod, report);
}

/// Only a warning, since another webhook may add the volume.
fn check_dangling(pod: &Pod, report: &mut Report) {
    for mount in pod.mounts().filter(|mount| pod.volume(&mount.name).is_none()) {
        let (container, volume) = (quoted(&mount.container.name), quoted(&mount.name));
        report
            .at(
                VOLUME_UNDEFINED,
                mount.path(),
                format!("container {container} mounts volume {volume}, which is not defined, so every pod is refused"),
            )
            .about(&mount.container.name)
            .about(&mount.name)
            .fix("add it to volumes, or correct the name");
    }
}

fn check_volumes(pod: &Pod, report: &mut Report) {
    let volumes = pod
        .spec
        .volumes
        .iter()
        .enumerate()
        .map(|(index, volume)| (volume.name.as_str(), path!("spec", "volumes", index)));
    for (name, place, first) in doubles(pod, volumes) {
        let message = match pod.is_controllers(&first) {
            true => format!("a volume {} is added to the pod already, so every pod is refused", quoted(name)),
            false => format!("two volumes are named {}, so every pod is refused", quoted(name)),
        };
        let is_of_chart = pod.layout.role != Role::Job && !Runner::of(pod).is_some_and(|runner| runner.is_legacy);
        report.at(VOLUME_TWICE, place, message).about(name).fix(match is_of_chart {
            true => "remove or rename yours; the chart adds its own",
            false => "remove or rename yours",
        });
    }
}

fn check_mounts(pod: &Pod, container: Slot, report: &mut Report) {
    let mounts = container.mounts().map(|mount| (mount.get().mount_path.written(), mount.path()));
    for (folder, place, first) in doubles(pod, mounts) {
        let (name, folder) = (quoted(&container.name), resolve(folder));
        let is_legacy_work = || {
            Runner::of(pod).is_some_and(|runner| runner.is_legacy && runner.work == folder && runner.hook().is_none())
        };
        let fix = match pod.is_controllers(&first) {
            true if is_legacy_work() => "to replace the controller's, name your volume and its mount \"work\"",
            true => "mount yours elsewhere, or in a folder below it",
            false => "remove one of them",
        };
        report
            .at(
                MOUNT_TWICE,
                place,
                format!("container {name} has two mounts at {}, so every pod is refused", plain(&folder)),
            )
            .about(&container.name)
            .about(&folder)
            .fix(fix);
    }
}

/// Each written entry whose key is taken, with its place and that of the entry that took it.
fn doubles<'a>(pod: &Pod, entries: impl Iterator<Item = (&'a str, Path)>) -> Vec<(&'a str, Path, Path)> {
    let (added, written): (Vec<_>, Vec<_>) = entries.partition(|(_, place)| pod.is_controllers(place));
    // A clash with a listener's own has a check that says more.
    let mut taken: HashMap<&str, Path> = added.into_iter().filter(|_| pod.layout.role != Role::Listener).collect();
    let mut doubles = Vec::new();
    for (key, place) in written {
        match taken.get(key) {
            Some(first) => doubles.push((key, place, first.clone())),
            None => drop(taken.insert(key, place)),
        }
    }
    doubles
}
