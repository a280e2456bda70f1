//! Rules, their checks, and what a check reports.

pub mod origin;
pub mod report;
pub mod root;
pub mod rule;
pub mod symptom;
pub mod trail;
