mod alerts;
mod cottage;
mod markers;
mod monitor;
