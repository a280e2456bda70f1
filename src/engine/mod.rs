//! From an object to a verdict and a patch. `serve`, `check` and `scan` all come through here.

mod budget;
mod case;
mod dry_run;
mod examine;
mod review;
mod stored;
mod update;
mod verdict;

pub use crate::engine::budget::Budget;
pub use crate::engine::case::{Requester, Submission};
pub use crate::engine::dry_run::SavedReview;
pub use crate::engine::examine::Engine;
pub use crate::engine::review::Phase;
pub use crate::engine::stored::{GivenSource, Presence, Survey};
pub use crate::engine::verdict::{Finding, SourceRef, Verdict};
