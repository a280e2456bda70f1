use std::process::Command;

use serde_json::{Value, json};

use crate::support::cluster::Cluster;
use crate::support::objects::{job_pod, legacy_runner_pod, listener_pod, runner_pod, template_of, with, workspace_pod};
use crate::support::{eventually, example, repository, run};

const PLAIN: &str = "containers: [{name: job, image: node}]";

/// Our small CRDs, or the operators' own where they are at hand.
fn cluster_with_real_crds() -> Option<Cluster> {
    let upstream = repository("../shared/upstream");
    upstream.is_dir().then(|| {
        let cluster = Cluster::without_crds(&[]);
        for name in ["autoscalingrunnersets", "devworkspaces", "devworkspacetemplates"] {
            let crd =
                run(Command::new("gzip").arg("-dc").arg(upstream.join(format!("{name}.crd.yaml.gz"))), "").ok().stdout;
            // Conversion points at the operator's own webhook.
            let patch = ["patch", "--local", "-f-", "-ojson", "--type=merge", r#"-p={"spec": {"conversion": null}}"#];
            cluster.create(&[cluster.kubectl_as("admin", &patch, &crd).ok().json()]);
        }
        cluster.await_crds();
        cluster
    })
}

fn shows_the_core_behaviours(cluster: &Cluster) {
    cluster.kubectl(&["create", "-f", "manifests/examples/cluster.yaml"]).ok();
    let server = cluster.serve("admin", "", &[]);
    cluster.register(&server);
    let previewed = |name: &str, rule: &str| {
        let run = cluster.dry_run(&example(name)).ok();
        assert!(run.stderr.starts_with(&format!("Warning: {rule}: ")), "{run:?}");
        run
    };

    let listener = previewed("listener-annotations", "missing-annotations").json();
    assert_eq!(listener["metadata"]["annotations"]["prometheus.io/scrape"], "true");
    let template = previewed("listener-template", "listener-template").json()["spec"]["listenerTemplate"].take();
    assert_eq!(template["metadata"]["annotations"]["cluster-autoscaler.kubernetes.io/safe-to-evict"], "true");
    assert_eq!(template["spec"]["containers"][0]["name"], "listener");

    let mode = "attributes/pod-overrides/spec/volumes/0/secret/defaultMode";
    let workspace = previewed("workspace-default-mode", "override-defaults").json();
    assert_eq!(workspace.pointer(&format!("/spec/template/{mode}")), Some(&json!(420)));
    let template = template_of(example("workspace-default-mode"));
    assert_eq!(cluster.dry_run(&template).ok().json().pointer(&format!("/spec/{mode}")), Some(&json!(420)));

    for (name, folder) in [("workspace-hides-projects", "/projects"), ("runner-hides-home", "/home/runner")] {
        let run = cluster.dry_run(&example(name));
        assert!(
            run.code == 1
                && ["BadRequest", "builtin-mount-override", folder].iter().all(|text| run.stderr.contains(text)),
            "{run:?}"
        );
    }
    assert!(previewed("runner-on-smb", "storage-uid-gid").stderr.contains("uid=1001"));
    assert!(previewed("workspace-fsgroup-ignored", "fsgroup-ignored").stderr.contains("defaultVolumeType"));

    let kinds = "pods,autoscalingrunnersets,devworkspaces,devworkspacetemplates";
    assert_eq!(cluster.kubectl(&["get", kinds, "-A", "-oname"]).ok().stdout, "", "a dry run stored something");

    // For real, a repair is silent, and what the scale set asks for reaches its listener.
    assert_eq!(cluster.create(&[example("listener-template")]).stderr, "");
    eventually("the scale set to be seen", || {
        server.metric("podmend_cache_objects{resource=\"autoscalingrunnersets\"}") == 1.0
    });
    let listener = cluster.create(&[example("listener-annotations")]).json();
    assert_eq!(listener["metadata"]["annotations"]["cluster-autoscaler.kubernetes.io/safe-to-evict"], "true");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn kubectl_shows_the_core_behaviours() {
    shows_the_core_behaviours(&Cluster::start());
    if let Some(cluster) = cluster_with_real_crds() {
        shows_the_core_behaviours(&cluster);
    }
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn audit_mode_logs_what_it_would_do_and_changes_nothing() {
    let cluster = Cluster::start();
    let server = cluster.serve("admin", "mode: audit", &[]);
    cluster.register(&server);
    for (name, would) in [("workspace-default-mode", "would repair"), ("workspace-hides-projects", "would refuse")] {
        let stored = cluster.create(&[example(name)]);
        assert_eq!(stored.json()["spec"], example(name)["spec"]);
        assert_eq!(stored.stderr.matches(would).count(), 1, "{stored:?}");
    }
    assert_eq!(server.logged(&["decision", "\"name\":\"shop\""])["patch"][0]["value"], 420);
    let refusal = server.logged(&["decision", "\"name\":\"billing\""]);
    assert_eq!(
        [&refusal["outcome"], &refusal["findings"][0]["action"], &refusal["findings"][0]["mode"]],
        ["allowed", "deny", "audit"]
    );
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn the_chart_sends_every_role_and_no_other_pod() {
    let cluster = Cluster::start();
    let server = cluster.serve("admin", "annotations: [{set: {seen: true}}]", &[]);
    cluster.register(&server);
    let owned = |pod: Value, kind: &str, name: &str| {
        with(
            pod,
            &format!(
                "metadata: {{ownerReferences: [{{apiVersion: x/v1, kind: {kind}, name: {name}, uid: a, controller: true}}]}}"
            ),
        )
    };
    let bare = with(job_pod(PLAIN), "metadata: {labels: null}");
    for pod in [
        runner_pod("{}"),
        legacy_runner_pod(PLAIN),
        listener_pod("{}"),
        job_pod(PLAIN),
        workspace_pod(PLAIN),
        owned(listener_pod("{}"), "AutoscalingListener", "linux-listener"),
        owned(
            with(listener_pod("{}"), "metadata: {labels: {app.kubernetes.io/component: null}}"),
            "AutoscalingListener",
            "l",
        ),
        owned(with(bare.clone(), "metadata: {labels: {job-name: step}}"), "Job", "linux-runner-step-0a1b2c3d"),
        // A template may give a runner any other role's labels.
        with(
            runner_pod("{}"),
            "metadata: {labels: {actions-runner: '', runner-pod: r, app.kubernetes.io/component: runner-scale-set-listener}}",
        ),
    ] {
        let validations = || server.metric("podmend_reviews_total{route=\"validate\"");
        let before = validations();
        assert_eq!(cluster.dry_run(&pod).ok().json()["metadata"]["annotations"]["seen"], "true", "{pod}");
        assert_eq!(validations(), before + 1.0, "{pod}");
    }
    let reviews = server.metric("podmend_reviews_total");
    for pod in [
        bare.clone(),
        with(bare.clone(), "metadata: {labels: {app.kubernetes.io/component: runner}}"),
        owned(with(bare, "metadata: {labels: {job-name: backup}}"), "Job", "backup"),
        owned(workspace_pod(PLAIN), "Job", "cleanup-workspace"),
        with(workspace_pod(PLAIN), "metadata: {labels: {controller.devfile.io/devworkspace_id: ''}}"),
        with(runner_pod("{}"), "metadata: {namespace: kube-system}"),
    ] {
        cluster.dry_run(&pod).ok();
        assert_eq!(server.metric("podmend_reviews_total"), reviews, "{pod}");
    }
}
