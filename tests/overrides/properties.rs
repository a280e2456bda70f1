//! What holds for every patch, on workspaces, scale sets and pods.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::dice::Dice;
use crate::fixtures::{CONTAINER, POD, in_che, stored_as};
use crate::generated::{self, SOURCES};
use crate::support::check::{patched, results};
use crate::support::objects::{job_pod, listener_pod, runner_pod, scale_set, workspace_pod};
use crate::support::yaml;

const EACH: usize = 200;

const CONFIG: &str = "
rules: {fsgroup-missing: repair, fsgroup-ignored: repair}
annotations:
  - set: {example.com/owner: ci, example.com/a-b: 1}
  - {roles: [listener], set: {cluster-autoscaler.kubernetes.io/safe-to-evict: true}}
";

const FACTS: &str = "
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk}, provisioner: ebs.csi.aws.com}
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: node}, provisioner: rancher.io/local-path}
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: share}, provisioner: smb.csi.k8s.io}
- {apiVersion: v1, kind: PersistentVolume, metadata: {name: node}, spec: {hostPath: {path: /a}, accessModes: [ReadWriteOnce]}}
";
const CLAIM: &str = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: CLASS, namespace: NAMESPACE},
  spec: {storageClassName: CLASS, accessModes: [ReadWriteOnce]}}";

const METADATA: &str = "{<|annotations: <null|{}|{example.com/owner: me}|{prometheus.io/scrape: 'false', a: b}>>}";
const TEMPLATE_METADATA: &str = "{<|labels: {a: <b|1|true>},> <|annotations: {example.com/a: <b|1.5|false>}>}";
const SPEC: &str = "{
    <restartPolicy: Never,|restartPolicy: OnFailure,|restartPolicy: null,|>
    <|securityContext: <null|{}|{runAsUser: 1001}|{runAsUser: 1001, fsGroup: 123}|{runAsUser: 1001, fsGroup: 0}>,>
    <|initContainers: <null|[]|[{name: init, image: busybox}]>,>
    containers: [{name: <NAME|NAME|NAME|NAME|other>, image: 'ghcr.io/actions/actions-runner:latest', command: [/home/runner/run.sh],
      <|ports: [{name: metrics, containerPort: 8080}],>
      volumeMounts: [{name: a, mountPath: </home/runner/_work|/data|/cache|/home/runner>, <|subPath: a|readOnly: true>}, {name: b, mountPath: /b}]}],
    volumes: [
      {name: a, <emptyDir: {}|persistentVolumeClaim: {claimName: <disk|node|share|absent>}|persistentVolumeClaim: {claimName: <disk|node>}>},
      {name: b, <hostPath: {path: /b}|persistentVolumeClaim: {claimName: <disk|node>}>}]
  }";

/// Entries for the last pod override that are no plain volumes.
const ODD_VOLUME: &str = "<{name: v28, <$patch: delete|secret: null|secret: {$patch: <delete|replace>}|$retainKeys: [name]>}|{$patch: replace}|{name: <ssh-askpass|projects>, configMap: {name: a}}|{name: x, secret: {$retainKeys: [secretName], secretName: a}}|{name: x, secret: <7|[]|{secretName: a, defaultMode: rw}>}|null>";

fn workspace(dice: &mut Dice) -> Value {
    let sources: Vec<usize> = (0..SOURCES.len()).filter(|n| *n == 28 || dice.below(8) == 0).collect();
    let mut workspace = generated::workspace(dice, &sources, 2);
    for _ in 0..dice.pick(&[0, 0, 1, 2]) {
        workspace.pointer_mut(POD).unwrap()["spec"]["volumes"].as_array_mut().unwrap().push(dice.yaml(ODD_VOLUME));
    }
    if dice.below(6) == 0 {
        workspace.pointer_mut(CONTAINER).unwrap()["volumeMounts"] =
            dice.yaml("<null|[{name: v28, mountPath: /projects<|/|/a>}]>");
    }
    let workspace = stored_as(dice.pick(&["common", "per-workspace", "ephemeral", "async"]), workspace);
    if dice.below(2) == 0 { in_che(workspace) } else { workspace }
}

