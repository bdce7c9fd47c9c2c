//! Counts and measures, with their bounds and their precision.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Overlap;
use super::interval::{End, Interval};
use super::moment::YEARS;
use super::unit::Unit;
use crate::{Trait, Traits};

/// The share of a number by which rounding may change it and still be entailed.
const ROUNDING: f64 = 0.05;
/// The share by which the truth may lie from "about" a number without contradicting it.
const VAGUENESS: f64 = 0.25;

/// A number as it was stated, in the unit in which it was stated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amount {
    pub(super) number: f64,
    pub(super) bound: Bound,
    /// The power of ten of the last digit stated: 5 in "2.5 million". Where it is not 0, the
    /// number shows that it was rounded.
    pub(super) place: i8,
    pub(super) unit: Unit,
    /// What else the unit's word may mean: "pounds", "tons".
    pub(super) other_unit: Option<Unit>,
}

/// Where the truth lies from the stated number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Bound {
    Plain,
    Exactly,
    About,
    Nearly,
    Above,
    AtLeast,
    Below,
    AtMost,
    /// Some multiple: "hundreds".
    Several,
    /// A range that ends at this number.
    To(f64),
}

impl Amount {
    pub(super) fn count(number: f64) -> Amount {
        Amount { number, bound: Bound::Plain, place: 0, unit: Unit::COUNT, other_unit: None }
    }

    pub(crate) fn is_count(&self) -> bool {
        self.unit == Unit::COUNT
    }

    pub(super) fn has_four_digits(&self) -> bool {
        self.is_count() && (1e3..1e4).contains(&self.number)
    }

    pub(super) fn as_year(&self) -> Option<i16> {
        let year = self.number as i16;
        (*self == Amount::count(year.into()) && YEARS.contains(&year.cast_unsigned()))
            .then_some(year)
    }

    pub(super) fn traits(&self) -> Traits {
        match self.bound {
            _ if self.unit == Unit::RANK => Traits::empty(),
            Bound::Below | Bound::AtMost => Trait::Amount | Trait::AtMost,
            Bound::Above | Bound::AtLeast => Trait::Amount | Trait::AtLeast,
            Bound::Exactly | Bound::To(_) => Trait::Amount | Trait::Exact,
            _ => Trait::Amount.into(),
        }
    }

    /// An ambiguous unit is read in the way that agrees best, but alike on both sides.
    pub(super) fn compare(&self, other: &Amount) -> Overlap {
        let alike = self.unit == other.unit && self.other_unit == other.other_unit;
        let pairs = self.readings().flat_map(|own| other.readings().map(move |other| (own, other)));
        let pairs = pairs.filter(|(own, other)| !alike || own.unit == other.unit);
        let overlaps = pairs.filter_map(|(own, other)| own.overlap(&other));
        match overlaps.clone().min() {
            Some(Overlap::Within) if { overlaps }.any(|own| own == Overlap::Contains) => {
                Overlap::Unrelated
            }
            best => best.unwrap_or(Overlap::Unrelated),
        }
    }

    fn readings(&self) -> impl Iterator<Item = Amount> + Clone {
        std::iter::once(self.unit).chain(self.other_unit).map(|unit| Amount { unit, ..*self })
    }

    fn overlap(&self, other: &Amount) -> Option<Overlap> {
        (self.unit.base() == other.unit.base()).then(|| {
            let converted = !self.unit.converts_exactly(other.unit);
            let apart = self.possible(converted).misses(other.possible(converted));
            Overlap::new(self.entails(other, converted), other.entails(self, converted), apart)
        })
    }

    fn entails(&self, claim: &Amount, converted: bool) -> bool {
        let radius = match claim.bound {
            Bound::Plain if converted => claim.half_round(),
            Bound::Plain if claim.place != 0 && self.is_finer(claim) => claim.half_step(),
            _ => 0.0,
        };
        let rounded = Interval::around(claim.number, radius.min(ROUNDING * claim.number.abs()));
        claim.stated().holds(self.stated())
            || radius > 0.0 && self.is_point() && claim.in_base(rounded).holds(self.stated())
    }

