//! Labels and annotations.

use ahash::HashSet;

use super::field::Field;
use super::forms::{ANNOTATION_KEY, Form, LABEL_KEY, LABEL_VALUE, RELATIVE_PATH};
use super::judge::Judge;
use crate::k8s::annotations::MAX_TOTAL_BYTES;
use crate::k8s::json::name_of;

const APP_ARMOR: &str = "container.apparmor.security.beta.kubernetes.io/";
const CONTAINER_SECCOMP: &str = "container.seccomp.security.alpha.kubernetes.io/";
const POD_SECCOMP: &str = "seccomp.security.alpha.kubernetes.io/pod";
const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

const PROFILE_FIX: &str = "write runtime/default, unconfined or localhost/PROFILE";
const APP_ARMOR_PROFILE: Form = Form {
    fits: |text| matches!(text, "runtime/default" | "unconfined") || text.starts_with("localhost/"),
    fix: PROFILE_FIX,
};
const SECCOMP_PROFILE: Form = Form {
    fits: |text| {
        matches!(text, "runtime/default" | "docker/default" | "unconfined")
            || text.strip_prefix("localhost/").is_some_and(RELATIVE_PATH.fits)
    },
    fix: PROFILE_FIX,
};
const COST: Form = Form { fits: |text| text.parse::<i32>().is_ok(), fix: "write a whole number, in quotes" };

pub fn check(judge: &mut Judge, metadata: &Field, spec: &Field) {
    let pod_name = name_of(metadata.value());
    for label in metadata.get("labels").fields() {
        // The controller copies the source's name into a label, and that name may be only the stem of a generated one.
        let rest = label.written().and_then(|value| pod_name.strip_prefix(value));
        match rest.is_some_and(|rest| rest.starts_with('-')) {
            true => check_key(judge, &label, &LABEL_KEY),
            false => check_label(judge, &label),
        }
    }
    let annotations = metadata.get("annotations");
    if !annotations.is_set() {
        return;
    }
    check_annotations(judge, &annotations);
    let names: Option<HashSet<&str>> = spec.containers().map(|container| container.get("name").text()).collect();
    for annotation in annotations.fields() {
        let key = annotation.key();
        if let Some(container) = key.strip_prefix(APP_ARMOR) {
            judge.form(&annotation, &APP_ARMOR_PROFILE);
            // Only a warning, since another webhook may add the container.
            if names.as_ref().is_some_and(|names| !names.contains(container)) && judge.sees_all_of(spec) {
                judge.doubt(&annotation, "names no container", "end the key with a container's name");
            }
        } else if key == POD_SECCOMP || key.starts_with(CONTAINER_SECCOMP) {
            judge.form_if_set(&annotation, &SECCOMP_PROFILE);
        } else if key == DELETION_COST {
            judge.form_if_set(&annotation, &COST);
        }
    }
}

/// Also for a map that selects by labels.
pub fn check_labels(judge: &mut Judge, labels: &Field) {
    labels.fields().for_each(|label| check_label(judge, &label));
}

pub fn check_annotations(judge: &mut Judge, annotations: &Field) {
    let mut bytes: usize = 0;
    for annotation in annotations.fields() {
        check_key(judge, &annotation, &ANNOTATION_KEY);
        bytes += annotation.key().len() + annotation.text().map_or(0, str::len);
    }
    if bytes > MAX_TOTAL_BYTES {
        judge.fault(annotations, "exceed 256 KiB", "shorten them");
    }
}

fn check_label(judge: &mut Judge, label: &Field) {
    check_key(judge, label, &LABEL_KEY);
    judge.form(label, &LABEL_VALUE);
}

fn check_key(judge: &mut Judge, field: &Field, form: &Form) {
    if !(form.fits)(field.key()) {
        judge.fault(field, "has an invalid key", form.fix);
    }
}
