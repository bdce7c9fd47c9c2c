//! A model's `config.json`: its architecture, and what its outputs mean.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

/// Longer inputs are dear, and no cross-encoder was trained on them.
const MAX_TOKENS: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Family {
    #[serde(rename = "deberta-v2")]
    Deberta,
    #[serde(rename = "bert")]
    Bert,
    #[serde(rename = "roberta", alias = "xlm-roberta")]
    Roberta,
}

/// The defaults are those of `transformers`.
#[derive(Clone, Deserialize)]
pub struct Config {
    pub model_type: Family,
    pub num_hidden_layers: usize,
    pub num_attention_heads: usize,
    pub max_position_embeddings: usize,
    pub layer_norm_eps: f64,
    #[serde(default)]
    pub position_buckets: i64,
    #[serde(default)]
    max_relative_positions: i64,
    #[serde(default)]
    pad_token_id: Option<usize>,
    #[serde(default)]
    id2label: BTreeMap<usize, String>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Config, Box<dyn std::error::Error>> {
        let json: serde_json::Value = serde_json::from_slice(&std::fs::read(path)?)?;
        let config = Config::deserialize(&json)?;
        let mut kinds = serde_json::to_string(&json["pos_att_type"])?;
        kinds.retain(char::is_alphanumeric);
        let is = |name: &str, wanted: &str| json[name].as_str().is_none_or(|own| own == wanted);
        let mut needs = vec![
            ("hidden_act", is("hidden_act", "gelu")),
            ("position_embedding_type", is("position_embedding_type", "absolute")),
            ("num_attention_heads", config.num_attention_heads > 0),
        ];
        if config.model_type == Family::Deberta {
            needs.extend([
                ("relative_attention", json["relative_attention"] == true),
                ("share_att_key", json["share_att_key"] == true),
                ("position_biased_input", json["position_biased_input"] == false),
                ("norm_rel_ebd", json["norm_rel_ebd"] == "layer_norm"),
                ("pos_att_type", ["p2cc2p", "c2pp2c"].contains(&&*kinds)),
                ("position_buckets", config.position_buckets > 3),
                ("pooler_hidden_act", is("pooler_hidden_act", "gelu")),
                ("conv_kernel_size", json["conv_kernel_size"].as_u64().unwrap_or(0) == 0),
                ("type_vocab_size", json["type_vocab_size"].as_u64().unwrap_or(0) == 0),
            ]);
        }
        match needs.into_iter().find(|(_, is_met)| !is_met) {
            Some((name, _)) => {
                Err(format!("`{name}` is {}, which is not supported", json[name]).into())
            }
            None => Ok(config),
        }
    }

    /// The position of a sequence's first token. RoBERTa counts on from its padding.
    pub fn first_position(&self) -> usize {
        if self.model_type == Family::Roberta { self.pad_token_id.unwrap_or(1) + 1 } else { 0 }
    }

    pub fn max_tokens(&self) -> usize {
        self.max_position_embeddings.saturating_sub(self.first_position()).min(MAX_TOKENS)
    }

    /// The distance that DeBERTa's last bucket stands for.
    pub fn farthest(&self) -> usize {
        let stated = usize::try_from(self.max_relative_positions).ok().filter(|&it| it > 0);
        stated.unwrap_or(self.max_position_embeddings)
    }

    /// For each output, its place among entailment, neutral and contradiction. Models differ in
    /// their order, so only the names can tell.
    pub fn classes(&self) -> Result<Vec<usize>, String> {
        let class = |name: &String| {
            let mut name = name.to_lowercase();
            name.retain(char::is_alphabetic);
            match &*name {
                "entailment" | "entail" | "entails" | "entailed" | "supports" | "supported" => {
                    Some(0)
                }
                "neutral" | "notentailment" | "nonentailment" | "notenoughinfo" => Some(1),
                "contradiction" | "contradict" | "contradicts" | "refutes" | "refuted" => Some(2),
                _ => None,
            }
        };
        let classes = self.id2label.values().map(class).collect::<Option<Vec<_>>>();
        let is_whole = |classes: &Vec<_>| {
            classes.contains(&0)
                && classes.len() > 1
                && self.id2label.keys().copied().eq(0..classes.len())
        };
        classes.filter(is_whole).ok_or_else(|| {
            let names: Vec<_> = self.id2label.values().collect();
            format!("`id2label` must name entailment, neutral and contradiction, but has {names:?}")
        })
    }
}
