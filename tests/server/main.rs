//! `podmend serve` over real TLS, with no cluster.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod lifecycle;
mod limits;
mod reviews;
mod stored;
mod updates;
