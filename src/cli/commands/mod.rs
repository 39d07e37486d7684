//! One file a command.

pub mod corpus;
pub mod doctor;
pub mod export;
pub mod generate;
pub mod infer;
pub mod init;
pub mod list;
pub mod regen;
pub mod run;
pub mod show;
pub mod shrink;
pub mod solve;
pub mod test;
pub mod validate;
