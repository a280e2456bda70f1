//! What a workspace's imports add that its own overrides may refer to.

use ahash::HashSet;

use super::devfile::mount_path;
use super::flat::Layer;
use super::names::{PROJECTS, STORAGE_TYPE};
use super::overrides::Target;
use super::resolved::Resolved;
use crate::k8s::json::{entries, field, name_of, text_at};

#[derive(Default)]
pub struct Imported {
    /// An import could not be read, or the devfile is itself to be imported.
    pub is_partial: bool,
    /// Of devfiles and of `pod-overrides`.
    pub volumes: HashSet<String>,
    /// Where some container of the whole has a mount.
    pub folders: HashSet<String>,
    /// An import has a say in whether the pod gets a claim.
    pub changes_storage: bool,
}

impl Imported {
    pub fn of(Resolved { devfile, flat, .. }: &Resolved) -> Self {
        let mut imported = Self { is_partial: devfile.is_template, ..Self::default() };
        if devfile.imports().next().is_none() {
            return imported;
        }
        imported.is_partial |= flat.is_partial;
        imported.changes_storage = flat.attribute(STORAGE_TYPE).is_some_and(|storage| !storage.is_own());
        for component in &flat.components {
            if component.volume.is_object() {
                imported.volumes.insert(component.name.to_owned());
                imported.changes_storage |= component.name == PROJECTS && !devfile.declares_volume(PROJECTS);
            }
            imported.folders.extend(entries(&component.container, "volumeMounts").map(|(_, mount)| mount_path(mount)));
            if component.mounts_sources() {
                imported.folders.insert(text_at(&component.container, "/sourceMapping").to_owned());
            }
        }
        let key = Target::Pod.attribute();
        let of_components = flat.components.iter().filter_map(|component| component.attribute(key));
        for Layer { value, .. } in of_components.chain(flat.attribute(key)) {
            let volumes = entries(field(value, "spec"), "volumes");
            imported.volumes.extend(volumes.map(|(_, volume)| name_of(volume).to_owned()));
        }
        imported
    }
}
