//! The `sim` command.

fn main() -> std::process::ExitCode {
    trouble_sim::main(trouble_bots::Registry::standard())
}
