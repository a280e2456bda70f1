//! What a workspace's imports do to its built-in mounts shows only in the pod, once all is merged.

use ahash::{HashMap, HashSet};

use super::mount_checks::{
    CHECKS, CLAIM_EXPOSED, MOUNT_HIDDEN, MOUNT_READ_ONLY, MOUNT_REDIRECTED, MOUNT_REMOVED, VOLUME_REPLACED,
    VOLUME_UNUSED,
};
use crate::finding::origin::Origin;
use crate::finding::report::Report;
use crate::k8s::mount_path::resolve;
use crate::k8s::pod_view::{Mount, Slot};
use crate::k8s::volume::{Volume, VolumeSource};
use crate::platforms::devworkspace::layout::{devfile_volume, is_own_claim, workspace_id};
use crate::platforms::devworkspace::names::{
    ASKPASS, ASKPASS_CONFIG_MAP, CHE_CLAIM, COMMON_CLAIM, EDITOR, HOME, METADATA, PROJECTS,
};
use crate::pod::Pod;
use crate::rules::context::Context;
use crate::rules::inspection::{PodInspection, Reads};
use crate::text::{plain, quoted};

const WHERE: &str = "in the workspace's overrides, or those that it imports";

pub const INSPECTION: PodInspection = PodInspection { checks: CHECKS, reads: Reads::Any, run: check };

fn check(pod: &Pod, _: &Context, report: &mut Report) {
    let origins = pod.prediction().map(|prediction| &prediction.origins);
    let is_judged = |is_part: fn(&str) -> bool| {
        origins.is_none_or(|origins| origins.imported().any(|place| is_part(place.as_str())))
    };
    let workspace = WorkspacePod { pod, id: workspace_id(pod) };
    if is_judged(|place| place.starts_with("/spec/volumes")) {
        workspace.check_volumes(report);
    }
    if is_judged(|place| !place.starts_with("/spec/volumes") && !place.contains("/resources/")) {
        for container in pod.containers() {
            workspace.check_projects(container, report);
            workspace.check_mounts(container, report);
        }
    }
    // What the workspace itself wrote has been judged in its overrides.
    if let Some(origins) = origins {
        report.observations.retain(|seen| matches!(origins.of(&seen.path), Origin::Import(_)));
    }
}

struct WorkspacePod<'a> {
    pod: &'a Pod<'a>,
    id: &'a str,
}

impl<'a> WorkspacePod<'a> {
    fn is_builtin(&self, mount: Mount<'a>) -> bool {
        let volume = devfile_volume(self.id, mount);
        mount.name != volume || [PROJECTS, HOME, EDITOR, METADATA, ASKPASS].contains(&volume)
    }

    /// An automounted volume has the name of its object, and may be in a workspace that overrides nothing.
    fn cure_for(&self, mount: Mount<'a>) -> String {
        match self.pod.volume(&mount.name).and_then(Volume::object_name) {
            Some(name) if mount.name == name => {
                "mount it elsewhere; if it is automounted, by its annotation controller.devfile.io/mount-path"
                    .to_owned()
            }
            _ => format!("mount it elsewhere {WHERE}"),
        }
    }

    fn check_volumes(&self, report: &mut Report) {
        let mounted: HashSet<&str> = self.pod.mounts().map(|mount| mount.get().name.as_str()).collect();
        let in_folder = self.pod.mounts().filter(|mount| mount.sub_path.starts_with(self.id));
        let holders: HashSet<&str> = in_folder.map(|mount| mount.get().name.as_str()).collect();
        let has_sources_on_claim =
            self.pod.mounts().any(|mount| mount.name != PROJECTS && devfile_volume(self.id, mount) == PROJECTS);
        for volume in self.pod.spec.volumes.iter() {
            let name = volume.name.as_str();
            let config_map = volume.config_map.as_ref().map(|source| source.name.as_str());
            let is_intact = match name {
                METADATA => config_map.and_then(|name| name.strip_suffix("-metadata")) == Some(self.id),
                ASKPASS => config_map == Some(ASKPASS_CONFIG_MAP),
                PROJECTS if !mounted.contains(name) && !matches!(volume.source(), VolumeSource::EmptyDir) => {
                    report
                        .at(
                            VOLUME_UNUSED,
                            self.pod.volume_path(name),
                            "volume \"projects\" is never used: mounts of that name go to the workspace's claim",
                        )
                        .about(name)
                        .fix(format!("give it another name {WHERE}"));
                    continue;
                }
                // Beside a claim, the name is an automounted object's. Else the sources are cloned into this volume.
                PROJECTS => has_sources_on_claim || !volume.source().is_read_only(),
                _ if is_own_claim(self.id, name)
                    || (matches!(name, COMMON_CLAIM | CHE_CLAIM) && holders.contains(name)) =>
                {
                    // A second source beside it is for `invalid-pod`.
                    volume
                        .persistent_volume_claim
                        .as_ref()
                        .is_some_and(|claim| claim.claim_name == name && !claim.read_only)
                }
                _ => true,
            };
            if !is_intact {
                report
                    .at(
                        VOLUME_REPLACED,
                        self.pod.volume_path(name),
                        format!(
                            "built-in volume {} is redirected or read-only, so the workspace loses what it holds",
                            quoted(name)
                        ),
                    )
                    .about(name)
                    .fix(format!("give your volume another name {WHERE}"))
                    // A workspace cannot know the names of these two, and is only warned of them.
                    .sure_if(name != CHE_CLAIM && !is_own_claim(self.id, name));
            }
        }
    }

