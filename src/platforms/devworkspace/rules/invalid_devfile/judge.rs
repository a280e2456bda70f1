//! Decides how sure a fault is, from who wrote it and from how much of the devfile is known.

use crate::finding::report::{Draft, Report};
use crate::finding::rule::Check;
use crate::k8s::whereabouts::MAX_GUESSES;
use crate::platforms::devworkspace::editor::is_editors_component;
use crate::platforms::devworkspace::flat::Layer;
use crate::platforms::devworkspace::resolved::{LONGEST_NAME, Resolved, Sight};
use crate::text::{nearest, quoted, shortened};

pub const FAILS: &str = "so the workspace fails to start";
pub const REFUSED: &str = "so the cluster refuses it";

/// Of one guess.
const MAX_CANDIDATES: usize = 200;

pub struct Judge<'j> {
    report: &'j mut Report,
    sight: Sight,
    is_for_import: bool,
    lacks_editor: bool,
    guesses: usize,
}

/// A name that nothing in the devfile has.
pub struct Missing<'m> {
    pub check: Check,
    pub name: &'m Layer<'m>,
    /// What has the reference.
    pub holder: &'m str,
    pub message: String,
    /// The cure if it is no slip for a name that is there.
    pub fix: &'m str,
}

impl<'j> Judge<'j> {
    pub fn new(resolved: &Resolved, report: &'j mut Report) -> Self {
        let Resolved { sight, is_for_import, .. } = *resolved;
        Self { report, sight, is_for_import, lacks_editor: resolved.lacks_editor(), guesses: 0 }
    }

    /// A fault in an import lands where that is imported, and is a warning.
    pub fn fault(&mut self, check: Check, place: &Layer, message: String) -> Draft<'_> {
        let message = if place.is_own() { message } else { format!("in this import, {message}") };
        self.report.at(check, place.trail.path(), message).sure_if(place.is_own())
    }

    /// A fault that whoever imports the devfile could mend with a patch.
    pub fn patchable(&mut self, check: Check, place: &Layer, message: String) -> Draft<'_> {
        let is_final = !self.is_for_import;
        self.fault(check, place, message).sure_if(is_final)
    }

    /// Where an unseen part may have the name, only a likely slip is reported.
    pub fn missing<'c>(&mut self, missing: Missing, known: impl Iterator<Item = &'c str>) {
        let Missing { check, name, holder, message, fix } = missing;
        let (text, sight) = (name.text(), self.sight);
        if text.is_empty() || (self.lacks_editor && is_editors_component(text)) {
            return;
        }
        let meant = self.guess(text, known);
        if sight == Sight::Part && !meant.is_some_and(|meant| is_slip(text, meant)) {
            return;
        }
        let message = if sight == Sight::Whole { message } else { format!("{message} unless an unseen part has it") };
        let fix = meant.map_or_else(|| fix.to_owned(), |meant| format!("write {meant}, or {fix}"));
        self.fault(check, name, message).about(&quoted(holder)).about(text).fix(fix).sure_if(sight == Sight::Whole);
    }

    /// The name that `text` is likeliest a slip for. It is fit to print.
    pub fn guess<'c>(&mut self, text: &str, known: impl Iterator<Item = &'c str>) -> Option<&'c str> {
        self.guesses += 1;
        if self.guesses > MAX_GUESSES {
            return None;
        }
        let is_plain =
            |name: &&str| (1..=LONGEST_NAME).contains(&name.len()) && name.chars().all(|c| c.is_ascii_graphic());
        nearest(text, known.take(MAX_CANDIDATES).filter(is_plain)).first().copied()
    }
}

/// Short names that differ in one letter, such as `m2` and `m3`, are rarely slips.
pub fn is_slip(text: &str, meant: &str) -> bool {
    let distance = strsim::damerau_levenshtein(&shortened(text, LONGEST_NAME).to_lowercase(), &meant.to_lowercase());
    distance <= (meant.len() / 4).min(2)
}

/// Of two parts that clash, the one to report: the later, unless only the earlier is the author's.
pub fn blamed<'l, 'a>(earlier: &'l Layer<'a>, later: &'l Layer<'a>) -> &'l Layer<'a> {
    if earlier.is_own() && !later.is_own() { earlier } else { later }
}
