//! The init container that does the kubelet's work.

use std::collections::BTreeSet;

use ahash::HashSet;
use serde_json::{Value, json};

use crate::facts::FactKind;
use crate::k8s::pod_view::Mount;
use crate::k8s::pointer::{Path, path};
use crate::pod::Pod;
use crate::rules::context::Context;

const NAME: &str = "podmend-fsgroup";
const SCRIPT: &str = include_str!("set_group.sh");

/// Where to add what; `None` where the pod would be refused for it.
pub fn addition(pod: &Pod, volumes: &[&str], context: &Context) -> Option<(Path, Value)> {
    let group = pod.security_context().fs_group?;
    let allows_root = match context.facts.namespace(pod.namespace) {
        // It may have become restricted since.
        _ if context.facts.is_stale(FactKind::Namespace) => false,
        Some(namespace) => !namespace.is_restricted && !namespace.is_openshift,
        None => !context.facts.is_live(),
    };
    if !allows_root || pod.containers().any(|container| container.name == NAME) {
        return None;
    }
    let volumes: HashSet<&str> = volumes.iter().copied().collect();
    let used = || pod.mounts().filter(|mount| volumes.contains(mount.name.as_str()) && pod.is_writable(*mount));
    // Only what the pod mounts is walked: a workspace's claim holds other workspaces' files too.
    let parts: BTreeSet<(&str, &str)> = used().map(|mount| (mount.get().name.as_str(), fixed_part(mount))).collect();
    let (mut mounts, mut arguments) = (Vec::new(), vec![NAME.to_owned(), group.to_string()]);
    for (index, (volume, part)) in parts.into_iter().enumerate() {
        let folder = format!("/podmend/{index}");
        mounts.push(match part {
            "" => json!({"name": volume, "mountPath": folder}),
            part => json!({"name": volume, "mountPath": folder, "subPath": part}),
        });
        arguments.push(folder);
    }
    // The resources of a container that is there already satisfy every quota and LimitRange, and add nothing to the pod's.
    let resources = pod.copy_of(&path!(used().next()?.container.path() => "resources"));
    let container = json!({
        "name": NAME,
        "image": context.policy.storage.repair_image.0,
        "command": ["sh", "-c", SCRIPT],
        "args": arguments,
        "resources": resources.filter(Value::is_object).unwrap_or_else(|| json!({})),
        "securityContext": {
            "runAsUser": 0,
            "runAsNonRoot": false,
            "allowPrivilegeEscalation": false,
            "readOnlyRootFilesystem": true,
            "capabilities": {"drop": ["ALL"], "add": ["CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID"]},
        },
        "volumeMounts": mounts,
    });
    let list = pod.spec_path("initContainers");
    if pod.spec.init_containers.is_empty() {
        return Some((list, json!([container])));
    }
    // It goes first where it may, since other init containers need the files too.
    Some((path!(list => if pod.layout.keeps_order { "-" } else { "0" }), container))
}

/// The mounted part of the volume, up to the first folder whose name depends on the environment.
fn fixed_part(mount: Mount<'_>) -> &str {
    let mount = mount.get();
    match mount.sub_path_expr.split_once("$(") {
        Some((fixed, _)) => fixed.rsplit_once('/').map_or("", |(folder, _)| folder),
        None => mount.part(),
    }
}
