//! The subcommands about English commands.
//!
//! `parse`, `score` and `serve` are one subcommand each. `score` can ask another model through `endpoint`, and both
//! time their answers with `timing`.

mod endpoint;
pub mod parse;
pub mod score;
pub mod serve;
mod timing;