    fn check_projects(&self, container: Slot<'a>, report: &mut Report) {
        // The operator puts its own entry first; a later one is the user's.
        let Some((index, root)) =
            container.env.iter().enumerate().find(|(_, variable)| variable.name == "PROJECTS_ROOT")
        else {
            return;
        };
        // The operator's entry comes with a second. A container with no sources may use the name for its own ends.
        let is_paired = container.env.get(index + 1).is_some_and(|next| next.name == "PROJECT_SOURCE");
        if index > 0 && !is_paired {
            return;
        }
        let Some(root) = root.read().value().map(resolve) else { return };
        let what =
            |fault: &str| format!("container {}: the built-in mount {} {fault}", quoted(&container.name), plain(&root));
        let is_projects = |mount: Mount<'a>| devfile_volume(self.id, mount) == PROJECTS;
        let (check, path, message) = match container
            .mounts_at(&root)
            .find(|mount| is_projects(*mount))
            .or(container.mounts_at(&root).next())
        {
            Some(mount) if !is_projects(mount) => (
                MOUNT_HIDDEN,
                mount.path(),
                what(&format!("is replaced by volume {}, so the cloned sources seem to vanish", quoted(&mount.name))),
            ),
            Some(mount) if mount.read_only => {
                (MOUNT_READ_ONLY, mount.path(), what("is read-only, so the sources cannot be edited"))
            }
            Some(mount) if mount.name == PROJECTS && !mount.part().is_empty() => (
                MOUNT_REDIRECTED,
                mount.path(),
                what("is redirected to a subPath, so the cloned sources seem to vanish"),
            ),
            // A devfile may point the variable at a folder of its own choice.
            None if is_paired && container.mount_holding(&root).is_none() && !container.mounts().any(is_projects) => {
                (MOUNT_REMOVED, container.path(), what("is removed, so the cloned sources seem to vanish"))
            }
            _ => return,
        };
        report
            .at(check, path, message)
            .about(&container.name)
            .about(PROJECTS)
            .fix(format!("leave that mount alone {WHERE}"))
            .sure_if(index == 0);
    }

    fn check_mounts(&self, container: Slot<'a>, report: &mut Report) {
        let mut builtins: HashMap<&str, Mount> = HashMap::default();
        for mount in container.mounts().filter(|mount| self.is_builtin(*mount)) {
            builtins.entry(mount.folder()).or_insert(mount);
        }
        for mount in container.mounts() {
            let what = || format!("container {}: volume {}", quoted(&container.name), quoted(&mount.name));
            // Two of the operator's own on one folder come from the devfile, which it accepts.
            if let Some(builtin) = builtins.get(mount.folder()).filter(|_| !self.is_builtin(mount)) {
                let volume = devfile_volume(self.id, *builtin);
                // The others depend on the set-up, so their workspace is only warned, if that.
                let is_in_every_workspace = matches!(volume, PROJECTS | METADATA | ASKPASS);
                report
                    .at(
                        MOUNT_HIDDEN,
                        mount.path(),
                        format!(
                            "{} hides the built-in mount {} (volume {})",
                            what(),
                            plain(mount.folder()),
                            quoted(volume)
                        ),
                    )
                    .about(&container.name)
                    .about(volume)
                    .fix(self.cure_for(mount))
                    // An emptyDir may be the devfile's own too.
                    .sure_if(is_in_every_workspace && !matches!(self.pod.source(mount), VolumeSource::EmptyDir));
            } else if matches!(&*mount.name, COMMON_CLAIM | CHE_CLAIM) && mount.part().is_empty() {
                report
                    .at(
                        CLAIM_EXPOSED,
                        mount.path(),
                        format!("{} is mounted whole, with every workspace's files", what()),
                    )
                    .about(&container.name)
                    .fix(format!("set a subPath {WHERE}"));
            }
        }
    }
}
