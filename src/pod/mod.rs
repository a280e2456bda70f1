//! A pod as checks see it: real or predicted, with what its platform knows of it.

mod judged;
mod layout;
mod prediction;

pub use crate::pod::judged::{Pod, Provenance};
pub use crate::pod::layout::{Duties, Layout, Metrics, Role, User, Work};
pub use crate::pod::prediction::Prediction;
