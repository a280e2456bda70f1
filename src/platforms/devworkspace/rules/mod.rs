//! The checks that only the DevWorkspace Operator has.

pub mod automount_conflict;
pub mod container_exits;
pub mod endpoint_taken;
pub mod invalid_devfile;
pub mod invalid_override;
mod misplaced;
pub mod missing_reference;
pub mod mount_checks;
pub mod operator_misconfigured;
pub mod override_defaults;
pub mod override_mounts;
pub mod override_restricted;
mod override_volumes;
pub mod pod_mounts;
