fn main() -> std::process::ExitCode {
    podmend::run()
}
