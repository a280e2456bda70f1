//! What Kubernetes accepts as annotations. One bad key in a patch would block every pod that gets it.

/// Keys and values of one object together.
pub const MAX_TOTAL_BYTES: usize = 256 * 1024;

/// For the JSON Schema: what [`check_key`] accepts, but for the length of the prefix.
pub const KEY_PATTERN: &str = r"^([A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?(\.[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?)*/)?[A-Za-z0-9]([A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?$";

pub fn check_key(key: &str) -> Result<(), &'static str> {
    let (prefix, name) = key.split_once('/').map_or((None, key), |(prefix, name)| (Some(prefix), name));
    if prefix.is_some_and(|prefix| prefix.len() > 253 || !prefix.split('.').all(|label| is_word(label, "-"))) {
        return Err("the part before the slash must be a DNS name of at most 253 characters");
    }
    if name.len() > 63 || !is_word(name, "-_.") {
        return Err(
            "the name must be 1 to 63 letters, digits, '-', '_' or '.', and start and end with a letter or digit",
        );
    }
    Ok(())
}

/// Letters and digits, with ASCII `punctuation` only between them.
pub fn is_word(word: &str, punctuation: &str) -> bool {
    let bytes = word.as_bytes();
    bytes.first().is_some_and(u8::is_ascii_alphanumeric)
        && bytes.last().is_some_and(u8::is_ascii_alphanumeric)
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || punctuation.bytes().any(|mark| mark == *byte))
}

/// Bookkeeping of deployment tools. On a pod it would claim a false owner.
pub fn is_bookkeeping(key: &str) -> bool {
    const PREFIXES: [&str; 3] =
        ["kubectl.kubernetes.io/last-applied-configuration", "meta.helm.sh/", "argocd.argoproj.io/"];
    PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}
