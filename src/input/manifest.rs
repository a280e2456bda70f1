//! An object that was read, and where it came from.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::locate::Locator;
use crate::engine::SavedReview;
use crate::facts::{FactKind, Facts, Key};
use crate::k8s::json::{field, scalar_text, text_at};
use crate::k8s::object::{Kind, Unreadable};
use crate::k8s::pointer::{Path, Pointer, path};
use crate::text::{printable, quoted};

/// Where a devfile stands in the workspace that is made of it.
const DEVFILE_PLACE: &Pointer = Pointer::from_static("/spec/template");

pub struct Source {
    pub name: String,
    pub text: String,
}

/// One document of a source.
#[derive(Clone)]
pub struct Origin {
    pub source: Rc<Source>,
    pub range: Range<usize>,
    pub first_line: usize,
    /// Counted from 1, without the empty ones.
    pub number: usize,
    /// Its first line that is no comment or marker.
    pub content_line: usize,
}

pub struct Manifest {
    pub origin: Origin,
    /// Its place in the document, which may be a List or a review.
    pub place: Path,
    /// As a value it would take ten times the room, and a file may hold 100,000 of them.
    json: Box<str>,
    pub kind: Option<Kind>,
    fact_kind: Option<FactKind>,
    /// That which its review names, or else its own; empty for none.
    namespace: Box<str>,
    /// Its object is the workspace that Che would make of it.
    pub is_devfile: bool,
    pub review: Option<Box<SavedReview>>,
}

/// Input that could not be read.
#[derive(Clone)]
pub struct Problem {
    pub source: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(formatter, "{}{line}: {}", printable(&self.source), printable(&self.cause))
    }
}

impl Origin {
    pub fn problem(&self, line: usize, cause: &str) -> Problem {
        Problem {
            source: self.source.name.clone(),
            line: Some(line),
            cause: format!("document {}: {cause}", self.number),
        }
    }
}

impl Manifest {
    pub fn new(origin: Origin, place: Path, object: &Value) -> Self {
        Self {
            origin,
            place,
            json: object.to_string().as_str().into(),
            kind: Kind::of(text_at(object, "/apiVersion"), text_at(object, "/kind")),
            fact_kind: FactKind::of(object),
            namespace: text_at(object, "/metadata/namespace").into(),
            is_devfile: false,
            review: None,
        }
    }

    pub fn of_devfile(origin: Origin, place: Path, devfile: Value) -> Self {
        let (kind, name) =
            (Kind::DevWorkspace, field(field(&devfile, "metadata"), "name").as_str().unwrap_or("devfile"));
        let workspace = json!({
            "apiVersion": kind.api_version(),
            "kind": kind.name(),
            "metadata": {"name": name},
            "spec": {"template": devfile},
        });
        Self { is_devfile: true, ..Self::new(origin, place, &workspace) }
    }

    pub fn of_review(origin: Origin, place: Path, request: &Value) -> Self {
        let mut manifest = Self::new(origin, path!(place => "request", "object"), field(request, "object"));
        manifest.review = Some(Box::new(SavedReview {
            old_object: request.get("oldObject").filter(|old| old.is_object()).map(Value::to_string),
            requester_name: text_at(request, "/userInfo/username").to_owned(),
            requester_uid: text_at(request, "/userInfo/uid").to_owned(),
        }));
        let namespace = text_at(request, "/namespace");
        if !namespace.is_empty() {
            manifest.namespace = namespace.into();
        }
        manifest
    }

    pub fn object(&self) -> Value {
        // It was written from a value whose depth had been bounded.
        let mut deserializer = serde_json::Deserializer::from_str(&self.json);
        deserializer.disable_recursion_limit();
        Value::deserialize(&mut deserializer).unwrap_or_default()
    }

    pub fn is_judged_or_fact(&self) -> bool {
        self.kind.is_some() || self.fact_kind.is_some()
    }

    /// `namespace` is for one that names none.
    pub fn fact(&self, namespace: &str) -> Option<(FactKind, Key, Value)> {
        let (kind, object) = (self.fact_kind?, self.object());
        Some((kind, Facts::key(kind, &object, self.namespace().unwrap_or(namespace)), object))
    }

    pub fn namespace(&self) -> Option<&str> {
        Some(&*self.namespace).filter(|name| !name.is_empty())
    }

    /// A path into the judged object, as a path into what the user wrote.
    pub fn written_path(&self, path: &Pointer) -> Path {
        path.strip_prefix(DEVFILE_PLACE).filter(|_| self.is_devfile).unwrap_or(path).to_buf()
    }

    /// The judged object, as the user wrote it.
    pub fn written<'a>(&self, object: &'a Value) -> &'a Value {
        object.pointer(DEVFILE_PLACE.as_str()).filter(|_| self.is_devfile).unwrap_or(object)
    }

    /// The text of its document, where that is this object alone and can stand among other documents.
    pub fn own_text(&self) -> Option<&str> {
        let text = self.origin.source.text.get(self.origin.range.clone()).filter(|_| self.place.is_root())?;
        (!text.trim_start().starts_with('{') && !text.lines().any(|line| line.starts_with('%'))).then_some(text)
    }

    pub fn path_in_document(&self, written_path: &Pointer) -> Path {
        self.place.concat(written_path)
    }

    pub fn problem(&self, cause: &Unreadable, locator: &mut Locator) -> Problem {
        let location = locator.locate(&self.origin, &self.path_in_document(&self.written_path(&cause.path)));
        let object = self.object();
        let (kind, name) = (text_at(&object, "/kind"), quoted(&name_of(&object)));
        self.origin.problem(location.line, &format!("{kind} {name} cannot be read: {cause}"))
    }
}

pub fn name_of(object: &Value) -> String {
    let name = |key: &str| scalar_text(field(field(object, "metadata"), key));
    name("name").or_else(|| name("generateName")).unwrap_or_default()
}
