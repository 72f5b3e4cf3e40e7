//! The whole `sim` command line, with one more bot in it.

use trouble_sim::bots::{Bot, BotError, Registry, Strategy};
use trouble_sim::engine::Decision;

struct Hunter;

impl Bot for Hunter {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        let options = decision.options();
        let capture = options.iter().position(|option| option.victim().is_some());
        Ok(capture.unwrap_or_else(|| decision.luck().pick(options)))
    }
}

fn main() -> std::process::ExitCode {
    let mut registry = Registry::standard();
    let hunter = Strategy::new("hunter", "Captures if it can.", |_, _| Ok(Hunter));
    registry.add(hunter).expect("the name is free");
    trouble_sim::main(registry)
}
