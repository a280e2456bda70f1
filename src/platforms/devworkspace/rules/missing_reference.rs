//! What a workspace needs besides what its pod names: the templates that it imports, and an account that nobody makes.

use crate::facts::{Existence, SourceName};
use crate::finding::report::Report;
use crate::finding::rule::Check;
use crate::k8s::json::{field, text_at};
use crate::k8s::kind::ACCOUNT;
use crate::platforms::devworkspace::devfile::imported_template;
use crate::platforms::devworkspace::names::TEMPLATE;
use crate::platforms::devworkspace::resolved::Resolved;
use crate::platforms::devworkspace::templates::{IMPORTERS, is_open_to};
use crate::platforms::devworkspace::workspace::Workspace;
use crate::platforms::platform::Written;
use crate::rules::missing_reference::{Reference, checks, report_missing};
use crate::text::quoted;

pub const CHECKS: &[Check] = &[checks::PARENT, checks::ACCOUNT];

const FAILS: &str = "the workspace fails to start";

pub fn check(workspace: &Workspace, resolved: &Resolved, report: &mut Report) {
    let Written { namespace, facts, .. } = workspace.written;
    let Some(inventory) = facts.inventory() else { return };
    // What a template names is looked for in the namespace of the workspace that imports it.
    if workspace.is_template || workspace.settings().is_sample() {
        return;
    }
    let mut references = Vec::new();
    for import in &resolved.flat.imports {
        let Some(template) = imported_template(import.value, namespace) else { continue };
        let path = import.field("kubernetes").field("name").trail.path();
        let (name, home) = (template.name, template.namespace);
        // The command has a note of its own for a list that it may not read.
        let is_noted = facts.is_unlisted(TEMPLATE) && !inventory.is_listed(TEMPLATE, home);
        if is_closed(template, workspace.written) && inventory.doubt_of(namespace).is_none() {
            let message = format!(
                "{} {} in namespace {} may not be imported from here, so {FAILS}",
                TEMPLATE.name,
                quoted(name),
                quoted(home)
            );
            let fix = format!("add {} to its annotation {IMPORTERS}", quoted(namespace));
            report.at(checks::PARENT, path, message).about(name).fix(fix);
        } else if !is_noted {
            let check = checks::PARENT;
            references.push(Reference { check, kind: TEMPLATE, namespace: home, name, path, effect: FAILS });
        }
    }
    let account = workspace.settings().get("serviceAccount");
    if *field(account, "disableCreation") == true && workspace.settings().is_whole() {
        references.push(Reference {
            check: checks::ACCOUNT,
            kind: ACCOUNT,
            namespace,
            name: text_at(account, "/serviceAccountName"),
            path: workspace.body_path.clone(),
            effect: "the workspace gets no pod: the operator's configuration names it, and has disableCreation",
        });
    }
    report_missing(&references, namespace, facts, report);
}

/// Whether this rule reports its parent, so that no other need say that it was not seen.
pub fn speaks_of_parent(workspace: &Workspace) -> bool {
    let Written { namespace, facts, .. } = workspace.written;
    let parent = imported_template(field(workspace.body, "parent"), namespace).filter(|_| !workspace.is_template);
    let Some((inventory, parent)) = facts.inventory().zip(parent) else { return false };
    inventory.existence(TEMPLATE, parent.namespace, parent.name) == Existence::Missing
        || is_closed(parent, workspace.written)
}

fn is_closed(template: SourceName, Written { namespace, facts, .. }: Written) -> bool {
    template.namespace != namespace && facts.body(template).is_some_and(|body| !is_open_to(&body, namespace))
}
