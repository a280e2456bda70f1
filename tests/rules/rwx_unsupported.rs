use crate::storage::{RWO, RWX, and, bound, caching, claim, class, working};
use crate::support::objects::with;
use crate::{check, check_with};

const RULE: &str = "rwx-unsupported";
const ROX: &str = "ReadOnlyMany";
const DENY: &str = "{rules: {rwx-unsupported: deny}, storage: {provisioners: {disk.example.com: block}}}";

#[test]
fn a_mode_that_the_driver_cannot_give_is_found() {
    for (provisioner, mode, action) in [
        ("ebs.csi.aws.com", RWX, "deny"),
        ("kubernetes.io/aws-ebs", RWX, "deny"),
        ("disk.csi.azure.com", RWX, "deny"),
        ("pd.csi.storage.gke.io", RWX, "deny"),
        ("rook-ceph.rbd.csi.ceph.com", RWX, "deny"),
        ("disk.example.com", RWX, "deny"),
        ("openebs.io/local", "ReadWriteOncePod", "deny"),
        ("topolvm.io", RWX, "deny"),
        ("local.csi.openebs.io", RWX, "deny"),
        ("csi.hetzner.cloud", RWX, "deny"),
        ("ebs.csi.aws.com", ROX, "deny"),
        ("disk.csi.azure.com", ROX, "deny"),
        ("rancher.io/local-path", ROX, "warn"),
        ("cinder.csi.openstack.org", RWX, "warn"),
        ("zfs.csi.openebs.io", RWX, "warn"),
        ("rancher.io/local-path", RWX, "warn"),
        ("cluster.local/storage-local-path-provisioner", RWX, "warn"),
    ] {
        check_with(DENY, &[class(provisioner, ""), claim(mode), caching("fsGroup: 1")])
            .finds(action, RULE, "ask for ReadWriteOnce")
            .is_silent_on("storage-uid-gid");
    }
}

#[test]
fn shares_raw_disks_and_bound_claims_are_left_alone() {
    for (provisioner, mode) in [
        ("ebs.csi.aws.com", RWO),
        ("nfs.csi.k8s.io", RWX),
        ("driver.longhorn.io", RWX),
        ("k8s.io/minikube-hostpath", RWX),
        ("csi.vsphere.vmware.com", RWX),
        ("pxd.portworx.com", RWX),
        ("nfs.manila.csi.openstack.org", RWX),
        ("fss.csi.oraclecloud.com", RWX),
        ("cinder.csi.openstack.org", RWO),
        ("csi.vsphere.vmware.com", RWO),
    ] {
        check(&[class(provisioner, ""), working(mode, "fsGroup: 1")]).is_clean();
    }
    check(&[class("pd.csi.storage.gke.io", ""), claim(ROX), caching("")]).is_clean();
    check(&[class("ebs.csi.aws.com", ""), with(claim(RWX), "spec: {volumeMode: Block}"), caching("")]).is_clean();
    check(&and(bound("rancher.io/local-path", RWX, "hostPath: {}"), caching(""))).is_clean();
}

#[test]
fn a_disk_that_is_asked_for_many_nodes_has_one_finding() {
    for provisioner in ["topolvm.io", "cinder.csi.openstack.org", "pd.csi.storage.gke.io"] {
        assert_eq!(check(&[class(provisioner, ""), working(RWX, "fsGroup: 1")]).findings.len(), 1, "{provisioner}");
    }
}
