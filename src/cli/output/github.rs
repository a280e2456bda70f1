//! `--output github`: workflow commands, which GitHub Actions shows on the lines that they name.

use crate::cli::outcome::Outcome;
use crate::model::text::printable;
use crate::rules::Action;

pub fn annotations(outcome: &Outcome) -> String {
    let mut lines = String::new();
    for problem in &outcome.problems {
        lines += &command("error", Some((&problem.source, problem.line)), "podmend", &problem.cause);
    }
    for (judged, entry) in outcome.entries() {
        let finding = &entry.finding;
        let level = match finding.taken() {
            Action::Deny => "error",
            Action::Warn => "warning",
            Action::Repair => "notice",
        };
        let place = entry.location.as_ref().map(|location| (location.source.name.as_str(), Some(location.line)));
        lines += &command(level, place, finding.rule, &entry.describe(judged));
    }
    for note in outcome.all_notes() {
        lines += &command("notice", None, "podmend: not checked", &note);
    }
    lines + &outcome.summary() + "\n"
}

fn command(level: &str, place: Option<(&str, Option<usize>)>, title: &str, message: &str) -> String {
    let data = |text: &str| printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned();
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = place.filter(|(file, _)| *file != "<stdin>").map(|(file, line)| {
        let line = line.map(|line| format!("line={line},")).unwrap_or_default();
        format!("file={},{line}", property(file.strip_prefix("./").unwrap_or(file)))
    });
    format!("::{level} {}title={}::{}\n", place.unwrap_or_default(), property(title), data(message))
}
