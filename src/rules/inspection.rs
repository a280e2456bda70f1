//! An inspection reads a pod or a source once, for several checks. The engine runs it if any of them is on.

use super::context::Context;
use crate::finding::report::Report;
use crate::finding::rule::Check;
use crate::pod::Pod;

#[derive(Clone, Copy)]
pub struct PodInspection {
    pub checks: &'static [Check],
    pub reads: Reads,
    pub run: fn(&Pod, &Context, &mut Report),
}

/// Which pods.
#[derive(Clone, Copy)]
pub enum Reads {
    Any,
    Real,
    /// For what the API server refuses in a real one by itself.
    Predicted,
}

impl Reads {
    pub fn includes(self, pod: &Pod) -> bool {
        match self {
            Self::Any => true,
            Self::Real => !pod.is_predicted(),
            Self::Predicted => pod.is_predicted(),
        }
    }
}

/// The engine's side of a source's inspections, since only the platform knows the type that they read.
pub trait Inspector {
    fn run(&mut self, checks: &[Check], inspect: &dyn Fn(&Context, &mut Report));
}
