//! Reads a statement into an outline.
