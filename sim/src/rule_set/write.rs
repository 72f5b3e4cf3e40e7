//! From a rule set to the text of a rule file.

use toml_writer::{ToTomlValue, TomlStringBuilder};
use trouble_engine::Key;

use super::{RuleSet, VERSION};

impl RuleSet {
    /// A rule file with the name and the settings [to store](trouble_engine::Settings::to_store),
    /// which [`from_toml`](Self::from_toml) reads.
    pub fn to_toml(&self) -> String {
        let settings = self.rules.settings().to_store();
        settings.iter().fold(self.heading(), |text, setting| text + &self.line(setting.key))
    }

    /// The same for people to edit, with every setting, its meaning and its values.
    pub fn to_commented_toml(&self) -> String {
        let intro = "# Rules for Trouble. Play them with: sim --bots greedy,random --rules FILE\n";
        Key::ALL.iter().fold(intro.to_owned() + &self.heading(), |text, &key| {
            format!("{text}\n# {}\n# Takes {}.\n{}", key.meaning(), key.values(), self.line(key))
        })
    }

    fn heading(&self) -> String {
        let name = TomlStringBuilder::new(&self.name).as_basic().to_toml_value();
        format!("version = {VERSION}\nname = {name}\n")
    }

    fn line(&self, key: Key) -> String {
        format!("{key} = {}\n", self.rules.settings().get(key))
    }
}
