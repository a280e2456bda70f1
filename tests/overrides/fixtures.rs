//! Workspaces around the overrides that a test writes.

use serde_json::{Value, json};

use crate::support::check::{Checked, check};
use crate::support::objects::{with, workspace};
use crate::support::yaml;

pub const DEFAULTS: &str = "override-defaults";
pub const INVALID: &str = "invalid-override";
pub const BUILTIN: &str = "builtin-mount-override";

pub const POD: &str = "/spec/template/attributes/pod-overrides";
pub const CONTAINER: &str = "/spec/template/components/0/attributes/container-overrides";

/// One container, `tools`, and no override.
pub fn plain() -> Value {
    workspace("components: [{name: tools, container: {image: udi}}]")
}

pub fn pod_override(patch: &str) -> Value {
    and_pod_override(plain(), patch)
}

pub fn and_pod_override(mut workspace: Value, patch: &str) -> Value {
    workspace["spec"]["template"]["attributes"]["pod-overrides"] = yaml(patch);
    workspace
}

pub fn volume(entry: &str) -> Value {
    pod_override(&format!("spec: {{volumes: [{entry}]}}"))
}

/// Two pod specs: the first on the component, the second at the top level.
pub fn in_turn(first: &str, second: &str) -> Value {
    let mut workspace = pod_override(&format!("spec: {second}"));
    workspace["spec"]["template"]["components"][0]["attributes"] = json!({"pod-overrides": {"spec": yaml(first)}});
    workspace
}

pub fn container_override(patch: &str) -> Value {
    let mut workspace = plain();
    workspace["spec"]["template"]["components"][0]["attributes"] = json!({"container-overrides": yaml(patch)});
    workspace
}

/// `tools` with these fields and these override mounts, beside the devfile volume `m2` and the pod volume `mine`.
pub fn mounts(container: &str, mounts: &str) -> Value {
    let mut workspace = container_override(&format!("volumeMounts: {mounts}"));
    let components = &mut workspace["spec"]["template"]["components"];
    components[0]["container"] = with(json!({"image": "udi"}), container);
    components.as_array_mut().unwrap().push(json!({"name": "m2", "volume": {}}));
    and_pod_override(workspace, "spec: {volumes: [{name: mine, emptyDir: {}}]}")
}

pub fn stored_as(storage: &str, mut workspace: Value) -> Value {
    workspace["spec"]["template"]["attributes"]["controller.devfile.io/storage-type"] = storage.into();
    workspace
}

pub fn in_che(workspace: Value) -> Value {
    with(workspace, "spec: {contributions: [{name: editor, kubernetes: {name: che-code-shop}}]}")
}

#[track_caller]
pub fn judged(object: Value) -> Checked {
    // The harness shows this when the test fails, and so names the row of a table.
    println!("{}", object["spec"]);
    check(&[object])
}
