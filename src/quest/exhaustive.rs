//! The longest games in dimension 1, over every reply that the referee accepts.

use std::collections::HashMap;

use super::{Answer, Face, Move, Quest, Reply, Salmagundy};
use crate::Budget;

/// Every complex of isolated points among these vertices, the void one too.
fn complexes(quest: &Quest, vertices: &[u32]) -> Vec<Answer> {
    let chosen = |mask: u32| {
        vertices
            .iter()
            .enumerate()
            .filter(move |entry| mask >> entry.0 & 1 != 0)
            .map(|entry| Face::from_slice(&[*entry.1]))
    };
    let changes = (0..1 << vertices.len())
        .map(|mask| quest.complex.replaced_by(chosen(mask).chain([Face::new()])));
    changes
        .chain([quest.complex.replaced_by([])])
        .map(|change| Answer { complex: Some(change), ..Answer::default() })
        .collect()
}

/// New degrees are 1, and no order rises.
fn candidates(state: &Salmagundy) -> Vec<Reply> {
    let choices = match state.pending.as_ref().unwrap() {
        Move::Descend(_) => Vec::new(),
        Move::Tighten(_) => {
            vec![(state.opened, complexes(&state.quests[0], &state.quests[0].complex.vertices()))]
        }
        _ => {
            let choices = |quest: &Quest| {
                let mut answers =
                    complexes(quest, &[quest.complex.vertices(), vec![state.blowups + 1]].concat());
                if quest.stamp.is_none() {
                    let numbers = || {
                        (0..=quest.units).flat_map(|order| {
                            (0..6).map(Some).chain([None]).map(move |label| (order, label))
                        })
                    };
                    let vary = |answer: Answer| {
                        numbers().map(move |(order, label)| Answer {
                            order: Some(Some(order.into())),
                            label: label.map(Into::into),
                            ..answer.clone()
                        })
                    };
                    answers = answers.into_iter().flat_map(vary).collect();
                }
                (quest.number, answers)
            };
            state
                .quests
                .iter()
                .filter(|quest| quest.origin.has_own_complex())
                .map(|quest| choices(quest))
                .collect()
        }
    };
    choices.into_iter().fold(
        vec![Reply::default()],
        |replies, (number, answers): (usize, Vec<Answer>)| {
            let with = |reply: &Reply, answer: &Answer| {
                let mut reply = reply.clone();
                reply.answers.insert(number, answer.clone());
                reply
            };
            replies
                .iter()
                .flat_map(|reply| answers.iter().map(|answer| with(reply, answer)))
                .collect()
        },
    )
}

/// The state, but for the numbers of its quests and vertices.
fn key(state: &Salmagundy) -> String {
    let role = |vertex| {
        state
            .quests
            .iter()
            .map(|quest| {
                (
                    quest.complex.contains(&[vertex]),
                    quest.is_old(vertex),
                    quest.removed.contains(&vertex),
                    quest.sum(&[vertex]),
                )
            })
            .collect()
    };
    let mut roles: Vec<Vec<_>> = state.quests[0].complex.vertices().into_iter().map(role).collect();
    roles.sort();
    format!(
        "{roles:?} {:?}",
        state
            .quests
            .iter()
            .map(|quest| (quest.dimension, quest.units, quest.stamp.is_some()))
            .collect::<Vec<_>>()
    )
}

fn longest(state: &Salmagundy, known: &mut HashMap<String, usize>, budget: &Budget) -> usize {
    if state.is_won() {
        return 0;
    } else if let Some(&length) = known.get(&key(state)) {
        return length;
    }
    let asked = state.play(state.strategy().unwrap(), budget).unwrap();
    let next = match asked.pending {
        None => vec![asked],
        Some(_) => {
            candidates(&asked).iter().filter_map(|reply| asked.reply(reply, budget).ok()).collect()
        }
    };
    let measure = state.measure(budget).unwrap();
    assert!(next.iter().all(|next| next.measure(budget).unwrap() < measure));
    let length = 1 + next.iter().map(|next| longest(next, known, budget)).max().unwrap();
    known.insert(key(state), length);
    length
}

#[test]
fn the_longest_games_have_11_and_33_moves() {
    let lengths = [2, 3].map(|order| {
        longest(&Salmagundy::new(1, 1, order).unwrap(), &mut HashMap::new(), &Budget::default())
    });
    assert_eq!(lengths, [11, 33]);
}
