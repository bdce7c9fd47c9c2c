//! Finds the values of a Chinese sentence, whose numbers the segmenter has kept whole.

mod number;

use super::amount::Bound;
use super::unit::Unit;
use super::{Amount, Mention, Moment, Value};
use crate::chinese::counts_individuals;
use crate::lists::among;
use crate::{Pos, Token};
pub(crate) use number::is_numeral;
use number::number;

const BOUNDS_BEFORE: [(&str, Bound); 7] = [
    ("约 大约 大概", Bound::About),
    ("近 将近 接近", Bound::Nearly),
    ("超过 逾 多于 超", Bound::Above),
    ("至少 最少 不少于", Bound::AtLeast),
    ("不到 不足 少于", Bound::Below),
    ("最多 至多", Bound::AtMost),
    ("正好 恰好 整整", Bound::Exactly),
];
const BOUNDS_AFTER: [(&str, Bound); 3] =
    [("左右 上下", Bound::About), ("以上", Bound::AtLeast), ("以下 以内", Bound::AtMost)];
/// Words, and their symbol in the table of units.
const UNITS: &str = "毫米:mm 厘米:cm 米:m 公里:km 千米:km 英里:mi 英尺:ft 平方米:m2 公顷:ha \
    平方公里:km2 毫升:ml 升:l 立方米:m3 毫克:mg 克:g 公斤:kg 千克:kg 吨:t 磅:lb 摄氏度:°c 度:degree \
    千瓦:kw 秒:s 分钟:min 小时:h 天:day 周:week 星期:week 年:year 元:cny 人民币:cny 美元:usd \
    欧元:eur 英镑:gbp 日元:jpy 港元:hkd 港币:hkd 百分点:point";

/// The values of a sentence, in order and without overlap.
pub(crate) fn find(tokens: &[Token]) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    for at in 0..tokens.len() {
        let free = mentions.last().map_or(0, |last| last.tokens.end);
        if at >= free && tokens[at].lemma.contains(is_numeral) {
            mentions.extend(date(tokens, at).or_else(|| amount(tokens, at, at > free)));
        }
    }
    mentions
}

pub(crate) fn is_unit(word: &str) -> bool {
    unit(word).is_some()
}

fn unit(word: &str) -> Option<Unit> {
    let symbol = UNITS.split(' ').find_map(|entry| entry.strip_prefix(word)?.strip_prefix(':'));
    symbol.map(Unit::named)
}

/// 2008年8月8日, or any stretch of it, or a day of the week.
fn date(tokens: &[Token], start: usize) -> Option<Mention> {
    let mut end = start;
    let mut part = |suffixes: &[&str], range: std::ops::RangeInclusive<f64>| {
        let word = tokens.get(end)?.lemma.as_str();
        let digits = suffixes.iter().find_map(|suffix| word.strip_suffix(suffix))?;
        let (found, _) = number(digits).filter(|(found, _)| range.contains(found))?;
        end += 1;
        Some(found as i16)
    };
    let mut moment = Moment {
        years: part(&["年"], 1000.0..=2100.0).map(|year| (year, year)),
        month: part(&["月", "月份"], 1.0..=12.0).map(|month| month as u8),
        day: part(&["日", "号"], 1.0..=31.0).map(|day| day as u8),
        ..Moment::default()
    };
    let weekday = tokens.get(end).and_then(|token| {
        number(["星期", "周", "礼拜"].iter().find_map(|week| token.lemma.strip_prefix(week))?)
    });
    moment.weekday = weekday.map(|(day, _)| day as u8).filter(|day| (1..=6).contains(day));
    end += usize::from(moment.weekday.is_some());
    (end > start).then_some(Mention {
        value: Value::Moment(moment),
        tokens: start..end,
        core: start,
    })
}

fn amount(tokens: &[Token], core: usize, may_have_bound: bool) -> Option<Mention> {
    let token = &tokens[core];
    let word = |at: usize| tokens.get(at).map_or("?", |token| token.lemma.as_str());
    // 一 is mostly an article, and 千万 an adverb.
    if token.pos == Pos::Det || token.pos != Pos::Num && among("一 千万 万一 百 千", &token.lemma)
    {
        return None;
    }
    let digits = token.lemma.replace(['多', '余'], "");
    let mut bound = if digits.len() < token.lemma.len() { Bound::Above } else { Bound::Plain };
    let percentage = digits.strip_prefix("百分之").or(digits.strip_suffix('%'));
    let (digits, mut own) = match (digits.strip_prefix('第'), percentage) {
        (Some(rank), _) => (rank, Unit::RANK),
        (_, Some(share)) => (share, Unit::named("%")),
        _ => (digits.as_str(), Unit::COUNT),
    };
    let (number, place) = number(digits)?;

    let mut run = core..core + 1;
    run.end += usize::from(counts_individuals(word(run.end)));
    let months = (run.len() == 2 && word(run.end) == "月").then(|| Unit::named("month"));
    if let Some(unit) = months.or_else(|| unit(word(run.end))).filter(|_| own == Unit::COUNT) {
        (own, run.end) = (unit, run.end + 1);
    }
    let stated = |bounds: &[(&str, Bound)], at| {
        bounds.iter().find(|(list, _)| among(list, word(at))).map(|&(_, bound)| bound)
    };
    if let Some(before) = may_have_bound.then(|| stated(&BOUNDS_BEFORE, core - 1)).flatten() {
        (bound, run.start) = (before, core - 1);
    } else if let Some(after) = stated(&BOUNDS_AFTER, run.end) {
        (bound, run.end) = (after, run.end + 1);
    }
    let value = Value::Amount(Amount { number, bound, place, unit: own, other_unit: None });
    Some(Mention { value, tokens: run, core })
}
