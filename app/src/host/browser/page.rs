//! What the page's own script offers: the global `bluetick`, from `xtask/tools/src/web/page`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = bluetick)]
extern "C" {
    /// The asset pack, which the page then lets go of.
    #[wasm_bindgen(js_name = takePack)]
    pub fn take_pack() -> Vec<u8>;

    /// Names and values, in turn.
    pub fn query() -> Vec<String>;

    /// Gives a `Uint8Array`, or fails with the cause as a string.
    #[wasm_bindgen(catch, js_name = fetchFile)]
    pub async fn fetch_file(url: &str) -> Result<JsValue, JsValue>;

    /// Lets the browser do whatever is waiting.
    #[wasm_bindgen(js_name = nextTask)]
    pub async fn next_task();

    /// Keeps time in a hidden tab too.
    pub async fn sleep(milliseconds: f64);

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);

    /// `main` has reached `App::run`.
    pub fn launch();

    /// The first state has started, so the progress bar goes.
    pub fn begin();

    /// Ends the run with a process's status, and shows `message` as text.
    pub fn end(status: u8, message: &str);
}

#[cfg(feature = "window")]
#[wasm_bindgen(js_namespace = bluetick)]
extern "C" {
    pub fn canvas() -> web_sys::HtmlCanvasElement;

    /// Otherwise WebGL2.
    #[wasm_bindgen(js_name = usesWebGpu)]
    pub fn uses_webgpu() -> bool;

    /// The canvas's width and height in physical pixels, and its scale factor.
    pub fn measure() -> Vec<f64>;

    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(fullscreen: bool);

    #[wasm_bindgen(js_name = setPointerLock)]
    pub fn set_pointer_lock(locked: bool);

    /// Its left, top, width and height in physical pixels, or `None` for no field.
    #[wasm_bindgen(js_name = setTextField)]
    pub fn set_text_field(field: Option<Box<[f32]>>);

    /// What an input method, a phone's keyboard or pasting has typed since the last call.
    #[wasm_bindgen(js_name = takeText)]
    pub fn take_text() -> Option<String>;

    /// The input method's unfinished text, if that has changed since the last call.
    #[wasm_bindgen(js_name = takeComposition)]
    pub fn take_composition() -> Option<String>;

    /// Offers what has just been drawn as a PNG file.
    #[wasm_bindgen(js_name = saveCanvas)]
    pub fn save_canvas(name: &str);
}
