//! A container's name, image and policies.

use ahash::HashSet;

use super::field::Field;
use super::forms::DNS_LABEL;
use super::judge::Judge;
use crate::k8s::image::check_reference;
use crate::k8s::json::entries;
use crate::text::quoted;

pub const PULL_POLICIES: &[&str] = &["Always", "IfNotPresent", "Never"];
pub const RESTART_POLICIES: &[&str] = &["Always", "OnFailure", "Never"];

pub fn check(judge: &mut Judge, spec: &Field) {
    let mut names = HashSet::default();
    let never_restarts = spec.get("restartPolicy").is("Never");
    for container in spec.containers() {
        let name = container.get("name");
        judge.required_form(&name, &DNS_LABEL);
        judge.unique(&name, &mut names);
        judge.choice(&container.get("imagePullPolicy"), PULL_POLICIES);
        judge.choice(&container.get("terminationMessagePolicy"), &["File", "FallbackToLogsOnError"]);
        check_restarts(judge, &container);
        check_resizing(judge, &container, never_restarts);
    }
    if let Some(list) = spec.find("ephemeralContainers").filter(|list| !list.is_empty()) {
        judge.fault(&list, "cannot be set on a new pod", "remove them; kubectl debug adds one to a running pod");
    }
}

fn check_restarts(judge: &mut Judge, container: &Field) {
    let (policy, is_init) = (container.get("restartPolicy"), container.key() == "initContainers");
    // 1.28 drops an init container's, and 1.34 drops any that makes no sidecar.
    match (policy.text().filter(|_| policy.is_set()), is_init) {
        (None, _) | (Some("Always"), true) => {}
        (Some("OnFailure" | "Never"), true) => {
            judge.bad_value(&policy.only_in("1.29 to 1.33"), "remove it, or write Always for a sidecar");
        }
        (Some("Always" | "OnFailure" | "Never"), false) => {
            judge.fault(&policy.only_in("1.33 and earlier"), "is set", "remove it, or move it to the pod's spec");
        }
        (Some(_), true) => judge.choice_if_set(&policy.only_in("other than 1.28 and 1.34"), &["Always"]),
        (Some(_), false) => judge.bad_value(&policy.only_in("other than 1.34"), "remove it"),
    }
    for rule in container.list("restartPolicyRules") {
        if !policy.is_set() {
            judge.fault_without(
                &rule,
                &policy,
                "needs the container's own restartPolicy",
                "set it, or remove the rule",
            );
        }
        judge.required_choice(&rule.get("action"), &["Restart", "RestartAllContainers"]);
        judge.required_choice(&rule.get("exitCodes").get("operator"), &["In", "NotIn"]);
    }
}

fn check_resizing(judge: &mut Judge, container: &Field, never_restarts: bool) {
    let mut resources = HashSet::default();
    for policy in container.list("resizePolicy") {
        let (resource, restart) = (policy.get("resourceName"), policy.get("restartPolicy"));
        judge.required_choice(&resource, &["cpu", "memory"]);
        judge.unique(&resource, &mut resources);
        let choices: &[&str] = if never_restarts { &["NotRequired"] } else { &["NotRequired", "RestartContainer"] };
        judge.required_choice(&restart, choices);
    }
}

pub fn check_images(judge: &mut Judge, spec: &Field) {
    // A chart gives its init containers the main one's image, so that is the one to set.
    let main_lacks_one =
        spec.list("containers").any(|container| is_main(judge, &container) && container.get("image").is_empty());
    for container in judge.containers(spec) {
        let image = container.get("image");
        let follows_main = main_lacks_one && container.key() == "initContainers";
        if image.is_empty() && judge.sees_all_of(&image) && !follows_main {
            judge.fault(&image, "is missing", fix_for_no_image(judge, &container));
        }
        let Some(text) = image.written() else { continue };
        if text.trim() != text {
            judge.fault(&image, "has white space around it", "remove the white space");
        } else if let Err(fix) = check_reference(text) {
            let fault = format!("{} cannot be parsed", quoted(text));
            judge.tell(&image, &fault, "so every pod waits in InvalidImageName", fix, true);
        }
    }
}

fn is_main(judge: &Judge, container: &Field) -> bool {
    judge.main.is_some_and(|name| container.get("name").is(name))
}

fn fix_for_no_image(judge: &Judge, container: &Field) -> &'static str {
    let has_command = entries(container.value(), "command").next().is_some();
    match has_command {
        _ if !is_main(judge, container) => "set its image",
        true => "set its image: Helm replaces lists, so values that list the container lose the chart's",
        false => "set its image and command: Helm replaces lists, so values that set only resources lose both",
    }
}
