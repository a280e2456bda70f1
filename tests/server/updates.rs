//! Which repairs an update gets.

use serde_json::Value;

use crate::support::example;
use crate::support::objects::{scale_set, template_of, with};
use crate::support::server::{Server, patch_of, review_of};

const RESTART_POLICY: &str = "/spec/template/spec/restartPolicy";
const MODE: &str = "/spec/template/attributes/pod-overrides/spec/volumes/0/secret/defaultMode";
const RESTRICTED: &str = "metadata:
  labels: {controller.devfile.io/creator: alice-uid}
  annotations: {controller.devfile.io/restricted-access: 'true'}";

/// The paths that are patched when `user` replaces `old` with `new`.
fn repairs_for(server: &Server, user: &str, old: &Value, new: &Value) -> Vec<String> {
    let mut review = with(review_of(new), &format!("request: {{operation: UPDATE, userInfo: {{uid: {user}-uid}}}}"));
    review["request"]["oldObject"] = old.clone();
    let response = server.review("mutate", &review);
    assert_eq!((&response["allowed"], response.get("warnings")), (&Value::Bool(true), None));
    patch_of(&response).as_array().unwrap().iter().map(|operation| operation["path"].as_str().unwrap().into()).collect()
}

fn repairs(server: &Server, old: &Value, change: &str) -> Vec<String> {
    repairs_for(server, "bob", old, &with(old.clone(), change))
}

#[test]
fn a_runner_template_that_works_is_repaired_only_when_it_changes() {
    let server = Server::start("", &[]);
    let stored = with(
        scale_set("restartPolicy: null"),
        "spec: {template: {metadata: {labels: {tier: '1'}}, spec: {overhead: {cpu: 500m}}}}",
    );
    for change in [
        "{}",
        "spec: {maxRunners: 3}",
        "spec: {listenerTemplate: {spec: {containers: [{name: listener}]}}}",
        // What a typed client adds to a template that it does not change.
        "spec: {template: {metadata: {annotations: {}}, spec: {tolerations: [], securityContext: {}}}}",
        "spec: {template: {spec: {hostNetwork: false, overhead: {cpu: 0.5}}}}",
    ] {
        assert_eq!(repairs(&server, &stored, change), [""; 0], "{change}");
    }
    let unquoted = "spec: {template: {metadata: {labels: {tier: 1}}}}";
    assert_eq!(repairs(&server, &stored, unquoted), ["/spec/template/metadata/labels/tier"]);
    assert_eq!(repairs(&server, &stored, "spec: {listenerTemplate: {}}"), ["/spec/listenerTemplate/spec"]);
    assert_eq!(repairs(&server, &stored, "spec: {template: {spec: {hostname: other}}}"), [RESTART_POLICY]);
    assert_eq!(repairs_for(&server, "bob", &scale_set("{}"), &scale_set("restartPolicy: null")), [RESTART_POLICY]);
}

#[test]
fn what_is_sure_to_be_broken_is_mended_by_its_authors_next_write_and_by_no_controllers() {
    let server = Server::start("", &[]);
    let no_listener = with(scale_set("restartPolicy: null"), "spec: {listenerTemplate: {metadata: {labels: {a: b}}}}");
    let template = template_of(example("workspace-default-mode"));
    for (stored, repair) in [
        (no_listener, "/spec/listenerTemplate/spec"),
        (template, &MODE.replace("/template", "")),
        (example("workspace-default-mode"), MODE),
    ] {
        for write in ["{}", "metadata: {labels: {team: build}}", "{spec: {other: 1}, metadata: {finalizers: [a/b]}}"] {
            assert_eq!(repairs(&server, &stored, write), [repair], "{write}");
        }
        for write in [
            "metadata: {finalizers: [a/b]}",
            "metadata: {annotations: {controller.devfile.io/started-at: '1'}}",
            "metadata: {annotations: {runner-scale-set-id: '1'}}",
            "metadata: {deletionTimestamp: '2030-01-01T00:00:00Z'}",
        ] {
            assert_eq!(repairs(&server, &stored, write), [""; 0], "{write}");
        }
    }
    for stop in ["spec: {started: false}", "spec: {started: null, routingClass: other}"] {
        assert_eq!(repairs(&server, &example("workspace-default-mode"), stop), [""; 0], "{stop}");
    }
}

#[test]
fn another_user_gets_the_repairs_that_a_restricted_workspace_has_and_no_other() {
    let server = Server::start("", &[]);
    let mut manifest = with(example("workspace-default-mode"), RESTRICTED);
    let volumes = manifest.pointer_mut("/spec/template/attributes/pod-overrides/spec/volumes").unwrap();
    volumes.as_array_mut().unwrap().push(serde_json::json!({"name": "never-repaired", "configMap": {"name": "c"}}));
    let mut stored = manifest.clone();
    stored.pointer_mut(MODE.strip_suffix("/defaultMode").unwrap()).unwrap()["defaultMode"] = 420.into();
    assert_eq!(repairs_for(&server, "bob", &stored, &manifest), [MODE]);
    assert_eq!(repairs_for(&server, "bob", &stored, &with(manifest.clone(), "spec: {started: false}")), [MODE]);
    assert_eq!(repairs_for(&server, "bob", &manifest, &manifest), [""; 0]);
    assert_eq!(repairs_for(&server, "alice", &stored, &manifest).len(), 2);
}

#[test]
fn an_override_that_is_moved_unchanged_to_where_it_is_read_is_repaired() {
    let (server, new) = (Server::start("", &[]), example("workspace-default-mode"));
    let attributes = &new["spec"]["template"]["attributes"];
    for place in ["/spec/contributions/0", "/spec/template/parent"] {
        let imports = "spec: {contributions: [{name: e, uri: e.yaml}], template: {parent: {uri: p.yaml}}}";
        let new = with(new.clone(), imports);
        let mut old = with(new.clone(), "spec: {template: {attributes: null}}");
        old.pointer_mut(place).unwrap()["attributes"] = attributes.clone();
        assert_eq!(repairs_for(&server, "bob", &old, &new), [MODE]);
    }
}

#[test]
fn an_old_fault_stays_old_when_its_words_change_and_one_on_another_volume_is_new() {
    let server = Server::start("", &[]);
    let is_allowed = |old: &Value, new: &Value| {
        let mut review = with(review_of(new), "request: {operation: UPDATE}");
        review["request"]["oldObject"] = old.clone();
        server.review("validate", &review)["allowed"] == true
    };
    let read_only = |volume: &str, folder: &str| {
        scale_set(&format!(
            "containers: [{{name: runner, workingDir: {folder}, volumeMounts: [{{name: {volume}, mountPath: {folder}, readOnly: true}}]}}]
volumes: [{{name: {volume}, emptyDir: {{}}}}]"
        ))
    };
    assert!(is_allowed(&read_only("work", "/a"), &read_only("work", "/b")));
    assert!(!is_allowed(&read_only("work", "/a"), &read_only("other", "/a")));
}
