//! `cargo xtask ship` and `cargo xtask run --web`.

fn main() -> std::process::ExitCode {
    bluetick_tools::main()
}
