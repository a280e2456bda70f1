//! How much work one review may take. Past that it is allowed unchecked, rather than left to time out.
//!
//! The clock is read between rules. The limits on size keep a single rule short, and the memory small.

use std::time::Instant;

use serde_json::Value;

use crate::k8s::object::{Object, Unreadable, count_values};
use crate::rules::subject::Subject;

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
        json.len() <= MAX_SPEC_VALUES || count_values(json).0 <= MAX_SPEC_VALUES
    }

    pub fn allows_spec(self, object: &Object) -> Result<(), Unreadable> {
        let json = object.spec.map_or("", |spec| spec.get());
        if matches!(self, Self::Until(_)) && !Self::fits(json) {
            return Err(Unreadable::over_budget(format!("its spec has more than {MAX_SPEC_VALUES} values")));
        }
        Ok(())
    }

    pub fn allows_overrides(self, subject: &Subject) -> Result<(), Unreadable> {
        let overrides = subject.workspace.iter().flat_map(|workspace| &workspace.overrides);
        if matches!(self, Self::Until(_))
            && overrides.map(|patch| size(patch.value)).sum::<usize>() > MAX_OVERRIDE_VALUES
        {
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

fn size(value: &Value) -> usize {
    match value {
        Value::Array(entries) => 1 + entries.iter().map(size).sum::<usize>(),
        Value::Object(fields) => 1 + fields.values().map(size).sum::<usize>(),
        _ => 1,
    }
}
