//! The game's tests.

mod bot;
mod files;
mod rules;
mod screens;
mod search;
mod setup;
mod solutions;

use jamjack_harness::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;
