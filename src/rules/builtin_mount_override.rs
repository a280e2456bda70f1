//! Kubernetes and the operators take a mount that hides or replaces one of their own without a word.

use std::collections::HashSet;

use super::protected_mounts as protected;
use super::subject::Subject;
use super::{Action, Context, Report, Rule};
use crate::k8s::pod::{Pod, Role, Slot};
use crate::k8s::pointer::path;
use crate::k8s::spec::Env;
use crate::platforms::arc::rules::{
    hook_claim, job_mounts as job, listener_mounts as listener, runner_files as runner, work_folder,
};
use crate::platforms::arc::runner::Runner;
use crate::platforms::devworkspace::rules::{override_mounts as workspace, pod_mounts as workspace_pod};
use crate::text::{plain, quoted};

pub const RULE: Rule = Rule {
    id: "builtin-mount-override",
    symptom: "`run.sh: no such file or directory`, or a workspace whose `/projects` is empty",
    default: Action::Deny,
    supports: &[Action::Deny],
    doc: include_str!("../../docs/rules/builtin-mount-override.md"),
    check,
};

fn check(subject: &Subject, context: &Context, report: &mut Report) {
    for pod in &subject.pods {
        match pod.role {
            Role::Runner => {
                if let Some(runner) = Runner::of(pod) {
                    runner::check(pod, &runner, report);
                    work_folder::check(subject, pod, &runner, context, report);
                    hook_claim::check(pod, &runner, report);
                }
            }
            Role::Listener => listener::check(pod, report),
            Role::Job => job::check(pod, report),
            Role::Workspace => workspace_pod::check(pod, report),
        }
        check_variables(pod, report);
        // The API server refuses duplicates in a pod by itself; ARC's older CRDs take them.
        if pod.is_template() {
            check_duplicates(pod, report);
            check_dangling(pod, report);
        }
    }
    if let Some(workspace) = &subject.workspace {
        workspace::check(workspace, report);
    }
    protected::check(subject, context, report);
}

/// Only a warning, since another webhook may add the volume.
fn check_dangling(pod: &Pod, report: &mut Report) {
    let is_controllers = |name: &str| pod.role == Role::Listener && name == listener::VOLUME;
    for mount in pod.mounts().filter(|mount| pod.volume(&mount.name).is_none() && !is_controllers(&mount.name)) {
        let (container, volume) = (quoted(&mount.container.name), quoted(&mount.name));
        report
            .at(
                mount.path(),
                format!("container {container} mounts volume {volume}, which is not defined, so every pod is refused"),
            )
            .fix("add it to volumes, or correct the name")
            .doubtful();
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
            let (container, variable) = (quoted(&container.name), quoted(variable));
            report
                .at(
                    path!(mount.path() => "subPathExpr"),
                    format!("container {container} lacks variable {variable} for its subPathExpr, so it never starts"),
                )
                .fix("add it to that container's env; fieldRef metadata.name gives the pod's name")
                .doubtful();
        }
    }
}

fn check_duplicates(pod: &Pod, report: &mut Report) {
    let mut names = HashSet::new();
    for (index, volume) in pod.spec.volumes.iter().enumerate().filter(|(_, volume)| !names.insert(volume.name.as_str()))
    {
        report
            .at(
                path!(pod.spec_path("volumes") => index),
                format!("two volumes are named {}, so every pod is refused", quoted(&volume.name)),
            )
            .fix("remove or rename yours; the chart adds its own");
    }
    for container in pod.containers() {
        let mut paths = HashSet::new();
        for mount in container.mounts().filter(|mount| !paths.insert(mount.get().mount_path.written())) {
            let (name, folder) = (quoted(&container.name), plain(mount.folder()));
            report
                .at(mount.path(), format!("container {name} has two mounts at {folder}, so every pod is refused"))
                .fix("remove one of them");
        }
    }
}
