//! The values that rows are made of, and how each is saved and read again.

use super::NotableFor;
use crate::explanation::{ALL_KINDS, Kind};
use crate::sheet::Line;
use crate::stats::Estimate;
use crate::table::rounded;
use crate::{Cell, Metric};

/// What the files need from the manifest.
pub(super) struct Context<'a> {
    pub(super) bots: &'a [String],
    pub(super) seed: u64,
    pub(super) is_luck_adjusted: bool,
}

/// A value that takes up one or more columns.
pub(super) trait Stored: Sized {
    fn cells(&self, context: &Context) -> Vec<Cell>;

    fn read(line: Line, columns: &[&str], context: &Context) -> Result<Self, String>;

    /// Drops the digits that saving would.
    fn round(&mut self) {}
}

/// A place in the tournament's list of bots, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bot(pub(super) usize);

/// The seed, which is read from the manifest since a spreadsheet rounds a long one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seed;

/// An estimate from 0 to 1, if anything could be measured.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share(pub(super) Option<Estimate>);

/// A value whose columns are there only if the luck was taken out. Their names begin alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Luckless<T>(pub(super) Option<T>);

impl Context<'_> {
    pub(super) fn has_column(&self, name: &str) -> bool {
        self.is_luck_adjusted || !name.starts_with("adjusted_")
    }
}

impl<T: Stored> Stored for Luckless<T> {
    fn cells(&self, context: &Context) -> Vec<Cell> {
        self.0.iter().flat_map(|value| value.cells(context)).collect()
    }

    fn read(line: Line, columns: &[&str], context: &Context) -> Result<Self, String> {
        context.is_luck_adjusted.then(|| T::read(line, columns, context)).transpose().map(Self)
    }

    fn round(&mut self) {
        self.0.iter_mut().for_each(T::round);
    }
}

/// A kind of decision, or all of them together.
impl Stored for Option<Kind> {
    fn cells(&self, _: &Context) -> Vec<Cell> {
        vec![Cell::text(self.map_or(ALL_KINDS, Kind::name))]
    }

    fn read(line: Line, columns: &[&str], _: &Context) -> Result<Self, String> {
        let names = Kind::ALL.into_iter().map(Kind::name).chain([ALL_KINDS]);
        Ok(Kind::ALL.get(line.choice(columns[0], names)?).copied())
    }
}

impl Stored for Metric {
    fn cells(&self, _: &Context) -> Vec<Cell> {
        vec![Cell::text(self.name())]
    }

    fn read(line: Line, columns: &[&str], _: &Context) -> Result<Self, String> {
        Ok(Self::OF_BOTS[line.choice(columns[0], Self::OF_BOTS.iter().map(|it| it.name()))?])
    }
}

impl Stored for NotableFor {
    fn cells(&self, _: &Context) -> Vec<Cell> {
        vec![Cell::text(Self::NAMES[*self as usize])]
    }

    fn read(line: Line, columns: &[&str], _: &Context) -> Result<Self, String> {
        Ok(Self::ALL[line.choice(columns[0], Self::NAMES.into_iter())?])
    }
}

impl Stored for u64 {
    fn cells(&self, _: &Context) -> Vec<Cell> {
        vec![Cell::Count(*self)]
    }

    fn read(line: Line, columns: &[&str], _: &Context) -> Result<Self, String> {
        const MORE_THAN_ANY_RUN: u64 = 1 << 53;
        match line.count(columns[0])? {
            MORE_THAN_ANY_RUN.. => Err(format!("`{}` is too large", columns[0])),
            count => Ok(count),
        }
    }
}

impl Stored for bool {
    fn cells(&self, _: &Context) -> Vec<Cell> {
        vec![Cell::Count((*self).into())]
    }

    fn read(line: Line, columns: &[&str], _: &Context) -> Result<Self, String> {
        Ok(line.count(columns[0])? != 0)
    }
}

/// A figure from 0 to 1 that is always known.
impl Stored for f64 {
    fn cells(&self, _: &Context) -> Vec<Cell> {
        vec![Cell::Figure(*self)]
    }

    fn read(line: Line, columns: &[&str], _: &Context) -> Result<Self, String> {
        let figure = line.figure(columns[0])?.filter(|figure| (0.0..=1.0).contains(figure));
        figure.ok_or_else(|| format!("`{}` should be a number from 0 to 1", columns[0]))
    }

    fn round(&mut self) {
        *self = rounded(*self).unwrap_or(*self);
    }
}

impl Stored for String {
    fn cells(&self, _: &Context) -> Vec<Cell> {
        vec![Cell::text(self)]
    }

    fn read(line: Line, columns: &[&str], _: &Context) -> Result<Self, String> {
        line.text(columns[0]).map(str::to_owned)
    }
}

impl Stored for Seed {
    fn cells(&self, context: &Context) -> Vec<Cell> {
        vec![Cell::Count(context.seed)]
    }

    fn read(_: Line, _: &[&str], _: &Context) -> Result<Self, String> {
        Ok(Self)
    }
}

impl Stored for Bot {
    fn cells(&self, context: &Context) -> Vec<Cell> {
        vec![Cell::text(&context.bots[self.0])]
    }

    fn read(line: Line, columns: &[&str], context: &Context) -> Result<Self, String> {
        line.choice(columns[0], context.bots.iter().map(String::as_str)).map(Self)
    }
}

/// A bot, or all of them together.
impl Stored for Option<Bot> {
    fn cells(&self, context: &Context) -> Vec<Cell> {
        self.map_or_else(|| vec![Cell::Empty], |bot| bot.cells(context))
    }

    fn read(line: Line, columns: &[&str], context: &Context) -> Result<Self, String> {
        let is_named = !line.text(columns[0])?.is_empty();
        is_named.then(|| Bot::read(line, columns, context)).transpose()
    }
}

impl Stored for Option<Estimate> {
    fn cells(&self, _: &Context) -> Vec<Cell> {
        Cell::estimate(*self).into()
    }

    fn read(line: Line, columns: &[&str], _: &Context) -> Result<Self, String> {
        let [name, from, to] = [columns[0], columns[1], columns[2]];
        match (line.figure(name)?, line.figure(from)?, line.figure(to)?) {
            (None, None, None) => Ok(None),
            (Some(value), None, None) => Ok(Some(Estimate { value, interval: None })),
            (Some(value), Some(low), Some(high)) if (low..=high).contains(&value) => {
                Ok(Some(Estimate { value, interval: Some((low, high)) }))
            }
            _ => Err(format!("`{name}` should lie from `{from}` to `{to}`")),
        }
    }

    fn round(&mut self) {
        if let Some(Estimate { value, interval }) = self {
            let bounds = interval.iter_mut().flat_map(|(low, high)| [low, high]);
            bounds.chain([value]).for_each(Stored::round);
        }
    }
}

impl Stored for Share {
    fn cells(&self, context: &Context) -> Vec<Cell> {
        self.0.cells(context)
    }

    fn read(line: Line, columns: &[&str], context: &Context) -> Result<Self, String> {
        let share = Option::<Estimate>::read(line, columns, context)?;
        if share.is_some() {
            columns.iter().try_for_each(|&column| f64::read(line, &[column], context).map(drop))?;
        }
        Ok(Self(share))
    }

    fn round(&mut self) {
        self.0.round();
    }
}
