//! What rules read. Synchronous, and free of I/O.

pub mod annotations;
pub mod facts;
pub mod json;
pub mod lenient;
pub mod mount_path;
pub mod object;
pub mod pod;
pub mod pointer;
pub mod policy;
pub mod runner;
pub mod spec;
pub mod storage;
pub mod subject;
pub mod text;
pub mod workspace;
