//! A listener is the controller's own pod, with chosen fields of the template put into it.

use serde_json::{Value, json};

use super::common::{labels, pairs_of, proxy_variables, version, with_annotations};
use crate::finding::origin::{Origin, Origins};
use crate::k8s::json::{append, entries, field, name_of, set};
use crate::k8s::pointer::{Path, Pointer, path};
use crate::platforms::arc::names::{
    LISTENER_COMPONENT, LISTENER_CONFIG_FILE, LISTENER_CONFIG_FOLDER, LISTENER_CONFIG_VOLUME,
};
use crate::platforms::arc::scale_set::LISTENER_TEMPLATE;
use crate::platforms::platform::Written;
use crate::pod::{Claims, Prediction, pod_of};

/// The template's other fields replace the controller's.
const DROPPED_FROM_POD: [&str; 6] = [
    "serviceAccountName",
    "serviceAccount",
    "automountServiceAccountToken",
    "resources",
    "hostnameOverride",
    "workloadRef",
];
const DROPPED_FROM_CONTAINER: [&str; 1] = ["restartPolicyRules"];
/// The template's entries come after the controller's.
const APPENDED: [&str; 3] = ["env", "volumeMounts", "volumes"];

pub fn predict(scale_set: Written) -> Prediction {
    let template = field(scale_set.spec, "listenerTemplate");
    let name = format!("{}-xxxxxxxx-listener", scale_set.metadata.display_name());
    let mut origins = Origins::new(Origin::Author(LISTENER_TEMPLATE.to_buf()));
    let mut spec = json!({
        "serviceAccountName": name,
        "nodeSelector": {"kubernetes.io/os": "linux"},
        "restartPolicy": "Never",
        "containers": [],
        "volumes": [{"name": LISTENER_CONFIG_VOLUME, "secret": {"secretName": format!("{name}-config")}}],
    });
    // A template with no grace period takes the controller's away.
    if !template.is_object() {
        set(&mut spec, "terminationGracePeriodSeconds", 60);
    }
    let (written, place) = (field(template, "spec"), path!(LISTENER_TEMPLATE => "spec"));
    let is_taken = |key: &str| key != "containers" && !DROPPED_FROM_POD.contains(&key);
    Merge { origins: &mut origins, in_pod: path!("spec"), in_source: &place }.apply(&mut spec, written, is_taken);

    let (mut listener, mut sidecars) = (own_container(scale_set, &name), Vec::new());
    let first = path!("spec", "containers", 0);
    origins.set(first.clone(), Origin::Controller(LISTENER_TEMPLATE.to_buf()));
    for (index, container) in entries(written, "containers") {
        let place = path!(place => "containers", index);
        if name_of(container) != "listener" {
            sidecars.push(container.clone());
            origins.set(path!("spec", "containers", sidecars.len()), Origin::Author(place));
        } else if sidecars.is_empty() {
            // After a sidecar, the controller merges into a stale copy of its container, and the settings are lost.
            origins.set(first.clone(), Origin::Author(place.clone()));
            let merge = Merge { origins: &mut origins, in_pod: first.clone(), in_source: &place };
            merge.apply(&mut listener, container, |key| !DROPPED_FROM_CONTAINER.contains(&key));
        }
    }
    append(&mut spec, "containers", [listener].into_iter().chain(sidecars));

    let labels: Value = pairs_of(template, "labels").chain(labels(scale_set, LISTENER_COMPONENT)).collect();
    let metadata = json!({"name": name, "labels": labels});
    Prediction {
        pod: pod_of(with_annotations(metadata, template), spec),
        origins,
        is_complete: true,
        claims: Claims::default(),
        is_only_one: true,
        is_beside_source: false,
        stock_containers: 0,
        maker: None,
    }
}

fn own_container(scale_set: Written, pod_name: &str) -> Value {
    let mut container = json!({
        "name": "listener",
        "image": format!("ghcr.io/actions/gha-runner-scale-set-controller:{}", version(scale_set)),
        "command": ["/ghalistener"],
        "env": [{"name": "LISTENER_CONFIG_PATH", "value": LISTENER_CONFIG_FILE}],
        "volumeMounts": [{"name": LISTENER_CONFIG_VOLUME, "mountPath": LISTENER_CONFIG_FOLDER, "readOnly": true}],
    });
    append(&mut container, "env", proxy_variables(scale_set, &format!("{pod_name}-proxy")));
    container
}

/// Puts one map of the template into the pod.
struct Merge<'a> {
    origins: &'a mut Origins,
    in_pod: Path,
    in_source: &'a Pointer,
}

impl Merge<'_> {
    fn apply(mut self, own: &mut Value, written: &Value, is_taken: impl Fn(&str) -> bool) {
        APPENDED.into_iter().for_each(|list| self.append(own, written, list));
        for (key, value) in written.as_object().into_iter().flatten() {
            let is_unset = value.is_null() || value == "" || (key == "command" && *value == json!([]));
            if !is_unset && is_taken(key) && !APPENDED.contains(&key.as_str()) {
                set(own, key, value.clone());
            }
        }
    }

    fn append(&mut self, own: &mut Value, written: &Value, list: &str) {
        let Some(Value::Array(merged)) = own.get_mut(list) else { return };
        self.origins.set(path!(self.in_pod => list), Origin::Controller(self.in_source.to_buf()));
        for (index, entry) in entries(written, list) {
            self.origins
                .set(path!(self.in_pod => list, merged.len()), Origin::Author(path!(self.in_source => list, index)));
            merged.push(entry.clone());
        }
    }
}
