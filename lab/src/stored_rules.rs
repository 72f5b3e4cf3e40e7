//! Rules as JSON.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};
use trouble_engine::{Key, Preset, Rules, Setting, Settings};

/// What a full list of `settings` shows: every key for the whole table, and the scoped keys given.
pub fn keys_of(settings: &Settings) -> impl Iterator<Item = Key> + Clone {
    Key::ALL.iter().copied().chain(settings.scoped_keys())
}

/// Those settings as JSON.
pub fn settings_of(rules: &Rules) -> Map<String, Value> {
    keys_of(rules.settings()).map(|key| field(rules.settings().setting(key))).collect()
}

fn field(setting: Setting) -> (String, Value) {
    let value = serde_json::from_str(&setting.value.to_toml());
    (setting.key.to_string(), value.expect("the TOML of a setting is JSON too"))
}

/// Rules as an object of their settings, in which one that is missing has its default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredRules(pub Rules);

impl Default for StoredRules {
    fn default() -> Self {
        Self(Preset::Classic.rules())
    }
}

impl Serialize for StoredRules {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.settings().to_store().into_iter().map(field))
    }
}

impl<'de> Deserialize<'de> for StoredRules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut settings = Settings::default();
        for (key, value) in Map::deserialize(from)? {
            let key = key.parse().map_err(Error::custom)?;
            settings.set(key, &value.to_string()).map_err(Error::custom)?;
        }
        Rules::new(settings).map(Self).map_err(Error::custom)
    }
}
