//! What can be derived from some elements by rules.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::budget::Budget;
use crate::error::Result;

/// Rules that take elements, numbered as they are met, to further elements.
pub(crate) trait Rules {
    /// The number of premises of each rule.
    fn arities(&self) -> Vec<usize>;
    /// The conclusion, if the rule applies.
    fn apply(&mut self, rule: usize, premises: &[u32]) -> Result<Option<u32>>;
    fn is_goal(&mut self, element: u32) -> Result<bool>;
}

/// One line of a derivation: an element, and unless it was given, its rule and premises.
pub(crate) type Derivation = (u32, Option<(usize, Vec<u32>)>);

pub(crate) enum Saturation {
    /// The derivation of a goal, premises first.
    Reached(Vec<Derivation>),
    /// Everything that can be derived. It holds no goal.
    Closed(Vec<u32>),
    /// So many elements were derived before the limit.
    Unfinished(usize),
}

/// Visits the tuples of numbers up to `top` in which `top` occurs, until `visit` gives false.
pub(crate) fn for_each_tuple(
    arity: usize,
    top: usize,
    mut visit: impl FnMut(&[usize]) -> Result<bool>,
) -> Result<bool> {
    // `first` is the first place that holds `top`.
    for first in 0..arity.min(if top == 0 { 1 } else { arity }) {
        let mut tuple = vec![0; arity];
        tuple[first] = top;
        loop {
            if !visit(&tuple)? {
                return Ok(false);
            }
            let Some(place) = (0..arity)
                .find(|&place| place != first && tuple[place] + usize::from(place < first) < top)
            else {
                break;
            };
            tuple[place] += 1;
            (0..place).filter(|&earlier| earlier != first).for_each(|earlier| tuple[earlier] = 0);
        }
    }
    Ok(true)
}

/// Derives elements, oldest premises first, with at most `limit` uses of the rules.
pub(crate) fn saturate(
    rules: &mut dyn Rules,
    given: &[u32],
    limit: usize,
    budget: &Budget,
) -> Result<Saturation> {
    let mut known = IndexMap::<u32, Option<(usize, Vec<u32>)>, FxBuildHasher>::default();
    let (arities, mut goal, mut uses, mut top) = (rules.arities(), None, 0, 0);
    for &element in given {
        known.insert(element, None);
        goal = goal.or(rules.is_goal(element)?.then_some(element));
    }
    while goal.is_none() && top < known.len() {
        for (rule, &arity) in arities.iter().enumerate() {
            let goes_on = for_each_tuple(arity, top, |tuple| {
                budget.spend(4)?;
                let premises: Vec<_> = tuple.iter().map(|&place| known.keys()[place]).collect();
                if let Some(new) =
                    rules.apply(rule, &premises)?.filter(|element| !known.contains_key(element))
                {
                    known.insert(new, Some((rule, premises)));
                    goal = rules.is_goal(new)?.then_some(new);
                }
                uses += 1;
                Ok(goal.is_none() && uses < limit)
            })?;
            match goes_on {
                true => {}
                false if goal.is_some() => break,
                false => return Ok(Saturation::Unfinished(known.len())),
            }
        }
        top += 1;
    }
    let Some(goal) = goal else { return Ok(Saturation::Closed(known.into_keys().collect())) };
    let (mut needed, mut lines) = (rustc_hash::FxHashSet::from_iter([goal]), Vec::new());
    for line in known.into_iter().rev() {
        if needed.contains(&line.0) {
            needed.extend(line.1.iter().flat_map(|step| &step.1));
            lines.push(line);
        }
    }
    lines.reverse();
    Ok(Saturation::Reached(lines))
}
