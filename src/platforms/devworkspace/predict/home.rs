//! The lasting home that the operator's configuration may give every workspace.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::containers::{Container, Containers, mount};
use super::resources;
use crate::finding::origin::Origin;
use crate::k8s::json::{append, entries, field, name_of, set, text_at};
use crate::platforms::devworkspace::devfile::Storage;
use crate::platforms::devworkspace::flat::{Component, Flat, Layer};
use crate::platforms::devworkspace::names::{HOME, HOME_INIT, HOME_PATH, PROJECTS};
use crate::platforms::devworkspace::settings::Settings;

static VOLUME: LazyLock<Value> = LazyLock::new(|| json!({"name": HOME, "volume": {}}));

/// Returns whether it was added. `origin` is that of what the operator adds.
pub fn add_volume(flat: &mut Flat, storage: Storage, settings: &Settings, origin: &Origin) -> bool {
    let is_at_home = |(_, mount): (usize, &Value)| text_at(mount, "/path") == HOME_PATH;
    let has_own =
        flat.components.iter().any(|own| own.name == HOME || entries(&own.container, "volumeMounts").any(is_at_home));
    let mut configured = settings.get("initContainers").as_array().into_iter().flatten();
    let is_wanted = storage != Storage::Ephemeral || configured.any(|container| name_of(container) == HOME_INIT);
    if settings.keeps_home() != Some(true) || has_own || !is_wanted {
        return false;
    }
    for component in &mut flat.components {
        append(component.container.to_mut(), "volumeMounts", [json!({"name": HOME, "path": HOME_PATH})]);
    }
    flat.components.push(Component::new(Layer { value: &VOLUME, trail: origin.clone().into() }));
    true
}

/// It fills the new home from the image of the workspace's first container.
pub fn add_init_container(containers: &mut Containers, settings: &Settings, context: &Value) {
    let is_own = |container: &&Container| container.component.is_some_and(|component| !component.is_from_plugin);
    let Some(first) = containers.main.iter().find(is_own) else { return };
    if *field(settings.get("persistUserHome"), "disableInitContainer") == true {
        return;
    }
    let mut value = json!({"name": HOME_INIT, "image": field(&first.value, "image"), "command": ["/bin/sh", "-c"]});
    set(&mut value, "resources", resources::by_default(settings));
    set(&mut value, "securityContext", context.clone());
    append(&mut value, "volumeMounts", [mount(HOME, HOME_PATH), mount(PROJECTS, "/projects")]);
    let place = containers.init.iter().take_while(|container| container.component.is_none()).count();
    containers.init.insert(place, Container { value, component: None });
}
