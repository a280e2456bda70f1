use serde_json::{Value, json};

use crate::storage::{RWO, RWX, and, bound, caching, claim, class, driver, namespace, set, work_spec, working};
use crate::support::objects::{scale_set, with};
use crate::{check, check_with};

const RULE: &str = "fsgroup-ignored";
const REPAIR: &str = "rules: {fsgroup-ignored: repair}";
const LOCAL_PATH: &str = "rancher.io/local-path";
const NFS: &str = "nfs.csi.k8s.io";
const PD: &str = "pd.csi.storage.gke.io";

fn pod() -> Value {
    caching("fsGroup: 6000")
}

fn on_host_path(pod: Value) -> Vec<Value> {
    and(bound("", RWO, "hostPath: {path: /data}"), pod)
}

#[test]
fn each_reason_has_its_cure() {
    let csi = |name: &str, mode: &str| bound(name, mode, &format!("csi: {{driver: {name}}}"));
    let azure =
        class("file.csi.azure.com", "parameters: {protocol: nfs, mountPermissions: '0750', fsGroupChangePolicy: None}");
    for (objects, text) in [
        (vec![class(LOCAL_PATH, ""), claim(RWO)], "annotate the class with defaultVolumeType: local"),
        (bound(LOCAL_PATH, RWO, "hostPath: {}"), "for new volumes annotate the class"),
        (bound("k8s.io/minikube-hostpath", RWX, "hostPath: {}"), "a PersistentVolume of type local"),
        (and(csi(NFS, RWX), driver(NFS, "None")), "mountPermissions: \"0777\""),
        (and(csi(NFS, RWX), driver(NFS, "ReadWriteOnceWithFSType")), "is not ReadWriteOnce"),
        (csi("fsx.csi.aws.com", RWX), "fsGroupPolicy: File"),
        (csi(PD, RWO), "has no fsType"),
        (vec![azure, claim(RWX)], "remove that parameter"),
    ] {
        check(&and(objects, pod())).finds("warn", RULE, text);
    }
}

#[test]
fn a_group_that_is_applied_or_not_needed_is_left_alone() {
    let azure = class("file.csi.azure.com", "parameters: {protocol: nfs, mountPermissions: '0750'}");
    for objects in [
        vec![class(LOCAL_PATH, "metadata: {annotations: {defaultVolumeType: Local}}"), claim(RWO)],
        vec![class(LOCAL_PATH, ""), with(claim(RWO), "metadata: {annotations: {volumeType: local}}")],
        bound(LOCAL_PATH, RWO, "local: {}"),
        vec![class("openebs.io/local", ""), claim(RWO)],
        vec![class(PD, ""), claim(RWO)],
        bound(PD, RWO, &format!("csi: {{driver: {PD}, fsType: ext4}}")),
        bound("", RWO, "gcePersistentDisk: {}"),
        vec![class("fsx.csi.aws.com", ""), driver("fsx.csi.aws.com", "File"), claim(RWX)],
        vec![azure, driver("file.csi.azure.com", "None"), claim(RWX)],
        vec![class("driver.longhorn.io", ""), claim(RWX)],
        bound("", RWX, "nfs: {}"),
    ] {
        check(&and(objects, pod())).is_clean();
    }
    check(&[class(LOCAL_PATH, ""), working(RWO, "fsGroup: 6000")]).is_clean();
    check(&on_host_path(caching(""))).is_clean();
    let declared = "storage: {provisioners: {lvm.example.com: block}}";
    check_with(declared, &and(bound("lvm.example.com", RWO, "local: {}"), pod())).is_clean();
}

