//! A CRD takes templates of which the API server refuses every pod. This is that validation, made on the source.
//!
//! It refuses only what every supported Kubernetes refuses, and leaves alone what another rule reports.

mod affinity;
mod checks;
mod claims;
mod containers;
mod downward;
mod env;
mod field;
mod forms;
mod judge;
mod keys;
mod metadata;
mod mounts;
mod ports;
mod probes;
mod resources;
mod scheduling;
mod security;
mod settings;
mod types;
mod versions;
mod volumes;
mod wording;

pub use self::checks::{KEY_CHECKS, RULE, UNKNOWN_KEY};
use self::field::Field;
pub use self::field::is_placeholder;
pub use self::forms::DNS_LABEL;
use self::judge::Judge;
pub use self::keys::check_keys;
use super::context::Context;
use super::inspection::{PodInspection, Reads};
use crate::finding::report::Report;
use crate::k8s::shape;
use crate::pod::Pod;

pub const INSPECTION: PodInspection = PodInspection { checks: checks::POD_CHECKS, reads: Reads::Predicted, run: check };

fn check(pod: &Pod, _: &Context, report: &mut Report) {
    let Some(prediction) = pod.prediction() else { return };
    let root = Field::root(&prediction.pod);
    let spec = root.get("spec");
    let mut judge = Judge::new(pod, prediction, checks::WRONG_TYPE, report);
    if !shape::pod_template().accepts_whole(&prediction.pod) {
        types::check(&mut judge, &root, shape::pod_template());
    }
    metadata::check(&mut judge.of(checks::METADATA), &root.get("metadata"), &spec);
    containers::check(&mut judge.of(checks::CONTAINER), &spec);
    containers::check_images(&mut judge.of(checks::IMAGE), &spec);
    env::check(&mut judge.of(checks::ENV), &spec);
    ports::check(&mut judge.of(checks::PORT), &spec);
    resources::check(&mut judge.of(checks::RESOURCES), &spec);
    mounts::check(&mut judge.of(checks::MOUNT), &spec);
    volumes::check(&mut judge.of(checks::VOLUME), &spec);
    probes::check(&mut judge.of(checks::PROBE), &spec);
    security::check(&mut judge.of(checks::SECURITY), &spec);
    scheduling::check(&mut judge.of(checks::SCHEDULING), &spec);
    settings::check(&mut judge.of(checks::SETTING), &spec);
}
