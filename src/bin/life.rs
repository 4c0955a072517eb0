//! The `life` program.

fn main() -> std::process::ExitCode {
    life_and_spider::cli::life::main()
}
