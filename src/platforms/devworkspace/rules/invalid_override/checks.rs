//! The rule and its checks.

use crate::finding::rule::{Action, Check, Rule};

static RULE: Rule = Rule {
    id: "invalid-override",
    symptom: "`failed to parse pod-overrides attribute`, or an override that does nothing",
    default: Action::Deny,
    supports: &[Action::Deny],
    doc: include_str!("../../../../../docs/rules/invalid-override.md"),
    symptom_file: include_str!("symptoms.yaml"),
};

pub const NOT_READ: Check = RULE.warning("not-read");
pub const EMPTY: Check = RULE.warning("empty");
pub const EMPTY_MAP: Check = RULE.advice("empty-map");
pub const NOT_A_MAP: Check = RULE.check("not-a-map");
pub const STRAY: Check = RULE.warning("stray");
pub const FORBIDDEN_FIELD: Check = RULE.check("forbidden-field");
pub const WRONG_TYPE: Check = RULE.check("wrong-type");
pub const FILE_MODE: Check = RULE.check("file-mode");
pub const LIST_DIRECTIVE: Check = RULE.check("list-directive");
pub const UNKNOWN_FIELD: Check = RULE.warning("unknown-field");
pub const UNMERGEABLE: Check = RULE.check("unmergeable");
pub const ID_LABEL: Check = RULE.check("id-label");
pub const TWO_SOURCES: Check = RULE.check("two-sources");
pub const NAMELESS_MOUNT: Check = RULE.check("nameless-mount");
pub const LATE_VOLUME: Check = RULE.check("late-volume");
pub const UNDEFINED_VOLUME: Check = RULE.warning("undefined-volume");

pub const CHECKS: &[Check] = &[
    NOT_READ,
    EMPTY,
    EMPTY_MAP,
    NOT_A_MAP,
    STRAY,
    FORBIDDEN_FIELD,
    WRONG_TYPE,
    FILE_MODE,
    LIST_DIRECTIVE,
    UNKNOWN_FIELD,
    UNMERGEABLE,
    ID_LABEL,
    TWO_SOURCES,
    NAMELESS_MOUNT,
    LATE_VOLUME,
    UNDEFINED_VOLUME,
];

pub const FAILS: &str = "so the workspace fails to start";