fn runners(dice: &mut Dice) -> Value {
    let mut set = scale_set("{}");
    set["spec"]["template"] =
        json!({"metadata": dice.yaml(TEMPLATE_METADATA), "spec": dice.yaml(&SPEC.replace("NAME", "runner"))});
    if dice.below(2) == 0 {
        set["spec"]["listenerTemplate"] = dice.yaml("{<|spec: <null|{}|{containers: [<|{name: listener}>]}>>}");
        set["spec"]["listenerTemplate"]["metadata"] = dice.yaml(TEMPLATE_METADATA);
    }
    set
}

fn pod(dice: &mut Dice) -> Value {
    let roles = [
        (runner_pod as fn(&str) -> Value, "runner"),
        (listener_pod, "listener"),
        (job_pod, "job"),
        (workspace_pod, "tools"),
    ];
    let (make, name) = dice.pick(&roles);
    let mut pod = make("{}");
    pod["spec"] = dice.yaml(&SPEC.replace("NAME", name));
    pod["metadata"].as_object_mut().unwrap().append(dice.yaml(METADATA).as_object_mut().unwrap());
    pod
}

/// Adds fields that no Kubernetes has, holding what a rule would repair in a known one.
fn sprinkle(value: &mut Value, dice: &mut Dice) {
    const MAPS_OF_SCALARS: [&str; 8] =
        ["labels", "annotations", "nodeSelector", "matchLabels", "limits", "requests", "overhead", "volumeAttributes"];
    match value {
        Value::Array(entries) => entries.iter_mut().for_each(|entry| sprinkle(entry, dice)),
        Value::Object(fields) => {
            for (_, value) in
                fields.iter_mut().filter(|(key, _)| !MAPS_OF_SCALARS.contains(&key.as_str()) && *key != "options")
            {
                sprinkle(value, dice);
            }
            if dice.below(10) == 0 {
                fields.insert("future/~field".to_owned(), dice.yaml("<[]|{}|null|1|{httpGet: {}, tolerations: []}>"));
            }
        }
        _ => {}
    }
}

static INPUTS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let mut dice = Dice::seeded();
    let makers = [workspace, runners, pod].into_iter().flat_map(|make| [make; EACH]);
    let named = |(index, make): (usize, fn(&mut Dice) -> Value)| {
        let mut object = make(&mut dice);
        object["metadata"]["name"] = format!("input-{index}").into();
        sprinkle(&mut object["spec"], &mut dice);
        object
    };
    makers.enumerate().map(named).collect()
});

static RESULTS: LazyLock<Vec<Value>> = LazyLock::new(|| judge(CONFIG, &INPUTS));

fn judge(config: &str, inputs: &[Value]) -> Vec<Value> {
    let mut objects = yaml(FACTS).as_array().unwrap().clone();
    for namespace in ["ci", "dev", "arc-systems"] {
        for class in ["disk", "node", "share"] {
            let mut claim = yaml(&CLAIM.replace("CLASS", class).replace("NAMESPACE", namespace));
            claim["spec"]["volumeName"] = if class == "node" { class } else { "" }.into();
            objects.push(claim);
        }
    }
    objects.extend_from_slice(inputs);
    let mut results = results(config, &objects);
    results.retain(|result| result["name"].as_str().unwrap().starts_with("input-"));
    assert!(results.iter().map(|result| &result["name"]).eq(inputs.iter().map(|input| &input["metadata"]["name"])));
    results
}

fn repaired() -> Vec<Value> {
    INPUTS.iter().zip(&*RESULTS).map(|(input, result)| patched(input, &result["patch"])).collect()
}

fn has_patch(result: &Value) -> bool {
    result["patch"] != json!([])
}

