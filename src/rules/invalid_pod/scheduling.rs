//! What chooses a pod's node.

use ahash::HashSet;

use super::affinity::{self, check_label_keys, check_label_selector};
use super::field::Field;
use super::forms::{DNS_NAME, LABEL_KEY, LABEL_VALUE};
use super::judge::Judge;
use super::metadata::check_labels;

pub fn check(judge: &mut Judge, spec: &Field) {
    check_labels(judge, &spec.get("nodeSelector"));
    judge.form(&spec.get("nodeName"), &DNS_NAME);
    spec.list("tolerations").for_each(|toleration| check_toleration(judge, &toleration));
    if let Some(affinity) = spec.find("affinity") {
        affinity::check(judge, &affinity);
    }
    let mut spreads = HashSet::default();
    for constraint in spec.list("topologySpreadConstraints") {
        check_spread(judge, &constraint);
        let identity = constraint.get("topologyKey").written().zip(constraint.get("whenUnsatisfiable").written());
        if identity.is_some_and(|identity| !spreads.insert(identity)) {
            judge.fault(&constraint, "repeats a topologyKey and whenUnsatisfiable", "join the two, or remove one");
        }
    }
    let mut gates = HashSet::default();
    for gate in spec.list("schedulingGates") {
        judge.required_form(&gate.get("name"), &LABEL_KEY);
        judge.unique(&gate.get("name"), &mut gates);
    }
    if !gates.is_empty() && spec.get("nodeName").written().is_some() {
        judge.fault(&spec.get("nodeName"), "is set beside schedulingGates", "keep one of them");
    }
}

fn check_toleration(judge: &mut Judge, toleration: &Field) {
    let [key, operator, value, effect, seconds] =
        ["key", "operator", "value", "effect", "tolerationSeconds"].map(|key| toleration.get(key));
    judge.form(&key, &LABEL_KEY);
    judge.choice(&effect, &["NoSchedule", "PreferNoSchedule", "NoExecute"]);
    if seconds.is_set() && matches!(effect.text(), Some("" | "NoSchedule" | "PreferNoSchedule")) {
        judge.fault(&seconds, "is set without effect: NoExecute", "remove it, or set that effect");
    }
    match operator.text() {
        Some("Exists") if value.written().is_some() => {
            judge.fault(&value, "is set for the operator Exists", "remove it, or write operator: Equal");
        }
        Some("Exists") | None => {}
        Some("" | "Equal" | "Lt" | "Gt") if key.is_empty() => {
            judge.require(&key, "set it, or write operator: Exists to tolerate every taint");
        }
        Some("" | "Equal") => judge.form(&value, &LABEL_VALUE),
        Some("Lt" | "Gt") => {
            let versions = "without the gate TaintTolerationComparisonOperators (1.35)";
            judge.bad_value(&operator.only_in(versions), "write Equal or Exists");
        }
        Some(_) => judge.choice(&operator, &["Equal", "Exists"]),
    }
}

fn check_spread(judge: &mut Judge, constraint: &Field) {
    let (action, domains) = (constraint.get("whenUnsatisfiable"), constraint.get("minDomains"));
    judge.required_range(&constraint.get("maxSkew"), 1..=i64::MAX);
    judge.require(&constraint.get("topologyKey"), "name a label of the nodes, such as kubernetes.io/hostname");
    judge.required_choice(&action, &["DoNotSchedule", "ScheduleAnyway"]);
    judge.range(&domains, 1..=i64::MAX);
    if domains.is_set() && action.is("ScheduleAnyway") {
        judge.fault(&domains, "is set for ScheduleAnyway", "remove it, or write whenUnsatisfiable: DoNotSchedule");
    }
    for key in ["nodeAffinityPolicy", "nodeTaintsPolicy"] {
        judge.choice_if_set(&constraint.get(key), &["Honor", "Ignore"]);
    }
    let selector = constraint.get("labelSelector");
    check_label_selector(judge, &selector);
    check_label_keys(judge, constraint, "matchLabelKeys");
    let of_expressions = selector.list("matchExpressions").filter_map(|expression| expression.get("key").written());
    let selected: HashSet<&str> =
        selector.get("matchLabels").fields().map(|label| label.key()).chain(of_expressions).collect();
    for key in constraint.list("matchLabelKeys").filter(|key| key.written().is_some_and(|key| selected.contains(key))) {
        judge.fault(&key.only_in("1.33 and earlier"), "repeats a key of the labelSelector", "keep it in one of them");
    }
}
