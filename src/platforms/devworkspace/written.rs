//! Finds a part of a merged result in the overrides that it came from.

use std::collections::HashMap;

use serde_json::Value;

use super::defaults::Step;
use super::workspace::Override;
use crate::k8s::merge::PATCH;
use crate::k8s::pointer::{Path, path};
use crate::k8s::shape::{self, Shape};

/// A value in one of the overrides.
pub struct Origin<'a> {
    pub patch: &'a Override<'a>,
    pub path: Path,
    pub value: &'a Value,
}

impl Origin<'_> {
    pub fn field(&self, key: &str) -> Option<Self> {
        Some(Self { patch: self.patch, value: self.value.get(key)?, path: path!(self.path => key) })
    }
}

/// The maps or lists that the overrides write at one place of the result, in their order, and at the places below it.
#[derive(Default)]
pub struct Origins<'a> {
    here: Vec<Origin<'a>>,
    below: HashMap<Step<'a>, Origins<'a>>,
}

impl<'a> Origins<'a> {
    pub fn of(patches: impl Iterator<Item = &'a Override<'a>>) -> Self {
        let mut origins = Self::default();
        for patch in patches {
            origins.add(Origin { patch, path: patch.path.clone(), value: patch.value }, "", shape::of(patch.target));
        }
        origins
    }

    fn add(&mut self, origin: Origin<'a>, key: &str, shape: &Shape) {
        let patch = origin.patch;
        for (key, value) in origin.value.as_object().into_iter().flatten() {
            if let Some(shape) = shape.field(key).filter(|_| value.is_object() || value.is_array()) {
                let inner = Origin { patch, path: path!(origin.path => key), value };
                self.below.entry(Step::Key(key)).or_default().add(inner, key, shape);
            }
        }
        for (index, value) in origin.value.as_array().into_iter().flatten().enumerate() {
            if value.is_object() && value.get(PATCH).is_none() {
                let inner = Origin { patch, path: path!(origin.path => index), value };
                self.below.entry(Step::of_entry(key, index, value)).or_default().add(inner, "", shape.entry());
            }
        }
        // Nearly every place has one origin, and there may be 100,000 places.
        self.here.reserve_exact(usize::from(self.here.is_empty()));
        self.here.push(origin);
    }

    pub fn at(&self, steps: impl IntoIterator<Item = Step<'a>>) -> &[Origin<'a>] {
        let place = steps.into_iter().try_fold(self, |origins, step| origins.below.get(&step));
        place.map_or(&[], |origins| &origins.here)
    }
}
