use serde_json::{Value, json};

use crate::check_with;
use crate::support::objects::{job_pod, listener_pod, runner_pod, scale_set, with, workspace, workspace_pod};

const METRICS: &str = "containers: [{name: listener, ports: [{name: metrics, containerPort: 8080}]}]";

#[track_caller]
fn annotations(config: &str, objects: &[Value]) -> Value {
    check_with(config, objects).repaired["metadata"]["annotations"].clone()
}

#[test]
fn a_metrics_port_gives_the_scrape_annotations() {
    let scrape =
        |path: &str| json!({"prometheus.io/scrape": "true", "prometheus.io/port": "8080", "prometheus.io/path": path});
    assert_eq!(annotations("", &[listener_pod(METRICS)]), scrape("/metrics"));
    let old = METRICS.replace("listener", "autoscaler, env: [{name: GITHUB_METRICS_ENDPOINT, value: /m}]");
    assert_eq!(annotations("", &[listener_pod(&old)]), scrape("/m"));
}

#[test]
fn other_ports_and_other_pods_give_none() {
    let sidecar = listener_pod(&METRICS.replace("listener", "listener}, {name: sidecar"));
    for pod in [listener_pod("{}"), sidecar, runner_pod(&METRICS.replace("listener", "runner"))] {
        check_with("", &[pod]).is_clean();
    }
}

#[test]
fn the_nearest_source_wins() {
    let config = "annotations:
- set: {x/a: first, x/b: first, x/c: first, x/d: first, prometheus.io/path: /own}
- {set: {x/d: second, x/e: 1.50}, inherit: [x/]}";
    let owner = with(
        scale_set("{}"),
        "metadata: {annotations: {x/a: owner, x/b: owner, x/c: owner}}
spec: {listenerTemplate: {metadata: {annotations: {x/a: template, x/b: template}}}}",
    );
    let pod = with(listener_pod(METRICS), "metadata: {annotations: {x/a: ''}}");
    let expected = json!({
        "x/a": "", "x/b": "template", "x/c": "owner", "x/d": "first", "x/e": "1.50",
        "prometheus.io/path": "/own", "prometheus.io/port": "8080", "prometheus.io/scrape": "true",
    });
    assert_eq!(annotations(config, &[owner.clone(), pod]), expected);
    assert_eq!(annotations("", &[owner, runner_pod("{}")]), Value::Null);
}

#[test]
fn every_role_inherits_but_never_bookkeeping_or_long_values() {
    let config = "annotations: [{inherit: [cost.io/, meta., actions.]}]";
    let metadata = format!(
        "metadata: {{annotations: {{cost.io/team: a, cost.io/long: {}, other: b, meta.helm.sh/release-name: c, actions.github.com/values-hash: d}}}}",
        "x".repeat(5000)
    );
    let job = "containers: [{name: job}]";
    let step = with(
        job_pod(job),
        "metadata: {labels: null, ownerReferences: [{kind: Job, name: linux-b4t9q-runner-m2x7c-step-1a2b3c4d}]}",
    );
    for pod in [runner_pod("{}"), listener_pod("{}"), job_pod(job), step, workspace_pod(job)] {
        let objects = [with(scale_set("{}"), &metadata), with(workspace("{}"), &metadata), pod];
        assert_eq!(annotations(config, &objects), json!({"cost.io/team": "a"}), "{}", objects[2]);
    }
    check_with(config, &[runner_pod("{}")]).is_clean().notes("AutoscalingRunnerSet \"linux\" was not found");
}

#[test]
fn an_entry_applies_where_all_its_conditions_hold() {
    let expression = |rest: &str| format!("selector: {{matchExpressions: [{{key: {rest}}}]}}");
    let pod = [with(listener_pod("{}"), "metadata: {labels: {team: web}}")];
    for (conditions, holds) in [
        ("roles: [listener]", true),
        ("roles: [runner, job]", false),
        ("namespaces: [arc-*]", true),
        ("namespaces: [ci]", true),
        ("roles: [listener], namespaces: [dev]", false),
        ("selector: {matchLabels: {team: web}}", true),
        ("selector: {matchLabels: {team: web, tier: a}}", false),
        (&expression("team, operator: In, values: [web, app]"), true),
        (&expression("team, operator: NotIn, values: [web]"), false),
        (&expression("tier, operator: NotIn, values: [a]"), true),
        (&expression("tier, operator: Exists"), false),
        (&expression("tier, operator: DoesNotExist"), true),
    ] {
        let config = format!("annotations: [{{set: {{a: true}}, {conditions}}}]");
        assert_eq!(annotations(&config, &pod)["a"] == "true", holds, "{conditions}");
    }
}

#[test]
fn a_pod_is_not_patched_past_the_size_limit() {
    let mut pod = listener_pod(METRICS);
    pod["metadata"]["annotations"] = json!({"big": "x".repeat(256 * 1024 - 10)});
    assert_eq!(check_with("", &[pod]).finds("warn", "missing-annotations", "256 KiB").patch, json!([]));
}

#[test]
fn a_job_pod_inherits_only_from_the_scale_set_of_its_runner() {
    let named = |name: &str| {
        with(scale_set("{}"), &format!("metadata: {{name: {name}, annotations: {{cost.io/set: {name}}}}}"))
    };
    for (runner, known, inherited) in [
        ("linux-gpu-runner-x7k2p", &["linux", "linux-gpu"][..], Some("linux-gpu")),
        ("linux-gpu-b4t9q-runner-x7k2p", &["linux", "linux-gpu"], Some("linux-gpu")),
        ("linux-large-runner-x7k2p", &["linux", "linux-large"], Some("linux-large")),
        ("linux-large-runner-x7k2p", &["linux"], None),
        ("one-step-runner-x7k2p", &["one", "one-step"], Some("one-step")),
        // A legacy RunnerDeployment that is named linux-runner.
        ("linux-runner-b4t9q-x7k2p", &["linux"], None),
        ("build-runner-0", &[], None),
    ] {
        let pod =
            with(job_pod("containers: [{name: job}]"), &format!("metadata: {{labels: {{runner-pod: {runner}}}}}"));
        let objects: Vec<_> = known.iter().map(|name| named(name)).chain([pod]).collect();
        let checked = check_with("annotations: [{inherit: [cost.io/]}]", &objects);
        assert_eq!(checked.repaired["metadata"]["annotations"]["cost.io/set"].as_str(), inherited, "{runner}");
        assert_eq!(checked.notes, Vec::<String>::new());
    }
}
