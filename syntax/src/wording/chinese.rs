//! Shows a tree as a Chinese sentence.

use crate::chinese::is_han;
use crate::lists::among;
use crate::{Dep, Pos, Relation, Trait, Tree};

/// Markers that follow their phrase: 在桌子上.
const POSTPOSITIONS: [char; 14] =
    ['的', '上', '下', '里', '中', '内', '外', '前', '后', '旁', '边', '时', '间', '面'];

/// Determiners that need a classifier before their noun.
const COUNTING: &str = "一 这 那 每 哪 某 几 另一";
/// Trees keep no classifiers. These go with the nouns that end so, and 个 with any other.
const CLASSIFIERS: [(&str, &str); 10] = [
    ("家", "公司 银行 店 医院 厂 企业 社"),
    ("名", "员 生 师 警察 记者"),
    ("只", "猫 狗 鸟 鸡 鸭 羊 兔子 猴子 手"),
    ("本", "书 小说 杂志 词典"),
    ("辆", "车"),
    ("台", "电脑 电视 机器"),
    ("座", "山 桥 楼 城市 岛"),
    ("条", "河 路 街 鱼 船 裙子 裤子"),
    ("张", "桌子 床 纸 票 照片"),
    ("件", "事 事情 衣服 衫"),
];

pub(super) fn sentence(tree: &Tree) -> String {
    let mut words = String::new();
    phrase(Dep::Root.into(), tree, &mut words);
    words
}

/// Adds the words of a phrase, with the function words that were folded into it.
fn phrase(relation: Relation, tree: &Tree, words: &mut String) {
    let markers = match (relation.dep, relation.detail()) {
        (Dep::Conj, "or") => "或",
        (Dep::Conj, "and") if tree.word.pos == Pos::Verb => "，",
        (Dep::Conj, "and") => "和",
        (Dep::Acl, "relcl") => "的",
        (_, "agent") => "被",
        (_, marker) if marker.is_ascii() => "",
        (_, marker) => marker,
    };
    let follows = |marker: &&str| marker.ends_with(POSTPOSITIONS);
    words.extend(markers.split('_').filter(|marker| !follows(marker)));
    let mut children: Vec<_> = tree.children.iter().collect();
    children.sort_by_key(|(role, child)| (place(*role), child.word.span));
    let before = children.partition_point(|(role, _)| place(*role) < Place::Head);
    for (role, child) in &children[..before] {
        phrase(*role, child, words);
        *words += joint(*role, child, tree);
    }

    let (word, has) = (&tree.word, |test: fn(&Relation, &Tree) -> bool| {
        tree.children.iter().any(|(role, child)| test(role, child))
    });
    if word.is(Trait::Passive) && !has(|role, _| role.detail() == "agent") {
        *words += "被";
    }
    *words += if word.form.is_empty() { &word.lemma } else { &word.form };
    if word.is(Trait::Past) && !has(|_, child| child.word.lemma == "不") {
        *words += "了";
    }
    children[before..].iter().for_each(|(role, child)| phrase(*role, child, words));
    words.extend(markers.split('_').filter(follows));
}

/// The classifier, 的 or 地 that trees leave out between a modifier and its head.
fn joint(relation: Relation, modifier: &Tree, head: &Tree) -> &'static str {
    let word = &modifier.word;
    let is_long = word.lemma.chars().filter(|&letter| is_han(letter)).count() > 1;
    let is_phrase = modifier.children.iter().any(|(role, _)| role.dep != Dep::Compound);
    match (relation.dep, word.pos) {
        _ if relation.subtype.is_some() || word.value.is_some() => "",
        (Dep::Det, _) if among(COUNTING, &word.lemma) => classifier(modifier, head),
        (Dep::Amod, Pos::Adj) if is_long || is_phrase => "的",
        (Dep::Compound | Dep::Nmod, Pos::Pron) => "的",
        (Dep::Compound | Dep::Nmod, Pos::Noun | Pos::Propn) if is_phrase => "的",
        (Dep::Advmod, Pos::Adj) if is_long => "地",
        _ => "",
    }
}

/// None where a number or a measure follows the determiner: 这三本书, 这杯水, 每天.
fn classifier(determiner: &Tree, noun: &Tree) -> &'static str {
    let is_measured = !determiner.children.is_empty()
        || noun.child(Dep::Nummod).or(noun.child(Dep::Clf)).is_some()
        || noun.word.pos != Pos::Noun
        || among("天 年 次 种 周 些 人", &noun.word.lemma) && determiner.word.lemma != "一";
    let fits = |endings: &str| endings.split(' ').any(|ending| noun.word.lemma.ends_with(ending));
    let usual = CLASSIFIERS.iter().find(|(_, endings)| fits(endings));
    if is_measured { "" } else { usual.map_or("个", |(classifier, _)| classifier) }
}

/// The places around a head, in the order of Chinese.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Front,
    Subject,
    Before,
    Head,
    Object,
    After,
}

fn place(relation: Relation) -> Place {
    match relation.dep {
        Dep::Advcl | Dep::Dislocated | Dep::Mark => Place::Front,
        Dep::Nsubj | Dep::Csubj => Place::Subject,
        Dep::Compound if relation.detail() == "vv" => Place::Head,
        Dep::Clf | Dep::Flat | Dep::Iobj => Place::Head,
        Dep::Obj => Place::Object,
        Dep::Ccomp | Dep::Xcomp | Dep::Conj | Dep::Parataxis | Dep::Discourse => Place::After,
        _ => Place::Before,
    }
}
