//! An automounted file is not executable unless an annotation says so.

use ahash::HashMap;

use super::checks::NOT_EXECUTABLE;
use crate::finding::report::Report;
use crate::k8s::json::{entries, text_at};
use crate::k8s::mount_path::resolve;
use crate::k8s::pointer::path;
use crate::platforms::devworkspace::automount::{ACCESS_MODE, Automount, Style};
use crate::platforms::devworkspace::workspace::Workspace;
use crate::text::{plain, quoted};

pub fn check(workspace: &Workspace, report: &mut Report) {
    let lacks_bit = |own: &&Automount| own.is_mounted() && own.access_mode().is_some_and(|mode| mode & 0o111 == 0);
    let automounts = workspace.automounts().iter().filter(lacks_bit);
    let files: HashMap<String, &Automount> =
        automounts.flat_map(|own| files_of(own).into_iter().map(move |file| (file, own))).collect();
    for (index, command) in entries(workspace.body, "commands").filter(|_| !files.is_empty()) {
        let steps = text_at(command, "/exec/commandLine").split([';', '&', '|', '\n']);
        let mut programs = steps.filter_map(|step| step.split_whitespace().next());
        if let Some((file, automount)) = programs.find_map(|program| files.get_key_value(program)) {
            let (id, name) = (quoted(text_at(command, "/id")), automount.describe());
            let place = path!(workspace.body_path => "commands", index, "exec", "commandLine");
            report
                .at(
                    NOT_EXECUTABLE,
                    place,
                    format!("command {id} runs {}, which {name} mounts as not executable", plain(file)),
                )
                .about(file)
                .fix(format!("annotate it {ACCESS_MODE}: \"0755\""));
        }
    }
}

fn files_of(automount: &Automount) -> Vec<String> {
    let mut paths = automount.placements().into_iter().map(|placement| placement.path);
    match automount.style() {
        Style::Files => paths.collect(),
        Style::Folder => {
            let folder = paths.next().unwrap_or_default();
            automount.keys().map(|key| resolve(&format!("{folder}/{key}")).into_owned()).collect()
        }
        Style::Variables | Style::Claim | Style::Unknown => Vec::new(),
    }
}
