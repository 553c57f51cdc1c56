//! Each novelty as a change to a stream of days. One implementation serves simulated and recorded homes.
//!
//! A novelty is a function from a [`Setting`] (the home, the difficulty and a random generator) to an [`Injection`]
//! (what to hide before the onset, and how to change each day from it on). The functions are in `sensors`, `time`,
//! `people`, `trips` and `inhabitant`, and the trial's `catalogue` lists them. `pulses` has their shared tools for
//! cutting and joining events.
//!
//! Each function opens with its easy, medium and hard sizes: SmartEnv's where it gives any, and otherwise set by hand.
//! The named constants were set by hand too, unless they say otherwise. They define the trials, so changing one
//! changes the figures in `docs/novelty.md`. Times and lengths are in microseconds, unless their names give a unit.

pub(super) mod inhabitant;
mod injection;
pub(super) mod people;
mod pulses;
pub(super) mod sensors;
mod setting;
pub(super) mod time;
pub(super) mod trips;

pub(super) use injection::Injection;
pub(super) use setting::Setting;
