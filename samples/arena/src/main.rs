//! Starts Arena. `--help` lists its flags.

fn main() -> std::process::ExitCode {
    arena::app().command_line().run(arena::Play::default)
}
