//! The checks that only the DevWorkspace Operator has.

pub mod invalid_override;
mod misplaced;
pub mod mount_checks;
pub mod override_defaults;
pub mod override_mounts;
pub mod pod_mounts;
