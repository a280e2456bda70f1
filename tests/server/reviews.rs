use serde_json::{Value, json};

use crate::support::check::patched;
use crate::support::objects::{runner_pod, with, workspace};
use crate::support::server::{Server, patch_of, review_of};
use crate::support::{eventually, example, isolated, repository};

fn warnings(response: &Value) -> Vec<&str> {
    response["warnings"].as_array().into_iter().flatten().map(|warning| warning.as_str().unwrap()).collect()
}

#[test]
fn a_repair_is_a_warning_only_on_a_dry_run() {
    let server = Server::start("", &[]);
    let (object, review) = (example("listener-annotations"), review_of(&example("listener-annotations")));
    let response = server.review("mutate", &review);
    assert_eq!(patched(&object, &patch_of(&response))["metadata"]["annotations"]["prometheus.io/port"], "8080");
    assert_eq!(warnings(&response), [""; 0]);
    let preview = server.review("mutate", &with(review, "request: {dryRun: true}"));
    assert_eq!(preview["patch"], response["patch"]);
    assert!(warnings(&preview)[0].starts_with("missing-annotations: repaired: "));
}

#[test]
fn one_refusal_lists_every_fault_with_code_400() {
    let pod = runner_pod(
        "containers: [{name: runner, volumeMounts: [{name: a, mountPath: /home/runner/bin}, {name: b, mountPath: /home/runner/_work, readOnly: true}]}]
volumes: [{name: a, emptyDir: {}}, {name: b, emptyDir: {}}]",
    );
    let response = Server::start("", &[]).review("validate", &review_of(&pod));
    assert_eq!((&response["allowed"], &response["status"]["code"]), (&json!(false), &json!(400)));
    let message = response["status"]["message"].as_str().unwrap();
    assert!(message.contains("/home/runner/bin") && message.contains("read-only"), "{message}");
}

#[test]
fn given_facts_stand_in_for_the_cluster_and_without_any_it_says_what_is_blind() {
    let review = review_of(&example("runner-on-smb"));
    let blind = Server::start("", &[]);
    blind.logged(&["blind", "storage-uid-gid"]);
    assert_eq!(warnings(&blind.review("validate", &review)), [""; 0]);
    let facts = repository("manifests/examples/cluster.yaml");
    let response = Server::start("", &["--facts", facts.to_str().unwrap()]).review("validate", &review);
    assert!(warnings(&response)[0].starts_with("storage-uid-gid: volume \"work\""), "{response}");
}

