//! One label puts an object into every workspace of a namespace, and one slip on it stops them all.

mod alone;
mod checks;
mod commands;
mod pairs;
mod pod;

use ahash::HashSet;

pub use self::checks::{COMMAND_CHECKS, OWN_CHECKS};
pub use self::commands::check as check_commands;
pub use self::pod::INSPECTION;
use crate::finding::report::Report;
use crate::platforms::devworkspace::automount::{Automount, KINDS};
use crate::platforms::devworkspace::workspace::Workspace;
use crate::rules::config_folder_unwritable::READ_ONLY;

/// `neighbours` are those of its namespace.
pub fn check_object(automount: &Automount, neighbours: &[Automount], report: &mut Report) {
    // Two that each choose their workspaces may never meet.
    let meets = |other: &&Automount| other.is_mounted() && !(other.is_selective() && automount.is_selective());
    let is_itself = |other: &Automount| other.kind == automount.kind && other.name == automount.name;
    let others = neighbours.iter().filter(meets).filter(|other| !is_itself(other));
    let together: Vec<&Automount> = others.chain([automount]).collect();
    let layout = pairs::Layout::of(&together);
    alone::check(automount, &layout, report);
    if automount.is_mounted() {
        layout.check(automount, report);
    }
}

/// Developers see the Events of their workspace and no others, so it has its automounts' faults too.
pub fn check_workspace(workspace: &Workspace, report: &mut Report) {
    let facts = workspace.written.facts;
    if !workspace.is_template && !workspace.settings().is_sample() && KINDS.iter().any(|kind| facts.is_unlisted(kind)) {
        report
            .note("automounted ConfigMaps, Secrets or claims could not be listed, so they were not checked".to_owned());
    }
    let mounted: Vec<&Automount> = workspace.automounts().iter().filter(|own| own.is_mounted()).collect();
    let layout = pairs::Layout::of(&mounted);
    for automount in workspace.automounts() {
        alone::check(automount, &layout, report);
    }
    mounted.iter().for_each(|automount| layout.check(automount, report));
    // Its pod tells more of that one: a variable may send the tool elsewhere.
    report.observations.retain(|seen| seen.check != READ_ONLY);
    let mut faults = HashSet::default();
    report.observations.retain(|seen| faults.insert((seen.check.key(), seen.names)));
    report.observations.iter_mut().for_each(|seen| seen.path = workspace.body_path.clone());
}
