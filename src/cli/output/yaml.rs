//! `--output yaml`.

use crate::cli::terminal::Failure;

pub fn to_yaml(value: &serde_json::Value) -> Result<String, Failure> {
    serde_saphyr::to_string(value).map_err(|error| format!("cannot write YAML: {error}"))
}

/// One of several in a stream.
pub fn document(text: &str) -> String {
    let start = if text.starts_with("---") { "" } else { "---\n" };
    [start, text, if text.ends_with('\n') { "" } else { "\n" }].concat()
}
