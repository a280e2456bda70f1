//! What the cluster holds, trimmed to the fields that checks read.

mod key;
mod kind;
mod lookup;
mod namespace;
mod source;
pub mod storage;
mod store;
mod table;

pub use self::key::{Key, Topic};
pub use self::kind::FactKind;
pub use self::lookup::Lookup;
pub use self::source::{Fault, SourceKind, SourceName, StoredSource, Summary};
pub use self::store::Facts;
