//! An origin whose path is spelt out only when it is asked for. Most fields have no finding, and need no path.

use std::borrow::Cow;
use std::rc::Rc;

use json_patch::jsonptr::Token;

use crate::k8s::pointer::Path;

/// Who wrote a field; see [`Origin`](super::origin::Origin).
#[derive(Clone, Copy, PartialEq)]
pub enum Writer {
    Author,
    Import,
    Controller,
    Config,
}

#[derive(Clone)]
pub struct Trail {
    pub writer: Writer,
    place: Rc<Place>,
}

enum Place {
    Start(Path),
    Key(Rc<Place>, Cow<'static, str>),
    Index(Rc<Place>, usize),
}

impl Trail {
    pub fn new(writer: Writer, path: Path) -> Self {
        Self { writer, place: Rc::new(Place::Start(path)) }
    }

    pub fn key(&self, key: impl Into<Cow<'static, str>>) -> Self {
        self.below(|holder| Place::Key(holder, key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.below(|holder| Place::Index(holder, index))
    }

    /// Only what an author wrote has a place for each of its fields.
    fn below(&self, place: impl FnOnce(Rc<Place>) -> Place) -> Self {
        match self.writer {
            Writer::Author => Self { writer: Writer::Author, place: Rc::new(place(self.place.clone())) },
            Writer::Import | Writer::Controller | Writer::Config => self.clone(),
        }
    }

    /// What another writer adds at this place.
    pub fn by(&self, writer: Writer) -> Self {
        Self { writer, place: self.place.clone() }
    }

    pub fn path(&self) -> Path {
        self.place.path()
    }
}

impl Place {
    fn path(&self) -> Path {
        let (mut path, step) = match self {
            Self::Start(path) => return path.clone(),
            Self::Key(holder, key) => (holder.path(), key.as_ref().into()),
            Self::Index(holder, index) => (holder.path(), Token::from(*index)),
        };
        path.push_back(step);
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::k8s::pointer::path;

    #[test]
    fn only_an_authors_trail_goes_on_below_its_start() {
        let own = Trail::new(Writer::Author, path!("spec")).key("components").index(2);
        assert_eq!(own.key("a/b".to_owned()).path(), "/spec/components/2/a~1b");
        assert_eq!(own.by(Writer::Import).key("name").index(0).path(), "/spec/components/2");
    }
}
