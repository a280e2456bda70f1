//! The forms in which `check` and `scan` report.

mod github;
mod json;
mod sarif;
pub mod stream;
pub mod text;
pub mod yaml;

use self::stream::write_json;
use super::args::Format;
use super::outcome::Outcome;
use super::terminal::{Failure, print_each, print_with, tell};

pub fn write(outcome: &Outcome, format: Format) -> Result<(), Failure> {
    if format != Format::Github {
        text::problems(outcome).for_each(|line| tell(&line));
    }
    match format {
        Format::Text => print_each(text::findings(outcome)),
        Format::Json => print_with(|output| write_json(output, &json::document(outcome))),
        Format::Sarif => print_with(|output| write_json(output, &sarif::document(outcome))),
        Format::Github => print_each(github::annotations(outcome)),
        Format::Yaml => {
            text::findings(outcome).for_each(|finding| tell(&finding));
            // Part of a set of manifests would do harm in `kubectl apply --prune`, or written over its source.
            if !outcome.problems.is_empty() {
                tell("no manifests were printed, since some would be missing\n");
                return Ok(());
            }
            print_each(outcome.manifests.iter().map(|text| yaml::document(text)))
        }
    }
}
