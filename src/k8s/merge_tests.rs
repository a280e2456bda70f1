//! Compares our strategic merge with Kubernetes' own, in `kubectl patch`.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use proptest::sample::{select, subsequence};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use super::merge::{apply, keeps_unnamed, merge, merge_key};
use super::merging::{Merging, identity};

const BASE: &str = "
metadata: {labels: {a: b}}
spec:
  securityContext: {runAsUser: 1, supplementalGroups: [1]}
  tolerations: [{key: a}]
  imagePullSecrets: [{name: a}]
  topologySpreadConstraints: [{topologyKey: a, maxSkew: 1}]
  containers:
    - name: c
      envFrom: [{prefix: a}]
      resources: {limits: {cpu: 1}, claims: [{name: a}]}
      volumeMounts: [{name: a, mountPath: /a}, {name: b, mountPath: /b}]
      volumeDevices: [{name: a, devicePath: /a}]
  volumes:
    - {name: a, secret: {secretName: a, defaultMode: 256, items: [{key: a, path: a}]}}
    - {name: b, emptyDir: {}}
";

const VOLUMES: &[&str] = &[
    "{name: a, secret: {secretName: b}}",
    "{name: a, secret: {defaultMode: null, items: []}}",
    "{name: a, secret: {$patch: replace, secretName: b, optional: null}}",
    "{name: a, secret: {$patch: delete}}",
    "{name: a, secret: null, nfs: {server: a, path: null}}",
    "{name: a, configMap: {$patch: replace, name: a}}",
    "{name: a, $retainKeys: [name, emptyDir], emptyDir: {}}",
    "{name: a, $patch: delete}",
    "{name: b, emptyDir: {medium: Memory}}",
    "{name: b, $patch: delete}",
    "{name: c, secret: {secretName: c, defaultMode: null}}",
    "{name: c, secret: {$patch: replace, optional: true}}",
    "{name: c, $retainKeys: [name]}",
    "{name: c, $patch: delete}",
    "{name: d}",
    "{name: d, $patch: replace}",
];

/// Fields of a pod spec. Each is also tried alone.
const FIELDS: &[&str] = &[
    "securityContext: {runAsUser: null, supplementalGroups: [2]}",
    "securityContext: {$patch: replace, fsGroup: 1}",
    "securityContext: {$patch: delete}",
    "securityContext: {$retainKeys: [fsGroup], fsGroup: 1, runAsUser: null}",
    "securityContext: null",
    "nodeSelector: {a: null}",
    "nodeSelector: {$patch: replace, a: b}",
    "tolerations: []",
    "tolerations: [{key: b, value: null}]",
    "imagePullSecrets: []",
    "imagePullSecrets: [{name: b}, {name: a, $patch: delete}]",
    "hostAliases: [{ip: a, hostnames: null}, {ip: b, $patch: delete}]",
    "topologySpreadConstraints: [{topologyKey: a, maxSkew: 2}, {topologyKey: b}]",
    "containers: [{name: c, volumeMounts: [{mountPath: /a, readOnly: true}, {name: c, mountPath: /a/}]}]",
    "containers: [{name: c, volumeMounts: [{mountPath: /a, $patch: delete}, {name: c, mountPath: /a}]}]",
    "containers: [{name: c, volumeMounts: [{$patch: replace}, {name: c, mountPath: /c}], envFrom: [{prefix: b}]}]",
    "containers: [{name: c, volumeMounts: null, volumeDevices: [{name: b, devicePath: /a}]}]",
    "containers: [{name: c, $retainKeys: [name, resources], resources: {claims: [{name: b}]}}]",
];

const HAND_PICKED: &[&str] = &[
    "$patch: delete",
    "$patch: replace, hostname: a",
    "$patch: merge",
    "$patch: 1",
    "$retainKeys: [volumes]",
    "$retainKeys: [volumes], hostname: a",
    "$retainKeys: volumes",
    "volumes: null",
    "volumes: []",
    "volumes: {name: a}",
    "volumes: [a]",
    "volumes: [{emptyDir: {}}]",
    "volumes: [{$patch: delete}]",
    "volumes: [{$patch: replace}]",
    "volumes: [{$patch: replace}, {emptyDir: {}}]",
    "volumes: [{name: a, $patch: merge}]",
    "volumes: [{name: a, $retainKeys: [name], emptyDir: {}}]",
    "hostAliases: [{hostnames: [a]}]",
    "containers: [{name: c, volumeMounts: [{name: a}]}]",
    "$setElementOrder/volumes: [{name: b}, {name: a}]",
    "$setElementOrder/volumes: [{name: c}, {name: a}], volumes: [{name: c}, {name: b, $patch: delete}]",
    "$setElementOrder/volumes: [{name: d}, {name: c}], volumes: [{name: c}, {name: d}]",
    "$setElementOrder/volumes: [{name: a}], volumes: [{name: c}]",
    "$setElementOrder/volumes: [], volumes: [{name: c}]",
    "$setElementOrder/volumes: [{name: a}], volumes: null",
    "$setElementOrder/volumes: [a, b]",
    "$setElementOrder/volumes: [{emptyDir: {}}]",
    "$setElementOrder/volumes: a",
    "$deleteFromPrimitiveList/volumes: [{name: a, secret: {secretName: b}}, {name: c}]",
    "$deleteFromPrimitiveList/volumes: null",
    "$deleteFromPrimitiveList/hostAliases: [{ip: a}]",
];

