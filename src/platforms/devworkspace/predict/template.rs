//! The pod around the containers: the operator's template, with every `pod-overrides` applied.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::trace;
use crate::finding::origin::Origins;
use crate::k8s::json::{field, find_mut, object, set};
use crate::k8s::merge::apply;
use crate::k8s::merging::Merging;
use crate::platforms::devworkspace::flat::{Flat, Layer};
use crate::platforms::devworkspace::names::{CREATOR_LABEL, ID_LABEL, NAME_LABEL, USUAL_UID};
use crate::platforms::devworkspace::overrides::Target;
use crate::platforms::devworkspace::settings::Settings;
use crate::platforms::platform::Written;
use crate::pod::pod_of;

/// The security contexts that the operator gives.
pub struct Defaults {
    pod_context: Value,
    pub container_context: Value,
}

impl Defaults {
    pub fn of(settings: &Settings) -> Self {
        let mut defaults = Self::usual(settings.is_openshift);
        for (context, key) in [
            (&mut defaults.pod_context, "podSecurityContext"),
            (&mut defaults.container_context, "containerSecurityContext"),
        ] {
            if settings.get(key).is_object() {
                json_patch::merge(context, settings.get(key));
            }
        }
        defaults
    }

    fn usual(is_openshift: bool) -> Self {
        if is_openshift {
            let container_context = json!({
                "readOnlyRootFilesystem": false,
                "runAsNonRoot": true,
                "allowPrivilegeEscalation": false,
                "capabilities": {"drop": ["ALL"]},
            });
            return Self { pod_context: json!({}), container_context };
        }
        static POD_CONTEXT: LazyLock<Value> = LazyLock::new(
            || json!({"runAsUser": USUAL_UID, "runAsGroup": 0, "runAsNonRoot": true, "fsGroup": USUAL_UID}),
        );
        Self { pod_context: POD_CONTEXT.clone(), container_context: json!({}) }
    }
}

pub fn build(workspace: Written, id: &str, defaults: Defaults, volumes: Vec<Value>) -> Value {
    let labels = object([
        (ID_LABEL, id.into()),
        (NAME_LABEL, workspace.metadata.display_name().into()),
        (CREATOR_LABEL, workspace.metadata.labels.get(CREATOR_LABEL).unwrap_or_default().into()),
    ]);
    let spec = object([
        ("serviceAccountName", [id, "-sa"].concat().into()),
        ("restartPolicy", "Always".into()),
        ("terminationGracePeriodSeconds", 10.into()),
        ("securityContext", defaults.pod_context),
        ("volumes", volumes.into()),
    ]);
    object([("metadata", object([("labels", labels)])), ("spec", spec)])
}

pub fn with_overrides(built: Value, flat: &Flat, origins: &mut Origins, unknown: &mut Vec<String>) -> Value {
    let key = Target::Pod.attribute();
    let of_components = flat.components.iter().filter_map(|component| component.attribute(key));
    let patches: Vec<Layer> =
        of_components.chain(flat.attribute_parts(key)).filter(|patch| !patch.value.is_null()).collect();
    let mut pod = built;
    if !patches.is_empty() {
        match merged(&pod, &patches) {
            Some(merged) => {
                trace::pod_overrides(origins, &merged, &patches);
                pod = merged;
            }
            None => unknown.push("the operator fails on its pod-overrides, which are left out".to_owned()),
        }
    }
    let runtime_class = flat.text_attribute("controller.devfile.io/runtime-class");
    if let Some(spec) = find_mut(&mut pod, "spec").filter(|_| !runtime_class.is_empty()) {
        set(spec, "runtimeClassName", runtime_class);
    }
    pod
}

fn merged(built: &Value, patches: &[Layer]) -> Option<Value> {
    let mut pod = Merging::Plain(built.clone());
    patches.iter().try_for_each(|patch| apply(&mut pod, patch.value)).ok()?;
    let pod = pod.finish();
    let spec = field(&pod, "spec");
    let has_containers = Target::Pod.forbidden().iter().any(|list| !field(spec, list).is_null());
    (spec.is_object() && field(&pod, "metadata").is_object() && !has_containers).then_some(pod)
}

/// As the Deployment's ReplicaSet makes it of the template.
pub fn into_pod(mut template: Value, workspace: Written, id: &str) -> Value {
    let mut take = |key: &str| find_mut(&mut template, key).map(Value::take).unwrap_or_default();
    let (mut metadata, spec) = (take("metadata"), take("spec"));
    let replica_set = [id, "-xxxxxxxxxx"].concat();
    set(&mut metadata, "name", [&replica_set, "-xxxxx"].concat());
    set(&mut metadata, "namespace", workspace.namespace);
    static OWNER: LazyLock<Value> = LazyLock::new(
        || json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": null, "uid": "xxxxxxxx", "controller": true}),
    );
    let mut owner = OWNER.clone();
    set(&mut owner, "name", replica_set);
    set(&mut metadata, "ownerReferences", vec![owner]);
    pod_of(metadata, spec)
}
