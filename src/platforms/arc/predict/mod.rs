//! The pods that the controller makes of a scale set. tests/predictions holds them against the real ones.

pub mod common;
pub mod job;
mod listener;
mod runner;

use serde_json::Value;

use super::hook_template::{Search, search};
use super::pods::{JOB, LISTENER, RUNNER};
use super::runner::Runner;
use super::scale_set::has_one_runner;
use crate::k8s::decode::view;
use crate::k8s::json::field;
use crate::k8s::pod_view::PodView;
use crate::k8s::spec::PodTemplate;
use crate::platforms::platform::{Forecast, Purpose, Written};
use crate::pod::{Claims, Prediction};

pub fn predict(scale_set: Written, purpose: Purpose) -> Forecast {
    let mut forecast = Forecast::default();
    if field(scale_set.spec, "template").is_object() {
        let runner = runner::predict(scale_set);
        let job = predict_job(scale_set, &runner.pod, purpose, &mut forecast.unknown);
        forecast.pods.push((&RUNNER, runner));
        forecast.pods.extend(job.map(|job| (&JOB, job)));
    } else {
        forecast.unknown.push("it has no spec.template, so it makes no runner".to_owned());
    }
    let template = field(scale_set.spec, "listenerTemplate");
    if template.is_object() && !field(field(template, "spec"), "containers").is_array() {
        let cause = "its listenerTemplate has no containers, so the listener is made only once that is repaired";
        forecast.unknown.push(cause.to_owned());
    }
    forecast.pods.push((&LISTENER, listener::predict(scale_set)));
    forecast.unknown.extend([
        "the controller chooses the parts of names that show as x, and adds labels and annotations of its own"
            .to_owned(),
        "the listener's namespace, default image, pull secrets and metrics port are settings of the controller"
            .to_owned(),
    ]);
    forecast
}

fn predict_job(scale_set: Written, maker: &Value, purpose: Purpose, unknown: &mut Vec<String>) -> Option<Prediction> {
    let PodTemplate { metadata, spec } = view(maker).ok()?;
    let spec = spec?;
    let pod = PodView::new(&metadata, &spec);
    let runner = Runner::of(&pod).filter(Runner::has_kubernetes_hooks)?;
    let mut give_up = |cause: &str| {
        unknown.push(format!("its job pods are not predicted, since {cause}"));
        None
    };
    let Some(hooks) = runner.hooks() else { return give_up("the version of its hooks is unknown") };
    if !runner.container.surely_lacks_env("ACTIONS_RUNNER_KUBERNETES_NAMESPACE") {
        return give_up("they may run in another namespace");
    }
    let template = match search(&pod, &runner, scale_set.namespace, scale_set.facts) {
        Search::Unset => None,
        Search::Found(template) => Some(template),
        _ => return give_up("its hook template was not read"),
    };
    unknown.push("a workflow gives its job pod the image, services and more; fs-init's script is left out".to_owned());
    let (pod, origins) = job::predict(&pod, &runner, hooks, template, purpose).finish();
    let is_only_one = has_one_runner(scale_set.spec);
    Some(Prediction {
        pod,
        origins,
        is_complete: true,
        claims: Claims::default(),
        is_only_one,
        is_beside_source: true,
        stock_containers: 0,
        maker: Some(maker.clone()),
    })
}
