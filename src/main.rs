//! The `mahbousa` program.

fn main() -> std::process::ExitCode {
    mahbousa::cli_main()
}
