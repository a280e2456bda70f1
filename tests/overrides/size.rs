//! A workspace of 3 MiB is legal, so the work must grow no faster than the input.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::fixtures::plain;
use crate::support::check::results;

/// The components of a workspace, and the findings that are due, for a size.
type Shape = fn(usize) -> (Vec<Value>, usize);

fn on_pod(index: usize, spec: Value) -> Value {
    json!({"name": format!("c{index}"), "volume": {}, "attributes": {"pod-overrides": {"spec": spec}}})
}

fn many(count: usize, make: impl Fn(usize) -> Value) -> Vec<Value> {
    (0..count).map(make).collect()
}

fn time((components, due): (Vec<Value>, usize)) -> Duration {
    let mut workspace = plain();
    workspace["spec"]["template"]["components"] = components.into();
    let start = Instant::now();
    let results = results("", &[workspace]);
    assert_eq!(results[0]["findings"].as_array().unwrap().len(), due);
    start.elapsed()
}

#[test]
fn sixteen_times_the_input_is_far_from_the_square_of_the_time() {
    let a_volume_in_each_override: Shape =
        |count| (many(count, |n| on_pod(n, json!({"volumes": [{"name": format!("v{n}")}]}))), count);
    let many_faults_after_many_overrides: Shape = |count| {
        let mut components = many(count, |n| on_pod(n, json!({"affinity": {}})));
        let aliases = many(count, |n| json!({"ip": n.to_string(), "hostnames": []}));
        components.push(on_pod(count, json!({"hostAliases": aliases})));
        (components, count)
    };
    let many_spellings_of_one_folder: Shape = |count| {
        let own = many(count, |n| json!({"name": "projects", "path": format!("/{n}/../a")}));
        let patch =
            json!({"volumeMounts": many(count, |n| json!({"name": "projects", "mountPath": format!("/{n}/../a/")}))});
        (
            vec![
                json!({"name": "c", "container": {"volumeMounts": own}, "attributes": {"container-overrides": patch}}),
            ],
            0,
        )
    };
    for shape in [a_volume_in_each_override, many_faults_after_many_overrides, many_spellings_of_one_folder] {
        let (small, large) = (time(shape(400)), time(shape(6400)));
        // The slack is for a busy machine.
        assert!(large < small * 64 + Duration::from_secs(5), "{small:?}, then {large:?}");
    }
}
