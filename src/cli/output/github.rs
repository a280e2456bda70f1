//! `--output github`: workflow commands, which GitHub Actions shows on the lines that they name.

use crate::cli::outcome::{Entry, Judged, Outcome};
use crate::finding::rule::Action;
use crate::text::printable;

pub fn annotations(outcome: &Outcome) -> impl Iterator<Item = String> {
    let problems = outcome.problems.iter();
    let problems =
        problems.map(|problem| command("error", Some((&problem.source, problem.line)), "podmend", &problem.cause));
    let findings = outcome.entries().map(|(judged, entry)| annotation(judged, entry));
    let notes = outcome.all_notes().map(|note| command("notice", None, "podmend: not checked", &note));
    problems.chain(findings).chain(notes).chain([outcome.summary() + "\n"])
}

fn annotation(judged: &Judged, entry: &Entry) -> String {
    let level = match entry.finding.taken() {
        Action::Deny => "error",
        Action::Warn => "warning",
        Action::Repair => "notice",
    };
    let place = entry.location.as_ref().map(|location| (location.file.name.as_str(), Some(location.line)));
    command(level, place, entry.finding.check.rule.id, &entry.describe(judged))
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
