//! A pod's containers, mounts and volumes, each with its place.

use std::ops::Deref;
use std::sync::LazyLock;

use ahash::HashMap;

use super::mount_path::is_within;
use super::object::Metadata;
use super::pointer::{Path, path};
use super::security::SecurityContext;
use super::spec::{Container, PodSpec, VolumeMount};
use super::volume::{Volume, VolumeSource};
use crate::text::{plain, quoted};

pub struct PodView<'a> {
    pub metadata: &'a Metadata<'a>,
    pub spec: &'a PodSpec<'a>,
    volumes: HashMap<&'a str, (usize, &'a Volume<'a>)>,
}

/// A container, and where it stands.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    container: &'a Container<'a>,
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

impl<'a> PodView<'a> {
    pub fn new(metadata: &'a Metadata<'a>, spec: &'a PodSpec<'a>) -> Self {
        let volumes = spec.volumes.iter().enumerate().rev().map(|entry| (entry.1.name.as_str(), entry)).collect();
        Self { metadata, spec, volumes }
    }

    pub fn spec_path(&self, field: &str) -> Path {
        path!("spec", field)
    }

    /// Main containers first, then init containers.
    pub fn containers(&self) -> impl Iterator<Item = Slot<'a>> + use<'a> {
        let slots = |list: &'static str, containers: &'a [Container<'a>]| {
            containers.iter().enumerate().map(move |(index, container)| Slot { container, list, index })
        };
        slots("containers", &self.spec.containers).chain(slots("initContainers", &self.spec.init_containers))
    }

    pub fn container(&self, name: &str) -> Option<Slot<'a>> {
        self.containers().find(|slot| !slot.is_init() && slot.name == name)
    }

    pub fn mounts(&self) -> impl Iterator<Item = Mount<'a>> + use<'a> {
        self.containers().flat_map(Slot::mounts)
    }

    pub fn volume(&self, name: &str) -> Option<&'a Volume<'a>> {
        self.volumes.get(name).map(|(_, volume)| *volume)
    }

    pub fn volume_path(&self, name: &str) -> Path {
        match self.volumes.get(name) {
            Some((index, _)) => path!("spec", "volumes", *index),
            None => self.spec_path("volumes"),
        }
    }

    pub fn source(&self, mount: Mount) -> VolumeSource<'a> {
        self.volume(&mount.name).map_or(VolumeSource::Other, Volume::source)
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

    pub fn security_context(&self) -> &'a SecurityContext<'a> {
        static NONE: LazyLock<SecurityContext> = LazyLock::new(SecurityContext::default);
        self.spec.security_context.as_ref().unwrap_or(&NONE)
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
        path!("spec", self.list, self.index)
    }

    /// The entry that sets a variable, or the list that lacks it.
    pub fn env_path(self, name: &str) -> Path {
        match self.container.env.iter().rposition(|variable| variable.name == name) {
            Some(index) => path!(self.path() => "env", index),
            None => path!(self.path() => "env"),
        }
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
