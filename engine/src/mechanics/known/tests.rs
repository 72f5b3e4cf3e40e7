use super::*;
use crate::Preset;
use crate::mechanics::Tables;

/// A mismatch would be correct but slow, so no other test would see it.
#[test]
fn each_preset_gets_its_narrowest_kernels() {
    for players in 2..=4 {
        let shape = |preset: Preset| Tables::new(&preset.rules(), players).masks.shape;
        assert_eq!(shape(Preset::Classic), shape::CLASSIC);
        assert_eq!(shape(Preset::Edition2024), shape::EDITION_2024);
        assert_eq!(shape(Preset::Warp), shape::WARP);
        assert_eq!(shape(Preset::Maedn), shape::LONG_PLAIN_DIE);
    }
}
