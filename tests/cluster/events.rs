use crate::support::cluster::Cluster;
use crate::support::objects::{runner_pod, with};
use crate::support::server::review_of;
use crate::support::{eventually, example};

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
    let events =
        |namespace: &str| cluster.kubectl(&["get", "events", "-ojson", "-n", namespace]).ok().json()["items"].take();
    eventually("all 1,000 to be counted", || events("ci")[0]["count"] == 1000);
    assert_eq!((events("ci").as_array().unwrap().len(), events("dev").as_array().unwrap().len()), (1, 0));
    let described = cluster.kubectl(&["describe", "autoscalingrunnerset", "linux", "-n", "ci"]).ok().stdout;
    assert!(described.contains("StorageUidGid") && described.contains("uid=1001"), "{described}");

    connections[0].review("validate", &of_workspace);
    eventually("the workspace's Event", || {
        cluster.kubectl(&["describe", "devworkspace", "shop", "-n", "dev"]).stdout.contains("FsgroupIgnored")
    });
}
