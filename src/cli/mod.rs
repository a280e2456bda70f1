//! The command line.

mod args;
mod check;
mod connect;
mod explain;
mod outcome;
mod output;
mod scan;
mod seed;
mod serve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Arguments, Command};
use crate::config::Config;
use crate::text::printable;

const REFUSED: u8 = 1;
const FAILED: u8 = 2;

/// Why a command could not do its job.
type Failure = String;

pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Serve(arguments) => serve::run(arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Scan(arguments) => scan::run(&arguments),
        Command::Explain { rule } => explain::run(rule.as_deref()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "podmend", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS)
        }
        Command::SeedWebhooks { registration, webhooks, connection } => seed::run(registration, &webhooks, &connection),
        Command::Schema => print(&format!("{:#}\n", Config::schema().as_value())).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|failure| {
        tell(&format!("error: {}\n", printable(&failure)));
        ExitCode::from(FAILED)
    })
}

fn print(text: &str) -> Result<(), Failure> {
    print_with(|output| output.write_all(text.as_bytes()))
}

fn print_each(mut texts: impl Iterator<Item = String>) -> Result<(), Failure> {
    print_with(|output| texts.try_for_each(|text| output.write_all(text.as_bytes())))
}

/// Writes to stdout, with colour only where it is wanted. A reader that has seen enough is no error.
fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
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
