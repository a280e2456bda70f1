use serde_json::Value;

use crate::fixtures::*;
use crate::support::check::results;
use crate::support::objects::{WORKSPACE_ID, with, workspace_pod};

const SOURCES: &str = "[{name: PROJECTS_ROOT, value: /projects}, {name: PROJECT_SOURCE, value: /projects/shop}]";
const ON_CLAIM: &str = "{name: claim-devworkspace, mountPath: /projects, subPath: ID/projects}";
const HOME: &str = "{name: claim-devworkspace, mountPath: /home/user/, subPath: ID/persistent-home}";
const IN_EMPTY_DIR: &str = "{name: projects, mountPath: /projects}";
const CLAIM: &str = "{name: claim-devworkspace, persistentVolumeClaim: {claimName: claim-devworkspace}}";
const MINE: &str = "{name: mine, configMap: {name: mine}}";

/// `ID` stands for the workspace's id.
fn pod(env: &str, mounts: &[&str], volumes: &[&str]) -> Value {
    let (mounts, volumes) = (mounts.join(", "), volumes.join(", "));
    let spec = format!("{{containers: [{{name: tools, env: {env}, volumeMounts: [{mounts}]}}], volumes: [{volumes}]}}");
    workspace_pod(&spec.replace("ID", WORKSPACE_ID))
}

#[test]
fn a_built_in_mount_that_an_import_broke_is_refused() {
    for (mounts, text) in [
        (&["{name: mine, mountPath: /projects}"][..], "is replaced by volume \"mine\""),
        (&[], "is removed"),
        (&["{name: claim-devworkspace, mountPath: /projects, subPath: ID/projects, readOnly: true}"], "is read-only"),
        (&["{name: projects, mountPath: /projects, subPath: a}"], "is redirected"),
        (&[ON_CLAIM, "{name: mine, mountPath: /projects/}"], "hides the built-in mount /projects"),
        (&[ON_CLAIM, HOME, "{name: mine, mountPath: /home/user}"], "hides the built-in mount /home/user"),
    ] {
        judged(pod(SOURCES, mounts, &[CLAIM, MINE])).finds("deny", BUILTIN, text);
    }
}

#[test]
fn a_built_in_volume_that_an_import_redirected_is_refused() {
    for (mount, volume) in [
        (ON_CLAIM, "{name: workspace-metadata, configMap: {name: mine}}"),
        (ON_CLAIM, "{name: ssh-askpass, emptyDir: {}}"),
        (ON_CLAIM, "{name: claim-devworkspace, persistentVolumeClaim: {claimName: mine}}"),
        (
            ON_CLAIM,
            "{name: claim-devworkspace, persistentVolumeClaim: {claimName: claim-devworkspace, readOnly: true}}",
        ),
        ("{name: storage-ID, mountPath: /projects, subPath: projects}", "{name: storage-ID, emptyDir: {}}"),
        (IN_EMPTY_DIR, "{name: projects, configMap: {name: mine}}"),
    ] {
        judged(pod(SOURCES, &[mount], &[volume])).finds("deny", BUILTIN, "is redirected or read-only");
    }
}

#[test]
fn what_may_be_meant_is_a_warning() {
    for (mount, volume, text) in [
        ("{name: claim-devworkspace, mountPath: /all}", MINE, "every workspace's files"),
        ("{name: home, mountPath: /home/user}", "{name: home, emptyDir: {}}", "hides"),
        ("{name: a, mountPath: /a}", "{name: projects, persistentVolumeClaim: {claimName: a}}", "never used"),
    ] {
        judged(pod(SOURCES, &[ON_CLAIM, HOME, mount], &[CLAIM, volume])).finds("warn", BUILTIN, text).is_allowed();
    }
}

#[test]
fn the_pod_of_every_storage_type_is_left_alone() {
    let own_claim = "{name: projects, persistentVolumeClaim: {claimName: projects}}";
    for (mounts, volumes) in [
        (&[ON_CLAIM, HOME][..], &[CLAIM][..]),
        (
            &["{name: any, mountPath: /projects, subPath: ID/projects}"],
            &["{name: any, persistentVolumeClaim: {claimName: any}}"],
        ),
        (
            &["{name: storage-ID, mountPath: /projects, subPath: projects}"],
            &["{name: storage-ID, persistentVolumeClaim: {claimName: storage-ID}}"],
        ),
        (&[IN_EMPTY_DIR], &["{name: projects, emptyDir: {}}"]),
        (&[IN_EMPTY_DIR], &[own_claim]),
        // An automounted claim has the name of its object.
        (&[ON_CLAIM, "{name: projects, mountPath: /tmp/projects}"], &[CLAIM, own_claim]),
        (&[ON_CLAIM, HOME, "{name: claim-devworkspace, mountPath: /home/user, subPath: ID/home}"], &[CLAIM]),
    ] {
        judged(pod(SOURCES, mounts, volumes)).is_clean();
    }
}

#[test]
fn a_container_without_sources_may_set_projects_root_itself() {
    let later = "[{name: DEVWORKSPACE_COMPONENT_NAME, value: tools}, {name: PROJECTS_ROOT, value: /projects}]";
    judged(pod(later, &["{name: mine, mountPath: /projects}"], &[MINE])).is_clean();
    judged(pod("[{name: PROJECTS_ROOT, value: /projects}]", &[], &[])).is_clean();
}

#[test]
fn cleanup_async_and_users_own_pods_are_not_judged() {
    let broken = || pod(SOURCES, &["{name: claim-devworkspace, mountPath: /projects}"], &[CLAIM]);
    judged(broken()).finds("deny", BUILTIN, "is replaced");
    for metadata in [
        "ownerReferences: [{apiVersion: batch/v1, kind: Job, name: cleanup, uid: '1', controller: true}]",
        "labels: {controller.devfile.io/devworkspace_id: '', app.kubernetes.io/name: async-storage}",
        "ownerReferences: [{apiVersion: workspace.devfile.io/v1alpha2, kind: DevWorkspace, name: shop, uid: '1'}]",
    ] {
        assert_eq!(results("", &[with(broken(), &format!("metadata: {{{metadata}}}"))]), Vec::<Value>::new());
    }
}
