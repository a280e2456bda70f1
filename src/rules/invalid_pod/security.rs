//! Security contexts, and the namespaces that a pod shares with its node.

use std::ops::RangeInclusive;

use ahash::HashSet;

use super::field::Field;
use super::forms::{DNS_NAME, Form, RELATIVE_PATH, is_lower_word};
use super::judge::Judge;
use crate::finding::origin::Origin;
use crate::k8s::gates::USER_NAMESPACES;
use crate::k8s::shape::{Shape, container, pod_template};

const IDS: RangeInclusive<i64> = 0..=i32::MAX as i64;

const SYSCTL_NAME: Form = Form {
    fits: |text| text.len() <= 253 && text.split(['.', '/']).all(|part| is_lower_word(part, "-_")),
    fix: "write a kernel parameter, such as net.core.somaxconn",
};
const PROFILE_NAME: Form = Form {
    fits: |text| !text.is_empty() && text.trim() == text,
    fix: "write the profile's name, with no space around it",
};

/// The fields of a pod's or a container's security context that Windows does not have.
const LINUX_ONLY: [&str; 16] = [
    "allowPrivilegeEscalation",
    "appArmorProfile",
    "capabilities",
    "fsGroup",
    "fsGroupChangePolicy",
    "privileged",
    "procMount",
    "readOnlyRootFilesystem",
    "runAsGroup",
    "runAsUser",
    "seLinuxChangePolicy",
    "seLinuxOptions",
    "seccompProfile",
    "supplementalGroups",
    "supplementalGroupsPolicy",
    "sysctls",
];

pub fn check(judge: &mut Judge, spec: &Field) {
    let os = spec.get("os").get("name").text().unwrap_or_default();
    if let Some(context) = spec.find("securityContext") {
        check_shared(judge, &context);
        check_pod(judge, &context, spec);
        check_os(judge, &context, pod_template().child("spec").child("securityContext"), os);
    }
    let host_users = spec.get("hostUsers");
    let has_host_users = !host_users.is_set() || host_users.is_true();
    for context in judge.containers(spec).filter_map(|container| container.find("securityContext")) {
        check_shared(judge, &context);
        check_privileges(judge, &context);
        check_os(judge, &context, container().child("securityContext"), os);
        let proc_mount = context.get("procMount");
        judge.choice_if_set(&proc_mount, &["Default", "Unmasked"]);
        if proc_mount.is("Unmasked") && has_host_users {
            let fix = "set hostUsers: false in the pod's spec";
            judge.fault_without(&proc_mount, &host_users, "is Unmasked without a user namespace", fix);
        }
    }
    check_host(judge, spec, os);
}

/// The fields that a pod and a container both have.
fn check_shared(judge: &mut Judge, context: &Field) {
    judge.range(&context.get("runAsUser"), IDS);
    judge.range(&context.get("runAsGroup"), IDS);
    for (key, form) in [("seccompProfile", &RELATIVE_PATH), ("appArmorProfile", &PROFILE_NAME)] {
        let Some(profile) = context.find(key) else { continue };
        let (kind, file) = (profile.get("type"), profile.get("localhostProfile"));
        judge.required_choice(&kind, &["RuntimeDefault", "Unconfined", "Localhost"]);
        if kind.is("Localhost") && !file.is_set() {
            judge.require(&file, "name the profile on the node");
        } else if kind.is("Localhost") {
            judge.form_if_set(&file, form);
        } else if file.is_set() && (kind.is("RuntimeDefault") || kind.is("Unconfined")) {
            judge.fault(&file, "is set for another type than Localhost", "remove it, or write type: Localhost");
        }
    }
    if let Some(windows) = context.find("windowsOptions") {
        judge.form_if_set(&windows.get("gmsaCredentialSpecName"), &DNS_NAME);
        for option in ["runAsUserName", "gmsaCredentialSpec"].into_iter().filter_map(|key| windows.find(key)) {
            judge.require(&option, "remove it");
        }
    }
}

