use crate::fixtures::*;
use crate::support::check::{check, check_with};
use crate::support::objects::{workspace, workspace_template};

#[test]
fn a_pod_override_that_cannot_be_decoded_or_merged_is_refused() {
    for (patch, text) in [
        (r#"'{"spec": {}}'"#, "without the quotes"),
        ("[a]", "is not a map"),
        ("spec: {volumes: {name: a}}", "spec.volumes is not a list"),
        ("metadata: {labels: {a: true}}", "put the value in quotes"),
        ("spec: {securityContext: {runAsUser: '1'}}", "is not a whole number"),
        ("spec: {priority: 3000000000}", "32 bits"),
        ("spec: {volumes: [{name: a, emptyDir: {sizeLimit: 2GB}}]}", "is not a quantity"),
        ("spec: {volumes: [{name: a, secret: {secretName: a, defaultMode: 644}}]}", "write 420"),
        ("spec: {containers: []}", "may not set containers"),
        ("spec: {InitContainers: [{name: a}]}", "may not set InitContainers"),
        ("spec: {volumes: [{emptyDir: {}}]}", "has no name"),
        ("spec: {volumes: [{name: a, $patch: merge}]}", "must be delete or replace"),
        ("spec: {$retainKeys: [volumes], hostname: a}", "does not list"),
        ("spec: {$setElementOrder/volumes: [{name: b}], volumes: [{name: a, emptyDir: {}}]}", "does not match"),
        ("spec: {$deleteFromPrimitiveList/volumes: [{name: a}]}", "unchecked"),
        ("spec: {nodeSelector: {$retainKeys: [a], a: b}}", "remove the directive"),
        ("spec: {volumes: [{name: a, emptyDir: {}}, {name: a, nfs: {server: a}}]}", "two sources"),
        ("metadata: {labels: null}", "id label"),
        ("metadata: {labels: {controller.devfile.io/devworkspace_id: mine}}", "id label"),
    ] {
        judged(pod_override(patch)).finds("deny", INVALID, text);
    }
}

#[test]
fn a_container_override_that_cannot_be_decoded_or_merged_is_refused() {
    for (patch, text) in [
        ("name: a", "may not set name"),
        ("image: a", "may not set image"),
        ("command: []", "may not set command"),
        ("args: [a]", "may not set args"),
        ("ports: [{containerPort: 1}]", "may not set ports"),
        ("Env: [{name: a}]", "may not set Env"),
        ("resources: {limits: {memory: '{{memory}}'}}", "is not a quantity"),
        ("resources: {limits: {$patch: replace, cpu: 1}}", "remove the directive"),
        ("securityContext: {capabilities: {add: [{$patch: replace}]}}", "is not a string"),
        ("volumeMounts: [{name: projects}]", "has no mountPath"),
        ("volumeMounts: [{mountPath: /a, readOnly: true}]", "names no volume for /a"),
    ] {
        judged(container_override(patch)).finds("deny", INVALID, text);
    }
}

#[test]
fn a_key_that_is_silently_dropped_is_a_warning_with_the_likely_cure() {
    for (workspace, text) in [
        (pod_override("volumes: []"), "move it under spec"),
        (pod_override("spec: {Volumes: []}"), "write volumes"),
        (pod_override("spec: {nodeSelecter: {a: b}}"), "write nodeSelector"),
        (pod_override("null"), "is empty"),
        (container_override("spec: {workingDir: /a}"), "directly under"),
        (container_override("volumes: [{name: a}]"), "move it to pod-overrides"),
        (container_override("securityContext: {fsGroup: 1}"), "move it to pod-overrides"),
        (pod_override("spec: {securityContext: {privileged: true}}"), "move it to container-overrides"),
        (pod_override("spec: {volumeMounts: []}"), "move it to container-overrides"),
    ] {
        judged(workspace).finds("warn", INVALID, text).is_allowed();
    }
}

#[test]
fn a_volume_that_the_operator_adds_late_cannot_be_mounted_beside_a_claim() {
    let late = |name: &str| container_override(&format!("volumeMounts: [{{name: {name}, mountPath: /a, subPath: a}}]"));
    judged(late("claim-devworkspace")).finds("deny", INVALID, "too late");
    for storage in ["common", "per-user", "per-workspace"] {
        judged(stored_as(storage, late("workspace-metadata"))).finds("deny", INVALID, "too late");
    }
    judged(stored_as("ephemeral", late("workspace-metadata"))).is_clean();
    // There it can only be an automounted claim.
    judged(stored_as("per-workspace", late("claim-devworkspace"))).is_allowed();
    let mut without_claim = late("workspace-metadata");
    without_claim["spec"]["template"]["components"][0]["container"]["mountSources"] = false.into();
    judged(without_claim).is_clean();
}

#[test]
fn a_mount_is_not_refused_for_what_may_be_defined_elsewhere() {
    let unknown = container_override("volumeMounts: [{name: certs, mountPath: /a}]");
    judged(unknown.clone()).finds("warn", INVALID, "unless it is automounted").is_allowed();
    judged(in_che(unknown)).is_clean().notes("not seen");
    judged(in_che(container_override("volumeMounts: [{mountPath: /a, readOnly: true}]"))).is_clean().notes("not seen");
}

#[test]
fn a_known_editor_leaves_no_doubt_about_a_mount() {
    let editor = workspace_template(
        "che-code-shop",
        "components:
- name: runtime
  attributes:
    controller.devfile.io/container-contribution: true
    pod-overrides: {spec: {volumes: [{name: keys, emptyDir: {}}]}}
  container: {volumeMounts: [{name: checode}]}
- {name: checode, volume: {}}
- {name: extensions, volume: {}}",
    );
    let mounting =
        |mount: &str| check(&[editor.clone(), in_che(container_override(&format!("volumeMounts: [{mount}]")))]);
    mounting("{name: certs, mountPath: /a}").finds("warn", INVALID, "unless it is automounted");
    mounting("{mountPath: /a, readOnly: true}").finds("deny", INVALID, "names no volume");
    mounting("{name: workspace-metadata, mountPath: /a}").finds("deny", INVALID, "too late");
    for sound in ["{name: keys, mountPath: /a}", "{name: extensions, mountPath: /a}"] {
        assert_eq!(mounting(sound).is_clean().notes, Vec::<String>::new());
    }
}

#[test]
fn a_volume_that_a_template_leaves_to_its_importer_must_come_from_somewhere() {
    let base = workspace_template(
        "base",
        "components:
- name: tools
  attributes: {container-overrides: {volumeMounts: [{name: certs, mountPath: /certs}]}}
  container: {image: udi}",
    );
    let child =
        |rest: &str| check(&[base.clone(), workspace(&format!("parent: {{kubernetes: {{name: base}}}}\n{rest}"))]);
    let found = child("");
    assert_eq!(found.is_allowed().of_check("invalid-override/undefined-volume")["path"], "/spec/template/parent");
    child("attributes: {pod-overrides: {spec: {volumes: [{name: certs, emptyDir: {}}]}}}").is_clean();
    child("components: [{name: certs, volume: {}}]").is_clean();
    child("components: [{name: more, plugin: {uri: 'https://example.com/devfile.yaml'}}]").is_clean();
}

fn automounted_certs(mount_as: &str, is_watched: &str) -> serde_json::Value {
    serde_json::json!({"apiVersion": "v1", "kind": "Secret", "metadata": {
        "name": "certs",
        "namespace": "dev",
        "labels": {"controller.devfile.io/mount-to-devworkspace": "true", "controller.devfile.io/watch-secret": is_watched},
        "annotations": {"controller.devfile.io/mount-as": mount_as},
    }})
}

#[test]
fn an_automounted_secret_defines_a_volume_only_if_it_is_mounted_as_one() {
    let beside = |secret| check(&[secret, container_override("volumeMounts: [{name: certs, mountPath: /a}]")]);
    beside(automounted_certs("file", "true")).is_clean();
    beside(automounted_certs("subpath", "true")).is_clean();
    beside(automounted_certs("env", "true")).finds("warn", INVALID, "not defined");
    beside(automounted_certs("file", "false")).finds("warn", INVALID, "not defined");
}

#[test]
fn a_template_may_mount_what_it_or_the_operator_or_the_namespace_brings() {
    for volume in ["keys", "cache", "projects", "certs"] {
        let base = workspace_template(
            "base",
            &format!(
                "attributes: {{pod-overrides: {{spec: {{volumes: [{{name: keys, emptyDir: {{}}}}]}}}}}}
components:
- name: tools
  attributes: {{container-overrides: {{volumeMounts: [{{name: {volume}, mountPath: /opt/more}}]}}}}
  container: {{image: udi}}
- {{name: cache, volume: {{}}}}"
            ),
        );
        check(&[automounted_certs("file", "true"), base, workspace("parent: {kubernetes: {name: base}}")]).is_clean();
    }
}

#[test]
fn a_templates_second_source_for_the_claim_is_not_taken_for_a_redirection() {
    let base = workspace_template(
        "base",
        "attributes: {pod-overrides: {spec: {volumes: [{name: claim-devworkspace, emptyDir: {}}]}}}
components: [{name: tools, container: {image: udi}}]",
    );
    let checked = check(&[base, workspace("parent: {kubernetes: {name: base}}")]);
    checked.finds("warn", "invalid-pod", "emptyDir").is_silent_on("builtin-mount-override");
}

#[test]
fn an_empty_map_that_is_meant_to_unset_gets_advice() {
    let advised = |workspace| check_with("rules: {invalid-override/empty-map: warn}", &[workspace]);
    advised(pod_override("spec: {securityContext: {}}")).finds("warn", INVALID, "{$patch: replace}");
    advised(container_override("securityContext: {capabilities: {}}")).finds("warn", INVALID, "write null");
    advised(volume("{name: a, emptyDir: {}}")).is_clean();
    judged(container_override("securityContext: {}")).is_clean();
}

#[test]
fn what_the_operator_takes_is_left_alone() {
    for patch in [
        "spec: {containers: null, nodeSelector: {$patch: replace, a: b}}",
        "spec: {securityContext: {$patch: replace, runAsUser: 1}}",
        "spec: {$setElementOrder/volumes: [{name: a}], volumes: [{name: a, emptyDir: {}}]}",
        "metadata: {creationTimestamp: null, labels: {controller.devfile.io/devworkspace_name: other}}",
    ] {
        judged(pod_override(patch)).is_clean();
    }
    for patch in ["{}", "{name: '', env: null}", "resources: {$patch: replace, limits: {cpu: 0.5, memory: 1e9}}"] {
        judged(container_override(patch)).is_clean();
    }
}

#[test]
fn the_advice_for_a_misplaced_key_never_leads_to_a_key_that_is_refused() {
    const ON_COMPONENT: &str = "set it on the component itself";
    for (workspace, fix) in [
        (pod_override("spec: {env: [{name: A}]}"), ON_COMPONENT),
        (pod_override("image: udi"), ON_COMPONENT),
        (pod_override("spec: {ports: [{containerPort: 80}]}"), "declare endpoints"),
        (pod_override("containers: [{name: a}]"), "declare containers as components"),
        (pod_override("spec: {container: {name: a}}"), "declare containers as components"),
        (pod_override("activeDeadlineSeconds: 60"), "remove it"),
        (container_override("initContainers: [{name: a}]"), "declare containers as components"),
        (container_override("envs: [{name: A}]"), ON_COMPONENT),
        (
            pod_override("spec: {securityContext: {procMount: Unmasked}}"),
            "container-overrides, and set hostUsers: false",
        ),
        (container_override("securityContext: {procmount: Unmasked}"), "write procMount, and set hostUsers: false"),
        (pod_override("spec: {securityContext: {privileged: true}}"), "configuration must allow it"),
        (pod_override("spec: {workingDir: /a}"), "move it to container-overrides"),
        (container_override("spec: {env: [{name: A}]}"), "for env, set it on the component itself"),
        (container_override("spec: {securityContext: {procMount: Unmasked}}"), "and set hostUsers: false"),
        (container_override("procMount: Unmasked"), "move it under securityContext, and set hostUsers: false"),
    ] {
        let checked = judged(workspace);
        let given = checked.of_check("invalid-override/unknown-field")["fix"].as_str().unwrap();
        assert!(given.contains(fix), "{given}");
    }
}
