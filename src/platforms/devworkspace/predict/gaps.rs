//! What a predicted pod leaves out, in words.

use crate::k8s::json::text_at;
use crate::platforms::devworkspace::devfile::imported_template;
use crate::platforms::devworkspace::flat::{Flat, LeftOut};
use crate::platforms::devworkspace::settings::Settings;
use crate::platforms::devworkspace::templates::MAX_IMPORTS;
use crate::text::{plain, quoted};

pub fn of_import(part: &LeftOut) -> String {
    match part {
        LeftOut::TooManyImports => format!("its imports are more than {MAX_IMPORTS}, so some are left out"),
        LeftOut::Circle => "its imports form a circle, so some are left out".to_owned(),
        LeftOut::Patch(name) => {
            format!("the operator fails on the patch for {}, which the import does not have", quoted(name))
        }
        LeftOut::Import(import) => match imported_template(import, "") {
            Some(template) => format!(
                "DevWorkspaceTemplate {} was not found or may not be imported, so what it brings is left out",
                quoted(template.name)
            ),
            None => {
                let reference = [text_at(import, "/uri"), text_at(import, "/id")].concat();
                format!("only the operator fetches {}, so what it brings is left out", plain(&reference))
            }
        },
    }
}

pub fn of_operator(flat: &Flat, knows_id: bool, settings: &Settings) -> impl Iterator<Item = String> {
    let has_hooks = flat.events("postStart").chain(flat.events("preStop")).next().is_some();
    let restores = flat.attribute("controller.devfile.io/restore-workspace").is_some_and(|flag| *flag.value == true);
    let parts = [
        (
            !settings.is_whole(),
            "the operator's configuration was not read; it may change users, resources and claims, and add a home",
        ),
        (settings.is_whole(), "of the operator's configuration, only storage, home, users and resources are applied"),
        (true, "automounted objects that were not given, and what the routing class adds, are left out"),
        (
            flat.che_metadata.is_some(),
            "Che adds an editor, which brings a volume and an init container, and keeps the sources in /projects",
        ),
        (has_hooks, "the lifecycle hooks of its postStart and preStop events are left out"),
        (restores, "it is restored from a backup, by an init container that takes the place of project-clone"),
        (!knows_id, "the operator chooses the parts of names that show as x"),
    ];
    parts.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned())
}
