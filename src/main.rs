//! The `lastknown` command.

fn main() -> std::process::ExitCode {
    lastknown::run()
}
