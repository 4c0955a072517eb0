//! The `spider` program.

fn main() -> std::process::ExitCode {
    life_and_spider::cli::spider::main()
}
