//! What is off, what may be refused, and which entries hold for whom.

use serde_json::{Value, json};

use crate::found;
use crate::support::check::{check_with, results};
use crate::support::objects::{job_pod, scale_set, with};
use crate::support::platforms::{EMPTY, SAMPLES, every_platform, mounted, sample};
use crate::support::{Run, podmend, repository, run, yaml};

fn check(config: &str, objects: &[Value]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, config).unwrap();
    run(
        podmend().args(["check", "-", "--config"]).arg(file.path()),
        String::from_iter(objects.iter().map(|object| format!("{object}\n"))),
    )
}

#[test]
fn a_platform_is_off_until_it_is_turned_on_and_check_says_so() {
    let pods = SAMPLES.map(sample);
    for config in ["", "platforms:", "platforms: {tekton: false, arc: true, jenkins: null}"] {
        assert_eq!(results(config, &pods), Vec::<Value>::new());
    }
    let run = check("platforms: {jenkins: true}", &pods).ok();
    let said = run.stdout + &run.stderr;
    assert!(said.contains("passed over 2 pods of kubeflow") && said.contains("platforms: {tekton: true}"), "{said}");
    assert!(said.contains("1 object judged") && !said.contains("jenkins"), "{said}");
}

#[test]
fn a_pod_is_refused_only_if_its_platform_asks() {
    let pod = [mounted(sample("tekton"), "step-clone", "{name: ws-2, mountPath: /tekton/bin}", EMPTY)];
    for (config, action) in [
        ("platforms: {tekton: true}", "warn"),
        ("platforms: {tekton: {}}", "warn"),
        ("{platforms: {tekton: true}, storedFaults: deny, rules: {builtin-mount-override: deny}}", "warn"),
        ("platforms: {tekton: true, jenkins: {refuse: true}}", "warn"),
        ("platforms: {tekton: {refuse: true}}", "deny"),
        ("{platforms: {tekton: {refuse: true}}, rules: {builtin-mount-override: warn}}", "warn"),
    ] {
        assert_eq!(
            found(&check_with(config, &pod)),
            [format!("{action} builtin-mount-override/entrypoint-hidden")],
            "{config}"
        );
    }
}

#[test]
fn an_entry_by_role_holds_for_a_new_platform_only_if_it_names_it() {
    let pods = [job_pod("containers: [{name: job}]"), sample("tekton"), sample("buildkite"), sample("jenkins")];
    for (conditions, expected) in [
        ("roles: [job, runner]", [true, false, false, false]),
        ("roles: [job], platforms: [arc, tekton, jenkins]", [true, true, false, false]),
        ("platforms: [buildkite, jenkins]", [false, false, true, true]),
        ("namespaces: [ci]", [true; 4]),
    ] {
        let finds = |more: String| -> Vec<bool> {
            results(&every_platform(&more), &pods).iter().map(|result| result["findings"] != json!([])).collect()
        };
        assert_eq!(finds(format!("annotations: [{{{conditions}, set: {{a: b}}}}]")), expected, "{conditions}");
        let exempt = format!("annotations: [{{set: {{a: b}}}}], exemptions: [{{{conditions}}}]");
        assert_eq!(finds(exempt), expected.map(|holds| !holds), "{conditions}");
    }
    let protected = |conditions: &str| {
        let config = every_platform(&format!("protectedMounts: [{{{conditions}, path: /workspace/a}}]"));
        found(&check_with(&config, &[sample("buildkite")])).len()
    };
    assert!(protected("roles: [job]") == 0 && protected("platforms: [buildkite]") > 0);
}

#[test]
fn an_exemption_names_a_sources_platform_or_a_pods_task_run() {
    let faulty = [scale_set("containers: [{name: other}]")];
    check_with("exemptions: [{platforms: [arc]}]", &faulty).is_clean();
    assert!(!check_with("exemptions: [{platforms: [devworkspace]}]", &faulty).findings.is_empty());
    let config = every_platform("annotations: [{set: {a: b}}], exemptions: [{names: [fetch]}]");
    check_with(&config, &[sample("tekton")]).is_clean();
}

