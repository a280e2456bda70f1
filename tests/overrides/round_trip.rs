//! The operator loops unless the API server stores its Deployment as it was sent.

use std::collections::BTreeSet;

use serde_json::{Deserializer, Value, json};

use crate::dice::Dice;
use crate::fixtures::{CONTAINER, POD};
use crate::generated::{self, SOURCES};
use crate::support::check::{patched, results};
use crate::support::cluster::{Cluster, tool};
use crate::support::{run, yaml};

const WORKSPACES: usize = 16;
const CONTAINERS: usize = 8;

/// What the operator does not compare.
const IGNORED: [&str; 6] = [
    "dnsPolicy",
    "schedulerName",
    "serviceAccount",
    "terminationMessagePath",
    "terminationMessagePolicy",
    "imagePullPolicy",
];
/// Pointers in Go, by parent and key: their zero differs from unset.
const POINTERS: [(&str, &str); 7] = [
    ("", "defaultMode"),
    ("", "mode"),
    ("", "optional"),
    ("hostPath", "type"),
    ("grpc", "service"),
    ("azureDisk", "fsType"),
    ("azureDisk", "readOnly"),
];

fn strategic_patch(deployment: &Value, template: &Value) -> Value {
    let patch = json!({"spec": {"template": template}}).to_string();
    let arguments = ["patch", "--local", "--type=strategic", "-f", "-", "-o", "json", "-p", &patch];
    run(tool("kubectl").args(arguments), deployment.to_string()).ok().json()
}

fn deployment(workspace: &Value) -> Value {
    let mut deployment = yaml(
        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: w, namespace: dev}, spec: {selector: {matchLabels: {id: w}},
          template: {metadata: {labels: {id: w}}, spec: {restartPolicy: Always, terminationGracePeriodSeconds: 10,
            securityContext: {fsGroup: 1234}, containers: [], volumes: [{name: projects, emptyDir: {}}]}}}}",
    );
    let base = yaml(
        "{image: udi, securityContext: {}, volumeMounts: [{name: projects, mountPath: /projects}],
          resources: {limits: {memory: 128Mi}, requests: {memory: 64Mi}}}",
    );
    let named = |mut container: Value, n: usize| {
        container["name"] = format!("c{n}").into();
        container
    };
    deployment["spec"]["template"]["spec"]["containers"] = (0..CONTAINERS).map(|n| named(base.clone(), n)).collect();
    let at = |pointer: &str| workspace.pointer(pointer).unwrap().clone();
    // Container overrides touch nothing else, so they can ride on the first pod override.
    let mut first = at("/spec/template/components/0/attributes/pod-overrides");
    first["spec"]["containers"] =
        (0..CONTAINERS).map(|n| named(at(&CONTAINER.replace('0', &n.to_string())), n)).collect();
    let mut deployment = strategic_patch(&strategic_patch(&deployment, &first), &at(POD));
    for container in deployment["spec"]["template"]["spec"]["containers"].as_array_mut().unwrap() {
        for (_, probe) in container.as_object_mut().unwrap().iter_mut().filter(|(key, _)| key.ends_with("Probe")) {
            for (key, number) in
                [("timeoutSeconds", 1), ("periodSeconds", 10), ("successThreshold", 1), ("failureThreshold", 3)]
            {
                if probe[key].as_i64().unwrap_or(0) == 0 {
                    probe[key] = number.into();
                }
            }
        }
    }
    deployment
}

