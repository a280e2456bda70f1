//! `why` against the real API server: names, rights and outputs. Its causes are held to recordings, in src/cli/why.

use serde_json::{Value, json};

use crate::grant;
use crate::support::cluster::{Cluster, tool};
use crate::support::objects::{job_pod, with, workspace};
use crate::support::{Run, eventually, run, yaml};

fn why(cluster: &Cluster, user: &str, arguments: &[&str]) -> Run {
    run(cluster.podmend_as(user).arg("why").args(arguments), "")
}

fn set_status(cluster: &Cluster, name: &str, status: &str) {
    let patch = json!({"status": yaml(status)}).to_string();
    cluster.kubectl(&["patch", "pod", name, "-n", "dev", "--subresource=status", "--type=merge", "-p", &patch]).ok();
}

fn ended(state: &str) -> String {
    format!(
        "{{phase: Failed, containerStatuses: [{{name: web, image: nginx, imageID: '', ready: false, restartCount: 0, state: {{terminated: {state}}}}}]}}"
    )
}

fn cluster_with_pods() -> Cluster {
    let cluster = Cluster::start();
    let pod = |name: &str| {
        let metadata = format!("metadata: {{name: {name}, namespace: dev, labels: null}}");
        with(job_pod("containers: [{name: web, image: nginx}]"), &metadata)
    };
    cluster.create(&["fine", "killed", "odd"].map(pod));
    set_status(&cluster, "fine", "{phase: Running, conditions: [{type: Ready, status: 'True'}]}");
    set_status(&cluster, "killed", &ended("{reason: OOMKilled, exitCode: 137}"));
    set_status(&cluster, "odd", &ended(r#"{reason: Error, exitCode: 9, message: "\e[2J##[error]zork TOKEN=hunter2"}"#));
    cluster
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn why_tells_health_cause_and_ignorance_apart_and_changes_nothing() {
    let cluster = cluster_with_pods();
    let writes = || ["POST", "PUT", "PATCH", "DELETE"].map(|verb| cluster.requests("pods", verb));
    let before = writes();
    let ask = |arguments: &[&str]| why(&cluster, "admin", &[arguments, &["-n", "dev"]].concat());
    assert_eq!(ask(&["fine"]).ok().stdout, "Pod dev/fine is healthy (Running and ready)\n");

    for spelling in [&["killed"][..], &["pod/killed"], &["po", "killed"], &["Pods/killed"]] {
        let killed = ask(spelling);
        assert_eq!(killed.code, 1, "{}", killed.stderr);
        assert!(killed.stdout.contains("\ncause[out-of-memory]: "), "{}", killed.stdout);
    }
    let answer: Value = serde_json::from_str(&ask(&["killed", "-o", "json"]).stdout).unwrap();
    assert_eq!((&answer["state"], &answer["causes"][0]["basis"]), (&json!("failing"), &json!("seen")));
    let evidence = json!([{"object": "Pod dev/killed", "place": "container web", "text": "OOMKilled: exit code 137"}]);
    assert_eq!(answer["causes"][0]["evidence"], evidence);

    for format in ["text", "json"] {
        let odd = ask(&["odd", "-o", format]);
        assert_eq!(odd.code, 1);
        assert!(odd.stdout.contains("zork TOKEN=***"), "{}", odd.stdout);
        assert!(!odd.stdout.contains('\x1b') && !odd.stdout.contains("##["), "{}", odd.stdout);
    }
    assert!(ask(&["odd"]).stdout.contains("podmend does not know the cause"));

    for (name, error) in [("kiled", "did you mean killed?"), ("cm/x", "none of the kinds"), ("pod/../x", "no name")] {
        let wrong = ask(&[name]);
        assert!(wrong.code == 2 && wrong.stderr.contains(error), "{}", wrong.stderr);
    }
    assert_eq!(writes(), before);
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn a_developer_is_told_what_could_not_be_read_also_through_kubectl() {
    let cluster = cluster_with_pods();
    let shop = workspace("components: [{name: tools, container: {image: tools, volumeMounts: [{name: deps}]}}]");
    cluster.create(&[with(shop, "{metadata: {name: shop, namespace: dev}, spec: {started: true}}")]);
    let refused = why(&cluster, "alice", &["killed", "-n", "dev"]);
    assert!(refused.code == 2 && refused.stderr.contains("you may not get"), "{}", refused.stderr);

    let rules = "[{apiGroups: ['', workspace.devfile.io], resources: [pods, devworkspaces], verbs: [get, list]}]";
    grant(&cluster, "alice", "developer", Some("dev"), rules);
    eventually("her rights", || why(&cluster, "alice", &["fine", "-n", "dev"]).code == 0);
    let killed = why(&cluster, "alice", &["killed", "-n", "dev"]).stdout;
    for part in ["cause[out-of-memory]", "you may not list events in dev", "you may not read the logs of pods in dev"] {
        assert!(killed.contains(part), "{killed}");
    }

    let plugins = cluster.folder.path().join("plugins");
    std::fs::create_dir(&plugins).unwrap();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_podmend"), plugins.join("kubectl-podmend")).unwrap();
    let plugin = |arguments: &[&str]| {
        let mut kubectl = tool("kubectl");
        run(
            kubectl.env("PATH", &plugins).env("KUBECONFIG", cluster.kubeconfig("alice")).arg("podmend").args(arguments),
            "",
        )
    };
    let shop = plugin(&["why", "dw/shop", "-n", "dev"]);
    assert_eq!(shop.code, 1, "{}", shop.stderr);
    assert!(
        shop.stdout.contains("inferred cause[") && shop.stdout.contains("invalid-devfile/undefined-volume"),
        "{}",
        shop.stdout
    );
    assert!(plugin(&["why", "--help"]).ok().stdout.contains("Usage: kubectl podmend why"));
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn wait_looks_past_a_moment_of_health_and_ends_at_the_first_crash() {
    let cluster = cluster_with_pods();
    let (looks, mut command) = (cluster.requests("events", "LIST"), cluster.podmend_as("admin"));
    let waiting = std::thread::spawn(move || run(command.args(["why", "fine", "-n", "dev", "--wait", "10m"]), ""));
    eventually("a second look", || cluster.requests("events", "LIST") > looks + 1);
    set_status(&cluster, "fine", &ended("{reason: Error, exitCode: 3}"));
    let answer = waiting.join().unwrap();
    assert!(answer.code == 1 && answer.stdout.contains("Error: exit code 3"), "{answer:?}");
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn wait_says_that_it_ended_early_when_its_object_is_gone() {
    let cluster = cluster_with_pods();
    let (looks, mut command) = (cluster.requests("events", "LIST"), cluster.podmend_as("admin"));
    let waiting = std::thread::spawn(move || run(command.args(["why", "fine", "-n", "dev", "--wait", "10m"]), ""));
    eventually("a second look", || cluster.requests("events", "LIST") > looks + 1);
    cluster.kubectl(&["delete", "pod", "fine", "-n", "dev", "--force", "--grace-period=0"]).ok();
    let answer = waiting.join().unwrap().stdout;
    assert!(answer.contains("--wait ended early") && answer.contains("\"fine\" was found"), "{answer}");
}
