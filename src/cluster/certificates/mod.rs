//! The serving certificate, and the `caBundle` that makes the API server trust it.

mod error;
pub mod folder;
mod pki;
mod registration;
mod rotation;
pub mod secret;
mod seed;
mod serving;
mod trust;

pub use self::registration::Registrations;
pub use self::serving::{Gauges, Serving};
