//! A document under merge. It keeps its indexes from patch to patch, so each patch costs only its own size.

use std::collections::BTreeMap;
use std::mem::take;

use serde_json::Value;

pub enum Merging {
    /// No patch has reached into it yet.
    Plain(Value),
    Map(Slots),
    List(Slots),
}

/// A map's fields by key, or a list's entries by identity, in their order. A list may repeat an identity.
#[derive(Default)]
pub struct Slots {
    slots: Vec<Option<(String, Merging)>>,
    places: BTreeMap<String, Vec<usize>>,
}

/// What tells an entry of a merged list from the others; empty if it lacks its merge key.
pub fn identity(entry: &Value, key: &str) -> String {
    entry.get(key).map(Value::to_string).unwrap_or_default()
}

impl Merging {
    pub fn as_map(&mut self) -> Option<&mut Slots> {
        if let Self::Plain(Value::Object(fields)) = self {
            *self = Self::Map(take(fields).into_iter().collect());
        }
        if let Self::Map(slots) = self { Some(slots) } else { None }
    }

    pub fn as_list(&mut self, key: &str) -> Option<&mut Slots> {
        if let Self::Plain(Value::Array(entries)) = self {
            *self = Self::List(take(entries).into_iter().map(|entry| (identity(&entry, key), entry)).collect());
        }
        if let Self::List(slots) = self { Some(slots) } else { None }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Plain(Value::Array(_)))
    }

    pub fn finish(self) -> Value {
        let finished = |slots: Slots| slots.slots.into_iter().flatten().map(|(key, slot)| (key, slot.finish()));
        match self {
            Self::Plain(value) => value,
            Self::Map(slots) => finished(slots).collect(),
            Self::List(slots) => finished(slots).map(|(_, entry)| entry).collect(),
        }
    }
}

impl Slots {
    pub fn get(&mut self, key: &str) -> Option<&mut Merging> {
        let place = *self.places.get(key)?.first()?;
        self.slots.get_mut(place)?.as_mut().map(|(_, slot)| slot)
    }

    pub fn set(&mut self, key: &str, value: Value) {
        match self.get(key) {
            Some(slot) => *slot = Merging::Plain(value),
            None => self.push(key.to_owned(), value),
        }
    }

    pub fn remove(&mut self, key: &str) {
        for place in self.places.remove(key).unwrap_or_default() {
            self.slots.get_mut(place).map(Option::take);
        }
    }

    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        let dropped: Vec<String> = self.places.keys().filter(|key| !keeps(key)).cloned().collect();
        dropped.iter().for_each(|key| self.remove(key));
    }

    fn push(&mut self, key: String, value: Value) {
        self.places.entry(key.clone()).or_default().push(self.slots.len());
        self.slots.push(Some((key, Merging::Plain(value))));
    }
}

impl FromIterator<(String, Value)> for Slots {
    fn from_iter<T: IntoIterator<Item = (String, Value)>>(pairs: T) -> Self {
        let mut slots = Self::default();
        pairs.into_iter().for_each(|(key, value)| slots.push(key, value));
        slots
    }
}
