//! The forms that Kubernetes asks of names, paths and addresses.

use std::net::{Ipv4Addr, Ipv6Addr};

use crate::k8s::annotations::{check_key, is_word};

pub struct Form {
    pub fits: fn(&str) -> bool,
    pub fix: &'static str,
}

pub const DNS_LABEL: Form = Form {
    fits: |text| text.len() <= 63 && is_lower_word(text, "-"),
    fix: "use up to 63 lower-case letters, digits and '-', with a letter or digit at each end",
};

pub const DNS_NAME: Form =
    Form { fits: is_dns_name, fix: "use lower-case letters, digits, '-' and '.', with a letter or digit at each end" };

pub const LABEL_KEY: Form = Form {
    fits: is_label_key,
    fix: "use up to 63 letters, digits and inner '-', '_' or '.', after an optional example.com/",
};

pub const ANNOTATION_KEY: Form = Form { fits: |text| is_label_key(&text.to_lowercase()), fix: LABEL_KEY.fix };

pub const LABEL_VALUE: Form = Form {
    fits: |text| text.is_empty() || (text.len() <= 63 && is_word(text, "-_.")),
    fix: "use up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end",
};

pub const PORT_NAME: Form = Form {
    fits: |text| {
        let has_letter = text.contains(|c: char| c.is_ascii_lowercase());
        text.len() <= 15 && is_lower_word(text, "-") && has_letter && !text.contains("--")
    },
    fix: "use up to 15 lower-case letters, digits and single inner '-', with at least one letter",
};

/// A key of a Secret or ConfigMap.
pub const DATA_KEY: Form =
    Form { fits: |text| text.len() <= 253 && is_file_name(text), fix: "use only letters, digits, '-', '_' and '.'" };

pub const NO_BACKSTEP: Form = Form { fits: |text| !has_backstep(text), fix: "write the path without '..'" };

pub const RELATIVE_PATH: Form =
    Form { fits: |text| !text.starts_with('/') && !has_backstep(text), fix: "write a relative path without '..'" };

/// That of a file in a volume, where the kubelet keeps names that start with two dots for itself.
pub const FILE_PATH: Form =
    Form { fits: |text| (RELATIVE_PATH.fits)(text) && !text.starts_with(".."), fix: RELATIVE_PATH.fix };

pub const IP_ADDRESS: Form = Form { fits: is_ip_address, fix: "write an IP address, such as 10.0.0.1" };

pub fn is_lower_word(text: &str, punctuation: &str) -> bool {
    is_word(text, punctuation) && !text.bytes().any(|byte| byte.is_ascii_uppercase())
}

pub fn is_dns_name(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(|label| is_lower_word(label, "-"))
}

pub fn is_label_key(text: &str) -> bool {
    check_key(text).is_ok() && text.split_once('/').is_none_or(|(prefix, _)| is_dns_name(prefix))
}

pub fn is_file_name(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.');
    !text.is_empty() && text.bytes().all(is_allowed) && text != "." && !text.starts_with("..")
}

fn has_backstep(path: &str) -> bool {
    path.as_bytes().split(|byte| *byte == b'/').any(|step| step == b"..")
}

/// Kubernetes has long taken leading zeros, which Rust's parser does not.
fn is_ip_address(text: &str) -> bool {
    let mut bare = String::new();
    for part in text.split_inclusive(['.', ':']) {
        let rest = part.trim_start_matches('0');
        let is_zero = rest.len() < part.len() && matches!(rest, "" | "." | ":");
        bare.extend([if is_zero { "0" } else { "" }, rest]);
    }
    bare.parse::<Ipv4Addr>().is_ok() || bare.parse::<Ipv6Addr>().is_ok()
}
