//! Annotations, attributes and namespace selectors, through the API server.

use serde_json::Value;

use crate::support::cluster::Cluster;
use crate::support::objects::{runner_pod, with};
use crate::support::{eventually, example, run};

const HIDDEN: &str = "builtin-mount-override";
const IGNORES: &str = "metadata: {annotations: {podmend.dev/ignore: builtin-mount-override}}";

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl and helm"]
fn a_dry_run_heeds_authors_and_namespace_labels_as_far_as_the_configuration_allows() {
    let cluster = Cluster::start();
    let server = cluster.serve("admin", "rules: {builtin-mount-override: warn}", &[]);
    cluster.register(&server);
    let answer = |object: &Value| {
        let run = cluster.dry_run(object);
        (run.code, run.stderr.contains(HIDDEN))
    };
    let (silent, warned, refused) = ((0, false), (0, true), (1, true));
    let source = with(example("runner-hides-home"), "metadata: {name: linux}");
    let pod = runner_pod(&source["spec"]["template"]["spec"].to_string());
    let annotated = with(source.clone(), IGNORES);
    assert_eq!([&source, &pod, &annotated].map(answer), [warned, warned, silent]);
    cluster.create(std::slice::from_ref(&annotated));
    eventually("the pod to follow its source", || answer(&pod) == silent);

    let attribute = "spec: {template: {attributes: {podmend.dev/ignore: builtin-mount-override}}}";
    let workspace = with(example("workspace-hides-projects"), attribute);
    let another = with(annotated, "metadata: {name: another}");
    server.reconfigure("storedFaults: warn");
    eventually("refusals", || [&another, &workspace].map(answer) == [refused; 2]);
    server.reconfigure("authorsMayIgnore: refusals");
    eventually("authors to be heeded", || [&another, &workspace].map(answer) == [silent; 2]);

    let config = cluster.folder.path().join("allows.yaml");
    std::fs::write(&config, "authorsMayIgnore: refusals").unwrap();
    cluster.create(&[pod]);
    cluster.create_secrets();
    let scan = run(cluster.podmend_as("admin").args(["scan", "-n", "ci", "--config"]).arg(config), "").ok();
    assert!(scan.stdout.ends_with("2 objects judged: no findings; 1 silenced\n"), "{scan:?}");

    // A changed configuration has the sources listed again some time later, and meanwhile nothing is refused.
    let server = cluster.serve("admin", "exemptions: [{namespaceSelector: {matchLabels: {tier: sandbox}}}]", &[]);
    cluster.register(&server);
    eventually("refusals", || answer(&another) == refused);
    cluster.kubectl(&["label", "namespace", "ci", "tier=sandbox"]).ok();
    eventually("the label to exempt", || answer(&another) == silent);
    assert_eq!(answer(&workspace), refused);
}
