//! A chart with its title, that can be saved as SVG or PNG.

use gloo::{events::EventListener, utils::document};
use hearth_study::charts::Chart;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};
use yew::prelude::*;

use crate::page::browser::{download, download_url, use_width};

const SAVED_WIDTH: u32 = 720;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub chart: Chart,
}

#[component]
pub fn Figure(Props { chart }: &Props) -> Html {
    let frame = use_node_ref();
    let width = use_width(frame.clone());
    let name = chart.title.to_lowercase().replace(' ', "-");
    let (for_svg, for_png) = ((chart.clone(), name.clone()), (chart.clone(), name));
    html! {
        <figure class="card">
            <figcaption class="heading">
                <h2>{&chart.title}</h2>
                <button class="quiet" aria-label={format!("Save {} as SVG", chart.title)} onclick={move |_| download(&format!("{}.svg", for_svg.1), for_svg.0.svg(SAVED_WIDTH))}>{"SVG"}</button>
                <button class="quiet" aria-label={format!("Save {} as PNG", chart.title)} onclick={move |_| _ = save_png(&for_png.0, &for_png.1)}>{"PNG"}</button>
            </figcaption>
            // plotters escapes the text that it draws.
            <div ref={frame} class="chart" role="img" aria-label={chart.title.clone()}>{Html::from_html_unchecked(chart.svg(width).into())}</div>
        </figure>
    }
}

fn save_png(chart: &Chart, name: &str) -> Result<(), wasm_bindgen::JsValue> {
    let (picture, name) = (HtmlImageElement::new()?, format!("{name}.png"));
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
    picture.set_src(&format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&chart.svg(SAVED_WIDTH))));
    Ok(())
}
