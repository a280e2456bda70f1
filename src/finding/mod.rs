//! Rules, their checks, and what a check reports.

pub mod report;
