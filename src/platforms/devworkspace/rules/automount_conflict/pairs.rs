//! What goes wrong between two automounted objects.

use ahash::HashMap;

use super::checks::{FAILS, SAME_NAME, SAME_PATH};
use crate::finding::report::{Draft, Report};
use crate::finding::rule::Check;
use crate::k8s::mount_path::resolve;
use crate::k8s::pointer::{Path, path};
use crate::platforms::devworkspace::automount::{Automount, MOUNT_AS, MOUNT_PATH, Style};
use crate::text::plain;

/// Where the automounts of one workspace are.
pub struct Layout<'a> {
    by_path: HashMap<String, Vec<&'a Automount>>,
    /// Those that take the place of a folder, by its resolved path.
    folders: HashMap<String, &'a Automount>,
    by_name: HashMap<&'a str, Vec<&'a Automount>>,
}

fn is_other(one: &Automount, other: &Automount) -> bool {
    one.kind != other.kind || one.name != other.name
}

/// Both have the finding, as one fault.
fn report_pair<'r>(check: Check, pair: [&Automount; 2], place: Path, fault: &str, report: &'r mut Report) -> Draft<'r> {
    let mut names = pair.map(Automount::describe);
    names.sort_unstable();
    let [first, second] = &names;
    report.at(check, place, format!("automounted {first} and {second} {fault}")).about(first).about(second)
}

impl<'a> Layout<'a> {
    pub fn of(automounts: &[&'a Automount]) -> Self {
        let mut layout = Self { by_path: HashMap::default(), folders: HashMap::default(), by_name: HashMap::default() };
        for automount in automounts.iter().copied() {
            for placement in automount.placements() {
                if automount.style() == Style::Folder {
                    layout.folders.insert(resolve(&placement.path).into_owned(), automount);
                }
                layout.by_path.entry(placement.path).or_default().push(automount);
            }
            layout.by_name.entry(&automount.name).or_default().push(automount);
        }
        layout
    }

    /// It becomes a volume of its own name. Those that share a folder become one volume of another.
    pub fn has_own_volume(&self, automount: &Automount) -> bool {
        let is_shared = |path: &String| self.by_path.get(path).is_some_and(|there| there.len() > 1);
        match automount.style() {
            Style::Folder => !automount.placements().iter().any(|placement| is_shared(&placement.path)),
            Style::Files | Style::Claim => true,
            Style::Variables | Style::Unknown => false,
        }
    }

    pub fn check(&self, automount: &Automount, report: &mut Report) {
        let place = || path!("metadata", "annotations", MOUNT_PATH);
        let placements = automount.placements();
        if let Some((other, path)) =
            placements.iter().find_map(|own| Some((self.rival_at(automount, &own.path)?, &own.path)))
        {
            report_pair(SAME_PATH, [automount, other], place(), &format!("both give {}, {FAILS}", plain(path)), report)
                .fix(format!("change the {MOUNT_PATH} of one, or rename its key"));
        } else if let Some(outer) = placements.first().and_then(|own| self.folder_around(automount, &own.path)) {
            report_pair(
                SAME_PATH,
                [automount, outer],
                place(),
                &format!("put a file into a read-only folder, {FAILS}"),
                report,
            )
            .fix(format!("annotate {} {MOUNT_AS}: subpath too", outer.describe()));
        }
        let mut namesakes = self.by_name.get(automount.name.as_str()).into_iter().flatten();
        if self.has_own_volume(automount)
            && let Some(other) = namesakes.find(|other| is_other(automount, other) && self.has_own_volume(other))
        {
            let fault = format!("become two volumes of one name, {FAILS}");
            report_pair(SAME_NAME, [automount, other], path!("metadata", "name"), &fault, report).fix("rename one");
        }
    }

    fn rival_at(&self, automount: &Automount, path: &str) -> Option<&'a Automount> {
        let are_merged = |other: &Automount| automount.style() == Style::Folder && other.style() == Style::Folder;
        self.by_path.get(path)?.iter().copied().find(|other| is_other(automount, other) && !are_merged(other))
    }

    /// The runtime cannot make a file's mount point in a ConfigMap's or Secret's folder.
    fn folder_around(&self, automount: &Automount, file: &str) -> Option<&'a Automount> {
        let mut above = file.rmatch_indices('/').filter_map(|(end, _)| file.get(..end));
        above.find_map(|folder| self.folders.get(folder).copied()).filter(|_| automount.style() == Style::Files)
    }
}
