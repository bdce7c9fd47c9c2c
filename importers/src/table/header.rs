//! The names of columns, however they are spelled.

/// A name without its letter case, spaces and punctuation.
pub fn folded(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The column that has the earliest of the `wanted` names, which are folded and stand between spaces.
pub fn position(header: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let rank = |name: &str| {
        let name = folded(name);
        wanted.split(' ').position(|wanted| wanted == name)
    };
    let ranked =
        header.iter().enumerate().filter_map(|(at, name)| Some((rank(name.as_ref())?, at)));
    ranked.min().map(|(_, at)| at)
}
