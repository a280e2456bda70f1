//! One view of a real pod and of a predicted one, so that a check is written once.

use std::ops::Deref;

use serde_json::Value;

use super::declared::DeclaredLayout;
use super::layout::{Duties, Layout, User};
use super::prediction::Prediction;
use crate::facts::{Lookup, SourceName};
use crate::finding::trail::Writer;
use crate::k8s::kind::Kind;
use crate::k8s::object::{Object, SPEC};
use crate::k8s::pod_view::{PodView, Slot};
use crate::k8s::pointer::Pointer;

pub struct Pod<'a> {
    pub view: PodView<'a>,
    pub layout: &'static Layout,
    /// It beats the layout, which knows only the role of such a pod.
    pub declared: Option<&'a DeclaredLayout>,
    pub namespace: &'a str,
    pub provenance: Provenance<'a>,
}

#[derive(Clone, Copy)]
pub enum Provenance<'a> {
    Real(&'a Object<'a>),
    Predicted(&'a Prediction),
}

impl<'a> Pod<'a> {
    pub fn prediction(&self) -> Option<&'a Prediction> {
        match self.provenance {
            Provenance::Real(_) => None,
            Provenance::Predicted(prediction) => Some(prediction),
        }
    }

    pub fn is_predicted(&self) -> bool {
        self.prediction().is_some()
    }

    /// What it lacks is really not there.
    pub fn is_complete(&self) -> bool {
        self.prediction().is_none_or(|prediction| prediction.is_complete)
    }

    /// Whether the field is one that the controller is expected to add. Of a real pod that cannot be told.
    pub fn is_controllers(&self, path: &Pointer) -> bool {
        self.prediction().is_some_and(|prediction| prediction.origins.writer_of(path) == Writer::Controller)
    }

    /// Whether `namespace` is the one that it runs in.
    pub fn knows_namespace(&self) -> bool {
        self.prediction().is_none_or(|prediction| prediction.is_beside_source)
    }

    /// Whether its controller sees to the object that the field at `path` names.
    pub fn is_given(&self, kind: &Kind, name: &str, path: &Pointer) -> bool {
        self.is_controllers(path) || (self.layout.is_made_with)(&self.view, kind, name)
    }

    /// A part of the spec that the view leaves out. It reads the whole spec again, so it is only for a repair or a command.
    pub fn copy_of(&self, path: &Pointer) -> Option<Value> {
        match self.provenance {
            Provenance::Real(object) => object.spec_value().ok()?.pointer(path.strip_prefix(SPEC)?.as_str()).cloned(),
            Provenance::Predicted(prediction) => prediction.pod.pointer(path.as_str()).cloned(),
        }
    }

    pub fn source_name(&self, facts: &Lookup) -> Option<SourceName<'a>> {
        (self.layout.source)(&self.view, self.namespace, facts)
    }

    /// No other pod of its source works beside it.
    pub fn is_only_one(&self, facts: &Lookup) -> bool {
        match self.prediction() {
            Some(prediction) => prediction.is_only_one,
            None => {
                self.source_name(facts).and_then(|name| facts.source(name)).is_some_and(|source| source.has_one_pod)
            }
        }
    }

    pub fn duties(&self, container: Slot) -> Duties {
        match self.declared {
            Some(declared) => declared.duties(container),
            None => (self.layout.duties)(self, container),
        }
    }

    /// That of its declared user, unless that is root.
    pub fn declared_uid(&self) -> Option<i64> {
        self.declared?.uid.filter(|uid| *uid != 0)
    }

    pub fn usual_uid(&self) -> i64 {
        self.declared_uid().unwrap_or(self.layout.usual_uid)
    }

    fn image_user(&self, container: Slot) -> User {
        match self.declared {
            Some(declared) => declared.image_user(container),
            None => (self.layout.image_user)(&container.image),
        }
    }

    pub fn user(&self, container: Slot) -> User {
        let (own, shared) = (&container.security_context, self.security_context());
        match own.run_as_user.or(shared.run_as_user) {
            Some(0) => User::Root,
            Some(uid) => User::Uid(uid),
            None => match self.image_user(container) {
                User::Unknown if own.run_as_non_root.or(shared.run_as_non_root) == Some(true) => User::NonRoot,
                User::Unknown if self.duties(container).is_main => User::NonRoot,
                user => user,
            },
        }
    }
}

impl<'a> Deref for Pod<'a> {
    type Target = PodView<'a>;

    fn deref(&self) -> &PodView<'a> {
        &self.view
    }
}
