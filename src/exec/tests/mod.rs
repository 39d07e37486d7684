//! Tests of the program layer, with real compilers and processes.

mod cache;
mod languages;
mod lifetime;
mod limits;
mod precompiled;
mod safeguards;
mod specs;
mod support;
#[path = "../../../tests/common/toolchain.rs"]
mod toolchain;
mod warm_native;
mod warm_python;
