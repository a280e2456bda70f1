//! One view of a pod and of a scale set's template, so that a rule is written once.

use std::collections::HashMap;
use std::ops::Deref;

use schemars::JsonSchema;
use serde::Deserialize;

use super::mount_path::is_within;
use super::object::Metadata;
use super::pointer::{Path, Pointer, path};
use super::spec::{Container, PodSpec, SecurityContext, Source, Volume, VolumeMount};
use crate::platforms::arc::runner;
use crate::platforms::devworkspace::workspace;
use crate::text::{plain, quoted};

/// What a pod is for.
#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The listener of a scale set.
    Listener,
    /// A scale-set or legacy runner.
    Runner,
    /// A pod that the runner's container hooks make.
    Job,
    /// A DevWorkspace, its template or its pod.
    Workspace,
}

impl Role {
    /// The chart's `matchConditions` select the same pods.
    pub fn of(metadata: &Metadata, spec: &PodSpec) -> Option<Self> {
        let label = |key: &str| metadata.labels.get(key);
        // Hooks up to 0.7 label the Job of a container step, but not its pod.
        let is_step = || {
            metadata.owner("Job").is_some_and(|job| job.contains("-step-"))
                && spec.containers.iter().any(|container| container.name == "job")
        };
        if label(runner::SCALE_SET_RUNNER_LABEL).or(label(runner::LEGACY_RUNNER_LABEL)).is_some() {
            Some(Self::Runner)
        } else if label("app.kubernetes.io/component") == Some("runner-scale-set-listener")
            || metadata.owner(runner::LISTENER_OWNER).is_some()
        {
            Some(Self::Listener)
        } else if label(runner::JOB_LABEL).is_some() || is_step() {
            Some(Self::Job)
        } else {
            // Cleanup pods have the label but belong to a Job, and the async server's label is empty.
            let has_id = label(workspace::ID_LABEL).is_some_and(|id| !id.is_empty());
            (has_id && metadata.owner("ReplicaSet").is_some()).then_some(Self::Workspace)
        }
    }
}

pub struct Pod<'a> {
    pub role: Role,
    pub metadata: &'a Metadata<'a>,
    pub spec: &'a PodSpec<'a>,
    /// The root for a pod, the template's place otherwise.
    pub base: &'static Pointer,
    volumes: HashMap<&'a str, (usize, &'a Volume<'a>)>,
}

/// A container, and where it stands.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    container: &'a Container<'a>,
    base: &'static Pointer,
    list: &'static str,
    index: usize,
}

/// A volume mount, and where it stands.
#[derive(Clone, Copy)]
pub struct Mount<'a> {
    mount: &'a VolumeMount<'a>,
    pub container: Slot<'a>,
    index: usize,
}

/// Who a container runs as, as far as the spec tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum User {
    Root,
    Uid(i64),
    /// Not root, with a uid that only the image or the operator knows.
    NonRoot,
    Unknown,
}

impl User {
    pub fn of(container: SecurityContext, pod: SecurityContext, image: &str) -> Self {
        match container.run_as_user.or(pod.run_as_user) {
            Some(0) => Self::Root,
            Some(uid) => Self::Uid(uid),
            None => match runner::image_user(image) {
                Self::Unknown if container.run_as_non_root.or(pod.run_as_non_root) == Some(true) => Self::NonRoot,
                user => user,
            },
        }
    }

    pub fn uid(self) -> Option<i64> {
        if let Self::Uid(uid) = self { Some(uid) } else { None }
    }
}

impl<'a> Pod<'a> {
    pub fn new(role: Role, metadata: &'a Metadata<'a>, spec: &'a PodSpec<'a>, base: &'static Pointer) -> Self {
        let volumes = spec.volumes.iter().enumerate().rev().map(|entry| (entry.1.name.as_str(), entry)).collect();
        Self { role, metadata, spec, base, volumes }
    }

    pub fn is_template(&self) -> bool {
        !self.base.is_root()
    }

    pub fn spec_path(&self, field: &str) -> Path {
        path!(self.base => "spec", field)
    }

    /// Main containers first, then init containers.
    pub fn containers(&self) -> impl Iterator<Item = Slot<'a>> + use<'a> {
        let base = self.base;
        let slots = move |list: &'static str, containers: &'a [Container<'a>]| {
            containers.iter().enumerate().map(move |(index, container)| Slot { container, base, list, index })
        };
        slots("containers", &self.spec.containers).chain(slots("initContainers", &self.spec.init_containers))
    }

