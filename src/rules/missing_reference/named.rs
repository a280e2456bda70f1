//! The objects that a pod's spec names and cannot do without.

use ahash::HashSet;
use serde_json::Value;

use super::checks;
use super::reference::Reference;
use crate::finding::rule::Check;
use crate::k8s::json::{entries, field, name_of, text_at};
use crate::k8s::kind::{ACCOUNT, CONFIG_MAP, Kind, PRIORITY_CLASS, RUNTIME_CLASS, SECRET};
use crate::k8s::object::SPEC;
use crate::k8s::pointer::{Path, Pointer, path};
use crate::pod::Pod;

type Sort = (Check, &'static Kind);

const A_SECRET: Sort = (checks::SECRET, SECRET);
const A_CONFIG_MAP: Sort = (checks::CONFIG_MAP, CONFIG_MAP);

const REFUSED: &str = "the API server refuses the pod";
const UNMOUNTED: &str = "the pod waits in ContainerCreating";
const UNCONFIGURED: &str = "the container waits in CreateContainerConfigError";
const UNPULLED: &str = "an image that needs it cannot be pulled";

/// It makes Secrets of what it fetches, but only once a pod mounts it.
const SECRETS_STORE: &str = "secrets-store.csi.k8s.io";

struct Finder<'a> {
    pod: &'a Pod<'a>,
    found: Vec<Reference<'a>>,
}

/// All but its claims and pull secrets.
pub fn needs<'a>(pod: &'a Pod<'a>, spec: &'a Value) -> Vec<Reference<'a>> {
    let mut finder = Finder { pod, found: Vec::new() };
    // The API server has seen to these for a pod that it holds.
    if pod.metadata.uid.is_empty() {
        finder.add_admitted(spec);
    }
    // The kubelet leaves out a volume that no container mounts.
    let mounted: HashSet<&str> = pod.mounts().map(|mount| mount.get().name.as_str()).collect();
    for (index, volume) in entries(spec, "volumes").filter(|(_, volume)| mounted.contains(name_of(volume))) {
        finder.add_volume(volume, &path!(SPEC => "volumes", index));
    }
    for list in ["containers", "initContainers"] {
        for (index, container) in entries(spec, list) {
            finder.add_environment(container, &path!(SPEC => list, index));
        }
    }
    if entries(spec, "volumes").any(|(_, volume)| text_at(volume, "/csi/driver") == SECRETS_STORE) {
        finder.found.retain(|reference| reference.kind != SECRET);
    }
    finder.found
}

pub fn pull_secrets<'a>(pod: &'a Pod<'a>, spec: &'a Value) -> Vec<Reference<'a>> {
    let mut finder = Finder { pod, found: Vec::new() };
    for (index, secret) in entries(spec, "imagePullSecrets") {
        finder.add((checks::PULL_SECRET, SECRET), secret, path!(SPEC => "imagePullSecrets", index), "name", UNPULLED);
    }
    finder.found
}

impl<'a> Finder<'a> {
    /// `holder` is the map at `place` that has the name under `key`.
    fn add(&mut self, (check, kind): Sort, holder: &'a Value, place: Path, key: &str, effect: &'static str) {
        let Some(name) = field(holder, key).as_str() else { return };
        let (pod, path) = (self.pod, path!(place => key));
        if *field(holder, "optional") != true && pod.knows_namespace() && !pod.is_given(kind, name, &path) {
            self.found.push(Reference { check, kind, namespace: pod.namespace, name, path, effect });
        }
    }

    fn add_admitted(&mut self, spec: &'a Value) {
        let key = if text_at(spec, "/serviceAccountName").is_empty() { "serviceAccount" } else { "serviceAccountName" };
        if field(spec, key) != "default" {
            self.add((checks::ACCOUNT, ACCOUNT), spec, SPEC.to_buf(), key, REFUSED);
        }
        for (check, kind, key) in [
            (checks::PRIORITY_CLASS, PRIORITY_CLASS, "priorityClassName"),
            (checks::RUNTIME_CLASS, RUNTIME_CLASS, "runtimeClassName"),
        ] {
            let name = field(spec, key).as_str().unwrap_or_default();
            self.found.push(Reference { check, kind, namespace: "", name, path: path!(SPEC => key), effect: REFUSED });
        }
    }

    fn add_volume(&mut self, volume: &'a Value, place: &Pointer) {
        for (sort, source, key) in [
            (A_SECRET, "secret", "secretName"),
            (A_SECRET, "azureFile", "secretName"),
            (A_CONFIG_MAP, "configMap", "name"),
        ] {
            self.add(sort, field(volume, source), path!(place => source), key, UNMOUNTED);
        }
        let of_driver = field(field(volume, "csi"), "nodePublishSecretRef");
        self.add(A_SECRET, of_driver, path!(place => "csi", "nodePublishSecretRef"), "name", UNMOUNTED);
        for (index, source) in entries(field(volume, "projected"), "sources") {
            for (sort, key) in [(A_SECRET, "secret"), (A_CONFIG_MAP, "configMap")] {
                self.add(
                    sort,
                    field(source, key),
                    path!(place => "projected", "sources", index, key),
                    "name",
                    UNMOUNTED,
                );
            }
        }
    }

    fn add_environment(&mut self, container: &'a Value, place: &Pointer) {
        for (index, variable) in entries(container, "env") {
            for (sort, key) in [(A_SECRET, "secretKeyRef"), (A_CONFIG_MAP, "configMapKeyRef")] {
                let selector = field(field(variable, "valueFrom"), key);
                self.add(sort, selector, path!(place => "env", index, "valueFrom", key), "name", UNCONFIGURED);
            }
        }
        for (index, source) in entries(container, "envFrom") {
            for (sort, key) in [(A_SECRET, "secretRef"), (A_CONFIG_MAP, "configMapRef")] {
                self.add(sort, field(source, key), path!(place => "envFrom", index, key), "name", UNCONFIGURED);
            }
        }
    }
}
