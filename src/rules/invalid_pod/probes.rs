//! Probes and lifecycle hooks.

use serde_json::Value;

use super::field::Field;
use super::forms::{Form, PORT_NAME};
use super::judge::Judge;
use super::ports::NUMBERS;

const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
const COUNTS: [&str; 5] =
    ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"];
const DEFAULT_GRACE_PERIOD: i64 = 30;

const HEADER_NAME: Form = Form {
    fits: |text| text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'),
    fix: "use only letters, digits and '-'",
};

pub fn check(judge: &mut Judge, spec: &Field) {
    let grace = spec.get("terminationGracePeriodSeconds");
    // The API server turns a negative one into a second.
    let grace = match grace.number() {
        Some(..0) => Some(1),
        None if !grace.is_set() && judge.is_complete() => Some(DEFAULT_GRACE_PERIOD),
        seconds => seconds,
    };
    for container in judge.containers(spec) {
        let policy = container.get("restartPolicy");
        let runs_once = container.key() == "initContainers" && policy.is_not("Always");
        for part in PROBES.into_iter().chain(["lifecycle"]).filter_map(|key| container.find(key)) {
            if runs_once {
                report_on_init_container(judge, &part, &policy);
            } else if part.key() == "lifecycle" {
                let hooks = ["postStart", "preStop"].into_iter().filter_map(|key| part.find(key));
                hooks.for_each(|hook| check_hook(judge, &hook, grace));
            } else {
                check_probe(judge, &part);
            }
        }
    }
}

fn report_on_init_container(judge: &mut Judge, part: &Field, policy: &Field) {
    const FAULT: &str = "is set on an init container";
    const FIX: &str = "remove it, or make the container a sidecar with restartPolicy: Always";
    // A version that drops a sleep or a stop signal may drop the lifecycle that this leaves empty.
    let is_kept = |hook: Field| matches!(hook.key(), "postStart" | "preStop") && hook.find("sleep").is_none();
    if part.key() != "lifecycle" || part.fields().any(is_kept) {
        judge.fault_without(part, policy, FAULT, FIX);
    } else if part.find("stopSignal").is_none() {
        judge.doubt(part, FAULT, FIX);
    }
}

fn check_probe(judge: &mut Judge, probe: &Field) {
    judge.exactly_one(probe, &["exec", "httpGet", "tcpSocket", "grpc"]);
    check_actions(judge, probe);
    if let Some(grpc) = probe.find("grpc") {
        judge.required_range(&grpc.get("port"), NUMBERS);
    }
    // Zero stands for the default.
    COUNTS.into_iter().for_each(|key| judge.range(&probe.get(key), 0..=i64::MAX));
    let (successes, grace) = (probe.get("successThreshold"), probe.get("terminationGracePeriodSeconds"));
    if probe.key() != "readinessProbe" {
        if successes.number().is_some_and(|count| count > 1) {
            judge.bad_value(&successes, "write 1, since only a readinessProbe may ask for more");
        }
        judge.range(&grace, 1..=i64::MAX);
    } else if grace.is_set() {
        judge.fault(&grace, "is set", "remove it, since a readinessProbe ends no container");
    }
}

fn check_hook(judge: &mut Judge, hook: &Field, grace: Option<i64>) {
    judge.exactly_one(hook, &["exec", "httpGet", "tcpSocket", "sleep"]);
    check_actions(judge, hook);
    let Some(sleep) = hook.find("sleep") else { return };
    let seconds = sleep.get("seconds");
    if seconds.number() == Some(0) || seconds.is_empty() {
        judge.fault(&seconds.only_in("1.32 and earlier"), "is 0", "write 1 or more, or remove the hook");
    } else if seconds.number().zip(grace).is_some_and(|(seconds, grace)| seconds > grace) {
        judge.fault(&seconds, "is longer than the grace period", "lower it, or raise terminationGracePeriodSeconds");
    } else {
        judge.range(&seconds, 0..=i64::MAX);
    }
}

fn check_actions(judge: &mut Judge, handler: &Field) {
    if let Some(exec) = handler.find("exec") {
        judge.require_keys(&exec, &["command"]);
    }
    if let Some(socket) = handler.find("tcpSocket") {
        check_port(judge, &socket.get("port"));
    }
    if let Some(request) = handler.find("httpGet") {
        check_port(judge, &request.get("port"));
        judge.choice(&request.get("scheme"), &["HTTP", "HTTPS"]);
        request.list("httpHeaders").for_each(|header| judge.required_form(&header.get("name"), &HEADER_NAME));
    }
}

fn check_port(judge: &mut Judge, port: &Field) {
    match port.value() {
        Value::String(text) if text.parse::<u16>().is_ok() => judge.bad_value(port, "write the number without quotes"),
        Value::String(_) => judge.required_form(port, &PORT_NAME),
        _ => judge.required_range(port, NUMBERS),
    }
}
