//! Projects: their remotes, and the names and folders that no two may share.

use ahash::HashMap;

use super::checks::{DUPLICATE_PROJECT, GIT_REMOTE, STARTER_PROJECT};
use super::judge::{FAILS, Judge, Missing, blamed};
use crate::k8s::json::{field, name_of};
use crate::platforms::devworkspace::entry::Entry;
use crate::platforms::devworkspace::flat::Layer;
use crate::platforms::devworkspace::resolved::Resolved;
use crate::rules::invalid_pod::is_placeholder;
use crate::text::{plain, quoted};

const USE_STARTER: &str = "controller.devfile.io/use-starter-project";

pub fn check(resolved: &Resolved, judge: &mut Judge) {
    // Only the operator's webhook reads the remotes of projects, and only those that a workspace has itself.
    if let Some(own) = resolved.own().filter(|_| !resolved.is_for_import) {
        for list in ["projects", "dependentProjects", "starterProjects"] {
            for project in own.entries(list) {
                check_remotes(name_of(project.value), &project.field("git"), list != "starterProjects", judge);
            }
        }
        for component in own.entries("components").filter(|own| field(own.value, "image").is_object()) {
            let git = component.field("image").field("dockerfile").field("git");
            check_remotes(name_of(component.value), &git, false, judge);
        }
    }
    let mut cloned = resolved.flat.entries("projects");
    cloned.extend(resolved.flat.entries("dependentProjects"));
    cloned.extend(selected_starter(resolved, judge));
    if cloned.len() > 1 {
        check_clashes(&cloned, judge);
    }
}

fn check_remotes(name: &str, git: &Layer, may_have_several: bool, judge: &mut Judge) {
    if !git.value.is_object() {
        return;
    }
    let (remotes, chosen) = (git.field("remotes"), git.field("checkoutFrom").field("remote"));
    let names: Vec<&str> = remotes.fields().map(|(name, _)| name).collect();
    let (place, fault, fix) = match (names.as_slice(), chosen.text()) {
        ([], _) => (git, "has no remote".to_owned(), "add remotes: {origin: URL}".to_owned()),
        ([_, _, ..], _) if !may_have_several => (&remotes, "has several remotes".to_owned(), "keep one".to_owned()),
        ([first, _, ..], "") => {
            let fix = format!("add checkoutFrom: {{remote: {}}}", plain(first));
            (&remotes, "has several remotes and chooses none".to_owned(), fix)
        }
        ([first, ..], remote) if !remote.is_empty() && !names.contains(&remote) => {
            let fix = format!("write {}; a branch goes under revision", plain(first));
            (&chosen, format!("checks out from {}, which is none of its remotes", quoted(remote)), fix)
        }
        _ => return,
    };
    let message = format!("the git source of {} {fault}, so the workspace never starts", quoted(name));
    judge.fault(GIT_REMOTE, place, message).about(name).fix(fix);
}

fn selected_starter<'a>(resolved: &Resolved<'a>, judge: &mut Judge) -> Option<Entry<'a>> {
    // Che makes the choice itself.
    let selected = resolved.flat.attribute(USE_STARTER).filter(|_| !resolved.devfile.is_for_che)?;
    let starters = resolved.flat.entries("starterProjects");
    if starters.iter().all(|starter| starter.name != selected.text()) && !is_placeholder(selected.text()) {
        let message =
            format!("the selected starter project {} is not in starterProjects, {FAILS}", quoted(selected.text()));
        let missing = Missing { check: STARTER_PROJECT, name: &selected, holder: "", message, fix: "add it there" };
        judge.missing(missing, starters.iter().map(|starter| starter.name));
    }
    starters.into_iter().find(|starter| starter.name == selected.text())
}

fn check_clashes(projects: &[Entry], judge: &mut Judge) {
    let mut names: HashMap<&str, Layer> = HashMap::default();
    let mut folders: HashMap<&str, Layer> = HashMap::default();
    for project in projects.iter().filter(|project| !project.name.is_empty()) {
        let (name, path) = (project.first.field("name"), project.field(&["clonePath"]));
        let folder = if path.text().is_empty() { name.clone() } else { path };
        if let Some(earlier) = names.insert(project.name, name.clone()) {
            let message = format!("two projects are named {}, {FAILS}", quoted(project.name));
            judge
                .fault(DUPLICATE_PROJECT, blamed(&earlier, &name), message)
                .about(project.name)
                .fix("rename or remove one of them");
        } else if let Some(earlier) = folders.insert(folder.text(), folder.clone()) {
            let message = format!("two projects are cloned into {}, {FAILS}", quoted(folder.text()));
            judge
                .patchable(DUPLICATE_PROJECT, blamed(&earlier, &folder), message)
                .about(folder.text())
                .fix("give one of them another clonePath");
        }
    }
}
