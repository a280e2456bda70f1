//! Who mounts each volume of a pod, and for what.

use ahash::HashMap;

use super::backend::{Backend, Resolution, Resolver};
use super::lack;
use crate::finding::report::{Draft, Note, Report};
use crate::finding::rule::Check;
use crate::k8s::mount_path::is_within;
use crate::k8s::pod_view::Slot;
use crate::k8s::pointer::{Path, Pointer};
use crate::k8s::volume::VolumeSource;
use crate::pod::{Pod, User};
use crate::text::quoted;

/// A container that can write to the volume.
#[derive(Clone, Copy, Debug)]
pub struct Writer {
    pub user: User,
    pub group: Option<i64>,
    /// The work folder is on the volume, so git and chmod will run there.
    pub holds_work: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PodGroup {
    Unset,
    Is(i64),
    /// The controller or OpenShift will set one.
    Assigned,
}

pub struct Usage {
    pub name: String,
    pub path: Path,
    pub backend: Box<Backend>,
    pub fs_group: PodGroup,
    /// None of them is root.
    pub writers: Vec<Writer>,
    /// Something in the pod sets the volume's ownership before it is used.
    pub is_prepared: bool,
}

/// The volumes of a pod that have an owner to get wrong.
#[derive(Default)]
pub struct Usages {
    pub known: Vec<Usage>,
    /// Volumes that could not be resolved, each with the reason.
    pub unknown: Vec<Note>,
}

impl Usage {
    /// `volume "work": class "share"`.
    pub fn describe(&self) -> String {
        format!("volume {}: {}", quoted(&self.name), self.backend.describe())
    }

    /// The writer whose needs decide the advice: one that holds the work, else the first.
    pub fn writer(&self) -> Option<Writer> {
        let candidates = || self.writers.iter().filter(|writer| writer.user != User::Unknown);
        candidates().find(|writer| writer.holds_work).or(candidates().next()).copied()
    }

    /// Begins a finding on this volume.
    pub fn report<'r>(&self, check: Check, report: &'r mut Report, message: String) -> Draft<'r> {
        report.at(check, self.path.clone(), message).about(&self.name).through(self.backend.root())
    }
}

impl Usages {
    pub fn of(pod: &Pod, resolver: &Resolver) -> Self {
        let mut usages = Self::default();
        // The controller's own volumes depend on its configuration, so they are judged on the real pod.
        let is_judged = |name: &str| !pod.is_controllers(&pod.volume_path(name));
        let volumes = pod.spec.volumes.iter().filter(|volume| has_backend(&volume.source()) && is_judged(&volume.name));
        let mut volumes = volumes.peekable();
        if pod.is_windows() || volumes.peek().is_none() {
            return usages;
        }
        let identity = Identity::of(pod, resolver);
        let mut accesses = accesses(pod, &identity);
        for volume in volumes {
            let Some(Access { writers, is_prepared }) = accesses.remove(volume.name.as_str()) else { continue };
            match resolver.resolve(&volume.source()) {
                Resolution::Found(backend) => usages.known.push(Usage {
                    name: volume.name.to_string(),
                    path: pod.volume_path(&volume.name),
                    fs_group: identity.fs_group,
                    writers: if backend.is_read_only { Vec::new() } else { writers },
                    is_prepared,
                    backend,
                }),
                // That is a finding of `missing-reference`, and leaves no storage to check.
                Resolution::Unknown(_) if lack::of_volume(pod, volume, resolver.facts).is_some() => {}
                Resolution::Unknown(note) => {
                    usages
                        .unknown
                        .push(Note { text: format!("volume {}: {}", quoted(&volume.name), note.text), ..note });
                }
                Resolution::Irrelevant => {}
            }
        }
        usages
    }
}

/// What a pod's containers share. A predicted pod gets the rest from OpenShift, or from its controller's configuration.
struct Identity {
    is_uid_assigned: bool,
    group: Option<i64>,
    fs_group: PodGroup,
}

impl Identity {
    fn of(pod: &Pod, resolver: &Resolver) -> Self {
        let shared = pod.security_context();
        let awaits_openshift = pod.is_predicted()
            && resolver.facts.namespace(resolver.namespace).is_some_and(|namespace| namespace.is_openshift);
        let is_assigned = |value: Option<i64>, path: &'static str| match value {
            Some(_) => pod.is_controllers(Pointer::from_static(path)),
            None => awaits_openshift,
        };
        Self {
            is_uid_assigned: is_assigned(shared.run_as_user, "/spec/securityContext/runAsUser"),
            group: shared
                .run_as_group
                .filter(|_| !is_assigned(shared.run_as_group, "/spec/securityContext/runAsGroup")),
            fs_group: match shared.fs_group {
                _ if is_assigned(shared.fs_group, "/spec/securityContext/fsGroup") => PodGroup::Assigned,
                Some(group) => PodGroup::Is(group),
                None => PodGroup::Unset,
            },
        }
    }
}

/// What a pod's containers do with one volume.
#[derive(Default)]
struct Access {
    writers: Vec<Writer>,
    is_prepared: bool,
}

fn accesses<'a>(pod: &Pod<'a>, identity: &Identity) -> HashMap<&'a str, Access> {
    let mut accesses: HashMap<&str, Access> = HashMap::default();
    let preparation = (pod.layout.preparation)(pod);
    for container in pod.containers() {
        let (own, duties) = (&container.security_context, pod.duties(container));
        let user =
            if identity.is_uid_assigned && own.run_as_user.is_none() { User::NonRoot } else { pod.user(container) };
        let group = own.run_as_group.or(identity.group);
        let work = duties.work_folder.as_ref().and_then(|folder| container.mount_holding(folder));
        let sets_owners = preparation.menders.contains(container.name.as_str()) && may_be_root(pod, container);
        for mount in container.mounts().filter(|mount| has_backend(&pod.source(*mount))) {
            let access = accesses.entry(&mount.get().name).or_default();
            if !pod.is_writable(mount) || preparation.opened_volumes.contains(&mount.name.as_str()) {
                continue;
            }
            let is_chowned = duties.chowned_folder.as_ref().is_some_and(|folder| is_within(mount.folder(), folder));
            access.is_prepared |= sets_owners || is_chowned;
            if user != User::Root && duties.uses(mount) {
                access.writers.push(Writer { user, group, holds_work: work == Some(mount) });
            }
        }
    }
    accesses
}

fn may_be_root(pod: &Pod, container: Slot) -> bool {
    matches!(pod.user(container), User::Root | User::Unknown) || container.runs("sudo")
}

fn has_backend(source: &VolumeSource) -> bool {
    matches!(
        source,
        VolumeSource::Claim(_) | VolumeSource::Ephemeral(_) | VolumeSource::Csi(_) | VolumeSource::AzureFile(_)
    )
}
