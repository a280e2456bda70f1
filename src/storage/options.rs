//! Mount options, split the way each driver splits them.

use super::drivers::Protocol;

#[derive(Debug, Default)]
pub struct Options {
    entries: Vec<String>,
    /// Entries that the driver would not understand as written.
    pub malformed: Vec<String>,
}

impl Options {
    pub fn parse<'a>(protocol: Protocol, written: impl Iterator<Item = &'a str>) -> Self {
        let mut options = Self::default();
        let mut after_dash_o = false;
        for entry in written.map(str::trim) {
            match protocol {
                // One option an entry, with or without dashes, and with a space or an equals sign.
                Protocol::S3 if entry.contains(',') && entry.contains("id=") => options.malformed.push(entry.into()),
                Protocol::S3 => options.entries.push(entry.trim_start_matches('-').replacen(' ', "=", 1)),
                // FUSE options go behind `-o`; the others are blobfuse's own flags.
                Protocol::Blobfuse => {
                    for word in entry.split_whitespace() {
                        if after_dash_o || word.starts_with("--") {
                            options.entries.extend(word.trim_start_matches('-').split(',').map(String::from));
                        } else if word.starts_with("uid=") || word.starts_with("gid=") || word == "allow_other" {
                            options.malformed.push(word.into());
                        }
                        after_dash_o = word == "-o";
                    }
                }
                _ if entry.split(',').any(|option| option.trim().contains(' ') && option.contains("id=")) => {
                    options.malformed.push(entry.into());
                }
                // gcsfuse also takes the keys of its configuration file, as `file-system:uid:1001`.
                Protocol::Gcsfuse => options.entries.extend(entry.split(',').map(str::trim).map(|option| {
                    option.strip_prefix("file-system:").map_or_else(|| option.into(), |key| key.replacen(':', "=", 1))
                })),
                _ => options.entries.extend(entry.split(',').map(|option| option.trim().to_owned())),
            }
        }
        options
    }

    /// The last value of an option; the empty one for a flag.
    pub fn get(&self, name: &str) -> Option<&str> {
        let mut pairs = self.entries.iter().map(|entry| entry.split_once('=').unwrap_or((entry, "")));
        pairs.rfind(|(key, _)| *key == name).map(|(_, value)| value.trim())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.has(name))
    }
}
