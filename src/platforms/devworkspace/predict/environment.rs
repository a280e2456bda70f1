//! The variables that every container of a workspace gets. No check reads them.

use super::containers::{Containers, variable};
use crate::k8s::json::{Size, append};
use crate::platforms::devworkspace::flat::Flat;
use crate::platforms::devworkspace::names::{ASKPASS_PATH, CREATOR_LABEL, METADATA_PATH};
use crate::platforms::platform::Written;

/// In all containers together.
const MAX_BYTES: usize = 64 << 20;

pub fn add(containers: &mut Containers, flat: &Flat, workspace: Written, id: &str, unknown: &mut Vec<String>) {
    let mut variables = vec![
        variable("DEVWORKSPACE_NAMESPACE", workspace.namespace),
        variable("DEVWORKSPACE_NAME", workspace.metadata.display_name()),
        variable("DEVWORKSPACE_ID", id),
        variable("DEVWORKSPACE_CREATOR", workspace.metadata.labels.get(CREATOR_LABEL).unwrap_or_default()),
        variable("DEVWORKSPACE_IDLE_TIMEOUT", "15m"),
        variable("SSH_ASKPASS", ASKPASS_PATH),
        variable("DISPLAY", ":0"),
    ];
    let of_components = flat.components.iter().filter_map(|component| component.attribute("workspaceEnv"));
    let lists = flat.attribute("workspaceEnv").into_iter().chain(of_components);
    variables.extend(lists.filter_map(|list| list.value.as_array()).flatten().cloned());
    let bytes: usize = variables.iter().map(|variable| Size::of(variable).bytes()).sum();
    if bytes * containers.values().count() > MAX_BYTES {
        return unknown.push("the variables that all its containers share are too long to show".to_owned());
    }
    containers.values().for_each(|container| append(container, "env", variables.iter().cloned()));
}

/// These come after the storage has added its own container.
pub fn add_metadata(containers: &mut Containers) {
    let variables = [
        variable("DEVWORKSPACE_METADATA", METADATA_PATH),
        variable("DEVWORKSPACE_FLATTENED_DEVFILE", &format!("{METADATA_PATH}/flattened.devworkspace.yaml")),
        variable("DEVWORKSPACE_ORIGINAL_DEVFILE", &format!("{METADATA_PATH}/original.devworkspace.yaml")),
    ];
    containers.values().for_each(|container| append(container, "env", variables.clone()));
}