    pub fn container(&self, name: &str) -> Option<Slot<'a>> {
        self.containers().find(|slot| !slot.is_init() && slot.name == name)
    }

    /// It was `autoscaler` up to ARC 0.7.0.
    pub fn listener(&self) -> Option<Slot<'a>> {
        self.container("listener").or_else(|| self.container("autoscaler")).filter(|_| self.role == Role::Listener)
    }

    pub fn mounts(&self) -> impl Iterator<Item = Mount<'a>> + use<'a> {
        self.containers().flat_map(Slot::mounts)
    }

    pub fn volume(&self, name: &str) -> Option<&'a Volume<'a>> {
        self.volumes.get(name).map(|(_, volume)| *volume)
    }

    pub fn volume_path(&self, name: &str) -> Path {
        match self.volumes.get(name) {
            Some((index, _)) => path!(self.base => "spec", "volumes", *index),
            None => self.spec_path("volumes"),
        }
    }

    pub fn source(&self, mount: Mount) -> Source<'a> {
        self.volume(&mount.name).map_or(Source::Other, Volume::source)
    }

    pub fn is_writable(&self, mount: Mount) -> bool {
        !mount.read_only && !self.source(mount).is_read_only()
    }

    /// The mount shows an empty folder: the volume starts empty and no other container can write to it.
    /// It reads every mount of the pod, so it is not for a loop over them.
    pub fn is_unfilled(&self, mount: Mount) -> bool {
        let fills = |other: Mount| other.name == &*mount.name && !other.read_only && other.container != mount.container;
        self.source(mount).is_fresh() && !self.mounts().any(fills)
    }

    /// A StatefulSet names each claim after its pod, and so does an ephemeral volume.
    pub fn has_own_claim_at(&self, mount: Mount) -> bool {
        let (Source::Claim(claim), Some(name)) = (self.source(mount), self.metadata.name.non_empty()) else {
            return false;
        };
        !self.is_template()
            && (claim.claim_name.ends_with(name) || claim.claim_name.strip_prefix(name) == Some("-work"))
    }

    pub fn security_context(&self) -> SecurityContext {
        self.spec.security_context.unwrap_or_default()
    }

    pub fn user(&self, container: Slot) -> User {
        User::of(container.security_context, self.security_context(), &container.image)
    }

    pub fn is_windows(&self) -> bool {
        self.spec.os.name == "windows" || self.spec.node_selector.get("kubernetes.io/os") == Some("windows")
    }
}

impl<'a> Slot<'a> {
    /// The container, for as long as the pod lives rather than this copy of the slot.
    pub fn get(self) -> &'a Container<'a> {
        self.container
    }

    pub fn is_init(self) -> bool {
        self.list == "initContainers"
    }

    /// An init container that must end before the others start, unlike a sidecar.
    pub fn runs_first(self) -> bool {
        self.is_init() && self.restart_policy != "Always"
    }

    pub fn path(self) -> Path {
        path!(self.base => "spec", self.list, self.index)
    }

    pub fn mounts(self) -> impl Iterator<Item = Mount<'a>> {
        let mounts = self.container.volume_mounts.iter().enumerate();
        mounts.map(move |(index, mount)| Mount { mount, container: self, index })
    }

    pub fn mounts_at(self, folder: &str) -> impl Iterator<Item = Mount<'a>> {
        self.mounts().filter(move |mount| mount.folder() == folder)
    }

    /// The mount that holds `path`: the deepest at or above it, and of equals the last.
    pub fn mount_holding(self, path: &str) -> Option<Mount<'a>> {
        self.mounts().filter(|mount| is_within(path, mount.folder())).max_by_key(|mount| mount.folder().len())
    }
}

impl<'a> Mount<'a> {
    /// The mount, for as long as the pod lives rather than this copy.
    pub fn get(self) -> &'a VolumeMount<'a> {
        self.mount
    }

    pub fn folder(self) -> &'a str {
        self.mount.mount_path.resolved()
    }

    pub fn path(self) -> Path {
        path!(self.container.path() => "volumeMounts", self.index)
    }

    /// `volume "cache" at /home/runner`.
    pub fn describe(self) -> String {
        format!("volume {} at {}", quoted(&self.name), plain(self.folder()))
    }
}

impl<'a> Deref for Slot<'a> {
    type Target = Container<'a>;

    fn deref(&self) -> &Container<'a> {
        self.container
    }
}

impl<'a> Deref for Mount<'a> {
    type Target = VolumeMount<'a>;

    fn deref(&self) -> &VolumeMount<'a> {
        self.mount
    }
}

impl PartialEq for Slot<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.list, self.index) == (other.list, other.index)
    }
}

impl PartialEq for Mount<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.container == other.container && self.index == other.index
    }
}
