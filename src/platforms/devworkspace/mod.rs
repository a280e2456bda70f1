//! The DevWorkspace Operator.

pub mod builtins;
pub mod defaults;
pub mod outline;
pub mod overrides;
pub mod rules;
pub mod strays;
pub mod workspace;
pub mod written;