#[test]
fn a_repair_changes_no_label_and_no_container() {
    let config = every_platform("annotations: [{set: {karpenter.sh/do-not-disrupt: 'true'}}]");
    for pod in SAMPLES.map(sample) {
        let annotated = with(pod.clone(), "metadata: {annotations: {karpenter.sh/do-not-disrupt: 'true'}}");
        assert_eq!(check_with(&config, &[pod]).repaired, annotated);
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let declared = |fields: &str| format!("  mine: {{role: job, selector: {{matchLabels: {{a: b}}}}, {fields}}}");
    for (line, error) in [
        ("  tektn: true".to_owned(), "did you mean tekton?"),
        ("  drone: true".to_owned(), "or declare it"),
        ("  coder: false".to_owned(), "turned off with null"),
        ("  arc: false".to_owned(), "arc is always on"),
        ("  tekton: maybe".to_owned(), "true, false or {refuse: true}"),
        ("  tekton: {role: job}".to_owned(), "unknown field `role`"),
        ("  mine: {role: job}".to_owned(), "missing field `selector`"),
        ("  mine: {role: listener, selector: {}}".to_owned(), "runner, job, workspace"),
        ("  mine: {role: job, selector: {}}".to_owned(), "must ask for a label"),
        (
            "  mine: {role: job, selector: {matchExpressions: [{key: a, operator: DoesNotExist}]}}".to_owned(),
            "must ask for a label",
        ),
        ("  mine: {role: job, selector: {matchLabels: {a b: c}}}".to_owned(), "the label key \"a b\""),
        ("  mine: {role: job, selector: {matchLabels: {a: '*'}}}".to_owned(), "use the operator Exists"),
        ("  Mine: {role: job, selector: {matchLabels: {a: b}}}".to_owned(), "lower-case"),
        (declared("workFolder: work"), "must start with a slash"),
        (declared("user: coder"), "user must be a uid"),
        (declared("user: -1"), "user must be a uid"),
        (declared("mainContainer: Dev"), "fits no container's name"),
        (declared("workfolder: /a"), "unknown field `workfolder`"),
        ("exemptions: [{platforms: [gitlub]}]".to_owned(), "did you mean gitlab?"),
        ("annotations: [{platforms: [jenkins], roles: [job]}]".to_owned(), "a pod of jenkins has the role runner"),
        ("exemptions: [{platforms: [tekton, arc], roles: [workspace]}]".to_owned(), "role runner or listener or job"),
        ("protectedMounts: [{platforms: [kubeflow], roles: [job], path: /a}]".to_owned(), "has the role workspace;"),
        ("annotations: [{platforms: []}]".to_owned(), "this list is empty"),
    ] {
        let run = check(&format!("platforms:\n  jenkins: true\n{line}\nmode: enforce\n"), &[]);
        assert!(run.code == 2 && run.stderr.contains(":3: ") && run.stderr.contains(error), "{line}: {}", run.stderr);
    }
    assert!(check("platforms: [tekton]", &[]).stderr.contains("such as {tekton: true}"));
}

#[test]
fn the_chart_has_the_binarys_table_of_platforms_and_each_webhook_asks_for_a_label() {
    let schema = run(podmend().arg("schema"), "").ok().json();
    let known = schema["definitions"]["Platforms"]["properties"].as_object().unwrap();
    let table: Value = known.iter().filter_map(|(name, schema)| Some((name, schema.get("x-chart")?.clone()))).collect();
    let file = std::fs::read_to_string(repository("manifests/chart/platforms.json")).unwrap();
    assert_eq!(yaml(&file), table, "run scripts/render-schema");
    for webhook in table.as_object().unwrap().values().flat_map(|platform| platform["webhooks"].as_array().unwrap()) {
        assert!(matches!(webhook["labels"][0]["operator"].as_str(), Some("Exists" | "In")), "{webhook}");
    }
    let (page, tested) = (std::fs::read_to_string(repository("docs/platforms.md")).unwrap(), yaml(&every_platform("")));
    for name in table.as_object().unwrap().keys() {
        assert!(page.contains(&format!("`{name}` |")) && tested["platforms"][name] == true, "{name}");
    }
}

#[test]
fn a_declared_platform_has_only_its_own_role() {
    let run = check(&every_platform("exemptions: [{platforms: [coder], roles: [job]}]"), &[]);
    assert!(run.code == 2 && run.stderr.contains("a pod of coder has the role workspace"), "{}", run.stderr);
}

#[test]
fn check_says_that_a_task_run_itself_is_not_judged() {
    let run =
        check("platforms: {tekton: true}", &[yaml("{apiVersion: tekton.dev/v1, kind: TaskRun, metadata: {name: a}}")]);
    let said = run.stdout + &run.stderr;
    assert!(said.contains("of other platforms only pods are judged"), "{said}");
}
