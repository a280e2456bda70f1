//! A legacy runner's pod: what was written, with the controller's containers, volumes and variables.

use serde_json::{Value, json};

use super::settings::{DOCKER_FIELDS, Form, POD_FIELDS, RUNNER_FIELDS, Settings, has_one_runner, is_unset};
use super::sidecar;
use crate::k8s::json::{entries, field, scalar_text, set, text_at};
use crate::k8s::object::SPEC;
use crate::k8s::pointer::{Pointer, path};
use crate::platforms::arc::names::{DEPLOYMENT_NAME_LABEL, LEGACY_RUNNER_LABEL, SET_NAME_LABEL};
use crate::platforms::arc::predict::common::{mount, variable};
use crate::platforms::platform::Written;
use crate::pod::{Claims, Prediction, Traced};

pub fn predict(form: Form, source: Written) -> Prediction {
    let settings = Settings::of(form, source.spec);
    let suffix = match form {
        Form::Deployment => "-xxxxx-xxxxx",
        Form::Set => "-xxxxx-0",
        Form::Runner => "",
    };
    let name = [source.metadata.display_name(), suffix].concat();
    let mut pod = Traced::added(json!({"apiVersion": "v1", "kind": "Pod"}), SPEC);
    pod.set("metadata", metadata(form, source, &name));
    pod.set("spec", if form == Form::Set { spec_of_set(settings, &name) } else { spec_of_runner(settings, &name) });
    let (pod, origins) = pod.finish();
    Prediction {
        pod,
        origins,
        is_complete: true,
        claims: Claims::default(),
        is_only_one: has_one_runner(form, source.spec),
        is_beside_source: true,
        stock_containers: 0,
        maker: None,
    }
}

fn metadata(form: Form, source: Written, name: &str) -> Traced {
    let mut metadata = if form == Form::Runner {
        let [labels, annotations]: [Value; 2] = [&source.metadata.labels, &source.metadata.annotations]
            .map(|pairs| pairs.iter().map(|(key, value)| (key, value.as_str())).collect());
        Traced::written(&json!({"labels": labels, "annotations": annotations}), path!("metadata"))
    } else {
        Traced::written(field(field(source.spec, "template"), "metadata"), path!(SPEC => "template", "metadata"))
    };
    metadata.add("name", name);
    metadata.add("namespace", source.namespace);
    let labels = metadata.part("labels");
    labels.add(LEGACY_RUNNER_LABEL, "");
    match form {
        Form::Deployment => labels.add(DEPLOYMENT_NAME_LABEL, source.metadata.display_name()),
        Form::Set => labels.add(SET_NAME_LABEL, source.metadata.display_name()),
        Form::Runner => {}
    }
    metadata
}

fn spec_of_set(settings: Settings, name: &str) -> Traced {
    let (written, place) = settings.pod();
    let mut pod = Traced::written(written, place.to_buf());
    if settings.uses_hooks() {
        let account = Traced::written(settings.get("serviceAccountName"), path!(SPEC => "serviceAccountName"));
        pod.set("serviceAccountName", account);
    }
    add_controllers_parts(settings, &mut pod, name);
    // The StatefulSet puts each claim in place of the volume of its name.
    for (index, claim) in entries(settings.map, "volumeClaimTemplates") {
        let volume = text_at(claim, "/metadata/name");
        let source = json!({"name": volume, "persistentVolumeClaim": {"claimName": format!("{volume}-{name}")}});
        pod.list("volumes").retain(|known| !known.is_named(volume));
        pod.list("volumes").push(Traced::added(source, &path!(SPEC => "volumeClaimTemplates", index)));
    }
    pod
}

fn spec_of_runner(settings: Settings, name: &str) -> Traced {
    let mut written = Traced::written(settings.map, settings.place.to_buf());
    let mut pod = Traced::written(&json!({}), settings.place.to_buf());
    POD_FIELDS.into_iter().for_each(|key| pod.set(key, written.take(key)));
    if settings.uses_hooks() && is_unset(pod.get("serviceAccountName")) {
        pod.add("serviceAccountName", name);
    }
    pod.set("containers", written.take("containers"));
    if pod.list("containers").is_empty() {
        pod.append("containers", [json!({"name": "runner"})]);
        pod.append("containers", settings.has_sidecar().then(|| json!({"name": "docker"})));
    }
    for container in pod.list("containers") {
        if container.is_named("runner") {
            fill(container, &mut written, &RUNNER_FIELDS);
        } else if container.is_named("docker") {
            fill(container, &mut written, &DOCKER_FIELDS);
        }
    }
    add_controllers_parts(settings, &mut pod, name);
    // It takes the first container for the runner.
    if let Some(first) = pod.list("containers").first_mut() {
        append_own(first, &mut written, "volumeMounts");
    }
    append_own(&mut pod, &mut written, "volumes");
    pod.append_from("containers", &mut written, "sidecarContainers");
    pod
}

fn fill(container: &mut Traced, written: &mut Traced, fields: &[(&str, &str)]) {
    for (setting, key) in fields {
        if is_unset(container.get(key)) {
            container.set(key, written.take(setting));
        } else if *key == "resources" {
            let resources = container.part(key);
            for bound in ["requests", "limits"] {
                if is_unset(resources.get(bound)) {
                    resources.set(bound, written.part(setting).take(bound));
                }
            }
        }
    }
}

