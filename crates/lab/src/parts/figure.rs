//! A chart with its title, that can be saved as SVG or PNG.

use gloo::{events::EventListener, utils::document};
use hearth_study::charts::Chart;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};
use yew::prelude::*;

use crate::page::browser::{download, download_url, use_width};

const SAVED_WIDTH_PIXELS: u32 = 720;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub chart: Chart,
}

#[component]
pub fn Figure(Props { chart }: &Props) -> Html {
    let frame = use_node_ref();
    let width = use_width(frame.clone());
    // plotters escapes the text that it draws.
    let drawing = Html::from_html_unchecked(chart.untitled_svg(width).into());
    html! {
        <figure class="card">
            <figcaption class="heading">
                <h2>{&chart.title}</h2>
                {save_button(chart, "SVG", save_svg)}
                {save_button(chart, "PNG", |chart, name| _ = save_png(chart, name))}
            </figcaption>
            <div ref={frame} class="chart" role="img" aria-label={chart.title.clone()}>{drawing}</div>
        </figure>
    }
}

fn save_button(chart: &Chart, format: &str, save: fn(&Chart, &str)) -> Html {
    let label = format!("Save {} as {format}", chart.title);
    let name = chart.title.to_lowercase().replace(' ', "-");
    let chart = chart.clone();
    html! { <button class="quiet" aria-label={label} onclick={move |_| save(&chart, &name)}>{format}</button> }
}

fn save_svg(chart: &Chart, name: &str) {
    download(&format!("{name}.svg"), chart.svg(SAVED_WIDTH_PIXELS));
}

/// Has the browser draw the SVG on a canvas, at twice the size so that it stays sharp.
fn save_png(chart: &Chart, name: &str) -> Result<(), wasm_bindgen::JsValue> {
    let picture = HtmlImageElement::new()?;
    let name = format!("{name}.png");
    let loaded = picture.clone();
    let draw = move || -> Result<(), wasm_bindgen::JsValue> {
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(loaded.width() * 2);
        canvas.set_height(loaded.height() * 2);
        let pen: CanvasRenderingContext2d = canvas.get_context("2d")?.unwrap_or_default().unchecked_into();
        let (width, height) = (canvas.width().into(), canvas.height().into());
        pen.set_fill_style_str("white");
        pen.fill_rect(0.0, 0.0, width, height);
        pen.draw_image_with_html_image_element_and_dw_and_dh(&loaded, 0.0, 0.0, width, height)?;
        download_url(&name, &canvas.to_data_url()?);
        Ok(())
    };
    EventListener::once(&picture, "load", move |_| _ = draw()).forget();
    picture.set_src(&format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&chart.svg(SAVED_WIDTH_PIXELS))));
    Ok(())
}
