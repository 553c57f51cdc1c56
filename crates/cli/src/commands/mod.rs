//! The subcommands about English commands.
//!
//! `parse`, `score` and `serve` are one subcommand each. `score` can ask another model through `endpoint`, and both
//! time their answers with `timing`. `http` holds the connections and errors of `serve`.

mod endpoint;
mod http;
pub mod parse;
pub mod score;
pub mod serve;
mod timing;
