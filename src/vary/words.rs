//! Puts words into the strings of an input: those of a dictionary, or its own.

use rand::prelude::*;

use super::Dictionary;
use crate::model::{CaseRng, Interval};
use crate::patterns::pick;

/// Puts one word of the text in the place of another. Names must often be among those that came before.
pub fn reuse(rng: &mut CaseRng, text: &str) -> Option<String> {
    let mut tokens: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
    let is_word = |&at: &usize| tokens[at].trim_end().len() > 1 && tokens[at].contains(char::is_alphabetic);
    let words: Vec<usize> = (0..tokens.len()).filter(is_word).collect();
    let (from, to) = (*words.choose(rng)?, *words.choose(rng)?);
    let edited = [tokens[from].trim_end(), &tokens[to][tokens[to].trim_end().len()..]].concat();
    tokens[to] = &edited;
    Some(tokens.concat())
}

/// Puts a word from the dictionary into one token of the text. The format may well not allow the result.
pub fn plant(rng: &mut CaseRng, text: &str, dictionary: &Dictionary) -> Option<String> {
    let word: Vec<char> = word(rng, dictionary)?.chars().collect();
    let mut tokens: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
    let at = rng.random_range(0..tokens.len().max(1));
    let token = tokens.get(at)?.trim_end();
    let mut letters: Vec<char> = token.chars().collect();
    let spare = letters.len().checked_sub(word.len());
    let [place, spot] = [letters.len(), spare.unwrap_or(0)].map(|last| {
        let anywhere = rng.random_range(0..=last);
        pick(rng, &[0, last, anywhere, anywhere])
    });
    match rng.random_range(0..6) {
        0 => letters = word,
        1 => drop(letters.splice(place..place, word)),
        // The length stays as it is in the others, since a count elsewhere may fix it.
        2 => letters.iter_mut().zip(word.iter().cycle()).for_each(|(letter, new)| *letter = *new),
        3 => letters.iter_mut().for_each(|letter| *letter = pick(rng, &word)),
        _ => spare.map(|_| letters[spot..][..word.len()].copy_from_slice(&word))?,
    }
    let edited = letters.into_iter().chain(tokens[at][token.len()..].chars()).collect::<String>();
    tokens[at] = &edited;
    Some(tokens.concat())
}

/// A word as it stands, a part of one, two together, or the digits of a number. Never empty.
fn word(rng: &mut CaseRng, dictionary: &Dictionary) -> Option<String> {
    let Some(word) = dictionary.words.choose(rng).filter(|_| rng.random_bool(0.85)) else {
        return dictionary.number(rng, Interval::NATURAL).map(|number| number.to_string());
    };
    let cut = rng.random_range(1..=word.chars().count());
    Some(match rng.random_range(0..10) {
        0 => word.chars().take(cut).collect(),
        1 => word.chars().take(cut).chain(word.chars()).collect(),
        2 | 3 => word.clone() + dictionary.words.choose(rng)?,
        4 if rng.random() => word.to_lowercase(),
        4 => word.to_uppercase(),
        _ => word.clone(),
    })
}
