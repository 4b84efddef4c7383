//! The glue behind `export_game!` for wasm32: a [`Machine`](super::Machine) as a module's exports.

mod draw_list;
pub mod exports;
mod imports;

/// Where `data` lies in the module's memory, for the host to read or write it there.
fn offset_of<T: ?Sized>(data: *const T) -> u32 {
    data.cast::<u8>().expose_provenance() as u32
}
