//! Kubernetes objects: views that borrow, quantities, schemas and the strategic merge.

pub mod annotations;
pub mod json;
pub mod lenient;
pub mod merge;
pub mod merging;
pub mod mount_path;
pub mod object;
pub mod pod;
pub mod pointer;
pub mod quantity;
pub mod shape;
pub mod spec;

#[cfg(test)]
mod merge_tests;
