//! Requests, limits and claims, of containers and of the whole pod.

use ahash::HashSet;

use super::field::{Field, is_placeholder};
use super::forms::{DNS_LABEL, DNS_NAME, is_label_key};
use super::judge::Judge;
use super::wording::shown;
use crate::finding::origin::Origin;
use crate::k8s::quantity::thousandths;

const STANDARD: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];
const HUGE_PAGES: &str = "hugepages-";

pub fn check(judge: &mut Judge, spec: &Field) {
    let claims = check_pod_claims(judge, spec);
    for resources in judge.containers(spec).filter_map(|container| container.find("resources")) {
        check_amounts(judge, &resources);
        let mut used = HashSet::default();
        for claim in resources.list("claims") {
            let name = claim.get("name");
            judge.require(&name, "name an entry of the pod's resourceClaims");
            if claim.get("request").is_empty() {
                judge.unique(&name, &mut used);
            }
            if name.written().is_some_and(|name| !claims.contains(name)) && judge.sees_all_of(spec) {
                judge.bad_value(&name, "name an entry of the pod's resourceClaims");
            }
        }
    }
    if let Some(resources) = spec.find("resources") {
        check_amounts(judge, &resources);
        check_whole_pod(judge, spec, &resources);
    }
    spec.get("overhead").fields().for_each(|amount| check_amount(judge, &amount));
}

/// Returns their names.
fn check_pod_claims<'a>(judge: &mut Judge, spec: &Field<'a>) -> HashSet<&'a str> {
    const SOURCES: &[&str] = &["resourceClaimName", "resourceClaimTemplateName"];
    let mut names = HashSet::default();
    for claim in spec.list("resourceClaims") {
        judge.required_form(&claim.get("name"), &DNS_LABEL);
        judge.unique(&claim.get("name"), &mut names);
        judge.exactly_one(&claim, SOURCES);
        SOURCES.iter().for_each(|key| judge.form_if_set(&claim.get(key), &DNS_NAME));
    }
    names
}

/// One that a device plugin offers, such as `nvidia.com/gpu`.
fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

fn is_valid_name(name: &str) -> bool {
    if STANDARD.contains(&name) {
        return true;
    }
    if is_extended(name) {
        // A quota must be able to name it too.
        return !name.starts_with("requests.") && is_label_key(name) && is_label_key(&format!("requests.{name}"));
    }
    is_label_key(name) && (name.contains('/') || name.starts_with(HUGE_PAGES))
}

fn check_amounts(judge: &mut Judge, resources: &Field) {
    let (limits, requests) = (resources.get("limits"), resources.get("requests"));
    let amounts = || limits.fields().chain(requests.fields());
    amounts().for_each(|amount| check_amount(judge, &amount));
    check_least_memory(judge, &limits.get("memory"));
    for request in requests.fields().filter(|request| is_valid_name(request.key())) {
        let limit = limits.get(request.key());
        let must_equal = is_extended(request.key()) || request.key().starts_with(HUGE_PAGES);
        match request.quantity().zip(limit.quantity()) {
            Some((asked, most)) if asked != most && must_equal => {
                judge.fault(&request, &format!("differs from its limit of {}", shown(&limit)), "make the two equal");
            }
            // A negative limit has its own finding.
            Some((asked, most)) if asked > most && most >= 0 => report_excess(judge, &request, &limit),
            None if must_equal && limit.is_empty() => {
                judge.fault_without(&request, &limit, "has no limit", "set the same amount under limits");
            }
            _ => {}
        }
    }
    // A LimitRange may fill these in, so it is only a warning.
    let has_basics = amounts().any(|amount| matches!(amount.key(), "cpu" | "memory") || is_placeholder(amount.key()));
    if let Some(pages) = amounts().find(|amount| amount.key().starts_with(HUGE_PAGES))
        && !has_basics
        && judge.sees_all_of(resources)
    {
        judge.doubt(&pages, "comes without cpu or memory", "request memory too");
    }
}

