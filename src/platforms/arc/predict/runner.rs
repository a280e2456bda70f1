//! A runner is its template, with the registration in its environment.

use serde_json::{Value, json};

use super::common::{labels, pairs_of, proxy_variables, secret_variable, variable, version, with_annotations};
use crate::finding::origin::{Origin, Origins};
use crate::k8s::json::{append, entries, field, name_of};
use crate::k8s::pointer::path;
use crate::platforms::arc::names::SCALE_SET_RUNNER_LABEL;
use crate::platforms::arc::scale_set::{RUNNER_TEMPLATE, has_one_runner};
use crate::platforms::platform::Written;
use crate::pod::{Claims, Prediction, pod_of};

pub fn predict(scale_set: Written) -> Prediction {
    let (template, set_name) = (field(scale_set.spec, "template"), scale_set.metadata.display_name());
    let name = format!("{set_name}-runner-xxxxx");
    let user_agent = format!("actions-runner-controller/{}", version(scale_set));
    let mut added = vec![
        secret_variable("ACTIONS_RUNNER_INPUT_JITCONFIG", &name, "jitToken"),
        variable("GITHUB_ACTIONS_RUNNER_EXTRA_USER_AGENT", &user_agent),
        variable("ACTIONS_RUNNER_RETURN_VERSION_DEPRECATED_EXIT_CODE", "1"),
    ];
    added.extend(proxy_variables(scale_set, &format!("{set_name}-xxxxxxxx-runner-proxy")));

    let mut spec = template.get("spec").filter(|spec| spec.is_object()).cloned().unwrap_or_else(|| json!({}));
    let mut origins = Origins::new(Origin::Author(RUNNER_TEMPLATE.to_buf()));
    let mut containers = spec.get_mut("containers").and_then(Value::as_array_mut).into_iter().flatten().enumerate();
    if let Some((index, runner)) = containers.find(|(_, container)| name_of(container) == "runner") {
        let (place, written) = (path!("spec", "containers", index), entries(runner, "env").count());
        for entry in written..written + added.len() {
            origins.set(path!(place => "env", entry), Origin::Controller(RUNNER_TEMPLATE.concat(&place)));
        }
        append(runner, "env", added);
    }

    let mut labels = labels(scale_set, "runner");
    labels.extend(pairs_of(template, "labels"));
    labels.insert(SCALE_SET_RUNNER_LABEL.to_owned(), "True".into());
    let metadata = json!({"name": name, "namespace": scale_set.namespace, "labels": labels});
    Prediction {
        pod: pod_of(with_annotations(metadata, template), spec),
        origins,
        is_complete: true,
        claims: Claims::default(),
        is_only_one: has_one_runner(scale_set.spec),
        is_beside_source: true,
        stock_containers: 0,
        maker: None,
    }
}
