//! `podmend predict`, and where a finding on a predicted pod lands.

#[path = "../support/mod.rs"]
mod support;

mod command;
mod origins;
mod recordings;
