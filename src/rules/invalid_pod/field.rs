//! A place in a predicted pod, read as Go reads it: what is absent or `null` is the empty value.
//!
//! A placeholder or a value of the wrong type reads as `None`, so that nothing is concluded from it.

use std::cell::OnceCell;
use std::rc::Rc;

use serde_json::Value;

use super::versions::{self, Versions};
use crate::k8s::gates;
use crate::k8s::json::field;
use crate::k8s::pointer::Path;
use crate::k8s::quantity::thousandths;

#[derive(Clone, Copy, PartialEq)]
pub enum Step<'a> {
    Root,
    Key(&'a str),
    Index(usize),
}

/// It knows what holds it, so that a path is built only for a finding.
#[derive(Clone)]
pub struct Field<'a> {
    value: &'a Value,
    step: Step<'a>,
    holder: Option<Rc<Field<'a>>>,
    /// The copy that the fields below it share. Most have none.
    as_holder: OnceCell<Rc<Field<'a>>>,
    /// Set by [`Field::only_in`].
    versions: Option<Versions>,
    /// What should be a map above it is something else.
    is_hidden: bool,
}

/// A tool or the controller fills it in later.
pub fn is_placeholder(text: &str) -> bool {
    // Nearly all text has none of these. With no early exit, the processor takes many bytes at once.
    let is_sign = |(byte, next): (u8, u8)| {
        (byte == b'$') | (byte == b'<') | (next == b'{') | ((byte == next) & ((byte == b'_') | (byte == b'x')))
    };
    if !text.bytes().zip(text.bytes().skip(1)).fold(false, |has_sign, pair| has_sign | is_sign(pair)) {
        return false;
    }
    let is_variable = |rest: &str| rest.starts_with(|c: char| c.is_ascii_uppercase() || matches!(c, '{' | '('));
    let is_token =
        text.contains("__") && text.split("__").nth(2).is_some() && text.contains(|c: char| c.is_ascii_uppercase());
    text.split('$').skip(1).any(is_variable)
        || is_token
        || ["{{", "#{", "<path:", "-xxxxx"].iter().any(|mark| text.contains(mark))
}

