//! The `peteqs` command.

fn main() -> std::process::ExitCode {
    peteqs::cli::main()
}
