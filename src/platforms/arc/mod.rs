//! Actions Runner Controller.

pub mod rules;
pub mod runner;
