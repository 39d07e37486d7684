//! A statement in any of its spellings, as sections of sentences.
