//! `--output json`. Its keys are public.

use serde_json::{Map, Value, json};

use crate::cli::outcome::{Entry, Judged, Outcome};

pub fn document(outcome: &Outcome) -> Value {
    let errors = outcome
        .problems
        .iter()
        .map(|problem| json!({"source": problem.source, "line": problem.line, "message": problem.cause}));
    json!({
        "results": outcome.results.iter().map(result).collect::<Value>(),
        "notes": outcome.notes,
        "errors": errors.collect::<Value>(),
    })
}

fn result(judged: &Judged) -> Value {
    let applied = judged.entries.iter().filter(|entry| entry.is_own && !entry.finding.is_audited);
    json!({
        "source": judged.source,
        "kind": judged.kind,
        "namespace": judged.namespace,
        "name": judged.name,
        "allowed": judged.is_allowed(),
        "findings": judged.entries.iter().map(finding).collect::<Value>(),
        "patch": applied.flat_map(|entry| &entry.finding.patch).collect::<Vec<_>>(),
        "notes": judged.notes,
    })
}

fn finding(entry: &Entry) -> Value {
    let finding = &entry.finding;
    let fields = [
        ("rule", Some(json!(finding.rule))),
        ("action", Some(json!(finding.taken()))),
        ("would", (finding.taken() != finding.action).then(|| json!(finding.action))),
        ("path", Some(json!(finding.path))),
        ("message", Some(json!(finding.message))),
        ("fix", Some(json!(finding.fix))),
        ("line", entry.location.as_ref().map(|location| json!(location.line))),
        ("pods", (entry.pods > 0).then(|| json!(entry.pods))),
    ];
    fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect::<Map<_, _>>().into()
}
