//! Volumes and their sources.

use ahash::HashSet;

use super::containers::PULL_POLICIES;
use super::field::Field;
use super::forms::{DNS_LABEL, DNS_NAME, FILE_PATH, Form, NO_BACKSTEP, RELATIVE_PATH, is_dns_name};
use super::judge::Judge;
use super::{claims, downward};
use crate::k8s::gates::IMAGE_VOLUMES;
use crate::k8s::shape::is_volume_source;

const HOST_PATH_TYPES: &[&str] =
    &["Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice"];

const ABSOLUTE_PATH: Form = Form { fits: |text| text.starts_with('/'), fix: "write a path that starts with '/'" };
const DRIVER_NAME: Form = Form {
    fits: |text| text.len() <= 63 && is_dns_name(&text.to_lowercase()),
    fix: "write the name of a CSI driver, such as smb.csi.k8s.io",
};

pub fn check(judge: &mut Judge, spec: &Field) {
    let mut names = HashSet::default();
    for volume in spec.list("volumes") {
        let volume = if volume.find("image").is_some() { volume.only_in(&IMAGE_VOLUMES) } else { volume };
        let name = volume.get("name");
        judge.required_form(&name, &DNS_LABEL);
        if !judge.has_volume_checks() {
            judge.unique(&name, &mut names);
        }
        // One with no source becomes an emptyDir.
        let sources = || volume.fields().filter(|source| source.value().is_object() && is_volume_source(source.key()));
        if sources().nth(1).is_some() && !judge.is_decoded(&volume) {
            judge.at_most_one(sources());
        }
        sources().for_each(|source| check_source(judge, &source));
    }
}

/// What a source cannot do without.
fn required_keys(source: &str) -> &'static [&'static str] {
    match source {
        "awsElasticBlockStore" | "cinder" | "portworxVolume" => &["volumeID"],
        "azureDisk" => &["diskName", "diskURI"],
        "azureFile" => &["secretName", "shareName"],
        "cephfs" => &["monitors"],
        "configMap" => &["name"],
        "csi" | "flexVolume" => &["driver"],
        "gcePersistentDisk" => &["pdName"],
        "gitRepo" => &["repository"],
        "glusterfs" => &["endpoints", "path"],
        "hostPath" => &["path"],
        "image" => &["reference"],
        "iscsi" => &["targetPortal", "iqn"],
        "nfs" => &["server", "path"],
        "persistentVolumeClaim" => &["claimName"],
        "photonPersistentDisk" => &["pdID"],
        "quobyte" => &["registry", "volume"],
        "rbd" => &["monitors", "image"],
        "scaleIO" => &["gateway", "system", "volumeName"],
        "secret" => &["secretName"],
        "storageos" => &["volumeName"],
        "vsphereVolume" => &["volumePath"],
        _ => &[],
    }
}

fn check_source(judge: &mut Judge, source: &Field) {
    judge.require_keys(source, required_keys(source.key()));
    match source.key() {
        "emptyDir" if source.get("sizeLimit").quantity().is_some_and(|size| size < 0) => {
            judge.bad_value(&source.get("sizeLimit"), "write 0 or more");
        }
        "hostPath" => {
            judge.form(&source.get("path"), &NO_BACKSTEP);
            judge.choice(&source.get("type"), HOST_PATH_TYPES);
        }
        "secret" | "configMap" | "downwardAPI" => {
            check_mode(judge, &source.get("defaultMode"));
            source.list("items").for_each(|item| check_item(judge, &item, source.key()));
        }
        "projected" => check_projected(judge, source),
        "ephemeral" => claims::check(judge, &source.get("volumeClaimTemplate")),
        "nfs" => judge.form(&source.get("path"), &ABSOLUTE_PATH),
        "csi" => {
            judge.form(&source.get("driver"), &DRIVER_NAME);
            if let Some(secret) = source.find("nodePublishSecretRef") {
                judge.required_form(&secret.get("name"), &DNS_NAME);
            }
        }
        "image" => judge.choice(&source.get("pullPolicy"), PULL_POLICIES),
        "gitRepo" => judge.form(&source.get("directory"), &RELATIVE_PATH),
        "awsElasticBlockStore" | "gcePersistentDisk" => judge.range(&source.get("partition"), 0..=255),
        "iscsi" => judge.range(&source.get("lun"), 0..=255),
        _ => {}
    }
}

fn check_mode(judge: &mut Judge, mode: &Field) {
    let Some(number) = mode.number().filter(|number| !(0..=0o777).contains(number)) else { return };
    if judge.is_decoded(mode) {
        return;
    }
    match i64::from_str_radix(&number.to_string(), 8) {
        Ok(meant @ 0..=0o777) => judge.bad_value(mode, &format!("write {meant}, which is octal {number}")),
        _ => judge.bad_value(mode, "write a mode from 0 to 511, which is octal 777"),
    }
}

/// One file of a Secret, of a ConfigMap or of the pod's own fields.
fn check_item(judge: &mut Judge, item: &Field, source: &str) {
    judge.required_form(&item.get("path"), &FILE_PATH);
    check_mode(judge, &item.get("mode"));
    if source != "downwardAPI" {
        return judge.require_keys(item, &["key"]);
    }
    judge.exactly_one(item, &["fieldRef", "resourceFieldRef"]);
    if let Some(reference) = item.find("fieldRef") {
        downward::check_field(judge, &reference, downward::IN_VOLUME);
    } else if let Some(reference) = item.find("resourceFieldRef") {
        judge.require_keys(&reference, &["containerName"]);
        downward::check_resource(judge, &reference);
    }
}

fn check_projected(judge: &mut Judge, projected: &Field) {
    const KINDS: [&str; 6] =
        ["secret", "configMap", "downwardAPI", "serviceAccountToken", "clusterTrustBundle", "podCertificate"];
    check_mode(judge, &projected.get("defaultMode"));
    let mut paths = HashSet::default();
    for entry in projected.list("sources") {
        let sources = || KINDS.into_iter().filter_map(|kind| entry.find(kind));
        judge.at_most_one(sources());
        for source in sources() {
            match source.key() {
                "secret" | "configMap" => judge.require_keys(&source, &["name"]),
                "serviceAccountToken" => {
                    judge.require_keys(&source, &["path"]);
                    judge.form(&source.get("path").only_in("1.30 and later"), &FILE_PATH);
                    judge.range(&source.get("expirationSeconds"), 600..=1 << 32);
                }
                "clusterTrustBundle" => {
                    judge.exactly_one(&source, &["name", "signerName"]);
                    judge.required_form(&source.get("path"), &FILE_PATH);
                }
                "podCertificate" => judge.require_keys(&source, &["signerName", "keyType"]),
                _ => {}
            }
            for item in source.list("items").filter(|_| matches!(source.key(), "secret" | "configMap" | "downwardAPI"))
            {
                check_item(judge, &item, source.key());
                judge.unique(&item.get("path"), &mut paths);
            }
        }
    }
}
