//! The rest of a pod's spec: the names of other objects, policies, DNS and host names.

use super::containers::RESTART_POLICIES;
use super::field::Field;
use super::forms::{DNS_LABEL, DNS_NAME, Form, IP_ADDRESS, LABEL_KEY, is_dns_name, is_lower_word};
use super::judge::Judge;

const MAX_NAMESERVERS: usize = 3;
const MAX_SEARCHES: usize = 32;
const MAX_SEARCH_BYTES: usize = 2048;

const SEARCH: Form = Form { fits: |text| is_dns_name(text.strip_suffix('.').unwrap_or(text)), fix: DNS_NAME.fix };
/// Newer versions also take underscores, and a lone dot.
const RELAXED_SEARCH: Form = Form {
    fits: |text| {
        let name = text.strip_suffix('.').unwrap_or(text);
        let is_label = |label: &str| is_lower_word(label.strip_prefix('_').unwrap_or(label), "-_");
        text == "." || (name.len() <= 253 && name.split('.').all(is_label))
    },
    fix: DNS_NAME.fix,
};

pub fn check(judge: &mut Judge, spec: &Field) {
    // The older spelling counts only where the newer is empty.
    let account = spec.get("serviceAccountName");
    judge.form(&if account.is_empty() { spec.get("serviceAccount") } else { account }, &DNS_NAME);
    judge.form(&spec.get("priorityClassName"), &DNS_NAME);
    judge.form_if_set(&spec.get("runtimeClassName"), &DNS_NAME);
    judge.choice_if_set(&spec.get("preemptionPolicy"), &["PreemptLowerPriority", "Never"]);
    if let Some(os) = spec.find("os") {
        judge.required_choice(&os.get("name"), &["linux", "windows"]);
    }
    spec.list("readinessGates").for_each(|gate| judge.required_form(&gate.get("conditionType"), &LABEL_KEY));
    check_lifetime(judge, spec);
    check_host_names(judge, spec);
    check_dns(judge, spec);
}

fn check_lifetime(judge: &mut Judge, spec: &Field) {
    let (policy, deadline) = (spec.get("restartPolicy"), spec.get("activeDeadlineSeconds"));
    if !judge.is_in_deployment {
        judge.choice(&policy, RESTART_POLICIES);
        return judge.range(&deadline, 1..=i64::from(i32::MAX));
    }
    const FIX: &str = "remove it, since a Deployment's pods run until they are stopped";
    if policy.written().is_some_and(|policy| policy != "Always") {
        judge.bad_value(&policy, FIX);
    }
    if deadline.is_set() {
        judge.fault(&deadline, "is set", FIX);
    }
}

fn check_host_names(judge: &mut Judge, spec: &Field) {
    judge.form(&spec.get("hostname"), &DNS_LABEL);
    judge.form(&spec.get("subdomain"), &DNS_LABEL);
    if let Some(name) = spec.find("hostnameOverride") {
        judge.form_if_set(&name, &DNS_NAME);
        for key in ["hostNetwork", "setHostnameAsFQDN"].into_iter().filter(|key| spec.get(key).is_true()) {
            judge.fault(&name, &format!("is set beside {key}"), "keep one of them");
        }
    }
    for alias in spec.list("hostAliases") {
        judge.required_form(&alias.get("ip"), &IP_ADDRESS);
        alias.list("hostnames").for_each(|name| judge.required_form(&name, &DNS_NAME));
    }
}

fn check_dns(judge: &mut Judge, spec: &Field) {
    let (policy, config) = (spec.get("dnsPolicy"), spec.get("dnsConfig"));
    if !policy.is_set() && !config.is_set() {
        return;
    }
    let (servers, searches) = (config.get("nameservers"), config.get("searches"));
    judge.choice(&policy, &["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"]);
    if policy.is("None") && servers.is_empty() {
        judge.fault_without(&policy, &servers, "is None with no name server", "list one in dnsConfig.nameservers");
    }
    servers.items().for_each(|server| judge.required_form(&server, &IP_ADDRESS));
    if servers.items().count() > MAX_NAMESERVERS {
        judge.fault(&servers, "are too many", &format!("keep at most {MAX_NAMESERVERS}"));
    }
    let mut bytes: usize = 0;
    for search in searches.items() {
        bytes += search.text().map_or(0, str::len) + " ".len();
        match search.text().is_some_and(RELAXED_SEARCH.fits) {
            true => judge.form(&search.only_in("1.32 and earlier"), &SEARCH),
            false => judge.required_form(&search, &RELAXED_SEARCH),
        }
    }
    if searches.items().count() > MAX_SEARCHES || bytes > MAX_SEARCH_BYTES + " ".len() {
        let fix = format!("keep at most {MAX_SEARCHES}, of {MAX_SEARCH_BYTES} characters together");
        judge.fault(&searches, "are too many", &fix);
    }
    config.list("options").for_each(|option| judge.require_keys(&option, &["name"]));
}
