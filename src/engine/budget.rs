//! How much work one review may take. Past that it is allowed unchecked, rather than left to time out.
//!
//! The clock is read between inspections. The limits on size keep a single one short, and the memory small.

use std::time::Instant;

use crate::k8s::json::Size;
use crate::k8s::object::Object;
use crate::k8s::unreadable::Unreadable;
use crate::platforms::platform::Source;

const MAX_SPEC_VALUES: usize = 100_000;
/// Overrides are merged and checked key by key, which costs many times more than reading them.
const MAX_OVERRIDE_VALUES: usize = 10_000;

#[derive(Clone, Copy)]
pub enum Budget {
    /// For commands, which keep nobody else waiting.
    Unlimited,
    Until(Instant),
}

impl Budget {
    /// Whether the server may read this much JSON into memory.
    pub fn fits(json: &str) -> bool {
        json.len() <= MAX_SPEC_VALUES || Size::of_text(json).values <= MAX_SPEC_VALUES
    }

    pub fn allows_spec(self, object: &Object) -> Result<(), Unreadable> {
        if matches!(self, Self::Until(_)) && object.spec_exceeds(MAX_SPEC_VALUES, MAX_SPEC_VALUES) {
            return Err(Unreadable::over_budget(format!("its spec has more than {MAX_SPEC_VALUES} values")));
        }
        Ok(())
    }

    pub fn allows_overrides(self, source: &dyn Source) -> Result<(), Unreadable> {
        if matches!(self, Self::Until(_)) && source.override_values() > MAX_OVERRIDE_VALUES {
            return Err(Unreadable::over_budget(format!("its overrides have more than {MAX_OVERRIDE_VALUES} values")));
        }
        Ok(())
    }

    pub fn has_time(self) -> Result<(), Unreadable> {
        match self {
            Self::Until(deadline) if Instant::now() >= deadline => Err(Unreadable::over_budget("its time ran out")),
            _ => Ok(()),
        }
    }
}