/// Only an entry named `work` replaces the controller's.
fn append_own(map: &mut Traced, written: &mut Traced, list: &str) {
    let is_work = |entry: &Traced| entry.is_named("work");
    if let Some(index) = map.list(list).iter().position(is_work).filter(|_| written.list(list).iter().any(is_work)) {
        map.list(list).remove(index);
    }
    map.append_from(list, written, list);
}

fn add_controllers_parts(settings: Settings, pod: &mut Traced, name: &str) {
    let place = settings.pod().1;
    pod.add("restartPolicy", "Never");
    if settings.uses_hooks() {
        pod.list("containers").retain(|container| !container.is_named("docker"));
    }
    let mut containers = std::mem::take(pod.list("containers"));
    let (runner_index, mut runner) = take_container(&mut containers, "runner", place);
    prepare_runner(settings, pod, &mut runner, name);
    if settings.has_sidecar() {
        let (docker_index, mut docker) = take_container(&mut containers, "docker", place);
        sidecar::wire(settings, pod, &mut runner, &mut docker);
        containers.insert(docker_index.unwrap_or(containers.len()), docker);
    }
    containers.insert(runner_index.unwrap_or(0), runner);
    *pod.list("containers") = containers;
}

/// With its index, or a new one with none.
fn take_container(containers: &mut Vec<Traced>, name: &str, place: &Pointer) -> (Option<usize>, Traced) {
    match containers.iter().rposition(|container| container.is_named(name)) {
        Some(index) => (Some(index), containers.remove(index)),
        None => (None, Traced::added(json!({"name": name}), place)),
    }
}

fn prepare_runner(settings: Settings, pod: &mut Traced, runner: &mut Traced, name: &str) {
    if !is_unset(settings.get("image")) {
        runner.set("image", Traced::written(settings.get("image"), path!(settings.place => "image")));
    } else if is_unset(runner.get("image")) {
        runner.add("image", "summerwind/actions-runner:latest");
    }
    if settings.has_dockerd_within() && field(pod.get("securityContext"), "seLinuxOptions").is_null() {
        runner.part("securityContext").add("privileged", true);
    }
    runner.append("env", variables(settings, name));
    if settings.uses_hooks() {
        pod.list("volumes").push(work_volume(settings));
        runner.append("volumeMounts", [mount("work", settings.work_folder())]);
    }
    if !settings.drops_runner_volume() {
        let mut source = json!({});
        for (setting, key) in [("volumeStorageMedium", "medium"), ("volumeSizeLimit", "sizeLimit")] {
            if !settings.get(setting).is_null() {
                set(&mut source, key, settings.get(setting).clone());
            }
        }
        pod.append("volumes", [json!({"name": "runner", "emptyDir": source})]);
        runner.append("volumeMounts", [mount("runner", "/runner")]);
    }
}

fn work_volume(settings: Settings) -> Traced {
    let (written, place) =
        (settings.get("workVolumeClaimTemplate"), path!(settings.place => "workVolumeClaimTemplate"));
    let mut volume = Traced::written(&json!({"name": "work"}), place.clone());
    let mut claim = Traced::written(written, place);
    if claim.get("storageClassName").is_null() {
        claim.add("storageClassName", "");
    }
    volume.part("ephemeral").part("volumeClaimTemplate").set("spec", claim);
    volume
}

fn variables(settings: Settings, name: &str) -> Vec<Value> {
    let labels: Vec<String> = entries(settings.map, "labels").filter_map(|(_, label)| scalar_text(label)).collect();
    let is_within = settings.has_dockerd_within();
    let mut variables = vec![
        variable("RUNNER_ORG", &settings.text("organization")),
        variable("RUNNER_REPO", &settings.text("repository")),
        variable("RUNNER_ENTERPRISE", &settings.text("enterprise")),
        variable("RUNNER_LABELS", &labels.join(",")),
        variable("RUNNER_GROUP", &settings.text("group")),
        variable("DOCKER_ENABLED", &(is_within || settings.has_sidecar()).to_string()),
        variable("DOCKERD_IN_RUNNER", &is_within.to_string()),
        variable("RUNNER_WORKDIR", settings.work_folder()),
        variable("RUNNER_EPHEMERAL", &(settings.get("ephemeral") != false).to_string()),
        variable("RUNNER_NAME", name),
    ];
    for (setting, name) in [("dockerMTU", "MTU"), ("dockerRegistryMirror", "DOCKER_REGISTRY_MIRROR")] {
        if is_within && !is_unset(settings.get(setting)) {
            variables.push(variable(name, &settings.text(setting)));
        }
    }
    if settings.uses_hooks() {
        let of_pod = |name: &str, path: &str| json!({"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}});
        let mut modes = entries(settings.get("workVolumeClaimTemplate"), "accessModes");
        variables.extend([
            variable("ACTIONS_RUNNER_CONTAINER_HOOKS", "/runner/k8s/index.js"),
            variable("ACTIONS_RUNNER_REQUIRE_JOB_CONTAINER", "true"),
            of_pod("ACTIONS_RUNNER_POD_NAME", "metadata.name"),
            of_pod("ACTIONS_RUNNER_JOB_NAMESPACE", "metadata.namespace"),
            variable("ACTIONS_RUNNER_REQUIRE_SAME_NODE", &modes.any(|(_, mode)| mode == "ReadWriteOnce").to_string()),
        ]);
    }
    variables
}