#[test]
fn the_repair_runs_first_and_walks_only_what_the_pod_writes() {
    let mounts = "[{name: dependency-caches, mountPath: /a, subPath: one}, {name: dependency-caches, mountPath: /b, subPath: one},
        {name: dependency-caches, mountPath: /c, subPathExpr: pods/x-$(POD)}, {name: dependency-caches, mountPath: /d, readOnly: true}]";
    let pod = set(set(pod(), "/spec/containers/0/volumeMounts", mounts), "/spec/initContainers", "[{name: own}]");
    let pod = set(pod, "/spec/containers/0/env", "[{name: POD, value: one}]");
    let pod = set(pod, "/spec/containers/0/resources", "limits: {cpu: '1'}");
    let checked = check_with(&format!("{REPAIR}\nstorage: {{repairImage: own/busybox}}"), &on_host_path(pod));
    let added = &checked.finds("repair", RULE, "is a hostPath").repaired["spec"]["initContainers"][0];
    let walked: Vec<&Value> = added["volumeMounts"].as_array().unwrap().iter().map(|mount| &mount["subPath"]).collect();
    assert_eq!(walked, ["one", "pods"]);
    assert_eq!(added["args"], json!(["podmend-fsgroup", "6000", "/podmend/0", "/podmend/1"]));
    assert_eq!((&added["image"], &added["resources"]), (&json!("own/busybox"), &json!({"limits": {"cpu": "1"}})));
    assert_eq!(checked.findings.len(), 1);
}

#[test]
fn the_warning_stays_where_root_is_not_allowed_and_on_templates() {
    let level = |level: &str| namespace(&format!("labels: {{pod-security.kubernetes.io/enforce: {level}}}"));
    let judged = |first: Value| check_with(REPAIR, &[vec![first], on_host_path(pod())].concat());
    judged(level("baseline")).finds("repair", RULE, "hostPath");
    let template = scale_set(&work_spec(RWX, "fsGroup: 1"));
    for checked in [
        judged(level("restricted")),
        judged(namespace("annotations: {openshift.io/sa.scc.uid-range: 1000680000/10000}")),
        check_with(REPAIR, &[class("fsx.csi.aws.com", ""), template]),
    ] {
        assert_eq!(checked.finds("warn", RULE, "fsGroup is ignored").patch, json!([]));
    }
}

#[test]
fn an_inline_host_path_is_never_touched() {
    check_with(REPAIR, &[set(pod(), "/spec/volumes/0", "{name: dependency-caches, hostPath: {path: /}}")]).is_clean();
}

#[test]
fn both_repairs_settle_in_one_pass() {
    let pod = set(working(RWO, ""), "/spec/volumes/-", "{name: data, persistentVolumeClaim: {claimName: data}}");
    let pod = set(pod, "/spec/containers/0/volumeMounts/-", "{name: data, mountPath: /data}");
    let objects = [vec![class("ebs.csi.aws.com", "")], on_host_path(pod)].concat();
    let spec = &check_with("rules: {fsgroup-missing: repair, fsgroup-ignored: repair}", &objects).repaired["spec"];
    assert_eq!(spec["securityContext"]["fsGroup"], 1001);
    assert_eq!(spec["initContainers"][0]["volumeMounts"], json!([{"name": "data", "mountPath": "/podmend/0"}]));
}

#[test]
fn findings_after_the_repair_point_into_the_pod_as_it_was_written() {
    let prepare =
        "[{name: a}, {name: b, volumeMounts: [{name: dependency-caches, mountPath: /b, subPathExpr: $(POD)}]}]";
    let checked = check_with(REPAIR, &on_host_path(set(pod(), "/spec/initContainers", prepare)));
    assert_eq!(checked.repaired["spec"]["initContainers"][0]["name"], "podmend-fsgroup");
    let path = &checked.of_check("builtin-mount-override/variable-missing")["path"];
    assert_eq!(path, "/spec/initContainers/1/volumeMounts/0/subPathExpr");
}

#[test]
fn a_listeners_containers_keep_their_places() {
    let listener = crate::support::objects::listener_pod(
        "securityContext: {runAsUser: 65532, fsGroup: 6000}
initContainers: [{name: prepare}]
containers: [{name: listener, volumeMounts: [{name: logs, mountPath: /logs}]}]
volumes: [{name: logs, persistentVolumeClaim: {claimName: data}}]",
    );
    let repaired = check_with(REPAIR, &on_host_path(with(listener, "metadata: {namespace: ci}"))).repaired;
    let names: Vec<&Value> =
        repaired["spec"]["initContainers"].as_array().unwrap().iter().map(|c| &c["name"]).collect();
    assert_eq!(names, ["prepare", "podmend-fsgroup"]);
}
