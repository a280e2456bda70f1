//! The keys that each legacy kind's spec has. A runner's looks like a pod's, and lacks many of a pod's fields.

use std::sync::LazyLock;

use super::settings::{DOCKER_FIELDS, Form, POD_FIELDS, RUNNER_FIELDS};
use crate::k8s::shape::{Fields, Shape, container, pod_template};

const SETTINGS: [&str; 18] = [
    "enterprise",
    "organization",
    "repository",
    "labels",
    "group",
    "ephemeral",
    "image",
    "workDir",
    "dockerdWithinRunnerContainer",
    "dockerEnabled",
    "dockerMTU",
    "dockerRegistryMirror",
    "dockerVarRunVolumeSizeLimit",
    "volumeSizeLimit",
    "volumeStorageMedium",
    "containerMode",
    "githubAPICredentialsFrom",
    "workVolumeClaimTemplate",
];
const SCALING: [&str; 3] = ["replicas", "effectiveTime", "selector"];
const OF_SET: [&str; 9] = [
    "serviceAccountName",
    "serviceName",
    "volumeClaimTemplates",
    "podManagementPolicy",
    "updateStrategy",
    "revisionHistoryLimit",
    "minReadySeconds",
    "persistentVolumeClaimRetentionPolicy",
    "ordinals",
];

pub fn of_spec(form: Form) -> &'static Shape {
    static RUNNER: LazyLock<Shape> = LazyLock::new(runner);
    static SET: LazyLock<Shape> =
        LazyLock::new(|| with_template(&[&SETTINGS, &SCALING, &OF_SET], pod_template().clone()));
    static DEPLOYMENT: LazyLock<Shape> = LazyLock::new(|| {
        let parts = [("metadata".to_owned(), pod_template().child("metadata").clone()), ("spec".to_owned(), runner())];
        with_template(&[&SCALING], Shape::Struct(Fields::from_iter(parts)))
    });
    match form {
        Form::Deployment => &DEPLOYMENT,
        Form::Set => &SET,
        Form::Runner => &RUNNER,
    }
}

fn unread(keys: &[&[&str]]) -> Fields {
    keys.concat().into_iter().map(|key| (key.to_owned(), Shape::Any)).collect()
}

fn with_template(keys: &[&[&str]], template: Shape) -> Shape {
    let mut fields = unread(keys);
    fields.insert("template".to_owned(), template);
    Shape::Struct(fields)
}

fn runner() -> Shape {
    let (pod, mut fields) = (pod_template().child("spec"), unread(&[&SETTINGS]));
    for key in POD_FIELDS.into_iter().chain(["containers", "volumes"]) {
        fields.insert(key.to_owned(), pod.child(key).clone());
    }
    fields.insert("sidecarContainers".to_owned(), pod.child("containers").clone());
    for (setting, key) in RUNNER_FIELDS.into_iter().chain(DOCKER_FIELDS).chain([("volumeMounts", "volumeMounts")]) {
        fields.insert(setting.to_owned(), container().child(key).clone());
    }
    Shape::Struct(fields)
}
