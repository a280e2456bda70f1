//! Check ids and the advice tier.

use serde_json::{Value, json};

use crate::cli;
use crate::support::check::{check_with, results};
use crate::support::objects::{scale_set, with};
use crate::support::{podmend, run, yaml};

const REFUSAL: &str = "builtin-mount-override/work-read-only";
const WARNING: &str = "builtin-mount-override/work-wiped";
const ADVICE: &str = "storage-uid-gid/dubious-owner-in-job";

fn actions(config: &str, objects: &[Value]) -> Value {
    let findings = check_with(config, objects).findings;
    findings.iter().map(|finding| (finding["check"].as_str().unwrap(), finding["action"].clone())).collect()
}

fn with_two_faults() -> Value {
    scale_set(
        "containers: [{name: runner, volumeMounts: [{name: a, mountPath: /home/runner/_work, readOnly: true}, {name: a, mountPath: /home/runner/_work/_temp}]}]
volumes: [{name: a, emptyDir: {}}]",
    )
}

fn with_advice() -> [Value; 2] {
    let class = "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: smb}, provisioner: smb.csi.k8s.io, mountOptions: [noperm]}";
    let set = scale_set(
        "containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: smb}}}}]",
    );
    [yaml(class), set]
}

#[test]
fn a_check_is_set_and_exempted_apart_from_its_rule() {
    for (config, expected) in [
        (String::new(), json!({REFUSAL: "deny", WARNING: "warn"})),
        (format!("exemptions: [{{rules: [{WARNING}]}}]"), json!({REFUSAL: "deny"})),
        (format!("exemptions: [{{rules: [{REFUSAL}], roles: [listener]}}]"), json!({REFUSAL: "deny", WARNING: "warn"})),
        ("exemptions: [{rules: [builtin-mount-override]}]".to_owned(), json!({})),
        (format!("rules: {{{WARNING}: ignore}}"), json!({REFUSAL: "deny"})),
        (format!("rules: {{{REFUSAL}: warn}}"), json!({REFUSAL: "warn", WARNING: "warn"})),
        (format!("rules: {{{REFUSAL}: deny, builtin-mount-override: ignore}}"), json!({REFUSAL: "deny"})),
        ("rules: {builtin-mount-override: deny}".to_owned(), json!({REFUSAL: "deny", WARNING: "warn"})),
    ] {
        assert_eq!(actions(&config, &[with_two_faults()]), expected, "{config}");
    }
    let audited = results(&format!("rules: {{{REFUSAL}: audit}}"), &[with_two_faults()]);
    assert_eq!((&audited[0]["allowed"], &audited[0]["findings"][0]["would"]), (&json!(true), &json!("deny")));
}

#[test]
fn one_repair_of_a_rule_is_turned_off_and_the_other_made() {
    let set = with(scale_set("{}"), "spec: {listenerTemplate: {metadata: {annotations: {a: true}}}}");
    let config = "rules: {listener-template/unquoted-value: ignore}";
    assert_eq!(actions(config, &[set]), json!({"listener-template/no-containers": "repair"}));
}

#[test]
fn advice_is_off_until_it_is_asked_for() {
    let (given, silent) = (json!({ADVICE: "warn"}), json!({}));
    for (config, expected) in [
        (String::new(), &silent),
        ("rules: {storage-uid-gid: deny}".to_owned(), &silent),
        ("rules: {storage-uid-gid: audit}".to_owned(), &silent),
        ("rules: {storage-uid-gid: warn}".to_owned(), &given),
        (format!("rules: {{{ADVICE}: warn}}"), &given),
        (format!("rules: {{{ADVICE}: ignore, storage-uid-gid: warn}}"), &silent),
    ] {
        assert_eq!(&actions(&config, &with_advice()), expected, "{config}");
    }
    let input = with_advice().map(|object| object.to_string()).join("\n");
    assert!(cli(&["check", "--advice", "-"], &input).ok().stdout.contains(ADVICE));
    assert_eq!(cli(&["check", "--advice", "--fail-on=warn", "-"], &input).code, 1);
    assert_eq!(cli(&["check", "--fail-on=warn", "-"], &input).code, 0);
}

#[test]
fn a_wrong_check_id_or_setting_names_what_would_be_right() {
    assert_eq!(cli(&["explain", REFUSAL], "").ok().stdout, cli(&["explain", "builtin-mount-override"], "").stdout);
    for (config, error) in [
        ("rules: {builtin-mount-override/work-readonly: warn}".to_owned(), format!("did you mean {REFUSAL}?")),
        ("exemptions: [{rules: [work-read-only]}]".to_owned(), format!("did you mean {REFUSAL}?")),
        ("rules: {dind-not-shared/zzz: warn}".to_owned(), "`podmend explain dind-not-shared` lists".to_owned()),
        (format!("rules: {{{WARNING}: deny}}"), "can be set only to warn, audit, ignore".to_owned()),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &config).unwrap();
        let run = run(podmend().args(["check", "-", "--config"]).arg(file.path()), "");
        assert!(run.code == 2 && run.stderr.contains(&error), "{config}: {}", run.stderr);
    }
}
