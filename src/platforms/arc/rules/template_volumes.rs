//! Volumes and mounts for which the API server refuses every pod. ARC's CRDs take them.

use std::collections::HashSet;

use crate::finding::report::Report;
use crate::finding::rule::Check;
use crate::k8s::pointer::{Pointer, path};
use crate::pod::Pod;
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
    check_duplicates(pod, report);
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

fn check_duplicates(pod: &Pod, report: &mut Report) {
    let mut names = HashSet::new();
    // A clash with the controller's own has a check that says more.
    let is_written = |path: &Pointer| !pod.is_controllers(path);
    for (index, volume) in pod.spec.volumes.iter().enumerate() {
        let place = path!("spec", "volumes", index);
        if !is_written(&place) || names.insert(volume.name.as_str()) {
            continue;
        }
        report
            .at(VOLUME_TWICE, place, format!("two volumes are named {}, so every pod is refused", quoted(&volume.name)))
            .about(&volume.name)
            .fix("remove or rename yours; the chart adds its own");
    }
    for container in pod.containers() {
        let mut paths = HashSet::new();
        for mount in container
            .mounts()
            .filter(|mount| is_written(&mount.path()) && !paths.insert(mount.get().mount_path.written()))
        {
            let (name, folder) = (quoted(&container.name), plain(mount.folder()));
            report
                .at(
                    MOUNT_TWICE,
                    mount.path(),
                    format!("container {name} has two mounts at {folder}, so every pod is refused"),
                )
                .about(&container.name)
                .about(mount.folder())
                .fix("remove one of them");
        }
    }
}
