//! The subcommands about English commands.

mod endpoint;
pub mod parse;
pub mod score;
pub mod serve;
