//! What depends on all of a workspace's components. It is read once, since every override asks for it.

use super::devfile::Devfile;
use super::names::{HOME_PATH, PROJECTS};
use crate::k8s::json::field;

pub struct Outline {
    pub has_imports: bool,
    /// A container of its own has the sources.
    pub mounts_sources: bool,
    /// A volume of its own outlasts the pod, so on a storage type with a claim the pod gets one.
    pub has_lasting_volume: bool,
    /// The devfile mounts the home folder, so the operator does not.
    pub has_own_home: bool,
}

impl Outline {
    pub fn of(devfile: &Devfile) -> Self {
        let mounts_sources = devfile.containers().any(|c| *field(field(c, "container"), "mountSources") != false);
        let has_lasting_projects = mounts_sources && !devfile.declares_volume(PROJECTS);
        Self {
            has_imports: devfile.imports().next().is_some(),
            mounts_sources,
            has_lasting_volume: has_lasting_projects || devfile.volumes.values().any(|ephemeral| !ephemeral),
            has_own_home: devfile.mount_paths().any(|folder| folder == HOME_PATH),
        }
    }
}
