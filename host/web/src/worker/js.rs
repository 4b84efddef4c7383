//! What js/worker.js and js/instance.js offer.

use jamjack_player::runtime::wasm::Memory;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type WorkerScope;
    /// A new instance of a compiled module, which is yet to be linked.
    #[wasm_bindgen(method)]
    pub fn instance(this: &WorkerScope, module: &JsValue, seconds: u32) -> Instance;
    /// `shaper.wasm`, which is downloaded when it is first wanted.
    #[wasm_bindgen(method, catch)]
    pub fn shaper(this: &WorkerScope) -> Result<JsValue, Thrown>;
    /// Notes where the records of the latest frame are.
    #[wasm_bindgen(method)]
    pub fn drew(this: &WorkerScope, instance: &Instance, offset: u32, bytes: usize);
    #[wasm_bindgen(method)]
    pub fn answer(this: &WorkerScope, message: &[u8], with_records: bool);
    /// Has the page ask for a frame.
    #[wasm_bindgen(method)]
    pub fn wake(this: &WorkerScope);

    /// A game's downloads.
    pub type GameFiles;
    #[wasm_bindgen(method, getter)]
    pub fn code(this: &GameFiles) -> JsValue;
    #[wasm_bindgen(method, getter, js_name = codeUrl)]
    pub fn code_url(this: &GameFiles) -> String;
    #[wasm_bindgen(method, getter, js_name = codeBytes)]
    pub fn code_bytes(this: &GameFiles) -> usize;
    #[wasm_bindgen(method, getter)]
    pub fn assets(this: &GameFiles) -> Vec<u8>;
    /// The modules that it needs, by name.
    #[wasm_bindgen(method, getter)]
    pub fn decoders(this: &GameFiles) -> Modules;

    pub type Modules;
    #[wasm_bindgen(method)]
    pub fn get(this: &Modules, name: &str) -> JsValue;

    #[derive(Clone)]
    pub type Instance;
    /// `answer` gets each import's name and arguments, and traps by returning a negative number.
    #[wasm_bindgen(method, catch)]
    pub fn link(
        this: &Instance,
        answer: &Closure<dyn Fn(String, Vec<u32>) -> f64>,
    ) -> Result<(), Thrown>;
    #[wasm_bindgen(method, catch)]
    pub fn call(this: &Instance, export: &str, arguments: &[f64]) -> Result<u32, Thrown>;
    #[wasm_bindgen(method, getter, js_name = size)]
    fn memory_size(this: &Instance) -> f64;
    #[wasm_bindgen(method)]
    fn read(this: &Instance, offset: u32, into: &mut [u8]);
    #[wasm_bindgen(method)]
    fn write(this: &Instance, offset: u32, bytes: &[u8]);

    type Text;
    #[wasm_bindgen(method)]
    fn normalize(this: &Text) -> String;

    /// An `Error`.
    pub type Thrown;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Thrown) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn message(this: &Thrown) -> String;
}

/// A name with its accents composed, by the browser's own tables.
pub fn composed(name: &str) -> String {
    JsValue::from_str(name).unchecked_into::<Text>().normalize()
}

impl Memory for Instance {
    fn size(&self) -> u64 {
        self.memory_size() as u64
    }

    fn copy_out(&self, offset: u32, into: &mut [u8]) {
        self.read(offset, into);
    }

    fn copy_in(&self, offset: u32, bytes: &[u8]) {
        self.write(offset, bytes);
    }
}
