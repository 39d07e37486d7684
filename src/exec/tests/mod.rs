//! Tests of the program layer, with real compilers and processes.

mod cache;
pub mod languages;
mod lifetime;
mod limits;
mod precompiled;
mod signatures;
mod specs;
pub mod support;
#[path = "../../../tests/common/toolchain.rs"]
mod toolchain;
pub mod twins;
