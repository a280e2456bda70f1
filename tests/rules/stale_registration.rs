use serde_json::Value;

use crate::check;
use crate::storage::{RWO, claim, set};
use crate::support::objects::{legacy_runner_pod, runner_pod, with};

const RULE: &str = "stale-registration";
const CLAIM: &str = "persistentVolumeClaim: {claimName: data}";

fn spec(mount: &str, source: &str) -> String {
    format!(
        "{{containers: [{{name: runner, volumeMounts: [{{name: home, mountPath: {mount}}}]}}], volumes: [{{name: home, {source}}}]}}"
    )
}

fn legacy(mount: &str, source: &str) -> Value {
    legacy_runner_pod(&spec(mount, source))
}

#[test]
fn a_lasting_home_is_warned_of() {
    let moved = set(legacy("/data", CLAIM), "/spec/containers/0/env", "[{name: RUNNER_HOME, value: /data/runner}]");
    for pod in [legacy("/runner", CLAIM), legacy("/runner/, subPath: a", "hostPath: {path: /x}"), moved] {
        check(&[pod]).finds("warn", RULE, "remove .runner in an init container");
    }
}

#[test]
fn a_home_that_starts_clean_is_left_alone() {
    for pod in [
        legacy("/runner", "emptyDir: {}"),
        legacy("/runner", "ephemeral: {}"),
        legacy("/runner, subPathExpr: $(POD_NAME)", CLAIM),
        legacy("/runner/_work", CLAIM),
        set(legacy("/runner", CLAIM), "/spec/initContainers", "[{name: clear, command: [rm, -f, /runner/.runner]}]"),
        runner_pod(&spec("/home/runner", CLAIM)),
    ] {
        check(&[pod]).is_silent_on(RULE);
    }
    let owned = with(claim(RWO), "metadata: {ownerReferences: [{kind: Pod, name: old-0}]}");
    check(&[owned, legacy("/runner", CLAIM)]).is_silent_on(RULE);
}
