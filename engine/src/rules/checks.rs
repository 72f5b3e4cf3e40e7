//! What makes settings playable. Each check holds for scoped values as for the table's.

use super::takes::Takes;
use super::{Key, Rules, RulesError, Scope, Settings, Shield, Value};
use crate::{Face, MAX_NUMBER};

/// Checks all but the opening, which can only be read under rules that have passed.
pub(super) fn check(rules: &Rules) -> Result<(), RulesError> {
    let settings = rules.settings();
    let keys = Key::ALL.iter().copied().chain(settings.scoped_keys());
    keys.clone().try_for_each(|key| check_range(key, settings))?;
    keys.clone().try_for_each(|key| check_offsets(key, settings))?;
    if settings.last_six_lost && settings.max_extra_pops == Some(0) {
        return Err(RulesError::EverySixLost);
    }
    if rules.faces().iter().all(|&face| face == Face::Shield) && settings.shield == Shield::Forced {
        return Err(RulesError::OnlyShields);
    }
    check_dice(rules)?;
    check_slides(settings)?;
    for key in keys {
        match key.unscoped() {
            Key::EntryRolls => check_entry(key, rules)?,
            Key::PegsToWin => check_goal(key, settings)?,
            _ => (),
        }
    }
    Ok(())
}

fn check_range(key: Key, settings: &Settings) -> Result<(), RulesError> {
    let value = settings.value(key);
    match key.takes().allows(&value) {
        true => Ok(()),
        false => Err(RulesError::value(key, &value.to_toml())),
    }
}

fn check_offsets(key: Key, settings: &Settings) -> Result<(), RulesError> {
    let offsets: Vec<u8> = match key.takes() {
        Takes::Offsets { .. } => settings.value(key).numbers().collect(),
        Takes::Slides => settings.slides.iter().map(|slide| slide.offset).collect(),
        _ => return Ok(()),
    };
    let track = settings.track;
    let beyond_side = offsets.into_iter().find(|&offset| offset >= track / 4);
    beyond_side.map_or(Ok(()), |offset| Err(RulesError::Offset { key, offset, track }))
}

fn check_dice(rules: &Rules) -> Result<(), RulesError> {
    if let Some(pop) = rules.sides().find(|pop| pop.second_number() > Some(MAX_NUMBER)) {
        return Err(RulesError::NumberTooLarge { face: pop.face, number: pop.number });
    }
    let (number, track) = (rules.largest_number(), rules.settings().track);
    if number >= track { Err(RulesError::WholeLap { number, track }) } else { Ok(()) }
}

fn check_entry(key: Key, rules: &Rules) -> Result<(), RulesError> {
    let is_given = |roll| rules.sides().any(|pop| pop.numbers().any(|number| number == roll));
    let may_enter = rules.settings().value(key).numbers().any(is_given);
    if may_enter { Ok(()) } else { Err(RulesError::NoEntry(key)) }
}

/// One move may set off one slide or one warp, and never a chain of them.
fn check_slides(settings: &Settings) -> Result<(), RulesError> {
    let Settings { slides, warp_spaces, track, .. } = settings;
    let slides_at = |offset| slides.iter().filter(|slide| slide.offset == offset).count();
    for &slide in slides {
        let start = slide.offset;
        let end = (start.cast_signed() + slide.steps).rem_euclid((track / 4).cast_signed()) as u8;
        let (clash, offset) = match () {
            () if slides_at(start) > 1 => ("begins on another slide", start),
            () if warp_spaces.contains(&start) => ("begins on the warp", start),
            () if slides_at(end) > 0 => ("ends on the slide", end),
            () if warp_spaces.contains(&end) => ("ends on the warp", end),
            () => continue,
        };
        return Err(RulesError::SlideClash { slide, clash, offset });
    }
    Ok(())
}

fn check_goal(key: Key, settings: &Settings) -> Result<(), RulesError> {
    let (Value::Number(wanted), pegs) = (settings.value(key), settings.pegs) else { return Ok(()) };
    let has_own_goal =
        |&seat: &Scope| key.in_scope(seat).is_some_and(|own| settings.value(own) != Value::UNSET);
    let is_anyones = key.scope().is_some() || !Scope::SEATS.iter().all(has_own_goal);
    if wanted > pegs {
        Err(RulesError::TooManyToWin { key, wanted, pegs })
    } else if wanted < pegs && settings.teams && is_anyones {
        Err(RulesError::TeamsNeedAllPegs(key))
    } else {
        Ok(())
    }
}
