//! The task that holds the connection: it logs in, catches up, follows, and after a loss begins again.

use std::{convert::Infallible, time::Duration};

use gloo::timers::future::sleep;
use hearth_core::{daily::WallTime, home::SECOND};
use hearth_hass::{Address, Exposure, Fault, Sentence, Steward, Token, candidates};

use super::{Order, Phase, TokenKeeping, policy, recording, socket::WebSocket};
use crate::{
    page::{browser::now_micros, lab::Lab},
    parts::transcript::Turn,
};

pub(super) type Link = hearth_hass::Link<WebSocket>;

/// How often orders, events and waiting calls are looked at.
const TICK: Duration = Duration::from_millis(200);
const PING_MICROS: i64 = 15 * SECOND;
/// A sentence that waited longer, while the history was fetched, would come as a surprise.
const LONGEST_QUEUE_MICROS: i64 = 10 * SECOND;
const RETRY: Duration = Duration::from_secs(3);

struct Connection {
    lab: Lab,
    address: Address,
    steward: Steward,
    has_been_open: bool,
}

pub(super) async fn run(lab: Lab, address: Address, token: Token, keeping: TokenKeeping) {
    let mut connection = Connection { lab, address, steward: Steward::default(), has_been_open: false };
    let cause = loop {
        let Err(fault) = connection.follow(&token, keeping).await;
        match fault {
            Fault::Rejected => {
                policy::forget_token();
                break format!("{fault}.");
            }
            _ if connection.has_been_open => connection.wait_after_loss().await,
            _ if fault == Fault::closed() => break no_answer(&connection.address),
            _ => break format!("{} could not be opened: {fault}.", connection.address),
        }
    };
    connection.lab.update(|state| {
        state.save_recording();
        state.end_connection(Phase::Failed(cause));
    });
}

/// A browser never says why a socket failed.
fn no_answer(address: &Address) -> String {
    format!(
        "{address} did not answer. Check that it opens in another tab, with no warning about its certificate, and \
         that this browser may reach your local network."
    )
}

impl Connection {
    async fn follow(&mut self, token: &Token, keeping: TokenKeeping) -> Result<Infallible, Fault> {
        let mut link = Link::open(WebSocket::open(&self.address)?, token).await?;
        if !std::mem::replace(&mut self.has_been_open, true) {
            match keeping {
                TokenKeeping::InThisBrowser => policy::keep_token(&self.address, token),
                TokenKeeping::InThisTab => policy::forget_token(),
            }
        }
        while self.lab.state().workspace.listed().is_none() {
            link.listen(TICK).await?;
        }
        recording::resume(&self.lab, &mut link, &self.address).await?;
        let mut exposure = Exposure::ask(&mut link).await?;
        let mut proved_micros = 0;
        loop {
            let now = now_micros();
            if !(0..PING_MICROS).contains(&(now - proved_micros)) {
                (exposure, proved_micros) = (Exposure::ask(&mut link).await?, now);
                self.note_alive(&link, now);
            }
            link.refresh().await?;
            if link.home.take_registry_news() {
                exposure = Exposure::ask(&mut link).await?;
                self.lab.update(|state| {
                    state.hass.candidates = candidates(&link.home);
                    state.follow_renames(&link.home);
                });
            }
            while let Some(order) = self.next_order() {
                self.obey(order, &mut link, &exposure).await?;
            }
            self.run_due(&mut link).await;
            recording::take_live(&self.lab, &mut link.home);
            self.show(&link, &exposure);
            link.listen(TICK).await?;
        }
    }

    fn note_alive(&self, link: &Link, now_micros: i64) {
        let now = WallTime::from_local_micros(link.home.clock.local_micros(now_micros));
        self.lab.update(|state| state.hass.heard_until = Some(now));
    }

    fn next_order(&self) -> Option<Order> {
        self.lab.state.borrow_mut().hass.orders.pop_front()
    }

    async fn obey(&mut self, order: Order, link: &mut Link, exposure: &Exposure) -> Result<(), Fault> {
        let devices = |link: &Link| link.home.snapshot(|id| exposure.allows(&link.home, id));
        match order {
            Order::Say { text, said_micros, .. } if now_micros() - said_micros > LONGEST_QUEUE_MICROS => {
                self.lab.update(|state| state.hass.transcript.push(not_sent(text)));
            }
            Order::Say { text, room, .. } => self.say(text, room, link).await?,
            Order::Cancel(waiting) => self.steward.waiting.retain(|own| *own != waiting),
            Order::Follow(entities) => {
                let devices = devices(link);
                recording::follow(&self.lab, link, &self.address, &entities, &devices).await?;
            }
            Order::DrawPlan => recording::draw_plan(&self.lab, &link.home, &devices(link)),
        }
        Ok(())
    }

    async fn say(&mut self, text: String, room: Option<String>, link: &mut Link) -> Result<(), Fault> {
        self.run_due(link).await;
        let sentence = Sentence { text: &text, room: room.as_deref(), conversation_id: "", is_dry_run: false };
        let heard = self.steward.hear(link, sentence, now_micros()).await;
        let turn = match &heard {
            Ok(outcome) => Turn { is_refusal: outcome.is_failure(), ..Turn::of(&outcome.answer) },
            Err(_) => not_sent(text),
        };
        self.lab.update(|state| state.hass.transcript.push(turn));
        heard.map(drop)
    }

    async fn run_due(&mut self, link: &mut Link) {
        while let Some(due) = self.steward.take_due(now_micros()) {
            let outcome = due.run(link, now_micros()).await;
            self.lab.update(|state| match outcome {
                Ok(words) => state.hass.transcript.push(Turn::remark(words)),
                Err(words) => state.warn(words),
            });
        }
    }

    /// The page is drawn again only if something that it shows has changed.
    fn show(&self, link: &Link, exposure: &Exposure) {
        let devices = link.home.snapshot(|id| exposure.allows(&link.home, id));
        let state = self.lab.state();
        let hass = &state.hass;
        if hass.phase == Phase::Live && hass.devices == devices && hass.waiting == self.steward.waiting {
            return;
        }
        drop(state);
        self.lab.update(|state| {
            (state.hass.phase, state.hass.devices) = (Phase::Live, devices);
            state.hass.waiting.clone_from(&self.steward.waiting);
            state.hass.is_unlisted = matches!(exposure, Exposure::Unlisted);
        });
    }

    /// A sentence is not kept for when the connection is back, since it would then come as a surprise.
    async fn wait_after_loss(&mut self) {
        self.lab.update(|state| state.hass.phase = Phase::Lost);
        sleep(RETRY).await;
        while let Some(order) = self.next_order() {
            match order {
                Order::Say { text, .. } => self.lab.update(|state| state.hass.transcript.push(not_sent(text))),
                Order::Cancel(waiting) => self.steward.waiting.retain(|own| *own != waiting),
                Order::Follow(_) | Order::DrawPlan => {}
            }
        }
        self.lab.update(|state| state.hass.waiting.clone_from(&self.steward.waiting));
    }
}

fn not_sent(text: String) -> Turn {
    let turn = Turn::remark("Home Assistant could not be reached just then, so nothing was done.".into());
    Turn { said: Some(text), is_refusal: true, ..turn }
}
