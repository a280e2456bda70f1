use serde_json::{Value, json};

use crate::support::cluster::Cluster;
use crate::support::objects::{job_pod, runner_pod, scale_set, template_of, with};
use crate::support::server::review_of;
use crate::support::{eventually, example};

fn events(cluster: &Cluster, field: &str) -> Vec<Value> {
    let listed = cluster.kubectl(&["get", "events", "-A", "-ojson", "--field-selector", field]).ok().json();
    listed["items"].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn a_thousand_runners_on_two_replicas_make_one_event_series_and_a_dry_run_none() {
    let cluster = Cluster::start();
    cluster.kubectl(&["create", "-f", "manifests/examples/cluster.yaml"]).ok();
    let scale_set = with(example("runner-on-smb"), "metadata: {name: linux}");
    cluster.create(&[scale_set.clone(), example("workspace-default-mode")]);
    let replicas = [cluster.serve("admin", "", &[]), cluster.serve("admin", "", &[])];
    let mut connections = replicas.each_ref().map(|replica| replica.connect());
    let of_workspace = review_of(&example("workspace-fsgroup-ignored"));
    connections[0].review("validate", &with(of_workspace.clone(), "request: {dryRun: true}"));
    let pod = runner_pod(&scale_set["spec"]["template"]["spec"].to_string());
    for index in 0..1000 {
        let pod = with(pod.clone(), &format!("metadata: {{name: runner-{index}}}"));
        connections[index % 2].review("validate", &review_of(&pod));
    }
    let on_scale_set = || events(&cluster, "involvedObject.name=linux");
    eventually("all 1,000 to be counted", || on_scale_set().first().is_some_and(|event| event["count"] == 1000));
    assert_eq!((on_scale_set().len(), events(&cluster, "reason=FsgroupIgnored").len()), (1, 0));
    let described = cluster.kubectl(&["describe", "autoscalingrunnerset", "linux", "-n", "ci"]).ok().stdout;
    assert!(described.contains("StorageUidGid") && described.contains("uid=1001"), "{described}");

    connections[0].review("validate", &of_workspace);
    eventually("the workspace's Event", || {
        cluster.kubectl(&["describe", "devworkspace", "shop", "-n", "dev"]).stdout.contains("FsgroupIgnored")
    });
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn stored_sources_get_their_events_and_the_gauge_follows_every_change() {
    let cluster = Cluster::start();
    let template = template_of(example("workspace-default-mode"));
    cluster.create(&[example("runner-hides-home"), example("runner-on-smb"), template, scale_set("{}")]);
    let server = cluster.serve("admin", "", &[]);
    let stored = |rule: &str| server.metric(&format!("podmend_stored_findings{{rule=\"{rule}\"}}"));
    assert_eq!(["builtin-mount-override", "override-defaults", "storage-uid-gid"].map(stored), [1.0, 1.0, 0.0]);
    let all = || events(&cluster, "source=podmend");
    eventually("an Event for each", || all().len() == 2);
    let event = &events(&cluster, "involvedObject.kind=DevWorkspaceTemplate")[0];
    assert_eq!(
        [&event["type"], &event["reason"], &event["count"]],
        [&json!("Warning"), &json!("OverrideDefaults"), &json!(1)]
    );
    let message = event["message"].as_str().unwrap();
    assert!(message.starts_with("override-defaults: volume") && message.ends_with("set defaultMode: 420"), "{message}");

    cluster.kubectl(&["create", "-f", "manifests/examples/cluster.yaml"]).ok();
    eventually("a class that came after its scale set", || stored("storage-uid-gid") == 1.0 && all().len() == 3);
    cluster.create(&[example("workspace-hides-projects")]);
    eventually("a new source", || stored("builtin-mount-override") == 2.0 && all().len() == 4);
    let mend = r#"[{"op": "remove", "path": "/spec/template/spec/containers/0/volumeMounts"}]"#;
    cluster.kubectl(&["patch", "autoscalingrunnerset/scratch", "-n", "ci", "--type=json", "-p", mend]).ok();
    cluster.kubectl(&["delete", "devworkspace/billing", "-n", "dev"]).ok();
    eventually("a mended and a deleted source", || stored("builtin-mount-override") == 0.0);
    server.reconfigure("rules: {override-defaults: ignore}");
    eventually("a rule that was turned off", || stored("override-defaults") == 0.0);
    assert_eq!(server.metric("podmend_events_total{outcome=\"written\"}"), 4.0, "a source was reported twice");
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn a_job_pods_warning_and_a_repair_reach_the_scale_set_and_sigterm_loses_no_count() {
    let cluster = Cluster::start();
    cluster.create(&["linux", "linux-gpu"].map(|name| with(scale_set("{}"), &format!("metadata: {{name: {name}}}"))));
    let config = "annotations: [{set: {team: build}, inherit: [example.com/]}]";
    let mut server = cluster.serve("admin", config, &["--shutdown-delay=0"]);
    let job = job_pod("containers: [{name: job, volumeMounts: [{name: cache, mountPath: /github/home/.m2}]}]");
    // As ARC names its runners up to 0.14, and later.
    for runner in ["linux-gpu-b4t9q-runner-m2x7c", "linux-gpu-runner-m2x7c"] {
        server.review(
            "validate",
            &review_of(&with(job.clone(), &format!("metadata: {{labels: {{runner-pod: {runner}}}}}"))),
        );
    }
    let refused = runner_pod(&example("runner-hides-home")["spec"]["template"]["spec"].to_string());
    for pod in [&refused, &runner_pod("{}")] {
        server.review("mutate", &review_of(pod));
    }
    let repairs = || events(&cluster, "reason=MissingAnnotations,type=Normal");
    eventually("the repair's Event", || repairs().len() == 1);
    assert_eq!(repairs()[0]["message"], "missing-annotations: repaired: added 1 annotation to a pod: team");

    // The next write of this series is not due for ten seconds.
    for _ in 0..5 {
        server.review("mutate", &review_of(&runner_pod("{}")));
    }
    server.signal("TERM");
    assert!(server.process.wait().unwrap().success());
    assert_eq!(repairs()[0]["count"], 6);
    let warning = &events(&cluster, "reason=BuiltinMountOverride")[0];
    assert_eq!([&warning["involvedObject"]["name"], &warning["count"]], [&json!("linux-gpu"), &json!(2)]);
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn a_stored_source_is_reported_only_while_its_namespace_is_selected() {
    let cluster = Cluster::start();
    cluster.create(&[example("runner-hides-home"), example("workspace-default-mode")]);
    cluster.kubectl(&["label", "namespace", "dev", "judged=yes"]).ok();
    let server = cluster.serve("admin", "", &[r#"--namespace-selector={"matchLabels": {"judged": "yes"}}"#]);
    let reasons = || events(&cluster, "source=podmend").iter().map(|event| event["reason"].clone()).collect::<Vec<_>>();
    eventually("an Event", || !reasons().is_empty());
    assert_eq!((reasons(), server.metric("podmend_stored_findings")), (vec![json!("OverrideDefaults")], 1.0));
    cluster.kubectl(&["label", "namespace", "ci", "judged=yes"]).ok();
    eventually("the other namespace", || reasons().len() == 2 && server.metric("podmend_stored_findings") == 2.0);
}