const GENERATED: usize = 60;

fn yaml(text: &str) -> Value {
    serde_saphyr::from_str(text).unwrap()
}

fn spec(fields: &str) -> Value {
    yaml(&format!("spec: {{{fields}}}"))
}

fn kubectl(template: Value, patch: &Value) -> Option<Value> {
    let object = json!({"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "a"}, "template": template});
    let mut child =
        Command::new(PathBuf::from(std::env::var_os("KUBE_BIN").expect("scripts/test sets KUBE_BIN")).join("kubectl"))
            .args(["patch", "--local", "--type=strategic", "-f", "-", "-o", "json", "-p"])
            .arg(json!({"template": patch}).to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
    child.stdin.take().unwrap().write_all(object.to_string().as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    output.status.success().then(|| serde_json::from_slice::<Value>(&output.stdout).unwrap()["template"].take())
}

/// We do not reproduce the order of a merged list.
fn sorted(mut value: Value) -> Value {
    for (key, field) in value.as_object_mut().into_iter().flatten() {
        if let (Some(by), Some(entries)) = (merge_key(key), field.as_array_mut()) {
            entries.iter_mut().for_each(|entry| *entry = sorted(entry.take()));
            entries.sort_by_key(|entry| identity(entry, by));
        }
        *field = sorted(field.take());
    }
    value
}

/// How many of the runs of patches end in an error, on both sides.
fn compare(runs: impl Iterator<Item = Vec<Value>>) -> usize {
    let (mut errors, mut mismatches) = (0, Vec::new());
    for patches in runs {
        let mut draft = Merging::Plain(yaml(BASE));
        let ours = patches.iter().try_for_each(|patch| apply(&mut draft, patch)).ok().map(|()| sorted(draft.finish()));
        let theirs = patches.iter().try_fold(yaml(BASE), kubectl).map(sorted);
        errors += usize::from(theirs.is_none());
        if ours != theirs {
            mismatches.push(format!("{}\n  ours   {}\n  theirs {}", json!(patches), json!(ours), json!(theirs)));
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    errors
}

#[test]
#[ignore = "needs kubectl"]
fn every_directive_and_error_is_as_in_kubectl() {
    let errors = compare(FIELDS.iter().chain(HAND_PICKED).map(|fields| vec![spec(fields)]));
    assert!((10..HAND_PICKED.len()).contains(&errors), "{errors} errors");
}

#[test]
#[ignore = "needs kubectl"]
fn generated_pairs_of_patches_merge_as_in_kubectl() {
    let patch =
        (proptest::collection::vec(select(VOLUMES), 0..4), subsequence(FIELDS, 0..4)).prop_map(|(volumes, fields)| {
            let mut patch = spec(&format!("volumes: [{}]", volumes.join(", ")));
            for field in fields {
                patch["spec"].as_object_mut().unwrap().append(spec(field)["spec"].as_object_mut().unwrap());
            }
            patch
        });
    let (pair, mut runner) = (proptest::collection::vec(patch, 2), TestRunner::deterministic());
    let errors = compare((0..GENERATED).map(|_| pair.new_tree(&mut runner).unwrap().current()));
    assert!(errors < GENERATED / 2, "{errors} errors");
}

#[test]
fn a_patch_that_is_said_to_keep_unnamed_entries_does() {
    let keys = ["spec", "volumes"];
    let keeps = |patch: &Value| {
        let merged = merge(json!({"spec": {"volumes": [{"name": "other"}]}}), patch).unwrap();
        merged["spec"]["volumes"].as_array().is_some_and(|volumes| volumes.contains(&json!({"name": "other"})))
    };
    for patch in [json!({}), json!({"spec": {"hostname": null}}), json!({"spec": {"volumes": [{"name": "a"}]}})] {
        assert!(keeps(&patch) && keeps_unnamed(&patch, &keys), "{patch}");
    }
    for patch in [
        json!({"$patch": "delete"}),
        json!({"spec": null}),
        json!({"spec": "text"}),
        json!({"spec": {"$retainKeys": []}}),
        json!({"spec": {"volumes": null}}),
        json!({"spec": {"volumes": {}}}),
        json!({"spec": {"volumes": [{"name": "a"}, {"$patch": "replace"}]}}),
    ] {
        assert!(!keeps(&patch) && !keeps_unnamed(&patch, &keys), "{patch}");
    }
}
