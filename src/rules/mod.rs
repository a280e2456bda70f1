//! The rules that hold on every platform. They see a pod and its layout, and name no platform.
//!
//! A check reports what it sees; the engine alone applies modes, actions and exemptions.

pub mod builtin_mount_override;
pub mod context;
mod fsgroup_ignored;
mod fsgroup_missing;
pub mod inspection;
mod missing_annotations;
pub mod policy;
mod rwx_unsupported;
pub mod scope;
mod storage_invalid_options;
mod storage_uid_gid;
pub mod subject;

use self::inspection::PodInspection;

/// Repairs apply in this order.
pub const INSPECTIONS: &[PodInspection] = &[
    missing_annotations::INSPECTION,
    builtin_mount_override::INSPECTION,
    storage_uid_gid::INSPECTION,
    storage_invalid_options::INSPECTION,
    rwx_unsupported::INSPECTION,
    fsgroup_missing::INSPECTION,
    fsgroup_ignored::INSPECTION,
];
