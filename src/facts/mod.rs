//! What the cluster holds, trimmed to the fields that checks read.

mod key;
mod kind;
mod lookup;
mod namespace;
mod source;
pub mod storage;
mod store;
mod table;

pub use crate::facts::key::{Key, Topic};
pub use crate::facts::kind::FactKind;
pub use crate::facts::lookup::Lookup;
pub use crate::facts::source::{Fault, SourceKind, SourceName, StoredSource, Summary};
pub use crate::facts::store::Facts;
