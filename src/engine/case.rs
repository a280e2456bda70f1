//! An object that is handed in, and the same once its platform has read it.

use super::budget::Budget;
use crate::config::{IGNORE_KEY, IgnoreList};
use crate::facts::Lookup;
use crate::k8s::json::{field_at, find};
use crate::k8s::object::{Metadata, Object};
use crate::k8s::pod_view::PodView;
use crate::k8s::spec::PodSpec;
use crate::k8s::unreadable::Unreadable;
use crate::platforms::platform::{PodType, Source, Written};
use crate::platforms::{Enabled, JudgedKind, Recognised, platform_of_source};
use crate::pod::{Pod, Provenance};
use crate::rules::subject::Subject;

#[derive(Clone, Copy)]
pub struct Submission<'a> {
    pub kind: JudgedKind,
    pub namespace: &'a str,
    pub object: &'a Object<'a>,
    /// The stored object, on an update.
    pub old: Option<&'a Object<'a>>,
    pub requester: Requester<'a>,
    pub budget: Budget,
}

/// Empty where nobody asked the API server.
#[derive(Clone, Copy, Default)]
pub struct Requester<'a> {
    pub name: &'a str,
    pub uid: &'a str,
}

pub struct Case<'a> {
    pub submission: Submission<'a>,
    pub subject: Subject<'a>,
    pub facts: &'a Lookup<'a>,
    pub content: Content<'a>,
    /// As the object itself asks.
    pub ignored: IgnoreList,
    /// If not, what would refuse it only warns.
    pub is_refusable: bool,
}

pub enum Content<'a> {
    Pod(&'static PodType, Pod<'a>),
    Source(Box<dyn Source + 'a>),
}

impl<'a> Submission<'a> {
    /// A new object, from nobody.
    pub fn new(kind: JudgedKind, namespace: &'a str, object: &'a Object<'a>, budget: Budget) -> Self {
        Self { kind, namespace, object, old: None, requester: Requester::default(), budget }
    }

    /// Reads its object for as long as `work` takes. `None` for one that is none of our business.
    pub fn with_case<T>(
        self,
        platforms: &Enabled,
        facts: &Lookup,
        work: impl FnOnce(&Case) -> Result<T, Unreadable>,
    ) -> Result<Option<T>, Unreadable> {
        self.budget.allows_spec(self.object)?;
        let JudgedKind::Source(source_type) = self.kind else {
            let spec: PodSpec = self.object.read_spec()?;
            return Case::of_pod(self, &spec, platforms, facts).map(|case| work(&case)).transpose();
        };
        let Some(platform) = platform_of_source(source_type.stored.kind) else { return Ok(None) };
        if (source_type.is_copy)(self.object.metadata()) {
            return Ok(None);
        }
        let (namespace, metadata, spec) = (self.namespace, self.object.metadata(), &self.object.spec_value()?);
        let source = (source_type.read)(Written { namespace, metadata, spec, whole: self.object.whole(), facts })?;
        self.budget.allows_overrides(&*source)?;
        let subject = Subject::new(platform, [namespace; 2], [metadata.display_name(); 2], &metadata.labels, facts);
        let mut ignored = ignored_by(metadata);
        let attributes =
            source_type.stored.attributes.iter().filter_map(|place| find(field_at(spec, place), IGNORE_KEY));
        attributes.for_each(|attribute| ignored.add_attribute(attribute));
        let content = Content::Source(source);
        work(&Case { submission: self, subject, facts, content, ignored, is_refusable: true }).map(Some)
    }
}

impl<'a> Case<'a> {
    pub fn of_pod(
        submission: Submission<'a>,
        spec: &'a PodSpec<'a>,
        platforms: &'a Enabled,
        facts: &'a Lookup<'a>,
    ) -> Option<Self> {
        let (namespace, metadata) = (submission.namespace, submission.object.metadata());
        let Recognised { platform, pod_type, declared, is_refusable } = platforms.recognise(metadata, spec)?;
        let layout = pod_type.layout;
        let of_source = layout.source_namespace_label.and_then(|label| metadata.labels.get(label));
        let pod = Pod {
            view: PodView::new(metadata, spec),
            layout,
            declared,
            namespace,
            provenance: Provenance::Real(submission.object),
        };
        let name = metadata.display_name();
        let names = [name, pod.source_name(facts).map_or(name, |source| source.name)];
        let namespaces = [namespace, of_source.unwrap_or(namespace)];
        let subject = Subject::new(platform, namespaces, names, &metadata.labels, facts);
        let content = Content::Pod(pod_type, pod);
        Some(Self { submission, subject, facts, content, ignored: ignored_by(metadata), is_refusable })
    }
}

fn ignored_by(metadata: &Metadata) -> IgnoreList {
    let mut ignored = IgnoreList::default();
    ignored.add(metadata.annotations.get(IGNORE_KEY).unwrap_or_default());
    ignored
}
