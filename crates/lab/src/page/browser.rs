//! Small things that the browser does for us.

use std::cell::Cell;

use gloo::{timers::callback::Timeout, utils::document};
use hearth_core::{
    daily::WallTime,
    home::{Date, MINUTE},
};
use hearth_project::Id;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element, File, FileList, HtmlAnchorElement, HtmlInputElement, Response, StorageManager, Url};
use yew::prelude::*;

/// How long the browser has to begin a download, before its URL is freed.
const DOWNLOAD_URL_LIFE_MS: u32 = 60_000;
/// The width that is assumed until an element has been measured.
const UNMEASURED_WIDTH_PIXELS: u32 = 600;
const NARROWEST_WIDTH_PIXELS: i32 = 240;
/// An id ends in this many hexadecimal digits that tell apart those of one millisecond.
const SERIAL_DIGITS: usize = 4;

/// It begins with the time, so ids sort by age.
pub fn new_id() -> Id {
    thread_local! {
        static SERIAL: Cell<u16> = Cell::new((js_sys::Math::random() * f64::from(u16::MAX)) as u16);
    }
    let serial = SERIAL.replace(SERIAL.get().wrapping_add(1));
    Id::new(format!("{:x}{serial:0SERIAL_DIGITS$x}", js_sys::Date::now() as u64))
}

/// The day on which `new_id` gave an id.
pub fn date_of_id(id: &Id) -> Option<Date> {
    let time = id.as_str().get(..id.as_str().len().checked_sub(SERIAL_DIGITS)?)?;
    let milliseconds = i64::from_str_radix(time, 16).ok()?;
    let minutes_behind_utc = js_sys::Date::new(&(milliseconds as f64).into()).get_timezone_offset();
    Some(Date::of(milliseconds.checked_mul(1_000)? - minutes_behind_utc as i64 * MINUTE))
}

pub fn blob_of(bytes: &[u8]) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).expect("bytes make a blob")
}

/// Bytes that no longer depend on the file on disk.
pub async fn copy_of(file: &File) -> Result<Blob, JsValue> {
    let response = Response::new_with_opt_readable_stream(Some(&file.stream()))?;
    Ok(JsFuture::from(response.blob()?).await?.unchecked_into())
}

/// A file from a picked folder has its path beside its name, and one from a dropped folder has it as its name.
pub fn path_of(file: &File) -> String {
    let in_picked_folder =
        js_sys::Reflect::get(file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
    in_picked_folder.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name())
}

/// Pages served without HTTPS have none.
fn storage_manager() -> Option<StorageManager> {
    let window = gloo::utils::window();
    window.is_secure_context().then(|| window.navigator().storage())
}

/// Whether the browser has promised not to clear this site's storage when space runs low.
pub async fn is_storage_persistent() -> bool {
    let Some(Ok(answer)) = storage_manager().map(|storage| storage.persisted()) else { return false };
    JsFuture::from(answer).await.is_ok_and(|answer| answer.is_truthy())
}

/// Gives the browser's answer. Some browsers ask the user first.
pub async fn ask_to_persist_storage() -> bool {
    let Some(Ok(answer)) = storage_manager().map(|storage| storage.persist()) else { return false };
    JsFuture::from(answer).await.is_ok_and(|answer| answer.is_truthy())
}

pub fn download_url(name: &str, url: &str) {
    let anchor: HtmlAnchorElement = document().create_element("a").expect("a is an element").unchecked_into();
    anchor.set_href(url);
    anchor.set_download(name);
    anchor.click();
}

pub fn download_blob(name: &str, blob: &Blob) {
    let url = Url::create_object_url_with_blob(blob).expect("a blob has a URL");
    download_url(name, &url);
    Timeout::new(DOWNLOAD_URL_LIFE_MS, move || _ = Url::revoke_object_url(&url)).forget();
}

pub fn download(name: &str, bytes: impl AsRef<[u8]>) {
    download_blob(name, &blob_of(bytes.as_ref()));
}

pub fn copy(text: &str) {
    // Pages served without HTTPS have no clipboard; the text is on screen to select.
    if gloo::utils::window().is_secure_context() {
        _ = gloo::utils::window().navigator().clipboard().write_text(text);
    }
}

/// Leaves the field that is being typed in, which hands its text over.
pub fn finish_typing() {
    if let Some(field) = document().active_element().and_then(|element| element.dyn_into::<HtmlInputElement>().ok()) {
        _ = field.blur();
    }
}

pub fn files_in(list: Option<FileList>) -> Vec<File> {
    list.map_or(Vec::new(), |list| (0..list.length()).filter_map(|index| list.get(index)).collect())
}

pub async fn text_of(file: &File) -> Result<String, String> {
    gloo::file::futures::read_as_text(&file.clone().into()).await.map_err(|cause| format!("{}: {cause}", file.name()))
}

/// The value of the input or select that fired an event.
pub fn value_of(event: &web_sys::Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// Where a pointer is on an element, from 0 to 1 across and down.
pub fn pointer_share(element: &NodeRef, event: &MouseEvent) -> (f64, f64) {
    let Some(area) = element.cast::<Element>().map(|element| element.get_bounding_client_rect()) else {
        return (0.0, 0.0);
    };
    (
        (f64::from(event.client_x()) - area.left()) / area.width(),
        (f64::from(event.client_y()) - area.top()) / area.height(),
    )
}

pub fn capture_pointer(element: &NodeRef, event: &PointerEvent) {
    if let Some(element) = element.cast::<Element>() {
        _ = element.set_pointer_capture(event.pointer_id());
    }
}

/// An element's width in pixels, kept up to date.
#[hook]
pub fn use_width(element: NodeRef) -> u32 {
    let width = use_state_eq(|| UNMEASURED_WIDTH_PIXELS);
    let set = width.setter();
    use_effect_with((), move |()| {
        let measure = move || {
            if let Some(element) = element.cast::<Element>() {
                set.set(element.client_width().max(NARROWEST_WIDTH_PIXELS) as u32);
            }
        };
        measure();
        let listener = gloo::events::EventListener::new(&gloo::utils::window(), "resize", move |_| measure());
        move || drop(listener)
    });
    *width
}

pub fn system_time_zone() -> Option<String> {
    let options = js_sys::Intl::DateTimeFormat::new(&Array::new(), &js_sys::Object::new()).resolved_options();
    js_sys::Reflect::get(&options, &"timeZone".into()).ok()?.as_string()
}

pub fn now_micros() -> i64 {
    js_sys::Date::now() as i64 * 1_000
}

/// The time on this computer's own clock.
pub fn wall_time() -> WallTime {
    let now = js_sys::Date::new_0();
    WallTime::from_local_micros(now.get_time() as i64 * 1_000 - now.get_timezone_offset() as i64 * MINUTE)
}

pub fn now_seconds() -> f64 {
    gloo::utils::window().performance().map_or(0.0, |clock| clock.now() / 1e3)
}
