//! Standard output, standard error and the exit code.

use std::io::{self, Write};

pub const REFUSED: u8 = 1;
pub const FAILED: u8 = 2;

/// Why a command could not do its job.
pub type Failure = String;

pub fn print(text: &str) -> Result<(), Failure> {
    print_with(|output| output.write_all(text.as_bytes()))
}

pub fn print_each(mut texts: impl Iterator<Item = String>) -> Result<(), Failure> {
    print_with(|output| texts.try_for_each(|text| output.write_all(text.as_bytes())))
}

/// Writes to stdout, with colour only where it is wanted. A reader that has seen enough is no error.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut stdout = io::BufWriter::with_capacity(64 << 10, anstream::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}

/// Writes to stderr; if that is closed, there is nobody to tell.
pub fn tell(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}
