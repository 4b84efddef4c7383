//! Reads and writes a game's memory, at offsets that it gave and that may be anything.

use bytemuck::Pod;

pub(super) const OUTSIDE: &str = "it pointed outside its memory";

/// A game's memory. It is asked only for bytes that lie within it.
pub trait Memory {
    fn size(&self) -> u64;
    fn copy_out(&self, offset: u32, into: &mut [u8]);
    fn copy_in(&self, offset: u32, bytes: &[u8]);
}

pub(super) fn holds(memory: &dyn Memory, offset: u32, bytes: u64) -> bool {
    u64::from(offset) + bytes <= memory.size()
}

pub(super) fn read<T: Pod>(memory: &dyn Memory, offset: u32) -> Option<T> {
    let mut value = T::zeroed();
    holds(memory, offset, size_of::<T>() as u64).then(|| {
        memory.copy_out(offset, bytemuck::bytes_of_mut(&mut value));
        value
    })
}

pub(super) fn read_many<T: Pod>(memory: &dyn Memory, offset: u32, count: u32) -> Option<Vec<T>> {
    holds(memory, offset, u64::from(count) * size_of::<T>() as u64).then(|| {
        let mut values = bytemuck::zeroed_vec(count as usize);
        if count > 0 {
            memory.copy_out(offset, bytemuck::cast_slice_mut(&mut values));
        }
        values
    })
}

pub(super) fn write(memory: &dyn Memory, offset: u32, bytes: &[u8]) -> Option<()> {
    holds(memory, offset, bytes.len() as u64).then(|| memory.copy_in(offset, bytes))
}
