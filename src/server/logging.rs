//! Logs on stderr: JSON lines, or readable ones on a terminal. A blocked pipe costs lines, never reviews.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::{FormatEvent, FormatFields, Writer};
use tracing_subscriber::fmt::time::{FormatTime, SystemTime};
use tracing_subscriber::fmt::{FmtContext, MakeWriter};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::registry::LookupSpan;

use crate::text::json_escaped;

const MAX_BUFFERED_BYTES: usize = 2 << 20;
/// Lines are written in batches, since a system call for each would cost a fifth of a review.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// These fields hold JSON already, and stand in the line as it is.
const JSON_FIELDS: [&str; 2] = ["findings", "patch"];

#[derive(Default)]
struct Buffer {
    state: Mutex<State>,
    changed: Condvar,
    dropped: Counter,
}

#[derive(Default)]
struct State {
    bytes: Vec<u8>,
    is_writing: bool,
}

#[derive(Clone)]
pub struct Log(Arc<Buffer>);

pub fn start(level: Level) -> io::Result<Log> {
    let log = Log(Arc::default());
    let buffer = log.0.clone();
    std::thread::Builder::new().name("log".to_owned()).spawn(move || buffer.write_for_ever())?;
    // Libraries may log whole responses; their errors reach our own lines.
    let targets = Targets::new().with_target("podmend", level);
    let builder = tracing_subscriber::fmt().with_max_level(level).with_writer(log.clone());
    let installed = if io::stderr().is_terminal() {
        let has_colour = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        tracing::subscriber::set_global_default(builder.with_ansi(has_colour).with_target(false).finish().with(targets))
    } else {
        tracing::subscriber::set_global_default(builder.event_format(JsonLine).finish().with(targets))
    };
    installed.map_err(io::Error::other)?;
    // A panic's own message may quote the object.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(ToString::to_string), "panicked; this is a bug")
    }));
    Ok(log)
}

impl Log {
    pub fn dropped_lines(&self) -> Counter {
        self.0.dropped.clone()
    }

    /// Waits a moment for what is buffered to be written.
    pub fn flush(&self) {
        let is_busy = |state: &mut State| state.is_writing || !state.bytes.is_empty();
        drop(self.0.changed.wait_timeout_while(self.0.lock(), Duration::from_secs(1), is_busy));
    }
}

impl Buffer {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_for_ever(&self) {
        // Both have their full size from the start: growing in a review's thread would pin that review's memory.
        let mut batch = Vec::with_capacity(MAX_BUFFERED_BYTES);
        self.lock().bytes.reserve_exact(MAX_BUFFERED_BYTES);
        loop {
            let waited = self.changed.wait_while(self.lock(), |state| state.bytes.is_empty());
            let mut state = waited.unwrap_or_else(PoisonError::into_inner);
            std::mem::swap(&mut state.bytes, &mut batch);
            state.is_writing = true;
            drop(state);
            if io::stderr().write_all(&batch).is_err() {
                self.dropped.inc_by(batch.iter().map(|byte| u64::from(*byte == b'\n')).sum());
            }
            batch.clear();
            std::thread::sleep(BATCH_TIME);
            self.lock().is_writing = false;
            self.changed.notify_all();
        }
    }
}

impl<'a> MakeWriter<'a> for Log {
    type Writer = &'a Self;

    fn make_writer(&'a self) -> &'a Self {
        self
    }
}

/// Each call brings one whole line.
impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let escaped = escaped(line);
        let mut state = self.0.lock();
        if state.bytes.len() + escaped.len() > MAX_BUFFERED_BYTES {
            self.0.dropped.inc();
        } else {
            state.bytes.extend_from_slice(&escaped);
            if !state.is_writing {
                self.0.changed.notify_all();
            }
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Both forms of a line have the controls below the space escaped already, and leave the rest as they are.
fn escaped(line: &[u8]) -> Cow<'_, [u8]> {
    if line.is_ascii() && !line.contains(&0x7f) {
        return line.into();
    }
    json_escaped(&String::from_utf8_lossy(line)).into_bytes().into()
}

/// tracing-subscriber's own JSON would turn a patch into one escaped string.
struct JsonLine;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for JsonLine {
    fn format_event(&self, _: &FmtContext<S, N>, mut writer: Writer, event: &Event) -> fmt::Result {
        writer.write_str("{\"timestamp\":\"")?;
        SystemTime.format_time(&mut writer)?;
        let mut fields = Fields(Vec::with_capacity(1024));
        fields.push("level", event.metadata().level().as_str());
        event.record(&mut fields);
        writer.write_char('"')?;
        writer.write_str(str::from_utf8(&fields.0).map_err(|_| fmt::Error)?)?;
        writer.write_str("}\n")
    }
}

struct Fields(Vec<u8>);

impl Fields {
    fn key(&mut self, name: &str) {
        for part in [",\"", name, "\":"] {
            self.0.extend_from_slice(part.as_bytes());
        }
    }

    fn push(&mut self, name: &str, value: impl serde::Serialize) {
        self.key(name);
        // Strings and numbers always serialise, and a Vec always takes them.
        let _ = serde_json::to_writer(&mut self.0, &value);
    }
}

impl Visit for Fields {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.push(field.name(), value);
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.push(field.name(), value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.push(field.name(), value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        if JSON_FIELDS.contains(&field.name()) {
            self.key(field.name());
            let _ = write!(self.0, "{value:?}");
        } else {
            self.push(field.name(), format_args!("{value:?}"));
        }
    }
}
