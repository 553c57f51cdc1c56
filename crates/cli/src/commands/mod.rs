//! The subcommands about English commands.
//!
//! `ask`, `parse`, `score` and `serve` are one subcommand each. `ask` and `parse` take their sentences from `input`.
//! `score` can ask another model through `endpoint`, and both time their answers with `timing`. `http` holds the
//! connections and errors of `serve`.

pub mod ask;
mod endpoint;
mod http;
mod input;
pub mod parse;
pub mod score;
pub mod serve;
mod timing;
