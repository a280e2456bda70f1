//! One folder a platform.

pub mod arc;
pub mod devworkspace;
