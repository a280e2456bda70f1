use crate::cli;
use crate::support::check::{check, check_with};
use crate::support::objects::{listener_pod, scale_set, with};
use crate::support::{Run, example, podmend, run};

const HIDDEN: &str = "builtin-mount-override";

fn with_config(config: impl AsRef<[u8]>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("podmend.yaml"), config).unwrap();
    run(
        podmend().current_dir(&folder).args(["check", "--config=podmend.yaml", "-"]),
        example("runner-hides-home").to_string(),
    )
}

#[test]
fn a_bad_configuration_names_file_line_and_cause() {
    for (config, error) in [
        ("mode: audit\nrule: {}", ":2: unknown field `rule`"),
        ("mode: Audit", ":1: unknown variant `Audit`"),
        (
            "rules:\n  dind-not-shared: warn\n  fsgroup-mising: warn",
            ":3: there is no rule \"fsgroup-mising\"; did you mean fsgroup-missing",
        ),
        (
            "rules:\n  dind-not-shared: warn\n  storage-uid-gid: repair",
            ":3: storage-uid-gid can be set only to deny, warn, audit, ignore",
        ),
        ("rules:\n  missing-annotations: off", ":2: missing-annotations can be set only to repair, warn"),
        ("annotations:\n- set:\n    fine: x\n    a b: x", ":4: Kubernetes would refuse the annotation key \"a b\""),
        ("annotations:\n- set:\n    a/b/c: x", ":3: Kubernetes would refuse"),
        ("annotations:\n- set:\n    under_score.io/a: x", ":3: Kubernetes would refuse"),
        ("annotations:\n- set:\n    a: [b]", ":3: "),
        ("annotations:\n- inherit: ['example.com/*']", ":2: \"example.com/*\" is not the start of an annotation key"),
        ("annotations:\n- roles: listener", ":2: expected a list"),
        ("annotations:\n- selector: {matchExpressions: [{key: a, operator: In}]}", ":2: In and NotIn need"),
        ("protectedMounts:\n- path: opt", ":2: the path \"opt\" must start with a slash"),
        ("storage:\n  provisioners: {a.example.com: cifs}", ":2: unknown variant `cifs`"),
        ("exemptions:\n- rules: [dind-not-shared]\n  namespaces: []", ":3: this list is empty"),
        ("exemptions:\n- reason: all", ":2: an exemption needs"),
        ("mode: audit\n---\nmode: enforce", ":3: the configuration must be one YAML document"),
    ] {
        let run = with_config(config);
        assert!(run.code == 2 && run.stderr.contains(&format!("podmend.yaml{error}")), "{config}: {}", run.stderr);
    }
}

#[test]
fn empty_keys_and_windows_files_are_ordinary() {
    for empty in [
        "",
        "# nothing\n",
        "---\n",
        "{}",
        "mode:\nrules:\nannotations:\nprotectedMounts:\nstorage:\nexemptions:\nauditNamespaces:\n",
    ] {
        assert_eq!(with_config(empty).code, 1, "{empty}");
    }
    let powershell: Vec<u8> = "\u{feff}---\r\nmode: audit\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    with_config(powershell).ok();
    with_config(r#"{"mode": "audit"}"#).ok();
}

#[test]
fn each_rule_can_be_made_milder_or_stricter() {
    let (hidden, repairable) = ([example("runner-hides-home")], [example("workspace-default-mode")]);
    check_with("rules: {builtin-mount-override: warn}", &hidden).is_allowed().finds("warn", HIDDEN, "run.sh");
    check_with("rules: {builtin-mount-override: ignore}", &hidden).is_clean();
    assert_eq!(check_with("rules: {builtin-mount-override: audit}", &hidden).is_allowed().findings[0]["would"], "deny");
    for (setting, action) in [("deny", "deny"), ("warn", "warn"), ("audit", "warn")] {
        let checked = check_with(&format!("rules: {{override-defaults: {setting}}}"), &repairable);
        assert_eq!(checked.finds(action, "override-defaults", "defaultMode").repaired, repairable[0]);
    }
    // A doubtful finding is never more than a warning.
    check_with("rules: {runner-restart-policy: deny}", &[scale_set("restartPolicy: Always")]).finds(
        "warn",
        "runner-restart-policy",
        "",
    );
}

#[test]
fn an_exemption_holds_only_where_all_its_conditions_do() {
    let object = [with(example("runner-hides-home"), "metadata: {labels: {team: data}}")];
    for (exemption, holds) in [
        ("rules: [builtin-mount-override]", true),
        ("namespaces: ['c*'], roles: [runner], reason: tried", true),
        ("selector: {matchLabels: {team: data}}", true),
        ("selector: {matchExpressions: [{key: team, operator: NotIn, values: [data]}]}", false),
        ("rules: [dind-not-shared], namespaces: [ci]", false),
        ("rules: [builtin-mount-override], namespaces: [ci-2]", false),
        ("roles: [listener]", false),
    ] {
        assert_eq!(
            check_with(&format!("exemptions: [{{{exemption}}}]"), &object).findings.is_empty(),
            holds,
            "{exemption}"
        );
    }
}

#[test]
fn an_audited_namespace_covers_its_listeners_and_no_other_namespace() {
    let config = "auditNamespaces: [ci]";
    check_with(config, &[example("runner-hides-home")]).is_allowed();
    check_with(config, &[example("workspace-hides-projects")]).finds("deny", HIDDEN, "/projects");
    let listener = [listener_pod("containers: [{name: listener, ports: [{name: metrics, containerPort: 8080}]}]")];
    assert!(check_with(config, &listener).repaired == listener[0] && check(&listener).repaired != listener[0]);
}

#[test]
fn the_schemas_in_the_docs_and_the_chart_are_the_binarys() {
    let printed = cli(&["schema"], "").ok();
    assert_eq!(printed.stdout, crate::text_of("docs/config.schema.json"), "run scripts/render-schema");
    let (own, chart) = (printed.json(), crate::support::yaml(&crate::text_of("manifests/chart/values.schema.json")));
    assert_eq!(chart["definitions"]["Config"]["properties"], own["properties"], "run scripts/render-schema");
    for (name, definition) in own["definitions"].as_object().unwrap() {
        assert_eq!(&chart["definitions"][name], definition, "run scripts/render-schema");
    }
}
