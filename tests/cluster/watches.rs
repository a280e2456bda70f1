use crate::grant;
use crate::support::cluster::Cluster;
use crate::support::server::{Server, review_of};
use crate::support::{eventually, example};

fn warns_of_smb(server: &Server) -> bool {
    server.review("validate", &review_of(&example("runner-on-smb"))).to_string().contains("storage-uid-gid")
}

fn knows_the_scale_set(server: &Server) -> bool {
    server.review("validate", &review_of(&example("listener-annotations"))).to_string().contains("safe-to-evict")
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn classes_and_operators_that_come_and_go_after_start_up_are_seen() {
    let cluster = Cluster::without_crds(&[]);
    let server = cluster.serve("admin", "", &[]);
    assert!(!warns_of_smb(&server) && server.metric("podmend_cache_healthy") == 7.0);
    cluster.kubectl(&["create", "-f", "manifests/examples/cluster.yaml"]).ok();
    eventually("the new class", || warns_of_smb(&server));
    cluster.kubectl(&["delete", "storageclass", "azurefile"]).ok();
    eventually("the class to go", || !warns_of_smb(&server));

    cluster.install_crds();
    let quoted = example("listener-template").to_string().replace(":true", ":\"true\"");
    cluster.create(&[quoted.parse().unwrap()]);
    eventually("the scale set of a CRD that came later", || knows_the_scale_set(&server));
    cluster.kubectl(&["delete", "-f", "tests/crds"]).ok();
    eventually("the scale set to go", || !knows_the_scale_set(&server));
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn with_the_api_server_away_it_answers_from_its_cache_and_catches_up() {
    let mut cluster = Cluster::start();
    cluster.kubectl(&["create", "-f", "manifests/examples/cluster.yaml"]).ok();
    let server = cluster.serve("admin", "", &[]);
    cluster.stop_api_server();
    eventually("the outage to show", || server.metric("podmend_cache_healthy") == 0.0);
    assert!(warns_of_smb(&server) && server.get("/readyz").0 == 200);
    // It is paused, so that the deletion can reach it only through a new list.
    server.signal("STOP");
    cluster.start_api_server();
    cluster.kubectl(&["delete", "storageclass", "azurefile"]).ok();
    server.signal("CONT");
    eventually("the cache to catch up", || !warns_of_smb(&server) && server.metric("podmend_cache_healthy") == 7.0);
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn a_forbidden_list_is_named_and_blinds_only_what_needs_it() {
    let cluster = Cluster::start();
    cluster.kubectl(&["create", "-f", "manifests/examples/cluster.yaml"]).ok();
    grant(
        &cluster,
        "alice",
        "classes",
        None,
        "[{apiGroups: ['*'], resources: [storageclasses], verbs: [list, watch]}]",
    );
    let server = cluster.serve("alice", "", &[]);
    server.logged(&["persistentvolumeclaims is forbidden", "fsgroup-ignored"]);
    let warns_of_claim =
        || server.review("validate", &review_of(&example("workspace-fsgroup-ignored"))).get("warnings").is_some();
    eventually("the class", || warns_of_smb(&server));
    assert!(!warns_of_claim() && server.metric("podmend_cache_healthy") == 1.0);
    grant(
        &cluster,
        "alice",
        "claims",
        None,
        "[{apiGroups: [''], resources: [persistentvolumeclaims], verbs: [list, watch]}]",
    );
    eventually("the claim", warns_of_claim);
}
