use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::grant;
use crate::support::cluster::{Cluster, tool};
use crate::support::server::Server;
use crate::support::{eventually, repository, run};

const KINDS: &str = "mutatingwebhookconfigurations,validatingwebhookconfigurations";
const SHARED: [&str; 4] = ["--cert-secret=tls", "--service=podmend", "--namespace=ci", "--registration=podmend"];

/// Both registrations, with no `caBundle`.
fn register(cluster: &Cluster) {
    let mut helm = tool("helm");
    helm.args(["template", "podmend", "--show-only", "templates/registrations.yaml"])
        .arg(repository("manifests/chart"));
    cluster.kubectl_as("admin", &["create", "-f-"], &run(&mut helm, "").ok().stdout).ok();
}

fn webhooks(cluster: &Cluster) -> Vec<Value> {
    let registrations = cluster.kubectl(&["get", KINDS, "-ojson"]).ok().json();
    registrations["items"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|item| item["webhooks"].as_array().unwrap().clone())
        .collect()
}

/// The bundle, if every webhook has the same one.
fn bundle(cluster: &Cluster) -> Option<Vec<u8>> {
    let bundles: Vec<Value> =
        webhooks(cluster).iter().map(|webhook| webhook["clientConfig"]["caBundle"].clone()).collect();
    BASE64_STANDARD.decode(bundles[0].as_str().filter(|_| bundles.iter().all(|bundle| *bundle == bundles[0]))?).ok()
}

fn is_trusted(server: &Server, bundle: &[u8]) -> bool {
    server.connect_trusting(bundle).request("GET", "/", b"").is_ok()
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn replicas_share_one_certificate_and_heal_whatever_happens_to_it() {
    let cluster = Cluster::start();
    register(&cluster);
    let before = webhooks(&cluster);
    grant(
        &cluster,
        "alice",
        "own",
        Some("ci"),
        "[{apiGroups: [''], resources: [secrets], resourceNames: [tls], verbs: [get, create, update, patch]}]",
    );
    let replicas = [(); 3].map(|()| Server::spawn(cluster.podmend_as("alice"), "", &SHARED)).map(Server::ready);
    let all_trusted =
        || bundle(&cluster).is_some_and(|bundle| replicas.iter().all(|replica| is_trusted(replica, &bundle)));
    let secret = || {
        serde_json::from_str::<Value>(&cluster.kubectl(&["get", "secret", "tls", "-n", "ci", "-ojson"]).stdout)
            .unwrap_or_default()
    };

    replicas[0].logged(&["keeping caBundle", "forbidden"]);
    assert_eq!(replicas[0].metric("podmend_registration_healthy"), 0.0);
    // Half done: only one of the two may be written.
    let right = |kind: &str| {
        format!("[{{apiGroups: ['*'], resources: [{kind}], resourceNames: [podmend], verbs: [get, patch]}}]")
    };
    grant(&cluster, "alice", "second", None, &right("validatingwebhookconfigurations"));
    eventually("one registration", || webhooks(&cluster).last().unwrap()["clientConfig"]["caBundle"].is_string());
    assert_eq!(replicas[0].metric("podmend_registration_healthy"), 0.0);
    grant(&cluster, "alice", "first", None, &right("mutatingwebhookconfigurations"));
    eventually("both registrations", || all_trusted() && replicas[0].metric("podmend_registration_healthy") == 1.0);
    let mut after = webhooks(&cluster);
    after.iter_mut().for_each(|webhook| drop(webhook["clientConfig"].as_object_mut().unwrap().remove("caBundle")));
    assert_eq!(after, before);

    let (first_bundle, first) = (bundle(&cluster).unwrap(), secret()["data"].take());
    cluster.kubectl(&["delete", "secret", "tls", "-n", "ci"]).ok();
    cluster.kubectl(&["delete", KINDS, "podmend"]).ok();
    register(&cluster);
    eventually("the same Secret and bundle", || {
        secret()["data"] == first && bundle(&cluster).as_ref() == Some(&first_bundle)
    });

    cluster.kubectl(&["annotate", "secret", "tls", "-n", "ci", "podmend.dev/rotate=now"]).ok();
    eventually("every replica to serve under a new CA", || {
        let is_old = replicas.each_ref().map(|replica| is_trusted(replica, &first_bundle));
        // A replica that has moved on is trusted by then.
        assert!(is_old == [true; 3] || all_trusted());
        is_old == [false; 3]
    });
    assert!(secret()["metadata"]["annotations"]["podmend.dev/rotate"].is_null());

    let current = secret()["data"].take();
    let restarted = Server::spawn(cluster.podmend_as("alice"), "", &SHARED).ready();
    assert!(is_trusted(&restarted, &bundle(&cluster).unwrap()) && secret()["data"] == current);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn a_folders_ca_is_added_to_the_bundle_beside_that_of_another_replica() {
    let cluster = Cluster::start();
    register(&cluster);
    let replicas = [(); 2].map(|()| cluster.serve("admin", "", &["--registration=podmend"]));
    eventually("both CAs", || {
        bundle(&cluster).is_some_and(|bundle| replicas.iter().all(|replica| is_trusted(replica, &bundle)))
    });
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn replicas_of_two_certificate_modes_are_both_trusted_from_the_moment_they_are_ready() {
    let cluster = Cluster::start();
    register(&cluster);
    let mut replicas = Vec::new();
    for flags in [&["--registration=podmend"][..], &SHARED, &["--registration=podmend"]] {
        replicas.push(cluster.serve("admin", "", flags));
        let held = bundle(&cluster).unwrap();
        assert!(replicas.iter().all(|replica| is_trusted(replica, &held)), "{flags:?}");
    }
    let (held, rounds) = (webhooks(&cluster), cluster.requests("secrets", "GET"));
    eventually("two more rounds", || cluster.requests("secrets", "GET") >= rounds + 2);
    assert_eq!(webhooks(&cluster), held);
    assert_eq!(cluster.requests("validatingwebhookconfigurations", "PATCH"), 3, "the replicas fought");
}
