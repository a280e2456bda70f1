//! Which class a claim gets. Every class here is SMB, so the finding names the one that was chosen.

use serde_json::{Value, json};

use crate::check;
use crate::storage::{RWX, caching, claim, class};
use crate::support::check::Checked;
use crate::support::objects::with;

const DEFAULT: &str = "annotations: {storageclass.kubernetes.io/is-default-class: 'true'}";

fn named(name: &str, year: u32, rest: &str) -> Value {
    class("smb.csi.k8s.io", &format!("metadata: {{name: {name}, creationTimestamp: '{year}-01-01T00:00:00Z', {rest}}}"))
}

fn resolved(classes: &[Value], claim_patch: &str) -> Checked {
    check(&[classes, &[with(claim(RWX), claim_patch), caching("")]].concat())
}

#[test]
fn no_class_means_the_newest_default_then_the_first_by_name() {
    let beta = DEFAULT.replace("class.k", "class.beta.k");
    for classes in [
        [named("a", 2020, DEFAULT), named("chosen", 2021, DEFAULT), named("b", 2022, "")],
        [named("z", 2021, DEFAULT), named("chosen", 2021, &beta), named("b", 2022, &DEFAULT.replace("true", "True"))],
    ] {
        resolved(&classes, "spec: {storageClassName: null}").finds("warn", "storage-uid-gid", "class \"chosen\"");
    }
}

#[test]
fn the_beta_annotation_beats_the_field() {
    let classes = [named("shared-premium", 2020, ""), named("old", 2020, "")];
    let annotated = "metadata: {annotations: {volume.beta.kubernetes.io/storage-class: old}}";
    resolved(&classes, annotated).finds("warn", "storage-uid-gid", "class \"old\"");
}

#[test]
fn a_missing_fact_is_a_note_and_no_finding() {
    let classes =
        [named("shared-premium", 2020, DEFAULT), class("kubernetes.io/no-provisioner", "metadata: {name: manual}")];
    for (patch, note) in [
        ("spec: {storageClassName: ''}", "made by hand"),
        ("spec: {storageClassName: manual}", "made by hand"),
        ("spec: {selector: {matchLabels: {a: b}}}", "made by hand"),
        ("spec: {storageClassName: gone}", "StorageClass \"gone\" was not found"),
        ("spec: {volumeName: gone}", "PersistentVolume \"gone\" was not found"),
        ("metadata: {namespace: other}", "claim \"data\" was not found"),
    ] {
        resolved(&classes, patch).is_clean().notes(note);
    }
}

#[test]
fn an_unbound_claim_is_judged_by_the_volume_that_is_reserved_for_it() {
    let volume = with(
        json!({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "reserved"}}),
        "spec: {accessModes: [ReadWriteMany], capacity: {storage: 1Gi}, csi: {driver: smb.csi.k8s.io}, claimRef: {namespace: ci, name: data}}",
    );
    let claim = "{metadata: {uid: present}, spec: {resources: {requests: {storage: 1024Mi}}}}";
    let with_volume = |patch: &str| resolved(&[named("shared-premium", 2020, ""), with(volume.clone(), patch)], claim);
    with_volume("spec: {mountOptions: [uid=1001]}").is_clean();
    for patch in ["{}", "spec: {claimRef: {uid: present}}", "spec: {storageClassName: other, capacity: {storage: 2G}}"]
    {
        with_volume(patch).finds("warn", "storage-uid-gid", "PV \"reserved\"");
    }
    for patch in [
        "spec: {claimRef: {name: other}}",
        "spec: {claimRef: {namespace: other}}",
        "spec: {claimRef: {uid: former}}",
        "status: {phase: Released}",
        "spec: {capacity: {storage: 1G}}",
        "spec: {accessModes: [ReadWriteOnce]}",
        "spec: {volumeMode: Block}",
    ] {
        with_volume(patch).finds("warn", "storage-uid-gid", "class \"shared-premium\"");
    }
    resolved(&[volume], "spec: {storageClassName: ''}").finds("warn", "storage-uid-gid", "PV \"reserved\"");
}
