//! A devfile's four resource fields, with the operator's defaults.

use std::borrow::Cow;

use serde_json::Value;

use crate::k8s::json::{field, object, scalar_text, set};
use crate::k8s::quantity::{approximate, sum};
use crate::platforms::devworkspace::names::RESOURCE_FIELDS;
use crate::platforms::devworkspace::settings::Settings;

struct Resource {
    name: &'static str,
    limit_key: &'static str,
    request_key: &'static str,
    /// What the operator gives unless it is configured otherwise.
    usual_limit: Option<&'static str>,
    usual_request: Option<&'static str>,
}

#[rustfmt::skip]
const RESOURCES: [Resource; 2] = [
    Resource { name: "memory", limit_key: "memoryLimit", request_key: "memoryRequest", usual_limit: Some("256Mi"), usual_request: Some("128Mi") },
    Resource { name: "cpu",    limit_key: "cpuLimit",    request_key: "cpuRequest",    usual_limit: None,          usual_request: None },
];

type Amount<'a> = Option<Cow<'a, str>>;

/// Of one resource in one container.
struct Amounts<'a> {
    limit: Amount<'a>,
    request: Amount<'a>,
}

fn quantity<'a>(holder: &'a Value, key: &str) -> Amount<'a> {
    match field(holder, key) {
        Value::String(text) => (!text.is_empty()).then(|| text.into()),
        other => scalar_text(other).map(Cow::Owned),
    }
}

fn size(text: &str) -> f64 {
    approximate(text).unwrap_or_default()
}

impl Resource {
    /// A default gives way where it would put the request above the limit. One of 0 is none.
    fn with_defaults<'a>(&self, container: &'a Value, settings: &'a Settings) -> Amounts<'a> {
        let defaults = settings.get("defaultContainerResources");
        let default = |list: &str, usual: Option<&'static str>| match quantity(field(defaults, list), self.name) {
            Some(configured) => (approximate(&configured) != Some(0.0)).then_some(configured),
            None => usual.map(Cow::Borrowed),
        };
        match (quantity(container, self.limit_key), quantity(container, self.request_key)) {
            (None, None) => {
                Amounts { limit: default("limits", self.usual_limit), request: default("requests", self.usual_request) }
            }
            (None, Some(request)) => {
                let limit = default("limits", self.usual_limit);
                let limit = limit.map(|limit| if size(&request) > size(&limit) { request.clone() } else { limit });
                Amounts { limit, request: Some(request) }
            }
            (Some(limit), None) => {
                let request = default("requests", self.usual_request);
                let request =
                    request.map(|request| if size(&limit) < size(&request) { limit.clone() } else { request });
                Amounts { limit: Some(limit), request }
            }
            (limit, request) => Amounts { limit, request },
        }
    }

    /// A limit's cap bounds the request too.
    fn capped<'a>(&self, Amounts { limit, request }: Amounts<'a>, settings: &'a Settings) -> Amounts<'a> {
        let caps = settings.get("containerResourceCaps");
        let bound = |own: Amount<'a>, list: &str| {
            let cap = quantity(field(caps, list), self.name).filter(|cap| size(cap) > 0.0);
            cap.filter(|cap| own.as_ref().is_some_and(|own| size(own) > size(cap))).or(own)
        };
        Amounts { limit: bound(limit, "limits"), request: bound(bound(request, "requests"), "limits") }
    }
}

/// A host gets its defaults before a contribution's resources are added.
pub fn fill_defaults(container: &mut Value, settings: &Settings) {
    for resource in &RESOURCES {
        let Amounts { limit, request } = resource.with_defaults(container, settings);
        let filled = [(resource.limit_key, limit.map(Value::from)), (resource.request_key, request.map(Value::from))];
        for (key, amount) in filled {
            set(container, key, amount);
        }
    }
}

/// Moves a contribution's resources onto its host. One that the host does not limit stays unlimited.
pub fn add(host: &mut Value, contribution: &mut Value) {
    for (key, ..) in RESOURCE_FIELDS {
        if let Some(total) =
            quantity(host, key).zip(quantity(contribution, key)).and_then(|(own, more)| sum(&own, &more))
        {
            set(host, key, total);
        }
        set(contribution, key, Value::Null);
    }
}

/// The `resources` of the container that is made of a devfile's.
pub fn of(container: &Value, settings: &Settings) -> Value {
    written(|resource| resource.capped(resource.with_defaults(container, settings), settings))
}

/// Those of a container of the operator's own, which no cap bounds.
pub fn by_default(settings: &Settings) -> Value {
    written(|resource| resource.with_defaults(&Value::Null, settings))
}

fn written<'a>(amounts_of: impl Fn(&Resource) -> Amounts<'a>) -> Value {
    let (mut limits, mut requests) = (object([]), object([]));
    for resource in &RESOURCES {
        let Amounts { limit, request } = amounts_of(resource);
        for (list, amount) in [(&mut limits, limit), (&mut requests, request)] {
            if let Some(amount) = amount {
                set(list, resource.name, amount);
            }
        }
    }
    object([("limits", limits), ("requests", requests)])
}
