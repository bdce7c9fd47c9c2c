//! Trees made from CoNLL-U: their cores, and their wording.

use rte_syntax::{Dep, Tree, conllu};

/// From words written as `form/POS/head/relation`.
fn tree(words: &str) -> Tree {
    let row = |(id, word): (usize, &str)| {
        let [form, pos, head, relation] = word.split('/').collect::<Vec<_>>()[..] else {
            panic!("{word}")
        };
        format!("{id}\t{form}\t{form}\t{pos}\t_\t_\t{head}\t{relation}\t_\t_\n")
    };
    let rows: String = (1..).zip(words.split_whitespace()).map(row).collect();
    Tree::of(&conllu::read(rows.as_bytes()).unwrap().sentences[0]).unwrap()
}

#[test]
fn chinese_is_worded_with_its_classifiers_and_particles() {
    let sentences = [
        "这/DET/3/det 家/PART/1/clf 银行/NOUN/5/nmod 的/PART/3/case 经理/NOUN/0/root",
        "一/DET/5/det 个/PART/1/clf 漂亮/ADJ/5/amod 的/PART/3/mark 女孩/NOUN/0/root",
        "他/PRON/4/nsubj 高兴/ADJ/4/advmod 地/PART/2/mark 买/VERB/0/root 新/ADJ/6/amod 书/NOUN/4/obj",
        "我/PRON/3/compound 的/PART/1/case 朋友/NOUN/0/root",
        "这/DET/4/det 三/NUM/4/nummod 本/PART/2/clf 书/NOUN/0/root",
        "那/DET/3/det 杯/NOUN/1/clf 水/NOUN/0/root",
        "每/DET/2/det 天/NOUN/0/root",
    ];
    for words in sentences {
        let written: String = words.split(' ').filter_map(|word| word.split('/').next()).collect();
        assert_eq!(tree(words).sentence().replace(' ', ""), written);
    }
}

#[test]
fn the_core_of_a_phrase_says_which_thing_it_is() {
    let english = "the/DET/2/det mayor/NOUN/0/root of/ADP/4/case Oslo/PROPN/2/nmod in/ADP/6/case \
        Norway/PROPN/4/nmod who/PRON/8/nsubj resign/VERB/2/acl:relcl";
    assert_eq!(tree(english).core().sentence(), "the mayor of Oslo");
    let chinese =
        "辞职/VERB/5/acl:relcl 的/PART/1/mark 银行/NOUN/5/nmod 的/PART/3/case 经理/NOUN/0/root";
    assert_eq!(tree(chinese).core().sentence(), "银行的经理");
}

#[test]
fn a_verb_is_one_word_with_all_its_particles() {
    let verb =
        tree("come/VERB/0/root on/ADP/1/compound:prt In/ADP/1/compound:prt now/ADV/1/advmod");
    assert_eq!([&*verb.word.lemma, &*verb.word.form], ["come on in", "come on In"]);
    assert!(verb.children.iter().map(|(relation, _)| relation.dep).eq([Dep::Advmod]));
}

#[test]
fn a_dependent_of_the_copula_stays() {
    let tree = tree("it/PRON/4/nsubj is/AUX/4/cop not/PART/2/advmod red/ADJ/0/root");
    assert!(tree.children.iter().any(|(_, child)| child.word.lemma == "not"), "{tree}");
}

#[test]
fn a_noun_stays_whatever_its_label() {
    let tree = tree("the/DET/3/det clone/NOUN/3/cc:preconj girl/NOUN/0/root ./PUNCT/3/punct");
    assert_eq!(tree.words().count(), 3, "{tree}");
}
