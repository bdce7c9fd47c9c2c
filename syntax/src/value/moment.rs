//! Dates and times of day, of which any part may be unsaid.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Overlap;

/// The numbers that may be years without saying so.
pub(super) const YEARS: RangeInclusive<u16> = 1000..=2100;

/// The parts of a date or a time that were stated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// The first and the last year; negative before the common era.
    pub(super) years: Option<(i16, i16)>,
    pub(super) month: Option<u8>,
    pub(super) day: Option<u8>,
    /// A day and a month of which it is unknown which is which: 01/02/2024.
    pub(super) day_and_month: Option<(u8, u8)>,
    /// Monday is 1.
    pub(super) weekday: Option<u8>,
    /// Minutes past twelve o'clock.
    pub(super) dial: Option<u16>,
    pub(super) afternoon: Option<bool>,
}

impl Moment {
    pub(super) fn year(year: i16) -> Moment {
        Moment::years(year, 1)
    }

    pub(super) fn years(first: i16, count: i16) -> Moment {
        Moment { years: Some((first, first + count - 1)), ..Moment::default() }
    }

    pub(super) fn as_year(&self) -> Option<i16> {
        self.years.map(|(first, _)| first).filter(|&year| *self == Moment::year(year))
    }

    pub(super) fn compare(&self, other: &Moment) -> Overlap {
        let mut parts = self.parts().into_iter().zip(other.parts());
        let differs = parts.any(|(own, other)| own.zip(other).is_some_and(|(a, b)| a != b));
        let apart = differs || self.precedes(other) || other.precedes(self);
        Overlap::new(self.entails(other), other.entails(self), apart)
    }

    fn parts(&self) -> [Option<u16>; 5] {
        let wide = |part: Option<u8>| part.map(u16::from);
        let afternoon = self.afternoon.map(u16::from);
        [wide(self.month), wide(self.day), wide(self.weekday), self.dial, afternoon]
    }

    fn entails(&self, claim: &Moment) -> bool {
        let inside = |(from, to)| self.years.is_some_and(|own| from <= own.0 && own.1 <= to);
        let mut parts = self.parts().into_iter().zip(claim.parts());
        claim.years.is_none_or(inside)
            && claim.day_and_month.is_none_or(|pair| self.day_and_month == Some(pair))
            && parts.all(|(own, claimed)| claimed.is_none() || own == claimed)
    }

    fn precedes(&self, other: &Moment) -> bool {
        self.years.zip(other.years).is_some_and(|((first, last), (next, end))| {
            // Some count the year 2000 to the 20th century.
            let disputed = last.abs_diff(first) == 99 && next == end;
            last.saturating_add(disputed.into()) < next
        })
    }
}

/// After ISO 8601: `1952-03-04`, `--03`, `1950/1959`, `d1` for Monday, `t15:30`.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.years {
            Some((first, last)) if first == last => write!(f, "{first}")?,
            Some((first, last)) => write!(f, "{first}/{last}")?,
            None if self.month.is_some() => write!(f, "-")?,
            None => {}
        }
        for part in self.month.iter().chain(&self.day) {
            write!(f, "-{part:02}")?;
        }
        if let Some((first, second)) = self.day_and_month {
            write!(f, "-{first:02}?{second:02}")?;
        }
        if let Some(weekday) = self.weekday {
            write!(f, "d{weekday}")?;
        }
        if let Some(dial) = self.dial {
            let hour = dial / 60 + if self.afternoon == Some(true) { 12 } else { 0 };
            let doubt = if self.afternoon.is_none() { "?" } else { "" };
            write!(f, "t{hour:02}:{:02}{doubt}", dial % 60)?;
        }
        Ok(())
    }
}
