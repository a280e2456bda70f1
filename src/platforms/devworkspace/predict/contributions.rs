//! Merges the containers that are marked as contributions, such as an editor's, into one of the user's.

use super::resources;
use crate::k8s::json::set;
use crate::platforms::devworkspace::flat::{Component, Flat, patch};
use crate::platforms::devworkspace::names::TAKES_CONTRIBUTIONS;

/// The container that is marked for it, else the first that is the user's or the parent's.
fn host<'a>(flat: &Flat<'a>) -> Option<&'a str> {
    let containers = || flat.components.iter().filter(|c| c.container.is_object() && !c.is_contribution());
    let marked = containers().find(|component| component.flag(TAKES_CONTRIBUTIONS) == Some(true));
    let first =
        || containers().find(|component| component.flag(TAKES_CONTRIBUTIONS).is_none() && !component.is_from_plugin);
    marked.or_else(first).map(|component| component.name)
}

/// With no host, each stays a container of its own.
pub fn merge(flat: &mut Flat) {
    if flat.che_metadata.is_some() {
        // Of the editor that Che will add, this much is the same for all.
        let name = host(flat);
        let hosts = flat.components.iter_mut().filter(|component| Some(component.name) == name);
        hosts.for_each(|host| set(&mut host.container, "sourceMapping", "/projects"));
    }
    let Some(name) = flat.components.iter().any(Component::is_contribution).then(|| host(flat)).flatten() else {
        return;
    };
    let contributions: Vec<Component> =
        flat.components.extract_if(.., |component| component.is_contribution()).collect();
    let Some(host) = flat.components.iter_mut().find(|component| component.name == name) else { return };
    resources::fill_defaults(&mut host.container);
    for mut contribution in contributions {
        resources::add(&mut host.container, &mut contribution.container);
        set(&mut contribution.container, "image", "");
        patch(&mut host.container, &contribution.container);
        host.layers.append(&mut contribution.layers);
    }
}
