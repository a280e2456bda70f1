//! What commands refer to. The operator fails only on those that it runs, or that change what a container is.

use ahash::{HashMap, HashSet};

use super::checks::{APPLIED_CONTRIBUTION, EVENT_COMPONENT, INIT_CONTAINER_REUSED, UNUSABLE_COMMAND};
use super::judge::{FAILS, Judge, Missing};
use super::schema::COMMAND_KINDS;
use crate::platforms::devworkspace::entry::Entry;
use crate::platforms::devworkspace::flat::Component;
use crate::platforms::devworkspace::names::TAKES_CONTRIBUTIONS;
use crate::platforms::devworkspace::resolved::Resolved;
use crate::rules::invalid_pod::is_placeholder;
use crate::text::quoted;

struct Commands<'r> {
    resolved: &'r Resolved<'r>,
    components: HashMap<&'r str, &'r Component<'r>>,
    containers: Vec<&'r str>,
    host: Option<&'r str>,
    pre_start: HashSet<&'r str>,
    hooks: HashSet<&'r str>,
}

pub fn check(resolved: &Resolved, judge: &mut Judge) {
    let flat = &resolved.flat;
    let containers = || flat.components.iter().filter(|component| component.container.is_object());
    let commands = Commands {
        resolved,
        // Of two that share a name, the container is the one that is meant.
        components: flat.components.iter().chain(containers()).map(|component| (component.name, component)).collect(),
        containers: containers().map(|container| container.name).collect(),
        host: resolved.host(),
        pre_start: flat.events("preStart").collect(),
        hooks: flat.events("postStart").chain(flat.events("preStop")).collect(),
    };
    let mut own = HashSet::default();
    for command in resolved.commands.iter().filter(|command| !command.name.is_empty()) {
        if command.first.is_own() && !own.insert(command.name) {
            let message = format!("two commands have the id {}, so events run only the first", quoted(command.name));
            judge
                .fault(UNUSABLE_COMMAND, &command.first.field("id"), message)
                .about(command.name)
                .fix("rename one of them");
            continue;
        }
        let kind = command.kind(COMMAND_KINDS);
        match kind {
            "exec" => commands.check_exec(command, judge),
            "apply" => commands.check_apply(command, judge),
            "composite" => commands.check_composite(command, judge),
            _ => continue,
        }
        commands.check_reuse(command, kind, judge);
    }
    commands.check_host(judge);
}

impl Commands<'_> {
    fn check_exec(&self, command: &Entry, judge: &mut Judge) {
        let name = command.field(&["exec", "component"]);
        let is_container = self.components.get(name.text()).is_some_and(|component| component.container.is_object());
        let is_hook = self.hooks.contains(command.name);
        if is_container || is_placeholder(name.text()) || !(is_hook || name.is_own()) {
            return;
        }
        let (check, outcome) =
            if is_hook { (EVENT_COMPONENT, FAILS) } else { (UNUSABLE_COMMAND, "so it cannot be run") };
        let message = format!(
            "command {} runs in {}, which is no container, {outcome}",
            quoted(command.name),
            quoted(name.text())
        );
        let missing = Missing { check, name: &name, holder: command.name, message, fix: "name a container component" };
        judge.missing(missing, self.containers.iter().copied());
    }

    fn check_apply(&self, command: &Entry, judge: &mut Judge) {
        let name = command.field(&["apply", "component"]);
        let what = format!("command {} applies {}", quoted(command.name), quoted(name.text()));
        match self.components.get(name.text()) {
            Some(component) if component.is_contribution() && self.host.is_some() => {
                let message = format!("{what}, which is merged into another container, {FAILS}");
                judge
                    .fault(APPLIED_CONTRIBUTION, &name, message)
                    .about(command.name)
                    .fix("apply a container of its own, or remove the command");
            }
            Some(component) if !component.container.is_object() && self.pre_start.contains(command.name) => {
                let message = format!("{what} at preStart, which takes only containers, {FAILS}");
                let fix = "remove it from preStart; deployByDefault: true creates a kubernetes component's object";
                judge.fault(EVENT_COMPONENT, &name, message).about(command.name).fix(fix);
            }
            None if name.is_own() && !is_placeholder(name.text()) => {
                let message = format!("{what}, which is no component, so it does nothing");
                let missing = Missing {
                    check: UNUSABLE_COMMAND,
                    name: &name,
                    holder: command.name,
                    message,
                    fix: "add the component",
                };
                judge.missing(missing, self.resolved.flat.components.iter().map(|component| component.name));
            }
            _ => {}
        }
    }

    fn check_composite(&self, command: &Entry, judge: &mut Judge) {
        for part in command.field(&["composite"]).entries("commands").filter(|part| part.is_own()) {
            if self.resolved.command(&part.text().to_lowercase()).is_none() && !is_placeholder(part.text()) {
                let message = format!(
                    "command {} names {}, which is no command, so it cannot be run",
                    quoted(command.name),
                    quoted(part.text())
                );
                let missing = Missing {
                    check: UNUSABLE_COMMAND,
                    name: &part,
                    holder: command.name,
                    message,
                    fix: "add the command",
                };
                judge.missing(missing, self.resolved.commands.iter().map(|command| command.name));
            }
        }
    }

    /// Any other command makes an init container a main one as well, under the same name.
    fn check_reuse(&self, command: &Entry, kind: &'static str, judge: &mut Judge) {
        let name = command.field(&[kind, "component"]);
        let is_container = self.components.get(name.text()).is_some_and(|component| component.container.is_object());
        if is_container && self.resolved.init_containers.contains(name.text()) && !self.pre_start.contains(command.name)
        {
            let (id, container) = (quoted(command.name), quoted(name.text()));
            judge
                .patchable(
                    INIT_CONTAINER_REUSED,
                    &name,
                    format!("command {id} uses {container}, which preStart makes an init container, {FAILS}"),
                )
                .about(command.name)
                .fix("give preStart a container of its own");
        }
    }

    /// The commands of a contribution move with it.
    fn check_host(&self, judge: &mut Judge) {
        let Some(host) = self.host.filter(|host| self.resolved.init_containers.contains(host)) else { return };
        let mut targets = self.resolved.commands.iter().map(|command| command.field(&["exec", "component"]).text());
        let gets_commands =
            targets.any(|name| self.components.get(name).is_some_and(|target| target.is_contribution()));
        let place = self.components.get(host).and_then(|host| host.layers.first());
        if let Some(place) = place.filter(|_| gets_commands || self.resolved.lacks_editor()) {
            let message = format!("the editor is merged into {}, which is an init container, {FAILS}", quoted(host));
            judge
                .fault(INIT_CONTAINER_REUSED, &place.field("name"), message)
                .about(host)
                .fix(format!("give the main container the attribute {TAKES_CONTRIBUTIONS}: true"))
                .sure_if(gets_commands);
        }
    }
}
