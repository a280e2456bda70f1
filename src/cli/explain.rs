//! `podmend explain`.

use std::process::ExitCode;

use super::{Failure, print};
use crate::rules::{self, RULES};

pub fn run(id: Option<&str>) -> Result<ExitCode, Failure> {
    match id {
        Some(id) => print(rules::find(id).ok_or_else(|| rules::unknown(id))?.doc)?,
        None => print(&list())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn list() -> String {
    let width = RULES.iter().map(|rule| rule.id.len()).max().unwrap_or_default();
    let row = |id: &str, default: &str, symptom: &str| format!("{id:width$}  {default:7}  {symptom}\n");
    let rows: String = RULES.iter().map(|rule| row(rule.id, rule.default.name(), rule.symptom)).collect();
    format!("{}{rows}\n`podmend explain RULE` prints a rule's page.\n", row("RULE", "DEFAULT", "SYMPTOM"))
}
