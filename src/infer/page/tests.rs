//! Tests on statements written for them.
