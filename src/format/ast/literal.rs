//! Quoted text, which is the same in every input.

#[derive(Clone, Debug)]
pub struct Literal {
    pub text: String,
    /// Whether it counts as a value, which it does unless it is joined to one.
    pub is_value: bool,
}