    fn is_point(&self) -> bool {
        matches!(self.bound, Bound::Plain | Bound::Exactly)
    }

    fn is_finer(&self, other: &Amount) -> bool {
        self.unit.to_base(self.half_step()) < other.unit.to_base(other.half_step())
    }

    /// Half of the last digit stated.
    fn half_step(&self) -> f64 {
        10f64.powi(self.place.into()) / 2.0
    }

    /// Half of the last digit that is not a trailing zero: 50 for 2,500.
    fn half_round(&self) -> f64 {
        let steps = std::iter::successors(Some(10.0), |step| Some(step * 10.0));
        let round = steps.take_while(|step| self.number != 0.0 && self.number % step == 0.0).last();
        round.map_or(0.0, |step| step / 2.0).max(self.half_step())
    }

    /// What the words say.
    fn stated(&self) -> Interval {
        let (number, share) = (self.number, ROUNDING * self.number.abs());
        let near = self.half_round().max(share).min(2.0 * share);
        self.in_base(match self.bound {
            Bound::Plain | Bound::Exactly => Interval::around(number, 0.0),
            Bound::About => Interval(End::at(number - near), End::at(number + near)),
            Bound::Nearly if near == 0.0 => Interval::around(number, 0.0),
            Bound::Nearly => Interval(End::at(number - near), End::below(number)),
            Bound::Above => Interval(End::above(number), End::HIGHEST),
            Bound::AtLeast => Interval(End::at(number), End::HIGHEST),
            Bound::Below => Interval(End::LOWEST, End::below(number)),
            Bound::AtMost => Interval(End::LOWEST, End::at(number)),
            Bound::Several => Interval(End::at(2.0 * number), End::HIGHEST),
            Bound::To(last) => Interval(End::at(number), End::at(last)),
        })
    }

    /// Whatever may be true if the speaker was careless but not wrong.
    fn possible(&self, converted: bool) -> Interval {
        let (number, size) = (self.number, self.number.abs());
        let whole = self.place == 0 && [Unit::COUNT, Unit::RANK].contains(&self.unit);
        self.in_base(match self.bound {
            Bound::Plain if converted || size >= 1e3 && self.as_year().is_none() => {
                let round = self.half_round().min(ROUNDING * size);
                Interval::around(number, round.max(self.half_step()))
            }
            // "More than 20 came" does not deny that 20 came.
            Bound::Plain if whole => Interval(End::at(number), End::below(number + 0.5)),
            Bound::Plain => Interval::around(number, self.half_step()),
            Bound::About | Bound::Nearly => {
                Interval::around(number, (VAGUENESS * size).max(2.0 * self.half_step()))
            }
            Bound::Several => Interval(End::at(number), End::HIGHEST),
            _ => return self.stated(),
        })
    }

    fn in_base(&self, interval: Interval) -> Interval {
        interval.map(|number| self.unit.to_base(number))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Fourteen digits leave out the noise of conversion, and adding zero the sign of -0.
        let tidy = |number: f64| {
            let number = self.unit.to_base(number);
            format!("{number:.13e}").parse().unwrap_or(number) + 0.0
        };
        let sign = match self.bound {
            Bound::Plain | Bound::Exactly | Bound::To(_) => "",
            Bound::About => "~",
            Bound::Nearly => "<~",
            Bound::Above => ">",
            Bound::AtLeast => ">=",
            Bound::Below => "<",
            Bound::AtMost => "<=",
            Bound::Several => ">>",
        };
        write!(f, "{sign}{}", tidy(self.number))?;
        if let Bound::To(last) = self.bound {
            write!(f, "..{}", tidy(last))?;
        }
        if self.is_count() { Ok(()) } else { write!(f, " {}", self.unit.base()) }
    }
}
