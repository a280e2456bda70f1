//! Objects that were stored with faults before podmend came.

use serde_json::{Value, json};

use crate::grant;
use crate::support::cluster::Cluster;
use crate::support::objects::{scale_set, template_of, with};
use crate::support::{Run, example};

const MODE: &str = "/spec/template/attributes/pod-overrides/spec/volumes/0/secret/defaultMode";
const MOUNTS: &str = "/spec/template/components/0/attributes/container-overrides/volumeMounts";
const FINALIZER: &str = r#"{"metadata": {"finalizers": ["example.com/hold"]}}"#;

/// It needs a repair, and would be refused.
fn faulty_workspace() -> Value {
    let mut workspace = example("workspace-default-mode");
    workspace.pointer_mut(MOUNTS).unwrap()[0]["mountPath"] = "/projects".into();
    workspace
}

fn patch_as(cluster: &Cluster, user: &str, object: &Value, patch: &str, flags: &[&str]) -> Run {
    let kind = if patch.starts_with('[') { "--type=json" } else { "--type=merge" };
    cluster.kubectl_as(user, &[&["patch", "-f-", kind, "-p", patch, "-ojson"], flags].concat(), &object.to_string())
}

fn patch(cluster: &Cluster, object: &Value, patch: &str) -> Run {
    patch_as(cluster, "admin", object, patch, &[])
}

/// With the chart's filters podmend never sees most of these updates, so they are tried without them too.
fn with_and_without_filters(objects: &[Value], test: impl Fn(&Cluster)) {
    let cluster = Cluster::start();
    let server = cluster.serve("admin", "", &[]);
    for has_filters in [true, false] {
        cluster.create(objects);
        cluster.register(&server);
        if !has_filters {
            for kind in ["mutatingwebhookconfiguration", "validatingwebhookconfiguration"] {
                let unfiltered = r#"[{"op": "remove", "path": "/webhooks/1/matchConditions"}]"#;
                cluster.kubectl(&["patch", kind, "podmend", "--type=json", "-p", unfiltered]).ok();
            }
            crate::support::eventually("a finalizer change to reach podmend", || {
                let before = server.metric("podmend_reviews_total");
                patch_as(&cluster, "admin", &objects[0], FINALIZER, &["--dry-run=server"]).ok();
                server.metric("podmend_reviews_total") == before + 2.0
            });
        }
        test(&cluster);
        cluster.kubectl(&["delete", "mutatingwebhookconfiguration,validatingwebhookconfiguration", "--all"]).ok();
        crate::support::eventually("podmend to be gone", || {
            cluster.dry_run(&example("listener-annotations")).stderr.is_empty()
        });
    }
}

