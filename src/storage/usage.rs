//! Who mounts each volume, and for what. Pods, templates and a workspace's overrides all come down to this.

use std::collections::HashMap;

use serde::Deserialize;

use super::backend::{Backend, Resolution, Resolver};
use crate::k8s::mount_path::{is_within, resolve};
use crate::k8s::pod::{Mount, Pod, Role, Slot, User};
use crate::k8s::pointer::Path;
use crate::k8s::spec::{SecurityContext, Source, Volume, VolumeMount};
use crate::platforms::arc::runner::{JOB_WORK, Runner, STOCK_UID};
use crate::platforms::devworkspace::workspace::{self, Workspace};
use crate::rules::subject::Subject;
use crate::text::quoted;

/// A container that can write to the volume.
#[derive(Clone, Copy, Debug)]
pub struct Writer {
    pub user: User,
    pub group: Option<i64>,
    /// The work folder or the projects are on the volume, so git and chmod will run there.
    pub holds_work: bool,
    /// The container that the pod exists for. A runner refuses to be root, and a workspace is given a uid.
    pub is_main: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PodGroup {
    Unset,
    Is(i64),
    /// The operator or OpenShift will set one.
    Assigned,
}

pub struct Usage {
    pub name: String,
    pub path: Path,
    pub role: Role,
    pub backend: Box<Backend>,
    pub fs_group: PodGroup,
    /// None of them is root.
    pub writers: Vec<Writer>,
    /// Something in the pod sets the volume's ownership before it is used.
    pub is_prepared: bool,
}

/// The volumes of a subject that have an owner to get wrong.
#[derive(Default)]
pub struct Usages {
    pub known: Vec<Usage>,
    /// Volumes that could not be resolved, each with the reason.
    pub unknown: Vec<String>,
}

impl Usage {
    /// `volume "work": class "share"`.
    pub fn describe(&self) -> String {
        format!("volume {}: {}", quoted(&self.name), self.backend.describe())
    }

    /// The writer whose needs decide the advice: one that holds the work, else the first.
    pub fn writer(&self) -> Option<Writer> {
        let candidates = || self.writers.iter().filter(|writer| writer.is_main || writer.user != User::Unknown);
        candidates().find(|writer| writer.holds_work).or(candidates().next()).copied()
    }

    /// The uid that a pod of this role has unless someone changed it.
    pub fn usual_uid(&self) -> i64 {
        if self.role == Role::Workspace { workspace::USUAL_UID } else { STOCK_UID }
    }
}

impl Usages {
    pub fn of(subject: &Subject, resolver: &Resolver) -> Self {
        let mut usages = Self::default();
        for pod in subject.pods.iter().filter(|pod| !pod.is_windows()) {
            usages.add_pod(pod, resolver);
        }
        if let Some(workspace) = &subject.workspace {
            usages.add_workspace(workspace, resolver);
        }
        usages
    }

    fn resolve(&mut self, volume: &Volume, resolver: &Resolver) -> Option<Box<Backend>> {
        match resolver.resolve(&volume.source()) {
            Resolution::Found(backend) => return Some(backend),
            Resolution::Unknown(reason) => self.unknown.push(format!("volume {}: {reason}", quoted(&volume.name))),
            Resolution::Irrelevant => {}
        }
        None
    }

    fn add_pod(&mut self, pod: &Pod, resolver: &Resolver) {
        if !pod.spec.volumes.iter().any(|volume| has_backend(&volume.source())) {
            return;
        }
        let runner = Runner::of(pod);
        let is_assigned = pod.is_template()
            && resolver.facts.namespace(resolver.namespace).is_some_and(|namespace| namespace.is_openshift);
        let unset = if is_assigned { PodGroup::Assigned } else { PodGroup::Unset };
        let mut accesses: HashMap<&str, Access> = HashMap::new();
        for container in pod.containers() {
            let writer = writer_of(pod, runner.as_ref(), container, is_assigned);
            let work = work_mount(pod, runner.as_ref(), container);
            let sets_owners = sets_owners(pod, container);
            // The legacy image runs `sudo chown -R` on its home at every start.
            let legacy = runner.as_ref().filter(|runner| runner.is_legacy && runner.container == container);
            for mount in container.mounts().filter(|mount| has_backend(&pod.source(*mount))) {
                let access = accesses.entry(&mount.get().name).or_default();
                if pod.is_writable(mount) {
                    access.is_prepared |=
                        sets_owners || legacy.is_some_and(|runner| is_within(mount.folder(), &runner.home));
                    let writer = Writer { holds_work: work == Some(mount), ..writer };
                    access.writers.extend((writer.user != User::Root).then_some(writer));
                }
            }
        }
        for volume in pod.spec.volumes.iter() {
            let Some(Access { writers, is_prepared }) = accesses.remove(volume.name.as_str()) else { continue };
            let Some(backend) = self.resolve(volume, resolver) else { continue };
            self.known.push(Usage {
                name: volume.name.to_string(),
                path: pod.volume_path(&volume.name),
                role: pod.role,
                fs_group: pod.security_context().fs_group.map_or(unset, PodGroup::Is),
                writers: if backend.is_read_only { Vec::new() } else { writers },
                is_prepared,
                backend,
            });
        }
    }

