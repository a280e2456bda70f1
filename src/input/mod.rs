//! Users' files: the objects in them, and the line of each field.

mod file;
mod inputs;
mod locate;
mod manifest;

pub use crate::input::file::Problem;
pub use crate::input::inputs::Inputs;
pub use crate::input::locate::{Location, Locator};
pub use crate::input::manifest::{Manifest, name_of};