/// A finalizer change, a status change and deletion, none of which may change the spec.
fn passes_controller_updates_and_is_deleted(cluster: &Cluster, object: &Value) {
    let spec =
        cluster.kubectl_as("admin", &["get", "-f-", "-ojson"], &object.to_string()).ok().json()["items"][0]["spec"]
            .take();
    assert_eq!(patch(cluster, object, FINALIZER).ok().json()["spec"], spec);
    let status =
        patch_as(cluster, "admin", object, r#"{"status": {"phase": "Failed"}}"#, &["--subresource=status"]).ok().json();
    assert_eq!((&status["spec"], &status["status"]["phase"]), (&spec, &json!("Failed")));
    cluster.kubectl_as("admin", &["delete", "--wait=false", "-f-"], &object.to_string()).ok();
    assert_eq!(patch(cluster, object, r#"{"metadata": {"finalizers": null}}"#).ok().json()["spec"], spec);
    assert!(patch(cluster, object, "{}").stderr.contains("not found"));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn a_faulty_workspace_can_be_stopped_and_deleted_and_only_a_new_fault_is_refused() {
    let (workspace, other) = (faulty_workspace(), with(faulty_workspace(), "metadata: {name: other}"));
    with_and_without_filters(&[workspace.clone(), other.clone()], |cluster| {
        let stopped = patch(cluster, &workspace, r#"{"spec": {"started": false}}"#).ok().json();
        assert_eq!(stopped["spec"]["template"], workspace["spec"]["template"]);
        passes_controller_updates_and_is_deleted(cluster, &workspace);

        let moved = r#"[{"op": "add", "path": "/spec/template/components/0", "value": {"name": "m2", "volume": {}}}]"#;
        let moved = patch_as(cluster, "admin", &other, moved, &["--dry-run=server"]).ok();
        assert!(
            moved.stderr.contains("Warning: builtin-mount-override") && moved.json().pointer(MODE).is_some(),
            "{moved:?}"
        );
        let second = json!([{"op": "add", "path": format!("{MOUNTS}/-"), "value": {"name": "dotfiles", "mountPath": "/devworkspace-metadata/"}}]);
        let refused = patch(cluster, &other, &second.to_string());
        let refusal = refused.stderr.split_once("denied the request").unwrap().1;
        assert!(refusal.contains("/devworkspace-metadata") && !refusal.contains("/projects"), "{refusal}");

        patch(cluster, &other, r#"{"spec": {"started": false}}"#).ok();
        assert_eq!(
            patch(cluster, &other, r#"{"spec": {"started": true}}"#).ok().json().pointer(MODE),
            Some(&json!(420))
        );
        passes_controller_updates_and_is_deleted(cluster, &other);
    });
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn a_faulty_scale_set_is_patched_only_when_its_template_changes() {
    let scale_set = with(example("runner-hides-home"), "spec: {template: {spec: {restartPolicy: null}}}");
    with_and_without_filters(std::slice::from_ref(&scale_set), |cluster| {
        let scaled = patch(cluster, &scale_set, r#"{"spec": {"maxRunners": 0}}"#).ok().json();
        assert_eq!(scaled["spec"]["template"], scale_set["spec"]["template"]);
        let change = |field: &str| json!([{"op": "replace", "path": format!("/spec/template/spec/containers/0/{field}"), "value": "other"}]);
        assert!(patch(cluster, &scale_set, &change("name").to_string()).stderr.contains("runner-container-missing"));
        let changed = patch_as(cluster, "admin", &scale_set, &change("image").to_string(), &["--dry-run=server"]).ok();
        assert_eq!(changed.json()["spec"]["template"]["spec"]["restartPolicy"], "Never");
        passes_controller_updates_and_is_deleted(cluster, &scale_set);
    });
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn a_restricted_workspace_is_patched_only_for_its_creator() {
    let cluster = Cluster::start();
    let marks = "metadata: {labels: {controller.devfile.io/creator: alice-uid}, annotations: {controller.devfile.io/restricted-access: 'true'}}";
    let workspace = with(with(example("workspace-default-mode"), marks), "spec: {started: false}");
    cluster.create(std::slice::from_ref(&workspace));
    for user in ["alice", "bob"] {
        grant(&cluster, user, user, Some("dev"), "[{apiGroups: ['*'], resources: [devworkspaces], verbs: ['*']}]");
    }
    let server = cluster.serve("admin", "", &[]);
    cluster.register(&server);
    let start =
        |user: &str| patch_as(&cluster, user, &workspace, r#"{"spec": {"started": true}}"#, &["--dry-run=server"]).ok();
    let by_bob = start("bob");
    assert!(
        by_bob.json().pointer(MODE).is_none() && by_bob.stderr.contains("Warning: override-defaults"),
        "{by_bob:?}"
    );
    assert_eq!(start("alice").json().pointer(MODE), Some(&json!(420)));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn applying_a_broken_source_again_mends_it_and_is_not_blocked_while_podmend_is_away() {
    let cluster = Cluster::start();
    let scale_set = with(scale_set("restartPolicy: null"), "spec: {listenerTemplate: {metadata: {labels: {a: b}}}}");
    let template = template_of(example("workspace-default-mode"));
    let apply = |object: &Value| cluster.send(&["apply", "--server-side"], std::slice::from_ref(object)).ok().json();
    let workspace = example("workspace-default-mode");
    for object in [&scale_set, &template, &workspace] {
        apply(object);
    }
    let server = cluster.serve("admin", "", &[]);
    cluster.register(&server);
    let spec = apply(&scale_set)["spec"].take();
    assert_eq!(spec["listenerTemplate"]["spec"]["containers"], json!([{"name": "listener"}]));
    assert_eq!(spec["template"], scale_set["spec"]["template"]);
    assert_eq!(apply(&template).pointer(&MODE.replace("/template", "")), Some(&json!(420)));

    drop(server);
    assert_eq!(apply(&workspace)["spec"], workspace["spec"]);
    patch(&cluster, &workspace, r#"{"metadata": {"annotations": {"controller.devfile.io/started-at": "1"}}}"#).ok();
}
