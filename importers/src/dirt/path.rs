//! Dependency paths in Minipar's and in Stanford's notation, as predicates in the trees' scheme.
//!
//! Both alternate words and edges, which rise to the root by `<` and fall from it by `>`:
//! `N:subj:V<find>V:obj:N>solution>N:to:N` and `n<nsubj<v:find:v>dobj>n:solution:n>prep_to>n`.

use rte_syntax::rule::Pattern;
use rte_syntax::{Dep, Pos, Relation, fold};

/// Minipar names an edge after its preposition, so only these tell one from a relation.
const PREPOSITIONS: &str = "about above across after against along alongside amid among around as \
    at before behind below beneath beside between beyond by despite down during except for from \
    in inside into like near of off on onto outside over past per since than through throughout \
    to toward towards under unlike until up upon versus via with within without";

/// Why a path gives no predicate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Malformed,
    /// It has a relation or a word class with no counterpart, or a variable at its root.
    Untranslatable,
}

/// A word of a path; the ends usually have no lemma.
#[derive(Clone, Copy)]
struct Stop<'a> {
    class: &'a str,
    lemma: Option<&'a str>,
}

/// The predicate of a path in lower case, with X at its left end and Y at its right.
pub fn predicate(path: &str) -> Result<Pattern, Unreadable> {
    let parts: Vec<_> = path.split(['<', '>']).map(str::trim).collect();
    let rises_first = path.rfind('<') < path.find('>').or(Some(path.len()));
    let fits = (3..=13).contains(&parts.len()) && parts.len() % 2 == 1 && !parts.contains(&"");
    if !rises_first || !fits {
        return Err(Unreadable::Malformed);
    }
    // Minipar's parts 1, 3, … are bare lemmas and Stanford's bare relations, so look at the others.
    let is_minipar = parts.iter().step_by(2).all(|part| part.split(':').count() == 3)
        && path.matches('<').count() % 2 == 1;
    let (stops, edges) = if is_minipar { minipar(&parts) } else { stanford(&parts)? };
    let root = path.matches('<').count().div_ceil(2);
    translate(&stops, &edges, root).ok_or(Unreadable::Untranslatable)
}

fn minipar<'a>(parts: &[&'a str]) -> (Vec<Stop<'a>>, Vec<&'a str>) {
    let field = |edge: &'a str, at| edge.split(':').nth(at).unwrap_or_default();
    let mut stops = vec![Stop { class: field(parts[0], 0), lemma: None }];
    stops.extend(
        parts.chunks(2).map(|pair| Stop { class: field(pair[0], 2), lemma: pair.get(1).copied() }),
    );
    (stops, parts.iter().step_by(2).map(|edge| field(edge, 1)).collect())
}

fn stanford<'a>(parts: &[&'a str]) -> Result<(Vec<Stop<'a>>, Vec<&'a str>), Unreadable> {
    let stop = |part: &&'a str| match part.split(':').collect::<Vec<_>>()[..] {
        [class] => Ok(Stop { class, lemma: None }),
        [class, lemma, again] if class == again => Ok(Stop { class, lemma: Some(lemma) }),
        _ => Err(Unreadable::Malformed),
    };
    let stops = parts.iter().step_by(2).map(stop).collect::<Result<_, _>>()?;
    Ok((stops, parts.iter().skip(1).step_by(2).copied().collect()))
}

fn translate(stops: &[Stop], edges: &[&str], root: usize) -> Option<Pattern> {
    let left: Vec<_> = (0..root).rev().map(|at| (edges[at], stops[at])).collect();
    let right: Vec<_> = (root..edges.len()).map(|at| (edges[at], stops[at + 1])).collect();
    let mut head = word(stops[root])?;
    let mut arms = Vec::new();
    for (steps, variable) in [(left, "X"), (right, "Y")] {
        if !steps.is_empty() {
            arms.push(arm(&head, &steps, variable)?);
        }
    }
    let subject = Relation::from(Dep::Nsubj);
    // In "Y is solved by X" the agent is the canonical subject.
    if arms.iter().any(|(relation, _)| relation.dep == Dep::Obj) {
        let agents = arms.iter_mut().filter(|(own, _)| *own == Relation::with(Dep::Obl, "by"));
        agents.for_each(|(relation, _)| *relation = subject);
    }
    // Both notations may let an adjective or a noun head its clause, which here the copula does.
    let copular = arms.iter().position(|(own, _)| *own == subject && !head.pos.contains(Pos::Verb));
    let subject = copular.map(|at| arms.remove(at));
    head = arms.into_iter().fold(head, |head, (relation, arm)| head.branch(relation, arm));
    Some(match subject {
        Some((relation, subject)) => {
            Pattern::word("be", Pos::Verb).branch(relation, subject).branch(Dep::Xcomp, head)
        }
        None => head,
    })
}

/// The dependent of `head` that these steps lead through, with prepositions folded into relations.
fn arm(head: &Pattern, steps: &[(&str, Stop)], variable: &str) -> Option<(Relation, Pattern)> {
    let (relation, stop, rest) = match steps {
        [(_, Stop { class: "p" | "prep", lemma }), (_, object), rest @ ..] => {
            (phrase(head, (*lemma)?)?, *object, rest)
        }
        [(edge, stop), rest @ ..] => (relation(head, edge)?, *stop, rest),
        [] => return None,
    };
    let dependent = match (rest, stop.lemma) {
        ([], None) => Pattern::variable(variable),
        ([], Some(_)) => word(stop)?,
        _ => {
            let inner = word(stop)?;
            let (relation, below) = arm(&inner, rest, variable)?;
            inner.branch(relation, below)
        }
    };
    Some((relation, dependent))
}

fn word(stop: Stop) -> Option<Pattern> {
    let pos = match stop.class {
        "v" | "vbe" => Pos::Verb,
        "n" => Pos::Noun,
        "a" => Pos::Adj,
        "r" => Pos::Adv,
        _ => return None,
    };
    stop.lemma.filter(|lemma| !fold(lemma).is_empty()).map(|lemma| Pattern::word(lemma, pos))
}

fn phrase(head: &Pattern, preposition: &str) -> Option<Relation> {
    let dep = if head.pos.contains(Pos::Noun) { Dep::Nmod } else { Dep::Obl };
    let subtype = fold(preposition).replace(' ', "_");
    (!subtype.is_empty()).then(|| Relation::with(dep, &subtype))
}

fn relation(head: &Pattern, edge: &str) -> Option<Relation> {
    let dep = match edge {
        "subj" | "s" | "nsubj" | "xsubj" | "agent" | "by-subj" => Dep::Nsubj,
        "obj" | "obj2" | "dobj" | "nsubjpass" => Dep::Obj,
        "obj1" | "iobj" => return phrase(head, "to"),
        "pred" | "desc" | "xcomp" | "acomp" | "attr" => Dep::Xcomp,
        "ccomp" => Dep::Ccomp,
        "gen" | "poss" => return Some(Relation::with(Dep::Nmod, "poss")),
        "nn" => Dep::Compound,
        "appo" | "appos" => Dep::Appos,
        "amod" => Dep::Amod,
        "advmod" => Dep::Advmod,
        _ => {
            let known = PREPOSITIONS.split(' ').find(|known| *known == edge);
            return phrase(head, edge.strip_prefix("prep_").or(known)?);
        }
    };
    Some(dep.into())
}
