//! `env` and `envFrom`. A variable's value may be a secret, and is never shown.

use super::downward;
use super::field::{Field, is_placeholder};
use super::forms::{DATA_KEY, DNS_LABEL, DNS_NAME, Form, NO_BACKSTEP, is_dns_name, is_file_name};
use super::judge::Judge;
use super::wording::brief;

const SOURCES: &[&str] = &["secretKeyRef", "configMapKeyRef", "fieldRef", "resourceFieldRef", "fileKeyRef"];

const STRICT_NAME: Form = Form {
    fits: |text| is_file_name(text) && !text.starts_with(|c: char| c.is_ascii_digit()),
    fix: "use letters, digits and '_', and no digit first",
};

/// Here the API server checks a name as it does a prefix, which may end in a dash.
const SOURCE_NAME: Form = Form {
    fits: |text| match text.strip_suffix('-').and_then(|stem| stem.get(..stem.len().checked_sub(1)?)) {
        Some(stem) => is_dns_name(&format!("{stem}a")),
        None => is_dns_name(text),
    },
    fix: DNS_NAME.fix,
};

pub fn check(judge: &mut Judge, spec: &Field) {
    for container in judge.containers(spec) {
        for variable in container.list("env") {
            let name = variable.get("name");
            judge.require(&name, "give it a name, or remove the entry");
            check_name(judge, &name);
            if let Some(source) = variable.find("valueFrom") {
                check_source(judge, &variable, &source);
            }
        }
        for source in container.list("envFrom") {
            check_name(judge, &source.get("prefix"));
            judge.exactly_one(&source, &["secretRef", "configMapRef"]);
            for reference in ["secretRef", "configMapRef"].into_iter().filter_map(|key| source.find(key)) {
                judge.required_form(&reference.get("name"), &SOURCE_NAME);
            }
        }
    }
}

fn check_name(judge: &mut Judge, name: &Field) {
    let Some(text) = name.raw().filter(|text| !(STRICT_NAME.fits)(text) && !is_placeholder(text)) else { return };
    if let Some((before, _)) = text.split_once('=') {
        // What follows is a value, and is left out.
        let fault = format!("has '=' after {}", brief(before));
        judge.fault(name, &fault, "write the name alone, and the rest under value");
    } else if !text.chars().all(|c| c == ' ' || c.is_ascii_graphic()) {
        judge.bad_value(name, STRICT_NAME.fix);
    } else {
        judge.form(&name.only_in("1.31 and earlier"), &STRICT_NAME);
    }
}

fn check_source(judge: &mut Judge, variable: &Field, source: &Field) {
    judge.exactly_one(source, SOURCES);
    if variable.get("value").written().is_some() && SOURCES.iter().any(|key| source.find(key).is_some()) {
        judge.fault(source, "is set beside value", "keep one of them");
    }
    for reference in source.fields() {
        match reference.key() {
            "secretKeyRef" | "configMapKeyRef" => {
                judge.required_form(&reference.get("name"), &DNS_NAME);
                judge.required_form(&reference.get("key"), &DATA_KEY);
            }
            "fieldRef" => downward::check_field(judge, &reference, downward::IN_ENV),
            "resourceFieldRef" => downward::check_resource(judge, &reference),
            "fileKeyRef" => {
                judge.require_keys(&reference, &["key"]);
                judge.required_form(&reference.get("volumeName"), &DNS_LABEL);
                judge.required_form(&reference.get("path"), &NO_BACKSTEP);
            }
            _ => {}
        }
    }
}
