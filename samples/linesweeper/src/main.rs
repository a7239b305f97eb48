//! LineSweeper, a falling-block game. `--help` lists its flags.

fn main() -> std::process::ExitCode {
    linesweeper::app().run(linesweeper::Title::default)
}
