//! Why an object could not be read.

use std::fmt;

use super::pointer::{Path, Pointer, dotted};
use crate::text::plain;

/// It never holds a value from the object, which might be a secret.
#[derive(Debug)]
pub struct Unreadable {
    /// The root where the field is not known.
    pub path: Path,
    cause: String,
    /// It could be read, given more time than a review has.
    pub is_over_budget: bool,
}

impl Unreadable {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { path: Path::new(), cause: cause.into(), is_over_budget: false }
    }

    /// For an error in a part of an object.
    pub fn under(self, part: &Pointer) -> Self {
        Self { path: part.concat(&self.path), ..self }
    }

    pub fn over_budget(cause: impl Into<String>) -> Self {
        Self { is_over_budget: true, ..Self::new(cause) }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.path.is_root() {
            true => formatter.write_str(&self.cause),
            false => write!(formatter, "{}: {}", plain(&dotted(&self.path)), self.cause),
        }
    }
}

impl From<json_patch::PatchError> for Unreadable {
    fn from(error: json_patch::PatchError) -> Self {
        Self::new(format!("its repair does not apply: {error}"))
    }
}
