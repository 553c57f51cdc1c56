//! The two steps of logging in. The fields own their text, so a token never enters the page's markup.

use hearth_hass::{Address, Token};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    page::{
        hass::{TokenKeeping, policy},
        lab::use_lab,
    },
    parts::controls::{checkbox, store_in},
};

const USUAL_ADDRESS: &str = "http://homeassistant.local:8123";
const HTTPS_TRAP: &str = "This page came over https, and your browser will not let it open the unencrypted connection \
    (ws://) that an http address needs. Either give Home Assistant's https address, if it has one, or open Hearth \
    over http: copy the site to config/www/hearth in Home Assistant, and go to /local/hearth/index.html there.";

fn text_of(field: &NodeRef) -> String {
    field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default()
}

fn refusal(fault: Option<&str>) -> Option<Html> {
    fault.map(|fault| html! { <p class="advice refusal" role="alert">{fault}</p> })
}

fn as_sentence(fault: impl ToString) -> String {
    let fault = fault.to_string();
    format!("{}{}.", fault[..1].to_uppercase(), &fault[1..])
}

#[component]
pub fn AddressForm() -> Html {
    let (lab, field, fault) = (use_lab(), use_node_ref(), use_state(|| None::<String>));
    let earlier = lab.state().workspace.library().rev().find_map(|project| project.document().hass.clone());
    use_effect_with((earlier.map(|source| source.address), field.clone()), |(earlier, field)| {
        if let (Some(earlier), Some(field)) = (earlier, field.cast::<HtmlInputElement>()) {
            field.set_value(earlier);
        }
    });
    let onsubmit = {
        let (field, fault) = (field.clone(), fault.setter());
        move |event: SubmitEvent| {
            event.prevent_default();
            fault.set(allow(&text_of(&field)).err());
        }
    };
    html! {
        <form class="card" {onsubmit}>
            <h2>{"Step 1 of 3: where is it?"}</h2>
            <div class="toolbar fields">
                <label class="field">
                    <span>{"Address"}</span>
                    <input ref={field} type="text" inputmode="url" placeholder={USUAL_ADDRESS} spellcheck="false"
                        autocapitalize="off" />
                </label>
                <button class="primary">{"Allow this address"}</button>
            </div>
            {refusal(fault.as_deref())}
            <p class="muted">{"The page reloads, so that your browser itself holds it to that address."}</p>
        </form>
    }
}

fn allow(text: &str) -> Result<(), String> {
    let address: Address = if text.trim().is_empty() { USUAL_ADDRESS } else { text }.parse().map_err(as_sentence)?;
    if address.host.starts_with('[') {
        Err("A browser's policy cannot name an IPv6 address. Use Home Assistant's name, or its IPv4 address.".into())
    } else if policy::is_blocked_as_insecure(&address) {
        Err(HTTPS_TRAP.into())
    } else if policy::allow(&address) {
        Ok(())
    } else {
        Err("This browser stores nothing for this site, so the address would not outlast the reload.".into())
    }
}

#[derive(Properties, PartialEq)]
pub struct TokenProps {
    pub address: Address,
    /// Why the last try failed.
    #[prop_or_default]
    pub fault: Option<AttrValue>,
}

#[component]
pub fn TokenForm(TokenProps { address, fault }: &TokenProps) -> Html {
    let (lab, field, slip) = (use_lab(), use_node_ref(), use_state(|| None::<String>));
    let is_kept = policy::kept_token(address).is_some();
    let keeps = use_state(|| is_kept);
    let keeping = if *keeps { TokenKeeping::InThisBrowser } else { TokenKeeping::InThisTab };
    let onsubmit = {
        let (field, slip) = (field.clone(), slip.setter());
        lab.on(move |lab, event: SubmitEvent| {
            event.prevent_default();
            match text_of(&field).parse::<Token>() {
                Ok(token) => lab.connect(token, keeping),
                Err(cause) => slip.set(Some(as_sentence(cause))),
            }
        })
    };
    html! {
        <form class="card" {onsubmit}>
            <h2>{format!("Step 2 of 3: a token for {address}")}</h2>
            <p>
                {"In Home Assistant, open "}
                <a href={format!("{address}/profile/security")} target="_blank" rel="noreferrer">
                    {"your profile's Security tab"}
                </a>
                {", and create a long-lived access token at the bottom."}
            </p>
            <label class="field">
                <span>{"Token"}</span>
                <input ref={field} type="password" autocomplete="off" />
            </label>
            {checkbox("Keep it in this browser, and connect at each visit", *keeps, store_in(&keeps))}
            if *keeps { <p class="muted">{"Whoever uses this browser can then command your home."}</p> }
            {refusal(slip.as_deref().or(fault.as_deref()))}
            <div class="toolbar">
                <button class="primary">{"Connect"}</button>
                if is_kept {
                    <button type="button" onclick={lab.on(|lab, _| lab.connect_with_kept_token())}>
                        {"Try the kept token again"}
                    </button>
                }
                <button type="button" onclick={lab.on(|lab, _| lab.disconnect())}>{"Another address"}</button>
            </div>
        </form>
    }
}
