//! The exports of a module that loads files for a worker. It has no imports, and its crate has a `perform`.
//!
//! A decoder that panics on a damaged file traps, and that ends only its own instance.

use jamjack_assets::Folder;
use jamjack_player::assets::LoadJob;
use jamjack_player::site;
use std::cell::RefCell;

thread_local! {
    /// Each call's argument, and then its answer.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static FOLDER: RefCell<Folder> = RefCell::new(Folder::empty());
}

/// Gives the buffer this length, and returns where it is.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Takes a game's files from the bundle in the buffer.
#[unsafe(no_mangle)]
extern "C" fn open() {
    FOLDER.set(Folder::in_memory(
        site::unbundle(&BUFFER.take()).unwrap_or_default(),
    ));
}

/// Does the job in the buffer, leaves its outcome there, and returns the length of that.
#[unsafe(no_mangle)]
extern "C" fn perform() -> usize {
    let job: LoadJob = postcard::from_bytes(&BUFFER.take()).expect("the worker wrote it");
    let outcome = FOLDER.with_borrow(|folder| crate::perform(job, folder));
    BUFFER.set(postcard::to_stdvec(&outcome).expect("plain data always serialises"));
    BUFFER.with_borrow(Vec::len)
}
