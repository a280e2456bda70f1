use serde_json::{Value, json};

use crate::support::check::{predicted, results};
use crate::support::objects::{runner_pod, scale_set, template_of, with, workspace};
use crate::support::{Run, podmend, run, yaml};

const TOOLS: &str = "components: [{name: tools, container: {image: udi}}]";

fn predict(flags: &[&str], input: impl ToString) -> Run {
    run(podmend().arg("predict").args(flags).arg("-"), input.to_string())
}

#[test]
fn yaml_and_json_hold_the_same_pods_and_check_takes_them_for_what_they_are() {
    let input = format!("{}\n{}", scale_set("{}"), workspace(TOOLS));
    let list = predict(&["-o", "json"], &input).ok().json();
    assert_eq!((&list["apiVersion"], &list["kind"]), (&json!("v1"), &json!("List")));
    let documents: Vec<Value> = predict(&[], &input).ok().stdout.split("---\n").skip(1).map(yaml).collect();
    assert_eq!(list["items"], json!(documents));
    let judged = results("", &documents);
    let names: Vec<&str> = judged.iter().map(|result| result["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["linux-runner-xxxxx", "linux-xxxxxxxx-listener", "workspacexxxxxxxxxxxxxxxx-xxxxxxxxxx-xxxxx"]);
    assert!(judged.iter().all(|result| result["findings"] == json!([])), "{judged:?}");
}

#[test]
fn what_could_not_be_known_goes_to_standard_error() {
    for (source, pods, text) in [
        (scale_set("{}"), 2, "the listener's namespace"),
        (with(scale_set("{}"), "spec: {template: null}"), 1, "makes no runner"),
        (workspace(TOOLS), 1, "automounted"),
        (
            workspace(&format!("parent: {{uri: 'https://example.com/p.yaml'}}\n{TOOLS}")),
            1,
            "fetches https://example.com/p.yaml",
        ),
        (workspace(&format!("parent: {{kubernetes: {{name: base}}}}\n{TOOLS}")), 1, "\"base\" was not found"),
        (workspace(&format!("attributes: {{pod-overrides: text}}\n{TOOLS}")), 1, "fails on its pod-overrides"),
        (workspace("{}"), 0, "no container"),
        (workspace("parent: {id: java}"), 0, "fetches java"),
        (workspace("components: [{name: a, container: {image: '{{tag}}'}}]"), 1, "variable \"tag\" has no value"),
        (workspace("components: [{name: a, container: {image: [a]}}]"), 1, "malformed: spec.containers[0].image"),
        (template_of(workspace(TOOLS)), 0, "nothing to predict"),
        (yaml(&format!("schemaVersion: 2.2.0\n{TOOLS}")), 1, "Che adds an editor"),
        (with(workspace(TOOLS), "metadata: {name: \"a\\e[31m##[error]\"}"), 1, "a\\u{1b}[31m##\\[error]"),
    ] {
        let run = predict(&["--output=json"], &source).ok();
        assert!(run.stderr.contains(text), "{source}: {}", run.stderr);
        assert_eq!(run.json()["items"].as_array().unwrap().len(), pods, "{source}");
    }
}

#[test]
fn a_bad_input_is_an_error_and_costs_no_other() {
    let run = predict(&["--output=json"], format!("{}\n{}", scale_set("volumes: 3"), workspace(TOOLS)));
    assert!(
        run.code == 2 && run.stderr.contains("spec.template.spec.volumes: found a number in place of a list"),
        "{run:?}"
    );
    assert_eq!(run.json()["items"].as_array().unwrap().len(), 1);
    assert_eq!(predict(&[], "").code, 2);
}

#[test]
fn a_pod_comes_to_itself() {
    assert_eq!(predicted(&[runner_pod("{}")]), [runner_pod("{}")]);
}

#[test]
fn the_facts_among_the_inputs_shape_the_pod() {
    let openshift = yaml(
        "{apiVersion: v1, kind: Namespace, metadata: {name: dev, annotations: {openshift.io/sa.scc.uid-range: 1000680000/10000}}}",
    );
    let claim =
        yaml("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: claim-che-workspace, namespace: dev}}");
    let stored = with(workspace(TOOLS), "metadata: {uid: 5c0e41b7-a9d2-4f68-9a0c-2f6d8e4b9a10}");
    let pod = predicted(&[openshift, claim, stored]).remove(0);
    assert_eq!(pod["spec"]["securityContext"], json!({}));
    let sources = json!({"name": "claim-che-workspace", "mountPath": "/projects", "subPath": "workspace5c0e41b7a9d24f68/projects"});
    assert_eq!(pod["spec"]["containers"][0]["volumeMounts"][1], sources);
}

#[test]
fn a_template_in_another_namespace_is_read_only_if_it_allows_that() {
    let importer = workspace("parent: {kubernetes: {name: shop, namespace: shared}}");
    for (allowed, pods) in [("dev", 1), ("'a,dev'", 1), ("'*'", 1), ("other", 0), ("null", 0)] {
        let annotation = format!("controller.devfile.io/allow-import-from: {allowed}");
        let template = with(
            template_of(workspace(TOOLS)),
            &format!("metadata: {{namespace: shared, annotations: {{{annotation}}}}}"),
        );
        assert_eq!(predicted(&[template, importer.clone()]).len(), pods, "{allowed}");
    }
}

#[test]
fn a_patch_makes_no_container_that_a_known_import_lacks() {
    let patching = workspace("parent: {kubernetes: {name: shop}, components: [{name: nope, container: {}}]}");
    let run = predict(&["--output=json"], format!("{}\n{patching}\n{patching}", template_of(workspace(TOOLS)))).ok();
    assert_eq!(run.json()["items"][0]["spec"]["containers"].as_array().unwrap().len(), 1);
    assert!(run.stderr.contains("shop and 1 more: the operator fails on the patch for \"nope\""), "{}", run.stderr);
}

#[test]
fn templates_that_import_each_other_twice_over_come_to_an_end() {
    let twice =
        "components: [{name: a, plugin: {kubernetes: {name: shop}}}, {name: b, plugin: {kubernetes: {name: shop}}}]";
    let run = predict(&[], format!("{}\n{}", template_of(workspace(twice)), workspace(twice))).ok();
    assert!(run.stderr.contains("form a circle"), "{}", run.stderr);
}