fn check_pod(judge: &mut Judge, context: &Field, spec: &Field) {
    judge.range(&context.get("fsGroup"), IDS);
    context.list("supplementalGroups").for_each(|group| judge.range(&group, IDS));
    judge.choice_if_set(&context.get("fsGroupChangePolicy"), &["OnRootMismatch", "Always"]);
    judge.choice_if_set(&context.get("supplementalGroupsPolicy"), &["Merge", "Strict"]);
    judge.choice_if_set(&context.get("seLinuxChangePolicy"), &["Recursive", "MountOption"]);
    let mut names = HashSet::default();
    for sysctl in context.list("sysctls") {
        let name = sysctl.get("name");
        judge.required_form(&name, &SYSCTL_NAME);
        judge.unique(&name, &mut names);
        if let Some(key) = name.text().and_then(namespace_of).filter(|key| spec.get(key).is_true()) {
            judge.fault(&name.only_in("1.29 and later"), &format!("would change the node under {key}"), "remove it");
        }
    }
}

/// The field of a pod's spec by which it shares that parameter with its node.
fn namespace_of(sysctl: &str) -> Option<&'static str> {
    let mut parts = sysctl.split(['.', '/']);
    match (parts.next()?, parts.next()?) {
        ("net", _) => Some("hostNetwork"),
        ("fs", "mqueue") => Some("hostIPC"),
        ("kernel", name) if name == "sem" || name.starts_with("shm") || name.starts_with("msg") => Some("hostIPC"),
        _ => None,
    }
}

fn check_privileges(judge: &mut Judge, context: &Field) {
    let escalation = context.get("allowPrivilegeEscalation");
    if *escalation.value() != false {
        return;
    }
    let fix = match judge.origin(&escalation) {
        Origin::Author(_) => "remove allowPrivilegeEscalation, or the privilege",
        _ => "set allowPrivilegeEscalation: true over the controller's default, or remove the privilege",
    };
    // The API server looks for this spelling alone.
    let administers = context.get("capabilities").list("add").find(|capability| capability.is("CAP_SYS_ADMIN"));
    if let Some(privilege) = context.find("privileged").filter(Field::is_true).or(administers) {
        judge.fault(&privilege, "contradicts allowPrivilegeEscalation: false", fix);
    }
}

fn check_os(judge: &mut Judge, context: &Field, shape: &Shape, os: &str) {
    let is_foreign = |field: &Field| match os {
        "linux" => field.key() == "windowsOptions",
        "windows" => LINUX_ONLY.contains(&field.key()) && !field.is_empty(),
        _ => false,
    };
    for field in context.fields().filter(|field| is_foreign(field) && shape.field(field.key()).is_some()) {
        judge.fault(&field, &format!("is set in a pod whose os is {os}"), "remove it");
    }
}

fn check_host(judge: &mut Judge, spec: &Field, os: &str) {
    let shares_processes = spec.get("shareProcessNamespace");
    if shares_processes.is_true() && spec.get("hostPID").is_true() {
        judge.fault(&shares_processes, "is set beside hostPID", "keep one of them");
    }
    let shared =
        || ["hostNetwork", "hostPID", "hostIPC"].into_iter().filter_map(|key| spec.find(key)).filter(Field::is_true);
    if *spec.get("hostUsers").value() == false {
        for namespace in shared() {
            judge.fault(&namespace.only_in(&USER_NAMESPACES), "is set beside hostUsers: false", "keep one of them");
        }
        let devices = spec.containers().filter_map(|container| container.find("volumeDevices"));
        for list in devices.filter(|list| !list.is_empty()) {
            judge.fault(&list.only_in("1.34 and later"), "are set beside hostUsers: false", "keep one of them");
        }
    }
    if os == "windows" {
        let others = ["hostUsers", "shareProcessNamespace", "resources"].into_iter().filter_map(|key| spec.find(key));
        for field in shared().filter(|field| field.key() != "hostNetwork").chain(others) {
            judge.fault(&field, "is set in a pod whose os is windows", "remove it");
        }
    }
}