#[test]
fn the_inputs_need_every_kind_of_repair_and_some_refusals() {
    for kind in RESULTS.chunks(EACH) {
        assert!(kind.iter().filter(|result| has_patch(result)).count() > EACH / 2);
        assert!(kind.iter().filter(|result| result["allowed"] == false).count() > EACH / 50);
    }
    for rule in [
        "override-defaults",
        "listener-template",
        "runner-restart-policy",
        "missing-annotations",
        "fsgroup-missing",
        "fsgroup-ignored",
    ] {
        let findings = RESULTS.iter().flat_map(|result| result["findings"].as_array().unwrap());
        let count = findings.filter(|finding| finding["rule"] == rule && finding["action"] == "repair").count();
        assert!(count >= 10, "{count} repairs by {rule}");
    }
}

#[test]
fn a_patch_applies_and_the_second_pass_needs_none() {
    let repaired = repaired();
    for (object, result) in repaired.iter().zip(judge(CONFIG, &repaired)) {
        assert!(!has_patch(&result), "{} again on {object}", result["patch"]);
    }
}

#[test]
fn a_repair_brings_no_refusal() {
    let unrepaired =
        judge("rules: {override-defaults: warn, listener-template: warn, runner-restart-policy: warn}", &INPUTS);
    for ((input, before), after) in INPUTS.iter().zip(unrepaired).zip(&*RESULTS) {
        assert!(before["allowed"] == false || after["allowed"] == true, "{input}: {after}");
    }
}

/// Whether all that `before` says is still there. The exceptions are the faults that rules repair.
fn is_kept(keys: &[&str], before: &Value, after: Option<&Value>) -> bool {
    let (key, parent) =
        (keys.last().copied().unwrap_or_default(), keys.iter().rev().nth(1).copied().unwrap_or_default());
    let is_override = keys.iter().any(|key| key.ends_with("-overrides"));
    let is_empty = |value: &Value| match value {
        Value::Object(fields) => fields.values().all(Value::is_null),
        other => *other == json!([]),
    };
    match (before, after) {
        _ if after == Some(before) => true,
        _ if key.starts_with("future") => false,
        (Value::Null, _) => true,
        (_, None | Some(Value::Null)) => is_override && is_empty(before),
        (Value::Object(fields), Some(after)) => {
            fields.iter().all(|(key, value)| is_kept(&[keys, &[key]].concat(), value, after.get(key)))
        }
        // Entries may be added, and the old ones keep their order.
        (Value::Array(entries), Some(Value::Array(after))) => {
            let mut after = after.iter();
            entries.iter().all(|entry| after.any(|next| is_kept(keys, entry, Some(next))))
        }
        (_, Some(Value::String(after))) if matches!(parent, "labels" | "annotations") => {
            !before.is_string() && yaml(after) == *before
        }
        (_, Some(after)) => {
            let rounded = [(json!("100u"), "1m"), (json!("1500u"), "2m"), (json!(0.0015), "2m")];
            is_override && (before == "" || rounded.iter().any(|(fine, coarse)| before == fine && after == coarse))
        }
    }
}

#[test]
fn a_patch_changes_no_value_that_was_set_and_valid() {
    for ((input, repaired), result) in INPUTS.iter().zip(repaired()).zip(&*RESULTS) {
        assert!(is_kept(&[], input, Some(&repaired)), "{} on {input}", result["patch"]);
    }
    assert!(!is_kept(&[], &json!({"a": [{"b": 1}]}), Some(&json!({"a": [{"b": 2}]}))));
}

#[test]
fn audit_mode_patches_and_refuses_nothing_but_says_what_it_would() {
    for (audited, enforced) in judge(&format!("{CONFIG}mode: audit"), &INPUTS).iter().zip(&*RESULTS) {
        assert!(!has_patch(audited) && audited["allowed"] == true, "{audited}");
        let would = |action| audited["findings"].as_array().unwrap().iter().any(|finding| finding["would"] == action);
        assert_eq!(would("repair"), has_patch(enforced), "{audited}");
        assert!(would("deny") || enforced["allowed"] == true, "{audited}");
    }
}
