//! A corpus just large enough to learn rules from.

use std::fmt::Write;

use crate::sandbox::words;

/// Each group of sentences is said of the same people and things.
pub fn corpus() -> String {
    let people = [
        "farmer doctor teacher sailor nurse pilot",
        "poet monk widow student priest soldier",
        "king queen duke prince general bishop",
        "boy girl baker driver clerk singer",
    ];
    let things = [
        "horse boat house car lamp table",
        "novel poem essay letter play story",
        "city castle island province village harbor",
        "game race match contest bet prize",
    ];
    let sentences: [&[&str]; 4] = [
        &["The X has bought the Y.", "The X has paid for the Y."],
        &["The X owns the Y.", "The Y belongs to the X."],
        &["The Y was seized by the X.", "The X took control of the Y."],
        &["The X won the Y.", "The X lost the Y."],
    ];
    let mut text = String::new();
    for ((people, things), sentences) in people.iter().zip(things).zip(sentences) {
        for (x, y) in
            words(people).into_iter().flat_map(|x| words(things).into_iter().map(move |y| (x, y)))
        {
            for sentence in sentences {
                writeln!(text, "{}\n", sentence.replace('X', x).replace('Y', y)).unwrap();
            }
        }
    }
    text
}
