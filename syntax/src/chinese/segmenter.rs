//! Cuts Chinese into words as the parser's treebank does.
//!
//! jieba keeps phrases whole that the treebank cuts, such as 这座, 不会 and 看电视, and it cuts
//! numbers that the treebank keeps. The model's own list of words tells where to cut again.

use std::ops::Range;

use jieba_rs::Jieba;
use rustc_hash::FxHashSet;

use super::{counts_individuals, is_han};
use crate::lists::among;
use crate::value::chinese::{is_numeral, is_unit};

/// Characters that are words by themselves wherever they stand beside another word.
const FREE: &str = "多余地不没很都也还就太最更再又在是有的了着过到把被和与从向对给这那每各该此我你他她它上下里中内外前后时";
/// Verbs of one character that jieba joins to their objects.
const VERBS: &str = "看吃喝买卖打玩穿戴骑坐开做写读听去来爱想要会能用拿弹踢";
const MEASURES: &str = "种 次 群 些 片 堆 圈 遍 杯 瓶 碗 双 对 批 天 年 周 岁 人";
/// The model's list has these, but its parser expects two words.
const DENIED: &str = "是 会 能 可能 在 想 喜欢 知道 应该 愿意 需要";
const LONGEST_WORD: usize = 8;

pub struct Segmenter {
    jieba: Jieba,
    known: FxHashSet<Box<str>>,
}

impl Segmenter {
    /// Takes the words that the model was trained on.
    pub fn new(known: FxHashSet<Box<str>>) -> Segmenter {
        Segmenter { jieba: Jieba::new(), known }
    }

    /// The words of a text in standard spelling, which together are the text.
    pub fn cut<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let mut pieces = Vec::new();
        for token in self.jieba.cut(text, true) {
            self.cut_again(token.word, &mut pieces);
        }
        let (mut words, mut start): (Vec<Range<usize>>, _) = (Vec::new(), 0);
        for piece in pieces {
            let end = start + piece.len();
            match words.last_mut() {
                Some(last) if continues_number(&text[last.clone()], piece, &text[end..]) => {
                    last.end = end;
                }
                _ => words.push(start..end),
            }
            start = end;
        }
        words.into_iter().map(|range| &text[range]).collect()
    }

    fn cut_again<'a>(&self, word: &'a str, pieces: &mut Vec<&'a str>) {
        match self.seam(word) {
            Some(at) => {
                self.cut_again(&word[..at], pieces);
                self.cut_again(&word[at..], pieces);
            }
            None => pieces.push(word),
        }
    }

    /// Where the treebank would cut a word of jieba's.
    fn seam(&self, word: &str) -> Option<usize> {
        let length = word.chars().count();
        if !(2..=LONGEST_WORD).contains(&length) || !word.chars().all(is_han) {
            return None;
        }
        let halves = || word.char_indices().skip(1).map(|(at, _)| word.split_at(at));
        let known = self.known.contains(word);
        let always = |&(left, right): &(&str, &str)| {
            let counts = is_count(left);
            let measure = counts_individuals(right) || among(MEASURES, right) || is_unit(right);
            // 一道, 一面 and 一头 are seldom counts, and 这些 is one word.
            let idiom = right == "些" || left == "一" && among("道 面 度 点 分", right);
            (counts || among("这 那 每 哪 该 某 几", left)) && measure && !idiom
                || left == "不" && among(DENIED, right)
                || right == "在" && among("坐 站 躺 放 住 走 靠 挂", left)
        };
        // 一棵树
        let counted = |&(left, _): &(&str, &str)| {
            let classifier = left.trim_start_matches(|it| is_numeral(it) || "这那另".contains(it));
            classifier.len() < left.len() && counts_individuals(classifier)
        };
        let is_word = |part: &str| self.known.contains(part) || part.chars().all(is_numeral);
        let is_long = |part: &str| part.chars().nth(1).is_some() && is_word(part);
        let plausible = |&(left, right): &(&str, &str)| {
            let (free_left, free_right) = (FREE.contains(left), FREE.contains(right));
            (is_long(left) || free_left || VERBS.contains(left) && length > 2)
                && (is_long(right) || free_right)
                || length == 2 && (free_left || among("在 了 着 的 到 是 上 里 中", right))
        };
        let found = halves().find(always).or_else(|| {
            halves()
                .filter(|_| !known && !is_count(word))
                .filter(|cut| counted(cut) || plausible(cut))
                .last()
        });
        found.map(|(left, _)| left.len())
    }
}

/// 三, 第三, 两百多, 十几.
fn is_count(word: &str) -> bool {
    let digits = word.trim_start_matches('第').trim_end_matches(['多', '余', '几']);
    !digits.is_empty() && digits.chars().all(is_numeral)
}

/// Whether a piece belongs to the number before it: 300万, 1,200, 第三, 百分之五, 2008年.
fn continues_number(before: &str, piece: &str, rest: &str) -> bool {
    let is_number = |text: &str| {
        text.starts_with(is_numeral)
            && text.chars().all(|letter| is_numeral(letter) || ".,点".contains(letter))
    };
    let digits = before.trim_start_matches("百分之").trim_start_matches('第');
    if digits.is_empty() {
        return is_number(piece);
    }
    is_number(digits)
        && match piece {
            "," | "." => rest.starts_with(|next: char| next.is_ascii_digit()),
            "多" | "余" => true,
            "%" | "月" | "月份" | "日" => true,
            "年" => digits.chars().count() == 4 && !digits.contains(['十', '百', '千', '万']),
            _ => is_number(piece),
        }
        || before.ends_with(['多', '余']) && before.starts_with(is_numeral) && among("万 亿", piece)
}
