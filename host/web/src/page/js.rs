//! What the page's scripts offer. js/shell.js is the other side.

use std::cell::OnceCell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// The seams have to be `Send`, which no script's object is, so they find it here.
    static SHELL: OnceCell<Shell> = const { OnceCell::new() };
}

pub fn set_shell(shell: Shell) {
    SHELL.with(|cell| _ = cell.set(shell));
}

pub fn shell() -> Shell {
    SHELL.with(|cell| cell.get().expect("the page is open").clone())
}

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Shell;
    /// Starts a worker, with the files of the game at this place in the site once they have come. With
    /// `live`, the download is shown, and each new build follows.
    #[wasm_bindgen(method)]
    pub fn connect(this: &Shell, game: Option<usize>, live: bool) -> Channel;
    /// Whether a game that is to be played has yet to answer.
    #[wasm_bindgen(method, getter, js_name = isStarting)]
    pub fn is_starting(this: &Shell) -> bool;
    #[wasm_bindgen(method)]
    pub fn picture(this: &Shell, url: &str) -> Download;
    #[wasm_bindgen(method)]
    pub fn assets(this: &Shell, game: usize) -> Download;
    #[wasm_bindgen(method, getter)]
    pub fn store(this: &Shell) -> Store;
    #[wasm_bindgen(method)]
    pub fn mix(this: &Shell, message: &[u8]);
    /// The numbers of a sound and of its chunk, for each that the worklet has come to need.
    #[wasm_bindgen(method, js_name = takeMissingChunks)]
    pub fn take_missing_chunks(this: &Shell) -> Vec<u32>;
    /// The browser's, best first, with commas between them.
    #[wasm_bindgen(method, getter)]
    pub fn languages(this: &Shell) -> String;
    #[wasm_bindgen(method, getter, js_name = isSounding)]
    pub fn is_sounding(this: &Shell) -> bool;
    /// The next status from `jamjack dev --web`, as JSON.
    #[wasm_bindgen(method, js_name = takeBuild)]
    pub fn take_build(this: &Shell) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn show(this: &Shell, title: &str, fullscreen: bool, shows_pointer: bool, is_moving: bool);
    /// The buttons for the game that is being played, as JSON.
    #[wasm_bindgen(method, js_name = setTouchButtons)]
    pub fn set_touch_buttons(this: &Shell, buttons: Option<String>);
    #[wasm_bindgen(method)]
    pub fn print(this: &Shell, text: &str);
    #[wasm_bindgen(method)]
    pub fn log(this: &Shell, event: &str);
    #[wasm_bindgen(method)]
    pub fn rumble(this: &Shell, pad: usize, strength: f32, seconds: f32);
    #[wasm_bindgen(method, js_name = saveFile)]
    pub fn save_file(this: &Shell, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method, js_name = savePicture)]
    pub fn save_picture(this: &Shell, name: &str, width: u32, rgba: &[u8]);
    #[wasm_bindgen(method, js_name = askForFile)]
    pub fn ask_for_file(this: &Shell, extension: &str);

    /// The line to a worker.
    pub type Channel;
    /// With `awaited`, a worker that falls silent before it answers is ended.
    #[wasm_bindgen(method)]
    pub fn send(this: &Channel, message: &[u8], awaited: bool);
    /// The next answer.
    #[wasm_bindgen(method)]
    pub fn take(this: &Channel) -> Option<Vec<u8>>;
    /// How many answers can be taken.
    #[wasm_bindgen(method, getter)]
    pub fn waiting(this: &Channel) -> usize;
    /// Copies out the records that came with the last answer that had any.
    #[wasm_bindgen(method, js_name = readRecords)]
    pub fn read_records(this: &Channel, into: &mut [u8]);
    /// Why the worker has ended, if it has.
    #[wasm_bindgen(method, getter)]
    pub fn failure(this: &Channel) -> Option<String>;
    /// Whether that was for being silent.
    #[wasm_bindgen(method, getter, js_name = hasHung)]
    pub fn has_hung(this: &Channel) -> bool;
    /// Whether there has been a new build since.
    #[wasm_bindgen(method, getter, js_name = isOutdated)]
    pub fn is_outdated(this: &Channel) -> bool;
    #[wasm_bindgen(method)]
    pub fn close(this: &Channel);

    /// Bytes that are on their way, which for a picture are its pixels.
    pub type Download;
    #[wasm_bindgen(method, getter, js_name = isDone)]
    pub fn is_done(this: &Download) -> bool;
    /// Nothing, if it failed.
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Download) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    pub fn width(this: &Download) -> u32;

    pub type Store;
    #[wasm_bindgen(method)]
    pub fn read(this: &Store, key: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    pub fn has(this: &Store, key: &str) -> bool;
    /// With no bytes it removes.
    #[wasm_bindgen(method)]
    pub fn write(this: &Store, key: &str, bytes: Option<&[u8]>);
    /// Why what has been written is not reaching the browser's storage.
    #[wasm_bindgen(method, getter, js_name = failure)]
    pub fn write_failure(this: &Store) -> Option<String>;
    /// As JSON: for each, its name, its length and when it was written.
    #[wasm_bindgen(method)]
    pub fn list(this: &Store, folder: &str) -> String;
    #[wasm_bindgen(method, js_name = tryLock)]
    pub fn try_lock(this: &Store, key: &str) -> bool;
    #[wasm_bindgen(method)]
    pub fn unlock(this: &Store, key: &str);
}