/// The API server takes `512m`, which is half a byte.
fn check_least_memory(judge: &mut Judge, limit: &Field) {
    const MEBIBYTE: i128 = 1000 << 20;
    if limit.quantity().is_some_and(|size| (1..MEBIBYTE).contains(&size)) {
        let fault = format!("is {}, less than a mebibyte", shown(limit));
        judge.tell(limit, &fault, "so the container never starts", "write it in Mi or Gi", false);
    }
}

/// It is sure only where the author chose both: a controller's default may be configured otherwise.
fn report_excess(judge: &mut Judge, request: &Field, limit: &Field) {
    const FIX: &str = "lower the request or raise the limit";
    let fault = format!("is {}, above its limit of {}", shown(request), shown(limit));
    match (judge.origin(request), judge.origin(limit)) {
        (Origin::Controller(_), _) => {
            let fault = format!("is {}, below the default request of {}", shown(limit), shown(request));
            judge.doubt(limit, &fault, "set a lower request, or raise the limit");
        }
        (_, Origin::Author(_)) => judge.fault(request, &fault, FIX),
        _ => judge.doubt(request, &fault, FIX),
    }
}

fn check_amount(judge: &mut Judge, amount: &Field) {
    let name = amount.key();
    if !is_valid_name(name) {
        // One letter is all that parts `gpu` from `cpu`, and it is no slip.
        let fix = match judge.guess(name, &STANDARD).filter(|_| !name.to_lowercase().contains("gpu")) {
            Some(meant) => format!("write {meant}"),
            None => "write cpu, memory, ephemeral-storage, or a name with a domain such as nvidia.com/gpu".to_owned(),
        };
        return judge.fault(amount, "is no resource", &fix);
    }
    let Some(size) = amount.quantity() else { return };
    if size < 0 {
        judge.bad_value(amount, "write 0 or more");
    } else if is_extended(name) && size % 1000 != 0 {
        judge.bad_value(amount, "write a whole number");
    } else if let Some(page) = name.strip_prefix(HUGE_PAGES) {
        // The API server rounds the amount up to whole bytes first.
        let page = thousandths(&page.into()).filter(|page| *page > 0 && page % 1000 == 0);
        if page.is_none_or(|page| (size + 999) / 1000 % (page / 1000) != 0) {
            judge.bad_value(amount, "write a multiple of the page size in its name, as in hugepages-2Mi: 4Mi");
        }
    }
}

fn check_whole_pod(judge: &mut Judge, spec: &Field, resources: &Field) {
    let (limits, requests) = (resources.get("limits"), resources.get("requests"));
    for amount in limits.fields().chain(requests.fields()).filter(|amount| is_valid_name(amount.key())) {
        if !matches!(amount.key(), "cpu" | "memory") && !amount.key().starts_with(HUGE_PAGES) {
            judge.fault(&amount, "cannot be set for a whole pod", "move it to a container");
        }
    }
    if let Some(claims) = resources.find("claims").filter(|claims| !claims.is_empty()) {
        judge.fault(&claims, "cannot be set for a whole pod", "move them to a container");
    }
    for name in ["cpu", "memory"] {
        let (limit, request) = (limits.get(name), requests.get(name));
        let (mut largest_limit, mut asked): (i128, i128) = (0, 0);
        for container in spec.list("containers") {
            let own = |list: &'static str| container.get("resources").get(list).get(name).quantity();
            largest_limit = largest_limit.max(own("limits").unwrap_or(0));
            asked = asked.saturating_add(own("requests").or(own("limits")).unwrap_or(0));
        }
        let bound = if request.is_set() { &request } else { &limit };
        if bound.quantity().is_some_and(|bound| (0..asked).contains(&bound)) {
            judge.fault(bound, "is less than its containers request together", "raise it");
        } else if limit.quantity().is_some_and(|limit| (0..largest_limit).contains(&limit)) {
            judge.fault(&limit, "is below a container's own limit", "raise it");
        }
    }
}
