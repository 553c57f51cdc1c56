//! A program written against the released interface of `hearth-core`. It is compiled and never run.
//!
//! It names every documented item with its released types: fields, variants, signatures and traits. So it stops
//! compiling if one goes or changes, or if a field or a variant is added where a user's pattern would break.
//! Add the new items of each release, and never change a line.
#![allow(dead_code, clippy::ptr_arg)]

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
};

use serde::{Deserialize, Serialize};

macro_rules! implements {
    ($type:ty: $($trait:path),+) => {
        const _: () = {
            const fn check<T: $($trait +)+>() {}
            check::<$type>();
        };
    };
}

mod activity;
mod agent;
mod command;
mod formats;
mod home;
mod novelty;
mod protocol;
mod simulate;
