//! The thing that is judged: a pod, a scale set or a workspace.

use std::sync::LazyLock;

use serde_json::Value;

use crate::facts::Lookup;
use crate::k8s::object::{Kind, Metadata, Object, Unreadable};
use crate::k8s::pod::{Pod, Role};
use crate::k8s::pointer::Pointer;
use crate::k8s::spec::{PodSpec, PodTemplate, ScaleSetSpec};
use crate::platforms::arc::runner::{self, Runner};
use crate::platforms::devworkspace::workspace::{self, Workspace};

pub const RUNNER_TEMPLATE: &Pointer = Pointer::from_static("/spec/template");
pub const LISTENER_TEMPLATE: &Pointer = Pointer::from_static("/spec/listenerTemplate");

static NO_METADATA: LazyLock<Metadata> = LazyLock::new(Metadata::default);
static NO_SPEC: LazyLock<PodSpec> = LazyLock::new(PodSpec::default);

/// An object's spec, read. A [`Subject`] borrows from it.
pub enum Spec<'a> {
    Pod(Box<PodSpec<'a>>),
    ScaleSet(Box<ScaleSetSpec<'a>>),
    Workspace(Value),
}

impl<'a> Spec<'a> {
    pub fn read(kind: Kind, object: &Object<'a>) -> Result<Self, Unreadable> {
        Ok(match kind {
            Kind::Pod => Self::Pod(object.read_spec()?),
            Kind::AutoscalingRunnerSet => Self::ScaleSet(object.read_spec()?),
            _ if object.spec.is_none() => Self::Workspace(Value::Null),
            Kind::DevWorkspace | Kind::DevWorkspaceTemplate => Self::Workspace(Value::Object(object.read_spec()?)),
        })
    }
}

pub struct Subject<'a> {
    pub kind: Kind,
    pub namespace: &'a str,
    pub metadata: &'a Metadata<'a>,
    /// The pod itself, or a scale set's templates.
    pub pods: Vec<Pod<'a>>,
    pub scale_set: Option<&'a ScaleSetSpec<'a>>,
    pub workspace: Option<Workspace<'a>>,
}

/// The scale set or workspace that a pod comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    pub kind: Kind,
    pub namespace: &'a str,
    pub name: &'a str,
}

impl<'a> Subject<'a> {
    /// `None` for a pod that is none of our business.
    pub fn new(kind: Kind, namespace: &'a str, object: &'a Object<'a>, spec: &'a Spec<'a>) -> Option<Self> {
        let metadata = object.metadata.as_ref().unwrap_or(&NO_METADATA);
        let mut subject = Self { kind, namespace, metadata, pods: Vec::new(), scale_set: None, workspace: None };
        match spec {
            Spec::Pod(spec) => subject.pods.push(Pod::new(Role::of(metadata, spec)?, metadata, spec, Pointer::root())),
            Spec::ScaleSet(spec) => {
                let view = |role: Role, template: &'a Option<PodTemplate<'a>>, base: &'static Pointer| {
                    let template = template.as_ref()?;
                    Some(Pod::new(role, &template.metadata, template.spec.as_ref().unwrap_or(&NO_SPEC), base))
                };
                subject.pods.extend(view(Role::Runner, &spec.template, RUNNER_TEMPLATE));
                subject.pods.extend(view(Role::Listener, &spec.listener_template, LISTENER_TEMPLATE));
                subject.scale_set = Some(spec);
            }
            Spec::Workspace(spec) => subject.workspace = Some(Workspace::new(kind, spec)),
        }
        Some(subject)
    }

    /// The subject, if it is a pod rather than the source of some.
    pub fn pod(&self) -> Option<&Pod<'a>> {
        self.pods.first().filter(|_| self.kind == Kind::Pod)
    }

    pub fn pod_in_role(&self, role: Role) -> Option<&Pod<'a>> {
        self.pods.iter().find(|pod| pod.role == role)
    }

    pub fn runner(&self) -> Option<(&Pod<'a>, Runner<'a>)> {
        let pod = self.pod_in_role(Role::Runner)?;
        Some((pod, Runner::of(pod)?))
    }

    /// A scale set has two, whichever templates it writes.
    pub fn roles(&self) -> impl Iterator<Item = Role> {
        [self.role_at(Pointer::root())].into_iter().chain(self.scale_set.map(|_| Role::Listener))
    }

    /// The role of the part of the subject that `path` points into.
    pub fn role_at(&self, path: &Pointer) -> Role {
        let fallback = if self.workspace.is_some() { Role::Workspace } else { Role::Runner };
        self.pods.iter().find(|pod| path.starts_with(pod.base)).map_or(fallback, |pod| pod.role)
    }

    pub fn origin(&self, facts: &Lookup) -> Option<Origin<'a>> {
        let metadata = self.metadata;
        let label = |key: &str| metadata.labels.get(key);
        let scale_set = |name: &'a str| Origin {
            kind: Kind::AutoscalingRunnerSet,
            namespace: label(runner::SCALE_SET_NAMESPACE_LABEL).unwrap_or(self.namespace),
            name,
        };
        let named_after = |runner: &'a str| {
            let candidates = || runner::scale_sets_of_runner(runner).map(scale_set);
            candidates().find(|origin| facts.source(*origin).is_some()).or_else(|| candidates().last())
        };
        match (self.pod()?.role, label(runner::SCALE_SET_NAME_LABEL)) {
            (Role::Workspace, _) => Some(Origin {
                kind: Kind::DevWorkspace,
                namespace: self.namespace,
                name: label(workspace::NAME_LABEL)?,
            }),
            (Role::Runner | Role::Listener, Some(name)) => Some(scale_set(name)),
            // The controller can be told to keep its labels off its pods.
            (Role::Runner, None) => named_after(metadata.owner(runner::RUNNER_OWNER)?),
            (Role::Listener, None) => None,
            (Role::Job, _) => named_after(label(runner::JOB_LABEL).or_else(|| metadata.owner("Job"))?),
        }
    }

    /// A listener runs in the controller's namespace, but belongs to its scale set's too.
    pub fn namespaces(&self) -> [&'a str; 2] {
        let listener = self.pod().filter(|pod| pod.role == Role::Listener);
        let of_scale_set = listener.and_then(|pod| pod.metadata.labels.get(runner::SCALE_SET_NAMESPACE_LABEL));
        [self.namespace, of_scale_set.unwrap_or(self.namespace)]
    }
}
