//! The answer half of an AdmissionReview, kept within what the API server passes on.

use std::collections::{BTreeMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::admission::{API_VERSION, KIND};
use crate::engine::{Finding, Verdict};
use crate::finding::report::MAX_OBSERVATIONS;
use crate::finding::rule::Action;
use crate::text::{counted, printable, shortened};

const MAX_WARNING_CHARACTERS: usize = 256;
/// The API server passes on 4,096 characters from all sources. Both our answers together stay below that.
const MAX_CHARACTERS_OF_WARNINGS: usize = 1900;
const MAX_REFUSAL_BYTES: usize = 64 * 1024;
const MAX_AUDIT_BYTES: usize = 4096;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Envelope<'a> {
    api_version: &'static str,
    kind: &'static str,
    response: &'a Response<'a>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Response<'a> {
    uid: &'a str,
    allowed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patch: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patch_type: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    audit_annotations: BTreeMap<&'static str, String>,
}

#[derive(Serialize)]
struct Status {
    code: u16,
    reason: &'static str,
    message: String,
}

impl<'a> Response<'a> {
    pub fn allow(uid: &'a str) -> Self {
        Self { uid, allowed: true, ..Self::default() }
    }

    pub fn unchecked(uid: &'a str, cause: &str) -> Self {
        let warning = format!("podmend: allowed unchecked: {}", printable(cause));
        Self { warnings: vec![shortened(&warning, MAX_WARNING_CHARACTERS).into_owned()], ..Self::allow(uid) }
    }

    pub fn of(uid: &'a str, verdict: &Verdict, is_dry_run: bool) -> Self {
        let patch: Vec<_> = verdict.patch().collect();
        let patch = Some(patch).filter(|patch| !patch.is_empty()).and_then(|patch| serde_json::to_vec(&patch).ok());
        let is_shown =
            |finding: &&Finding| finding.taken() == Action::Warn || (finding.taken() == Action::Repair && is_dry_run);
        let audited = |key: &'static str, action: Action| {
            let findings = verdict.findings.iter().filter(|finding| finding.is_audited && finding.action == action);
            Some((key, listed(findings, " | ", MAX_AUDIT_BYTES)?))
        };
        // After a 403 or 422, ARC marks the runner as failed for good; after a 400 it tries again.
        let status = listed(verdict.refusals(), "\n", MAX_REFUSAL_BYTES).map(|message| Status {
            code: 400,
            reason: "BadRequest",
            message,
        });
        Self {
            uid,
            allowed: status.is_none(),
            status,
            patch_type: patch.as_ref().map(|_| "JSONPatch"),
            patch: patch.map(|patch| BASE64_STANDARD.encode(patch)),
            warnings: warnings(verdict.findings.iter().filter(is_shown)),
            audit_annotations: [audited("would-refuse", Action::Deny), audited("would-repair", Action::Repair)]
                .into_iter()
                .flatten()
                .collect(),
        }
    }

    pub fn outcome(&self) -> &'static str {
        match (self.allowed, &self.patch) {
            (false, _) => "denied",
            (true, Some(_)) => "patched",
            (true, None) => "allowed",
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        let mut json = Vec::with_capacity(1024);
        // Strings and numbers always serialise, and a Vec always takes them.
        let _ = serde_json::to_writer(&mut json, &Envelope { api_version: API_VERSION, kind: KIND, response: self });
        json
    }
}

fn more(count: usize) -> String {
    let more = counted(count, "more finding");
    format!("podmend: at least {more} not shown; `podmend check` lists up to {MAX_OBSERVATIONS} of each rule")
}

/// Every finding, as far as `limit` allows; `None` if there is none.
fn listed<'a>(mut findings: impl Iterator<Item = &'a Finding>, separator: &str, limit: usize) -> Option<String> {
    let mut text = printable(&findings.next()?.to_string()).into_owned();
    while let Some(finding) = findings.next() {
        text.push_str(separator);
        if text.len() > limit {
            return Some(text + &more(1 + findings.count()));
        }
        text.push_str(&printable(&finding.to_string()));
    }
    Some(text)
}

/// Each rule's first finding goes before any rule's second, so that one noisy rule hides no other.
fn warnings<'a>(findings: impl Iterator<Item = &'a Finding>) -> Vec<String> {
    let mut seen = HashSet::new();
    let (first, rest): (Vec<&Finding>, Vec<&Finding>) =
        findings.partition(|finding| seen.insert(finding.check.rule.id));
    let total = first.len() + rest.len();
    let mut room = MAX_CHARACTERS_OF_WARNINGS;
    let fitting = first.into_iter().chain(rest).map(warning).map_while(|warning| {
        room = room.checked_sub(warning.chars().count())?;
        Some(warning)
    });
    let mut warnings: Vec<String> = fitting.collect();
    if warnings.len() < total {
        warnings.push(more(total - warnings.len()));
    }
    warnings
}

/// One line. Where it is too long, the message gives way to the fix.
fn warning(finding: &Finding) -> String {
    let fix = printable(&finding.fix);
    let fix = shortened(&fix, MAX_WARNING_CHARACTERS - 80);
    let room = MAX_WARNING_CHARACTERS
        .saturating_sub(finding.check.rule.id.len() + finding.preface().len() + fix.chars().count() + 4);
    [finding.check.rule.id, ": ", finding.preface(), &shortened(&printable(&finding.message), room), "; ", &fix]
        .concat()
}
