//! The checks of a workspace's built-in mounts. Its overrides and its pod show the same faults, and share them.

use crate::finding::rule::Check;
use crate::rules::builtin_mount_override::RULE;

pub const MOUNT_HIDDEN: Check = RULE.check("mount-hidden");
pub const MOUNT_REMOVED: Check = RULE.check("mount-removed");
pub const MOUNT_READ_ONLY: Check = RULE.check("mount-read-only");
pub const MOUNT_REDIRECTED: Check = RULE.check("mount-redirected");
pub const MOUNT_COLLIDES: Check = RULE.check("mount-collides");
pub const SUB_PATH_OVERWRITTEN: Check = RULE.warning("sub-path-overwritten");
pub const CLAIM_EXPOSED: Check = RULE.warning("claim-exposed");
pub const VOLUME_REPLACED: Check = RULE.check("volume-replaced");
pub const VOLUMES_DROPPED: Check = RULE.check("volumes-dropped");
pub const VOLUME_UNUSED: Check = RULE.warning("volume-unused");

pub const CHECKS: &[Check] = &[
    MOUNT_HIDDEN,
    MOUNT_REMOVED,
    MOUNT_READ_ONLY,
    MOUNT_REDIRECTED,
    MOUNT_COLLIDES,
    SUB_PATH_OVERWRITTEN,
    CLAIM_EXPOSED,
    VOLUME_REPLACED,
    VOLUMES_DROPPED,
    VOLUME_UNUSED,
];
