//! Finds a part of a merged result in the overrides that it came from.

use ahash::HashMap;
use serde_json::Value;

use super::defaults::Step;
use super::overrides::Override;
use crate::k8s::merge::PATCH;
use crate::k8s::pointer::{Path, path};
use crate::k8s::shape::Shape;

/// A value in one of the overrides.
pub struct Piece<'a> {
    pub patch: &'a Override<'a>,
    pub path: Path,
    pub value: &'a Value,
}

impl Piece<'_> {
    pub fn field(&self, key: &str) -> Option<Self> {
        Some(Self { patch: self.patch, value: self.value.get(key)?, path: path!(self.path => key) })
    }
}

/// The maps or lists that the overrides write at one place of the result, in their order, and at the places below it.
#[derive(Default)]
pub struct Pieces<'a> {
    here: Vec<Piece<'a>>,
    below: HashMap<Step<'a>, Pieces<'a>>,
}

impl<'a> Pieces<'a> {
    pub fn of(patches: impl Iterator<Item = &'a Override<'a>>) -> Self {
        let mut pieces = Self::default();
        for patch in patches {
            pieces.add(Piece { patch, path: patch.path.clone(), value: patch.value }, "", patch.target.shape());
        }
        pieces
    }

    fn add(&mut self, piece: Piece<'a>, key: &str, shape: &Shape) {
        let patch = piece.patch;
        for (key, value) in piece.value.as_object().into_iter().flatten() {
            if let Some(shape) = shape.field(key).filter(|_| value.is_object() || value.is_array()) {
                let inner = Piece { patch, path: path!(piece.path => key), value };
                self.below.entry(Step::Key(key)).or_default().add(inner, key, shape);
            }
        }
        for (index, value) in piece.value.as_array().into_iter().flatten().enumerate() {
            if value.is_object() && value.get(PATCH).is_none() {
                let inner = Piece { patch, path: path!(piece.path => index), value };
                self.below.entry(Step::of_entry(key, index, value)).or_default().add(inner, "", shape.entry());
            }
        }
        // Nearly every place has one piece, and there may be 100,000 places.
        self.here.reserve_exact(usize::from(self.here.is_empty()));
        self.here.push(piece);
    }

    pub fn at(&self, steps: impl IntoIterator<Item = Step<'a>>) -> &[Piece<'a>] {
        let place = steps.into_iter().try_fold(self, |pieces, step| pieces.below.get(&step));
        place.map_or(&[], |pieces| &pieces.here)
    }
}
