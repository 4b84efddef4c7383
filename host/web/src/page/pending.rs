//! Work that waits on the page's scripts, which is looked at whenever they have something new.

use std::cell::RefCell;

/// Returns whether it is done.
type Step = Box<dyn FnMut() -> bool>;

thread_local! {
    static PENDING: RefCell<Vec<Step>> = RefCell::default();
}

/// Calls `step` on each [`poll`], until it returns true.
pub fn until_done(step: impl FnMut() -> bool + 'static) {
    PENDING.with_borrow_mut(|pending| pending.push(Box::new(step)));
}

pub fn poll() {
    let mut steps = PENDING.take();
    steps.retain_mut(|step| !step());
    PENDING.with_borrow_mut(|pending| pending.append(&mut steps));
}
