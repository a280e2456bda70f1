//! The fields of a scale set that source checks read.

use serde::Deserialize;
use serde_json::Value;

use crate::k8s::json::{field, scalar_text};
use crate::k8s::lenient::map_only;
use crate::k8s::pointer::Pointer;
use crate::k8s::spec::PodTemplate;

pub const RUNNER_TEMPLATE: &Pointer = Pointer::from_static("/spec/template");
pub const LISTENER_TEMPLATE: &Pointer = Pointer::from_static("/spec/listenerTemplate");

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "'de: 'a", expecting = "a scale set's spec")]
pub struct ScaleSetSpec<'a> {
    #[serde(deserialize_with = "map_only")]
    pub template: Option<PodTemplate<'a>>,
    #[serde(deserialize_with = "map_only")]
    pub listener_template: Option<PodTemplate<'a>>,
}

pub fn has_one_runner(spec: &Value) -> bool {
    matches!(scalar_text(field(spec, "maxRunners")).as_deref(), Some("0" | "1"))
}
