//! Writes JSON an entry at a time, since a whole document takes ten times its size in memory.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::text::json_escaped;

/// A list whose entries are made as they are written.
pub struct Each<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub fn write_json(output: &mut dyn Write, document: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(Escaping(output), document)?;
    output.write_all(b"\n")
}

struct Escaping<'a>(&'a mut dyn Write);

/// Each call brings whole characters, and a string is cut only at its escapes.
impl Write for Escaping<'_> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        // GitHub's runner obeys `##[command]` anywhere in a line of a job's log.
        let safe = json_escaped(&String::from_utf8_lossy(json)).replace("##[", "##\\u005b");
        self.0.write_all(safe.as_bytes()).map(|()| json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