#[test]
fn a_body_that_is_no_review_gets_a_400_with_the_cause() {
    let server = Server::start("", &[]);
    let envelope = |rest: &str| {
        format!(r#"{{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview"{rest}}}"#).into_bytes()
    };
    for (body, cause) in [
        (b"".to_vec(), "not JSON"),
        (b"kind: Pod".to_vec(), "not JSON"),
        (b"\xff".to_vec(), "not UTF-8"),
        (b"42".to_vec(), "no AdmissionReview"),
        (example("listener-annotations").to_string().into_bytes(), "no AdmissionReview"),
        (envelope(""), "no request"),
        (envelope(r#", "request": {}"#), "request.uid"),
        (envelope(r#", "request": {"uid": 7}"#), "request.uid"),
    ] {
        let (status, answer) = server.connect().request("POST", "/mutate", &body).unwrap();
        assert!(status == 400 && answer.contains(cause), "{status} {answer}");
    }
    assert_eq!(server.metric("podmend_rejected_requests_total"), 8.0);
    assert_eq!(server.connect().request("GET", "/validate", b"").unwrap().0, 405);
}

#[test]
fn an_object_that_cannot_be_read_is_allowed_with_a_warning_that_quotes_nothing() {
    let server = Server::start("", &[]);
    let review = review_of(&runner_pod("{}"));
    for change in [
        "object: {spec: {containers: [{name: runner, env: TOKEN=hunter2}]}}",
        "object: {metadata: {labels: [hunter2]}}",
        "object: {spec: {securityContext: {runAsUser: hunter2}}}",
        "object: {spec: {securityContext: []}}",
        "object: {spec: []}",
        "object: hunter2",
        "object: null",
        "dryRun: hunter2",
    ] {
        for route in ["mutate", "validate"] {
            let response = server.review(route, &with(review.clone(), &format!("request: {{{change}}}")));
            assert_eq!((&response["allowed"], response.get("patch")), (&json!(true), None));
            assert!(
                warnings(&response)[0].contains("could not be read") && !response.to_string().contains("hunter2"),
                "{response}"
            );
        }
    }
    server.logged(&["could not be read", "in place of a list"]);
    assert!(!format!("{:?}", server.lines.lock().unwrap()).contains("hunter2"));
}

#[test]
fn what_is_not_ours_to_judge_passes_untouched() {
    let server = Server::start("", &[]);
    let listener = review_of(&example("listener-annotations"));
    let broken = review_of(&example("workspace-hides-projects"));
    for review in [
        with(listener.clone(), "request: {operation: UPDATE, oldObject: {}}"),
        with(listener.clone(), "request: {subResource: status}"),
        with(listener, "request: {kind: {group: apps, kind: Deployment}}"),
        with(broken.clone(), "request: {operation: DELETE, object: null}"),
        with(broken, "request: {kind: {version: v1alpha1}}"),
    ] {
        for route in ["mutate", "validate"] {
            assert_eq!(server.review(route, &review), json!({"uid": review["request"]["uid"], "allowed": true}));
        }
    }
}

#[test]
fn audit_mode_reports_to_the_log_the_warnings_and_the_audit_annotations() {
    let server = Server::start("mode: enforce", &["--mode=audit"]);
    let repair = server.review("mutate", &review_of(&example("workspace-default-mode")));
    assert!(repair.get("patch").is_none() && repair.get("patchType").is_none());
    assert!(warnings(&repair)[0].starts_with("override-defaults: audit, would repair: "));
    assert!(repair["auditAnnotations"]["would-repair"].as_str().unwrap().contains("defaultMode"));
    let logged = server.logged(&["decision", "override-defaults"]);
    assert_eq!(logged["patch"][0]["value"], 420);
    assert_eq!(logged["findings"][0]["check"], "override-defaults/unset");
    let refusal = server.review("validate", &review_of(&example("runner-hides-home")));
    assert_eq!(refusal["allowed"], true);
    assert!(refusal["auditAnnotations"]["would-refuse"].as_str().unwrap().contains("/home/runner"));
    assert_eq!(
        server.metric("podmend_findings_total{rule=\"builtin-mount-override\",action=\"deny\",mode=\"audit\"}"),
        1.0
    );
}

#[test]
fn warnings_stay_within_the_api_servers_limits_and_keep_their_fix() {
    let name = |index| format!("{index}\n\u{1b}[2J{}", "é".repeat(300));
    let mut object = workspace("attributes: {pod-overrides: {spec: {}}}");
    object["spec"]["template"]["attributes"]["pod-overrides"]["spec"]["volumes"] =
        (0..500).map(|index| json!({"name": name(index), "secret": {"secretName": "s"}, name(index): 1})).collect();
    let server = Server::start("mode: audit", &[]);
    let responses = ["mutate", "validate"].map(|route| server.review(route, &review_of(&object)));
    let all: Vec<&str> = responses.iter().flat_map(warnings).collect();
    assert!(all.iter().all(|warning| warning.chars().count() <= 256 && !warning.contains(char::is_control)));
    assert!(all.iter().map(|warning| warning.chars().count()).sum::<usize>() <= 4096);
    assert!(
        all[0].ends_with("; set defaultMode: 420")
            && all.last().unwrap().ends_with("more findings not shown; `podmend check` lists up to 1000 of each rule"),
        "{all:?}"
    );
    assert!(server.logged(&["decision", "invalid-override"]).is_object());
}

#[test]
fn characters_that_a_terminal_acts_on_are_escaped_in_the_log_and_keep_their_value() {
    let name = "a\u{9b}2J\u{202e}b\u{7f}é";
    let mut pod = example("listener-annotations");
    pod["metadata"]["name"] = name.into();
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut copied = std::process::Command::new("bash");
    copied.args(["-c", r#"exec "$0" "$@" 2> >(tee "$LOG" >&2)"#, env!("CARGO_BIN_EXE_podmend")]).env("LOG", log.path());
    let server = Server::spawn(isolated(copied), "", &[]).ready();
    server.review("mutate", &review_of(&pod));
    assert_eq!(server.logged(&["decision"])["name"], name);
    eventually("the escapes", || std::fs::read_to_string(&log).unwrap().contains(r"a\u009b2J\u202eb\u007fé"));
}
