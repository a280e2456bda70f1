//! An object that was read, and where it came from.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use serde_json::Value;

use super::locate::Locator;
use crate::engine::Stored;
use crate::model::json::{field, scalar_text, text_at};
use crate::model::object::{Kind, Unreadable};
use crate::model::pointer::{Path, Pointer};
use crate::model::text::{printable, quoted};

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
    /// A devfile is wrapped in the workspace that Che would make of it.
    pub object: Value,
    pub is_devfile: bool,
    pub stored: Option<Stored>,
    /// The namespace that its review names.
    pub review_namespace: String,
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
    pub fn kind(&self) -> Option<Kind> {
        Kind::of(text_at(&self.object, "/apiVersion"), text_at(&self.object, "/kind"))
    }

    pub fn name(&self) -> String {
        let name = |key: &str| scalar_text(field(field(&self.object, "metadata"), key));
        name("name").or_else(|| name("generateName")).unwrap_or_default()
    }

    pub fn namespace(&self) -> Option<&str> {
        [&self.review_namespace, text_at(&self.object, "/metadata/namespace")].into_iter().find(|name| !name.is_empty())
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
        let (kind, name) = (text_at(&self.object, "/kind"), quoted(&self.name()));
        self.origin.problem(location.line, &format!("{kind} {name} cannot be read: {cause}"))
    }
}
