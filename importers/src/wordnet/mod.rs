//! WordNet's database files: synsets with their links, and rules between single senses.

mod database;
mod nominalisation;
mod record;
mod rules;

use std::path::Path;

use encoding_rs::Encoding;
use rte_syntax::rule::RuleRelation;

use crate::input::InputError;
use crate::{Importer, Item, Link, Synset};
use database::Database;
use record::Record;
pub(crate) use record::synset_number;
use rules::Rules;

/// The most links and rules together; WordNet 3.0 gives less than a third of this.
const MAX_RELATIONS: usize = 1_000_000;

// The confidence of each kind of pointer between words that have one meaning.
const VERB_ENTAILMENT: f32 = 0.9;
const SATELLITE_TO_HEAD: f32 = 0.7;
const INDIRECT_ANTONYM: f32 = 0.6;
const PART_OF_PLACE: f32 = 0.8;

// Lexicographer files, from lexnames(5).
const NOUN_LOCATION: u32 = 15;
const NOUN_OBJECT: u32 = 17;

/// `rte import wordnet`
pub(crate) const IMPORTER: Importer = Importer {
    name: "wordnet",
    about: "WordNet's database files, as a folder, a .zip or a tar archive, in place of the starter; \
            or the .tab file of the Chinese Open Wordnet",
    read: |path, context| {
        let items = read(path, context.encoding())?;
        Ok(Box::new(items.into_iter().map(crate::Record::Taken).map(Ok)))
    },
};

/// Reads the folder or archive that holds `data.noun`. The items come in a fixed order.
pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Vec<Item>, InputError> {
    let database = database::load(path, encoding)?;
    let (mut items, mut links, mut rules) = (Vec::new(), 0, Rules::default());
    for record in database.values() {
        let synset = synset(record, &database);
        links += synset.links.len();
        items.push(Item::Synset(synset));
        for pointer in &record.pointers {
            rules.add(record, pointer, &database[&pointer.target]);
            if links + rules.count() > MAX_RELATIONS {
                let cause = format!("its links and rules are over the limit of {MAX_RELATIONS}");
                return Err(InputError::new(path.display(), cause));
            }
        }
    }
    items.extend(rules.into_items());
    Ok(items)
}

/// To hundredths: the counts bear no more, and the starter lexicon packs better.
fn rounded(probability: f32) -> f32 {
    (probability * 100.0).round().max(1.0) / 100.0
}

fn synset(record: &Record, database: &Database) -> Synset {
    let mut links = Vec::new();
    let mut link = |synset, relation, strength| links.push(Link { synset, relation, strength });
    let is_place = |record: &Record| {
        matches!(record.lexicographer_file, NOUN_LOCATION | NOUN_OBJECT)
            && record.targets("@i").next().is_some()
    };
    for pointer in &record.pointers {
        let target = &database[&pointer.target];
        match pointer.symbol.as_str() {
            "@" => link(target.number, RuleRelation::Hypernym, 1.0),
            "@i" => link(target.number, RuleRelation::Instance, 1.0),
            "*" => link(target.number, RuleRelation::Entailment, VERB_ENTAILMENT),
            "#p" if is_place(record) && is_place(target) => {
                link(target.number, RuleRelation::Similar, PART_OF_PLACE);
            }
            "&" if record.satellite => {
                link(target.number, RuleRelation::Entailment, SATELLITE_TO_HEAD);
                for opposite in target.targets("!") {
                    link(opposite, RuleRelation::Antonym, INDIRECT_ANTONYM);
                }
            }
            "!" => {
                for opposite in target.targets("&").filter(|similar| database[similar].satellite) {
                    link(opposite, RuleRelation::Antonym, INDIRECT_ANTONYM);
                }
            }
            _ => {}
        }
    }
    let senses = record.members.iter().map(|member| member.sense).collect();
    Synset { number: record.number, senses, links }
}
