use serde_json::json;

use crate::support::objects::{job_pod, legacy_runner_pod, listener_pod, runner_pod, scale_set};
use crate::{check, check_with};

const RULE: &str = "runner-restart-policy";

#[test]
fn an_unset_policy_becomes_never() {
    for spec in ["restartPolicy: null", "restartPolicy: ''"] {
        let checked = check(&[scale_set(spec)]);
        checked.finds("repair", RULE, "set restartPolicy: Never");
        assert_eq!(checked.repaired["spec"]["template"]["spec"]["restartPolicy"], "Never");
    }
}

#[test]
fn a_chosen_policy_is_neither_changed_nor_refused() {
    for object in [scale_set, runner_pod, legacy_runner_pod] {
        for (policy, text) in [("Always", "a finished runner"), ("OnFailure", "a failed runner")] {
            let object = [object(&format!("{{restartPolicy: {policy}, containers: [{{name: runner}}]}}"))];
            assert_eq!(check(&object).finds("warn", RULE, text).patch, json!([]));
            check_with("rules: {runner-restart-policy: deny}", &object).is_allowed();
        }
    }
}

#[test]
fn never_and_other_roles_are_left_alone() {
    let job = job_pod("{restartPolicy: Always, containers: [{name: job}]}");
    for object in [scale_set("{}"), runner_pod("{}"), listener_pod("restartPolicy: Always"), job] {
        check(&[object]).is_clean();
    }
}
