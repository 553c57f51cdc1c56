use hearth_core::{
    home::{Layout, Log},
    simulate::{Home, Simulator},
};

use super::*;

implements!(Home: Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize<'static>, Send, Sync);

fn home_parts(it: &Home) {
    match it {
        Home::Studio | Home::Flat | Home::House => {}
    }
    let _: [Home; 3] = Home::ALL;
}

fn home_name(it: Home) {
    let _: &'static str = Home::name(it);
}

fn home_named(name: &str) {
    let _: Option<Home> = Home::named(name);
}

fn home_layout(it: Home) {
    let _: Layout = Home::layout(it);
}

implements!(Simulator: Clone, Debug, Send, Sync);

fn simulator_new(home: Home, seed: u64) {
    let _: Simulator = Simulator::new(home, seed);
}

fn simulator_layout(it: &Simulator) {
    let _: &Layout = Simulator::layout(it);
}

fn simulator_log(it: &Simulator, days: usize) {
    let _: Log = Simulator::log(it, days);
}
