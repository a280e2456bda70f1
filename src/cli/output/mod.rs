//! The forms in which `check` and `scan` report.

mod github;
mod json;
mod sarif;
mod text;

use super::args::Format;
use super::outcome::Outcome;
use super::{Failure, print, tell};

pub fn write(outcome: &Outcome, format: Format) -> Result<(), Failure> {
    if format != Format::Github {
        tell(&text::problems(outcome));
    }
    match format {
        Format::Text => print(&text::findings(outcome)),
        Format::Json => print(&format!("{}\n", escaped(&format!("{:#}", json::document(outcome))))),
        Format::Sarif => print(&format!("{}\n", escaped(&format!("{:#}", sarif::document(outcome))))),
        Format::Github => print(&github::annotations(outcome)),
        Format::Yaml => {
            tell(&text::findings(outcome));
            // Part of a set of manifests would do harm in `kubectl apply --prune`, or written over its source.
            if !outcome.problems.is_empty() {
                tell("no manifests were printed, since some would be missing\n");
                return Ok(());
            }
            let document = |text: &String| {
                let start = if text.starts_with("---") { "" } else { "---\n" };
                [start, text, if text.ends_with('\n') { "" } else { "\n" }].concat()
            };
            print(&outcome.manifests.iter().map(document).collect::<String>())
        }
    }
}

pub fn to_yaml(value: &serde_json::Value) -> Result<String, Failure> {
    serde_saphyr::to_string(value).map_err(|error| format!("cannot write YAML: {error}"))
}

/// JSON allows some characters raw in a string that a terminal would act on.
fn escaped(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if c != '\n' && crate::model::text::is_hazard(c) {
            safe.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            safe.push(c);
        }
    }
    // GitHub's runner obeys `##[command]` anywhere in a line of a job's log.
    safe.replace("##[", "##\\u005b")
}
