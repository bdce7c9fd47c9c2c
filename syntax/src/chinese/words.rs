//! The function words of Chinese, and what becomes of them in a tree.

use crate::lists::among;
use crate::{Token, Trait, Traits};

/// Classifiers that only count, unlike 杯 in 三杯水, "three cups of water".
const CLASSIFIERS: &str = "个 位 名 只 条 张 本 座 家 辆 台 件 项 所 间 头 匹 棵 朵 支 枝 把 架 艘 部 \
    篇 首 封 幅 颗 粒 块 根 栋 幢 堵 枚 册 份 场 顶 扇 盏 面 道 门 款 笔";

pub fn counts_individuals(word: &str) -> bool {
    among(CLASSIFIERS, word)
}

/// Whether a dependent says nothing that the tree's shape and traits do not.
pub fn is_silent(token: &Token) -> bool {
    !token.lemma.is_ascii()
        && match token.relation.split(':').next().unwrap_or_default() {
            "clf" => counts_individuals(&token.lemma),
            "aux" => among("了 过 着 被 给 所 的 地 得", &token.lemma),
            "case" | "mark" | "discourse" => {
                among("的 地 得 之 了 啊 呀 啦 嘛 呢 哦", &token.lemma)
            }
            _ => false,
        }
}

/// The conjunction as relations spell it in every language.
pub fn coordinator(word: &str) -> Option<&'static str> {
    let lists = [
        ("或 或者 或是 还是 抑或", "or"),
        ("和 与 及 以及 跟 同 并 并且 而 而且 且 又 但 但是", "and"),
    ];
    lists.into_iter().find(|(list, _)| among(list, word)).map(|(_, universal)| universal)
}

/// Aspect and voice. What is complete counts as past; a bare verb has no tense.
pub fn clause_traits(auxiliaries: &[&Token]) -> Traits {
    let of = |auxiliary: &&Token| match auxiliary.lemma.as_str() {
        _ if auxiliary.relation == "aux:pass" => Some(Trait::Passive),
        "了" | "过" => Some(Trait::Past),
        _ => None,
    };
    auxiliaries.iter().filter_map(of).collect()
}
