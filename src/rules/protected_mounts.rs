//! Folders that the configuration protects like built-in ones.

use serde::Deserialize;

use super::policy::ProtectedMount;
use super::subject::Subject;
use super::{Context, Report};
use crate::k8s::merge::PATCH;
use crate::k8s::mount_path::{is_within, resolve};
use crate::k8s::pod::Role;
use crate::k8s::pointer::{Path, path};
use crate::k8s::spec::VolumeMount;
use crate::text::{plain, quoted};

pub fn check(subject: &Subject, context: &Context, report: &mut Report) {
    for protected in context.policy.protected_mounts {
        for pod in subject.pods.iter().filter(|pod| protected.applies_to(subject, pod.role)) {
            for mount in pod.mounts() {
                judge(protected, &mount.name, mount.folder(), || mount.path(), report);
            }
        }
        let Some(workspace) = subject.workspace.as_ref().filter(|_| protected.applies_to(subject, Role::Workspace))
        else {
            continue;
        };
        for (volume, folder, path) in workspace.devfile_mounts() {
            judge(protected, volume, &resolve(&folder), || path, report);
        }
        for patch in workspace.container_overrides() {
            for (index, mount) in patch.entries("volumeMounts").filter(|(_, mount)| mount.get(PATCH).is_none()) {
                if let Ok(mount) = VolumeMount::deserialize(mount) {
                    judge(
                        protected,
                        &mount.name,
                        mount.mount_path.resolved(),
                        || path!(patch.path => "volumeMounts", index),
                        report,
                    );
                }
            }
        }
    }
}

fn judge(protected: &ProtectedMount, volume: &str, folder: &str, path: impl FnOnce() -> Path, report: &mut Report) {
    let target = protected.path.0.as_str();
    let is_exact = folder == target;
    // A mount above it hides the image's files, but not a volume that is mounted there.
    let hides = if protected.volume.is_some() { is_exact } else { is_within(target, folder) };
    if hides && protected.volume.as_deref() != Some(volume) {
        let (volume, folder, target) = (quoted(volume), plain(folder), plain(target));
        report
            .at(path(), format!("volume {volume} at {folder} hides {target}, which this cluster protects"))
            .about(&protected.path.0)
            .fix("mount it elsewhere");
    }
}