    fn add_workspace(&mut self, workspace: &Workspace, resolver: &Resolver) {
        let Some(pod) = workspace.merged_pod() else { return };
        let context_at = |holder: Option<&serde_json::Value>| {
            holder
                .and_then(|holder| SecurityContext::deserialize(holder.get("securityContext")?).ok())
                .unwrap_or_default()
        };
        let context = context_at(pod.get("spec"));
        let mut writers: HashMap<String, Vec<Writer>> = HashMap::new();
        for container in workspace.container_overrides() {
            let own = context_at(Some(container.value));
            let projects = workspace.projects_path(container);
            for mount in container.entries("volumeMounts").filter_map(|(_, mount)| VolumeMount::deserialize(mount).ok())
            {
                let user = match User::of(own, context, "") {
                    User::Unknown => User::NonRoot,
                    user => user,
                };
                let holds_work =
                    projects.as_deref().is_some_and(|path| is_within(mount.mount_path.resolved(), &resolve(path)));
                let writer =
                    Writer { user, group: own.run_as_group.or(context.run_as_group), holds_work, is_main: true };
                let can_write = !mount.read_only && user != User::Root;
                writers.entry(mount.name.to_string()).or_default().extend(can_write.then_some(writer));
            }
        }
        let places = workspace.volume_places();
        for volume in workspace::volumes(pod).filter_map(|volume| Volume::deserialize(volume).ok()) {
            let name = volume.name.as_str();
            let (Some(path), Some(mut writers)) = (places.get(name), writers.remove(name)) else { continue };
            let Some(backend) = self.resolve(&volume, resolver) else { continue };
            if backend.is_read_only || volume.source().is_read_only() {
                writers.clear();
            }
            self.known.push(Usage {
                name: name.to_owned(),
                path: path.clone(),
                role: Role::Workspace,
                backend,
                fs_group: context.fs_group.map_or(PodGroup::Assigned, PodGroup::Is),
                writers,
                is_prepared: false,
            });
        }
    }
}

/// What a pod's containers do with one volume.
#[derive(Default)]
struct Access {
    writers: Vec<Writer>,
    is_prepared: bool,
}

/// `is_assigned`: OpenShift will choose the uid, unless the spec does.
fn writer_of(pod: &Pod, runner: Option<&Runner>, container: Slot, is_assigned: bool) -> Writer {
    let (own, shared) = (container.security_context, pod.security_context());
    let is_chosen = own.run_as_user.or(shared.run_as_user).is_some();
    Writer {
        user: if is_assigned && !is_chosen { User::NonRoot } else { pod.user(container) },
        group: own.run_as_group.or(shared.run_as_group),
        holds_work: false,
        is_main: match runner {
            Some(runner) => runner.container == container && container.surely_lacks_env("RUNNER_ALLOW_RUNASROOT"),
            None => pod.role == Role::Workspace,
        },
    }
}

fn work_mount<'a>(pod: &Pod, runner: Option<&Runner<'a>>, container: Slot<'a>) -> Option<Mount<'a>> {
    match (pod.role, runner) {
        (Role::Runner, Some(runner)) if container == runner.container => container.mount_holding(&runner.work),
        (Role::Job, _) => container.mount_holding(JOB_WORK),
        (Role::Workspace, _) => container.mount_holding(&resolve(container.env("PROJECTS_ROOT").value()?)),
        _ => None,
    }
}

fn sets_owners(pod: &Pod, container: Slot) -> bool {
    ["chown", "chgrp", "chmod"].into_iter().any(|tool| container.runs(tool))
        && (matches!(pod.user(container), User::Root | User::Unknown) || container.runs("sudo"))
}

fn has_backend(source: &Source) -> bool {
    matches!(source, Source::Claim(_) | Source::Ephemeral(_) | Source::Csi(_) | Source::AzureFile(_))
}