impl<'a> Field<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value, step: Step::Root, holder: None, as_holder: OnceCell::new(), versions: None, is_hidden: false }
    }

    fn shared(&self) -> Rc<Self> {
        self.as_holder.get_or_init(|| Rc::new(self.copy())).clone()
    }

    fn copy(&self) -> Self {
        Self { holder: self.holder.clone(), as_holder: OnceCell::new(), ..*self }
    }

    fn child(holder: Rc<Self>, step: Step<'a>, value: &'a Value) -> Self {
        let is_hidden =
            holder.is_hidden || (matches!(step, Step::Key(_)) && holder.is_set() && !holder.value.is_object());
        Self { value, step, holder: Some(holder), as_holder: OnceCell::new(), versions: None, is_hidden }
    }

    fn versions_reading(&self, key: &str) -> Option<Versions> {
        let is_pod_spec = self.key() == "spec" && self.holder().is_some_and(|pod| pod.step() == Step::Root);
        match self.key() {
            _ if is_pod_spec => versions::reading(gates::POD, key),
            "containers" | "initContainers" => versions::reading(gates::CONTAINER, key),
            // Their keys are the user's own.
            "labels" | "annotations" | "nodeSelector" | "matchLabels" => None,
            holder => versions::reading(holder, key),
        }
    }

    #[inline(never)]
    pub fn get(&self, key: &'a str) -> Self {
        Self::child(self.shared(), Step::Key(key), field(self.value(), key))
    }

    /// The field under `key`, if it is set.
    #[inline(never)]
    pub fn find(&self, key: &'a str) -> Option<Self> {
        let value = field(self.value(), key);
        (!value.is_null()).then(|| Self::child(self.shared(), Step::Key(key), value))
    }

    /// The entries of this list.
    pub fn items(&self) -> impl Iterator<Item = Self> + use<'a> {
        let list = self.shared();
        let items = self.value().as_array().into_iter().flatten().enumerate();
        items.map(move |(index, item)| Self::child(list.clone(), Step::Index(index), item))
    }

    /// The entries of the list under `key`.
    pub fn list(&self, key: &'a str) -> impl Iterator<Item = Self> + use<'a> {
        self.find(key).into_iter().flat_map(|list| list.items())
    }

    /// The fields of this map that are set.
    pub fn fields(&self) -> impl Iterator<Item = Self> + use<'a> {
        let map = self.shared();
        let fields = self.value().as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        fields.map(move |(key, value)| Self::child(map.clone(), Step::Key(key), value))
    }

    /// The containers of this pod spec, in the order in which they start.
    pub fn containers(&self) -> impl Iterator<Item = Self> + use<'a> {
        self.list("initContainers").chain(self.list("containers"))
    }

    /// The same field, where only these versions refuse a fault in or below it.
    pub fn only_in(&self, versions: impl Into<Versions>) -> Self {
        Self { versions: Some(versions.into()), ..self.copy() }
    }

    pub fn versions(&self) -> Option<Versions> {
        let (Some(holder), None) = (self.holder(), self.versions) else { return self.versions };
        holder.versions().or_else(|| if let Step::Key(key) = self.step() { holder.versions_reading(key) } else { None })
    }

    pub fn value(&self) -> &'a Value {
        self.value
    }

    pub fn step(&self) -> Step<'a> {
        self.step
    }

    pub fn holder(&self) -> Option<&Self> {
        self.holder.as_deref()
    }

    /// For an entry of a list, that of the list.
    pub fn key(&self) -> &'a str {
        match self.step() {
            Step::Key(key) => key,
            Step::Index(_) | Step::Root => self.holder().map_or("", Self::key),
        }
    }

    pub fn is_set(&self) -> bool {
        !self.value().is_null()
    }

    /// Absent, or an empty string or list.
    pub fn is_empty(&self) -> bool {
        match self.value() {
            Value::Null => !self.is_hidden,
            Value::String(text) => text.is_empty(),
            Value::Array(items) => items.is_empty(),
            _ => false,
        }
    }

    /// Its value is not known yet.
    pub fn is_unresolved(&self) -> bool {
        self.is_hidden || self.value().as_str().is_some_and(is_placeholder)
    }

    pub fn text(&self) -> Option<&'a str> {
        match self.value() {
            _ if self.is_unresolved() => None,
            Value::Null => Some(""),
            value => value.as_str(),
        }
    }

    /// Text that is known and not empty.
    pub fn written(&self) -> Option<&'a str> {
        self.text().filter(|text| !text.is_empty())
    }

    /// Text that is not empty, and may be a placeholder. [`Judge`](super::judge::Judge) reports no fault in one.
    pub fn raw(&self) -> Option<&'a str> {
        self.value.as_str().filter(|text| !text.is_empty())
    }

    pub fn is(&self, text: &str) -> bool {
        self.value.as_str().unwrap_or_default() == text && self.text().is_some()
    }

    /// It is known to be something else.
    pub fn is_not(&self, text: &str) -> bool {
        self.text().is_some_and(|own| own != text)
    }

    /// `None` also where it is absent, since many have a default.
    pub fn number(&self) -> Option<i64> {
        self.value().as_i64()
    }

    pub fn is_true(&self) -> bool {
        *self.value() == true
    }

    /// Absent or `false`.
    pub fn is_off(&self) -> bool {
        self.is_empty() || *self.value() == false
    }

    /// In thousandths. The API server caps larger ones, so they are not compared.
    pub fn quantity(&self) -> Option<i128> {
        thousandths(self.value()).filter(|size| i64::try_from(size / 1000).is_ok())
    }

    /// This field, then each that holds it.
    pub fn upwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |field| field.holder())
    }

    pub fn path(&self) -> Path {
        let mut path = self.holder().map(Self::path).unwrap_or_default();
        match self.step() {
            Step::Root => {}
            Step::Key(key) => path.push_back(key),
            Step::Index(index) => path.push_back(index),
        }
        path
    }
}
