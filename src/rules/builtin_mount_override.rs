//! Kubernetes and the operators take a mount that hides or replaces one of their own without a word.
//!
//! Each platform adds the checks for its own mounts to this rule.

use ahash::HashSet;

use super::context::Context;
use super::inspection::{PodInspection, Reads};
use super::policy::ProtectedMount;
use crate::finding::report::{MAX_OBSERVATIONS, Report};
use crate::finding::rule::{Action, Check, Rule};
use crate::k8s::mount_path::is_within;
use crate::k8s::pod_view::{Mount, Slot};
use crate::k8s::pointer::path;
use crate::k8s::spec::Env;
use crate::pod::Pod;
use crate::text::{plain, quoted};

pub static RULE: Rule = Rule {
    id: "builtin-mount-override",
    symptom: "`run.sh: no such file or directory`, or a workspace whose `/projects` is empty",
    default: Action::Deny,
    supports: &[Action::Deny],
    doc: include_str!("../../docs/rules/builtin-mount-override.md"),
    symptom_file: include_str!("builtin_mount_override.symptoms.yaml"),
};

const PROTECTED_FOLDER: Check = RULE.check("protected-folder");
const VARIABLE_MISSING: Check = RULE.warning("variable-missing");

pub const INSPECTION: PodInspection =
    PodInspection { checks: &[PROTECTED_FOLDER, VARIABLE_MISSING], reads: Reads::Any, run: check };

fn check(pod: &Pod, context: &Context, report: &mut Report) {
    if pod.is_complete() {
        check_variables(pod, report);
    }
    for protected in context.policy.protected_mounts {
        if protected.applies_to(context.subject, pod.layout.role) {
            let at_or_above = pod.mounts().filter(|mount| is_within(&protected.path.0, mount.folder()));
            at_or_above.take(MAX_OBSERVATIONS).for_each(|mount| check_protected(pod, protected, mount, report));
        }
    }
}

/// Only a warning, since another webhook may add the variable.
fn check_variables(pod: &Pod, report: &mut Report) {
    let uses_variables = |container: &Slot| container.mounts().any(|mount| mount.is_per_pod());
    for container in pod.containers().filter(|container| container.env_from.is_empty()).filter(uses_variables) {
        let defined: HashSet<&str> =
            container.env.iter().filter(|entry| entry.read() != Env::Unset).map(|entry| entry.name.as_str()).collect();
        for mount in container.mounts() {
            let Some(variable) = mount.variables().find(|variable| !defined.contains(variable)) else { continue };
            let (name, missing) = (quoted(&container.name), quoted(variable));
            report
                .at(
                    VARIABLE_MISSING,
                    path!(mount.path() => "subPathExpr"),
                    format!("container {name} lacks variable {missing} for its subPathExpr, so it never starts"),
                )
                .about(&container.name)
                .about(variable)
                .fix("add it to that container's env; fieldRef metadata.name gives the pod's name");
        }
    }
}

/// The configuration protects a folder like a built-in one.
fn check_protected<'a>(pod: &Pod<'a>, protected: &ProtectedMount, mount: Mount<'a>, report: &mut Report) {
    let (target, volume) = (protected.path.0.as_str(), (pod.layout.authors_volume)(pod, mount));
    let hides = match protected.volume.as_deref() {
        // A mount above it hides the image's files, but not a volume that is mounted there.
        Some(rightful) => mount.folder() == target && volume != rightful && mount.name != rightful,
        None => true,
    };
    if hides && !pod.is_controllers(&mount.path()) {
        let (name, folder, hidden) = (quoted(volume), plain(mount.folder()), plain(target));
        report
            .at(
                PROTECTED_FOLDER,
                mount.path(),
                format!("volume {name} at {folder} hides {hidden}, which this cluster protects"),
            )
            .about(target)
            .about(volume)
            .fix("mount it elsewhere");
    }
}
