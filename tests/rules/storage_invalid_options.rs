use crate::storage::{RWO, RWX, and, bound, caching, class, set, working};
use crate::{check, check_with};

const RULE: &str = "storage-invalid-options";
const SMB_OPTIONS: &str = "mountOptions: ['uid=1001,gid=1001', file_mode=0777, dir_mode=0777]";

#[test]
fn ownership_options_fail_where_the_server_keeps_owners() {
    for (provisioner, parameters, action, text) in [
        ("nfs.csi.k8s.io", "", "deny", "NFS, which has no option uid, gid, file_mode, dir_mode"),
        ("file.csi.azure.com", "Protocol: nfs", "deny", "remove that from mountOptions"),
        ("blob.csi.azure.com", "protocol: nfs", "deny", "is NFS"),
        ("cluster.local/files", "archiveOnDelete: 'false'", "deny", "is NFS"),
        ("efs.csi.aws.com", "", "deny", "class parameters"),
        ("ebs.csi.aws.com", "", "deny", "is a disk"),
        ("rook-ceph.cephfs.csi.ceph.com", "", "warn", "is CephFS"),
        ("fsx.csi.aws.com", "", "warn", "is Lustre"),
    ] {
        let objects = [class(provisioner, &format!("parameters: {{{parameters}}}, {SMB_OPTIONS}")), working(RWO, "")];
        check_with("rules: {storage-invalid-options: deny}", &objects).finds(action, RULE, text);
    }
    for source in ["nfs: {}", "csi: {driver: efs.csi.aws.com}"] {
        check(&and(bound("", RWX, &format!("{source}, {SMB_OPTIONS}")), caching(""))).finds("warn", RULE, "PV \"pvc-");
    }
}

#[test]
fn the_old_annotation_replaces_an_in_tree_volumes_options() {
    let mut objects = and(bound("", RWX, &format!("nfs: {{}}, {SMB_OPTIONS}")), caching(""));
    objects[0] =
        set(objects[0].clone(), "/metadata/annotations", "volume.beta.kubernetes.io/mount-options: hard,vers=4");
    check(&objects).is_clean();
}

#[test]
fn a_fuse_drivers_own_syntax_is_given() {
    for (provisioner, option, text) in [
        ("blob.csi.azure.com", "uid=1001", "\"-o uid=1001\""),
        ("s3.csi.aws.com", "uid=1,gid=1", "one option an entry"),
    ] {
        let objects = bound("", RWX, &format!("csi: {{driver: {provisioner}}}, mountOptions: ['{option}']"));
        check(&and(objects, caching(""))).finds("warn", RULE, text);
    }
}

#[test]
fn valid_options_are_left_alone() {
    for (provisioner, rest) in [
        ("file.csi.azure.com", SMB_OPTIONS),
        ("share.example.com", SMB_OPTIONS),
        ("csi.trident.netapp.io", SMB_OPTIONS),
        ("rancher.io/local-path", SMB_OPTIONS),
        ("nfs.csi.k8s.io", "mountOptions: [nfsvers=4.1, hard]"),
        ("nfs.csi.k8s.io", "mountOptions: [sloppy, uid=1001]"),
        ("ebs.csi.aws.com", "mountOptions: [uid=1001], parameters: {csi.storage.k8s.io/fstype: ntfs}"),
    ] {
        check(&[class(provisioner, rest), working(RWO, "fsGroup: 1001")]).is_clean();
    }
}

#[test]
fn a_space_does_not_part_two_options() {
    let share = class("file.csi.azure.com", "mountOptions: ['uid=1001 gid=1001']");
    check(&[share, working(RWX, "")]).finds("warn", RULE, "one option an entry");
}
