//! Storage objects, with names as long as those in a real cluster.

use serde_json::{Value, json};

use crate::support::objects::{runner_pod, with};

pub const VOLUME_NAME: &str = "pvc-3f2b8c1e-7d4a-4e59-b6a0-91c5d2e8f743";
pub const RWO: &str = "ReadWriteOnce";
pub const RWX: &str = "ReadWriteMany";

/// `rest` is YAML for the inside of a map, here and below.
pub fn class(provisioner: &str, rest: &str) -> Value {
    let class = json!({"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "shared-premium"}, "provisioner": provisioner});
    with(class, &format!("{{{rest}}}"))
}

pub fn driver(name: &str, policy: &str) -> Value {
    json!({"apiVersion": "storage.k8s.io/v1", "kind": "CSIDriver", "metadata": {"name": name}, "spec": {"fsGroupPolicy": policy}})
}

pub fn namespace(metadata: &str) -> Value {
    with(
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "ci"}}),
        &format!("metadata: {{{metadata}}}"),
    )
}

pub fn claim(mode: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data", "namespace": "ci"},
           "spec": {"accessModes": [mode], "storageClassName": "shared-premium"}})
}

/// A claim, and the volume that a provisioner made for it. With no provisioner, the volume was made by hand.
pub fn bound(provisioner: &str, mode: &str, spec: &str) -> Vec<Value> {
    let annotations =
        if provisioner.is_empty() { json!({}) } else { json!({"pv.kubernetes.io/provisioned-by": provisioner}) };
    let volume = json!({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": VOLUME_NAME, "annotations": annotations},
                        "spec": {"accessModes": [mode], "storageClassName": "shared-premium"}});
    vec![with(volume, &format!("spec: {{{spec}}}")), with(claim(mode), &format!("spec: {{volumeName: {VOLUME_NAME}}}"))]
}

pub fn and(mut objects: Vec<Value>, object: Value) -> Vec<Value> {
    objects.push(object);
    objects
}

/// The spec of a runner whose work folder is an ephemeral volume of the class.
pub fn work_spec(mode: &str, context: &str) -> String {
    format!(
        "securityContext: {{{context}}}
containers: [{{name: runner, volumeMounts: [{{name: work, mountPath: /home/runner/_work}}]}}]
volumes: [{{name: work, ephemeral: {{volumeClaimTemplate: {{spec: {{accessModes: [{mode}], storageClassName: shared-premium}}}}}}}}]"
    )
}

pub fn working(mode: &str, context: &str) -> Value {
    runner_pod(&work_spec(mode, context))
}

/// A runner that keeps a cache on the claim.
pub fn caching(context: &str) -> Value {
    runner_pod(&format!(
        "securityContext: {{{context}}}
containers: [{{name: runner, volumeMounts: [{{name: dependency-caches, mountPath: /cache}}]}}]
volumes: [{{name: dependency-caches, persistentVolumeClaim: {{claimName: data}}}}]"
    ))
}

/// `object` with the value at a JSON Pointer added or replaced.
pub fn set(object: Value, pointer: &str, value: &str) -> Value {
    let patch = json!([{"op": "add", "path": pointer, "value": crate::support::yaml(value)}]);
    crate::support::check::patched(&object, &patch)
}