/// Every value that Go's types keep apart from unset, as `path=value`. Empty lists and maps are among them.
fn flatten(value: &Value, keys: &[&str], found: &mut BTreeSet<String>) {
    let (key, parent) =
        (keys.last().copied().unwrap_or_default(), keys.iter().rev().nth(1).copied().unwrap_or_default());
    let is_pointer = POINTERS.contains(&("", key)) || POINTERS.contains(&(parent, key));
    let is_zero = *value == "" || *value == 0 || *value == false || (key == "divisor" && *value == "0");
    let mut record = |text: String| found.insert(format!("{}={text}", keys.join(".")));
    match value {
        Value::Null => {}
        _ if IGNORED.contains(&key) || (is_zero && !is_pointer) => {}
        Value::Object(fields) => {
            // These two are structs in Go, so they are always there.
            if !matches!(key, "resources" | "metadata") {
                record("{}".to_owned());
            }
            fields.iter().for_each(|(key, value)| flatten(value, &[keys, &[key]].concat(), found));
        }
        Value::Array(entries) => {
            record("[]".to_owned());
            for (index, entry) in entries.iter().enumerate() {
                flatten(entry, &[keys, &[&index.to_string()]].concat(), found);
            }
        }
        // A quantity may be sent as a number, and comes back as a string.
        scalar => drop(record(scalar.to_string().replace('"', ""))),
    }
}

/// What the server added, dropped or changed, for each workspace.
fn differences(cluster: &Cluster, workspaces: &[Value]) -> Vec<Vec<String>> {
    let sent: Vec<Value> = workspaces.iter().map(deployment).collect();
    let answer = cluster.send(&["create", "--dry-run=server"], &sent).ok().stdout;
    let stored: Vec<Value> = Deserializer::from_str(&answer).into_iter().map(Result::unwrap).collect();
    assert_eq!(stored.len(), sent.len());
    let values = |deployment: &Value| {
        let mut found = BTreeSet::new();
        flatten(&deployment["spec"]["template"], &[], &mut found);
        found
    };
    let compare = |(sent, stored)| values(sent).symmetric_difference(&values(stored)).cloned().collect();
    sent.iter().zip(&stored).map(compare).collect()
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn the_api_server_changes_nothing_in_a_deployment_built_from_a_repaired_workspace() {
    let (mut dice, sources) = (Dice::seeded(), Vec::from_iter(0..SOURCES.len()));
    let given: Vec<Value> = (0..WORKSPACES).map(|_| generated::workspace(&mut dice, &sources, CONTAINERS)).collect();
    let results = results("", &given);
    assert_eq!(results.len(), WORKSPACES);
    assert!(results.iter().all(|result| result["allowed"] == true), "{results:#?}");
    let repaired: Vec<Value> =
        given.iter().zip(&results).map(|(object, result)| patched(object, &result["patch"])).collect();

    let cluster = Cluster::without_crds(&["--feature-gates=ImageVolume=true"]);
    assert_eq!(differences(&cluster, &repaired).concat(), Vec::<String>::new());

    let unrepaired = differences(&cluster, &given);
    assert!(unrepaired.iter().all(|differences| !differences.is_empty()));
    for kind in [
        "secret.defaultMode=420",
        "expirationSeconds=3600",
        "apiVersion=v1",
        "hostPath.type=",
        "volumeMode=Filesystem",
        "pullPolicy=Always",
        "pullPolicy=IfNotPresent",
        "iscsiInterface=default",
        "pool=rbd",
        "readOnly=false",
        "fsType=xfs",
        "emptyDir={}",
        "scheme=HTTP",
        "grpc.service=",
        "cpu=1m",
        "envFrom=[]",
        "volumeAttributes={}",
    ] {
        assert!(unrepaired.iter().flatten().any(|difference| difference.ends_with(kind)), "no input lacked {kind}");
    }
}

#[test]
fn the_generator_has_every_source_type_that_kubernetes_has() {
    let schema = schemars::schema_for!(k8s_openapi::api::core::v1::Volume);
    let known: BTreeSet<&str> =
        schema.as_value()["properties"].as_object().unwrap().keys().map(String::as_str).collect();
    let generated = SOURCES.iter().filter_map(|source| Some(source.split_once(':')?.0));
    assert_eq!(generated.chain(["name"]).collect::<BTreeSet<_>>(), known);
}
