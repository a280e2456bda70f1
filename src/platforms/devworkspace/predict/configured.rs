//! Traces the fields of a finished pod that come from the operator's configuration.

use serde_json::Value;

use crate::finding::origin::Origins;
use crate::finding::trail::Writer;
use crate::k8s::json::{entries, field, name_of};
use crate::k8s::pointer::{Path, Pointer, path};
use crate::platforms::devworkspace::names::RESOURCE_FIELDS;
use crate::platforms::devworkspace::settings::Settings;

/// `devfile` is the place of the devfile.
pub fn trace(origins: &mut Origins, pod: &Value, settings: &Settings, devfile: &Pointer) {
    if !settings.is_whole() {
        return;
    }
    origins.has_security_contexts = true;
    let mut claim = |place: Path, key: &str, within: Path| {
        if origins.writer_of(&place) == Writer::Controller {
            origins.set(place, settings.origin(key, &within, devfile));
        }
    };
    let (spec, keys) = (field(pod, "spec"), |map: &Value| {
        map.as_object().into_iter().flat_map(|map| map.keys().cloned()).collect::<Vec<_>>()
    });
    for key in keys(field(spec, "securityContext")) {
        claim(path!("spec", "securityContext", &key), "podSecurityContext", path!(&key));
    }
    let (context_keys, defaults) =
        (keys(settings.get("containerSecurityContext")), settings.get("defaultContainerResources"));
    for list in ["initContainers", "containers"] {
        // The configuration has other keys for that one.
        for (index, _) in entries(spec, list).filter(|(_, container)| name_of(container) != "project-clone") {
            let place = path!("spec", list, index);
            for key in &context_keys {
                claim(path!(place => "securityContext", key), "containerSecurityContext", path!(key));
            }
            for (_, side, resource) in RESOURCE_FIELDS {
                if !field(field(defaults, side), resource).is_null() {
                    claim(
                        path!(place => "resources", side, resource),
                        "defaultContainerResources",
                        path!(side, resource),
                    );
                }
            }
        }
    }
}
