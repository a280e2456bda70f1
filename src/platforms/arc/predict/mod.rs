//! The pods that the controller makes of a scale set. tests/predictions holds them against the real ones.

mod common;
mod listener;
mod runner;

use super::pods::{LISTENER, RUNNER};
use crate::k8s::json::field;
use crate::platforms::platform::{Forecast, Written};

pub fn predict(scale_set: Written) -> Forecast {
    let mut forecast = Forecast::default();
    match field(scale_set.spec, "template").is_object() {
        true => forecast.pods.push((&RUNNER, runner::predict(scale_set))),
        false => forecast.unknown.push("it has no spec.template, so it makes no runner".to_owned()),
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
