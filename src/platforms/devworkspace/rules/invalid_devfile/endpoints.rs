//! An endpoint's name is unique in the workspace, and its port belongs to one container.

use ahash::{HashMap, HashSet};

use super::checks::{ENDPOINT_NAME, ENDPOINT_PORT};
use super::judge::{FAILS, Judge, blamed};
use crate::k8s::json::{entries, name_of};
use crate::platforms::devworkspace::flat::{COMPONENT_KINDS, Layer};
use crate::platforms::devworkspace::resolved::Resolved;
use crate::text::quoted;

pub fn check(resolved: &Resolved, judge: &mut Judge) {
    let host = resolved.host();
    let contributions = resolved.flat.components.iter().filter(|component| component.is_contribution());
    let contributed = contributions.flat_map(|component| entries(&component.container, "endpoints"));
    let contributed: HashSet<&str> = contributed.map(|(_, endpoint)| name_of(endpoint)).collect();
    let mut merged = HashSet::default();
    let mut names: HashMap<&str, (&str, Layer)> = HashMap::default();
    let mut ports: HashMap<i64, (&str, Layer)> = HashMap::default();
    for (component, entry) in resolved.components() {
        if component.is_contribution() && !resolved.knows_host() {
            continue;
        }
        let (kind, merged_into) = (entry.kind(COMPONENT_KINDS), host.filter(|_| component.is_contribution()));
        let owner = merged_into.unwrap_or(component.name);
        for endpoint in entry.list(kind, "endpoints").iter().filter(|endpoint| !endpoint.name.is_empty()) {
            // In the host, a contribution's endpoint takes the place of any other of its name.
            let is_replaced = match merged_into {
                Some(_) => !merged.insert(endpoint.name),
                None => host == Some(owner) && contributed.contains(endpoint.name),
            };
            if is_replaced {
                continue;
            }
            let name = endpoint.first.field("name");
            if let Some((other, earlier)) = names.insert(endpoint.name, (owner, name.clone())) {
                let holders =
                    if other == owner { quoted(owner) } else { format!("{} and {}", quoted(other), quoted(owner)) };
                let message = format!("two endpoints of {holders} are named {}, {FAILS}", quoted(endpoint.name));
                judge
                    .fault(ENDPOINT_NAME, blamed(&earlier, &name), message)
                    .about(endpoint.name)
                    .fix("rename one of them");
            }
            let port = endpoint.field(&["targetPort"]);
            let Some(number) = port.value.as_i64().filter(|_| kind == "container") else { continue };
            let (other, earlier) = ports.entry(number).or_insert_with(|| (owner, port.clone()));
            if *other != owner {
                let message =
                    format!("containers {} and {} both have port {number}, {FAILS}", quoted(other), quoted(owner));
                judge
                    .patchable(ENDPOINT_PORT, blamed(earlier, &port), message)
                    .about(&number.to_string())
                    .fix("they share one network: move one to another port");
            }
        }
    }
}
