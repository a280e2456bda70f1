//! Each event names commands of the kind that it can run.

use ahash::{HashMap, HashSet};

use super::checks::{EVENT_COMMAND, EVENT_ENV, EVENT_KIND};
use super::judge::{FAILS, Judge, Missing};
use super::schema::COMMAND_KINDS;
use crate::k8s::json::field;
use crate::platforms::devworkspace::entry::Entry;
use crate::platforms::devworkspace::flat::Layer;
use crate::platforms::devworkspace::resolved::Resolved;
use crate::rules::invalid_pod::is_placeholder;
use crate::text::quoted;

const REFUSES: &str = "so the operator refuses the workspace";

pub fn check(resolved: &Resolved, judge: &mut Judge) {
    if resolved.flat.bodies.iter().all(|body| field(body.value, "events").is_null()) {
        return;
    }
    let own = resolved.commands.iter().filter(|command| command.first.is_own());
    let own: HashMap<String, &Entry> = own.map(|command| (command.name.to_lowercase(), command)).collect();
    for event in ["preStart", "postStart", "preStop", "postStop"] {
        let mut seen = HashSet::default();
        for id in resolved.flat.bodies.iter().flat_map(|body| body.field("events").entries(event)) {
            if !id.value.is_string() || is_placeholder(id.text()) || !seen.insert((id.text(), id.is_own())) {
                continue;
            }
            // The operator's webhook reads a workspace without its imports, and ignores case.
            let is_admitted = id.is_own() && !resolved.is_for_import;
            match own.get(&id.text().to_lowercase()) {
                None if is_admitted => report_not_own(resolved, event, &id, judge),
                Some(command) if is_admitted && event == "postStop" => check_post_stop(resolved, &id, command, judge),
                // It never runs that event.
                _ if event == "postStop" => {}
                _ => check_binding(resolved, event, &id, judge),
            }
        }
    }
}

fn report_not_own(resolved: &Resolved, event: &str, id: &Layer, judge: &mut Judge) {
    let own = resolved.commands.iter().rev().take_while(|command| command.first.is_own()).map(|command| command.name);
    let fix = match judge.guess(id.text(), own) {
        Some(meant) if resolved.command(id.text()).is_none() => format!("write {meant}"),
        _ if !resolved.flat.imports.is_empty() => {
            "add a command of your own and name that; an imported one does not count".to_owned()
        }
        _ => "add the command, or remove it from the event".to_owned(),
    };
    let message = format!("{event} names {}, which is no command of this devfile, {REFUSES}", quoted(id.text()));
    judge.fault(EVENT_COMMAND, id, message).about(event).about(id.text()).fix(fix);
}

fn check_post_stop(resolved: &Resolved, id: &Layer, command: &Entry, judge: &mut Judge) {
    // Any spelling of the id passes, and each would cost the whole composite.
    let parts = command.first.field("composite").entries("commands").filter(|_| id.text() == command.name);
    let parts = parts.filter_map(|part| resolved.command(part.text())).filter(|part| part.first.is_own());
    let is_exec = |command: &Entry| command.kind(COMMAND_KINDS) == "exec";
    if is_exec(command) || parts.into_iter().any(is_exec) {
        let message =
            format!("postStop takes only apply commands, and {} is or has another, {REFUSES}", quoted(id.text()));
        judge.fault(EVENT_KIND, id, message).about("postStop").about(id.text()).fix("run exec commands from preStop");
    }
}

fn check_binding(resolved: &Resolved, event: &str, id: &Layer, judge: &mut Judge) {
    let name = quoted(id.text());
    let Some(command) = resolved.command(id.text()) else {
        let message = format!("{event} names {name}, which is no command, {FAILS}");
        let missing = Missing { check: EVENT_COMMAND, name: id, holder: event, message, fix: "add the command" };
        return judge.missing(missing, resolved.commands.iter().map(|command| command.name));
    };
    let fix = match (event, command.kind(COMMAND_KINDS)) {
        (_, "") | ("preStart", "apply") => return,
        ("postStart" | "preStop", "exec") => return check_env(event, command, judge),
        (_, "composite") => "name its commands in the event, one by one",
        ("preStart", _) => "move it to postStart, or apply a container that runs it",
        _ => "name an exec command here; preStart takes apply commands",
    };
    let message = format!("{event} cannot run the {} command {name}, {FAILS}", command.kind(COMMAND_KINDS));
    judge.fault(EVENT_KIND, id, message).about(event).about(id.text()).fix(fix);
}

fn check_env(event: &str, command: &Entry, judge: &mut Judge) {
    let env = command.field(&["exec", "env"]);
    if env.value.as_array().is_none_or(Vec::is_empty) {
        return;
    }
    let is_sure = event == "preStop";
    let unless = if is_sure { "" } else { " unless the operator has a postStartTimeout" };
    judge
        .fault(EVENT_ENV, &env, format!("the {event} command {} has env, {FAILS}{unless}", quoted(command.name)))
        .about(event)
        .about(command.name)
        .fix("export the variables in its commandLine, or set them on the container")
        .sure_if(is_sure);
}
