//! Gives a dying runner one last word, while the stack that killed it still stands.
//!
//! A thread of its own does the reporting, since the game's may be hung, or have no stack left.

use super::Handle;
use super::win32::{event, own};
use crate::os::{MAX_DEPTH, Trap};
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};
use windows_sys::Win32::Foundation::STATUS_STACK_OVERFLOW;
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, CONTEXT, CONTEXT_FULL_AMD64, EXCEPTION_CONTINUE_SEARCH,
    EXCEPTION_POINTERS, GetThreadContext, RtlLookupFunctionEntry, RtlVirtualUnwind,
    SetUnhandledExceptionFilter, UNW_FLAG_NHANDLER,
};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThreadId, INFINITE, OpenThread, ResumeThread, SetEvent, Sleep,
    SuspendThread, THREAD_GET_CONTEXT, THREAD_SUSPEND_RESUME, TerminateProcess,
    WaitForMultipleObjects,
};

/// Reading debug information for a backtrace takes a deep stack.
const REPORTER_STACK_BYTES: usize = 1 << 20;

/// Return addresses, innermost first, with zeros after the last. It takes no allocation, as the thread that
/// it is from may hold the heap's lock.
type Stack = [usize; MAX_DEPTH];

/// The kernel wants this alignment, and the bindings lack it.
#[repr(C, align(16))]
#[derive(Default)]
struct Context(CONTEXT);

/// The event by which the host asks where a game has hung.
static INTERRUPT: OnceLock<Handle> = OnceLock::new();
/// The event that says that there is a [`FAULT`].
static FAULTED: OnceLock<Handle> = OnceLock::new();
/// The exception, whose thread waits for good.
static FAULT: AtomicPtr<EXCEPTION_POINTERS> = AtomicPtr::new(null_mut());

pub(super) fn set_interrupt(event: Handle) {
    _ = INTERRUPT.set(event);
}

/// Calls `report` with the stack before the process dies, or when the host interrupts the calling thread.
/// It may crash or hang in turn, and the host allows for that.
pub fn install(report: fn(Trap, &[usize])) {
    let access = THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT;
    // SAFETY: it takes no pointer.
    let game = unsafe { own(OpenThread(access, 0, GetCurrentThreadId())) };
    let (Ok(game), Ok(faulted), Some(interrupt)) = (game, event(), INTERRUPT.get()) else {
        return;
    };
    let faulted = FAULTED.get_or_init(|| faulted);
    let reporter = std::thread::Builder::new()
        .stack_size(REPORTER_STACK_BYTES)
        .spawn(move || {
            let events = [faulted, interrupt].map(Handle::as_raw_handle);
            // SAFETY: both are open for good.
            unsafe { WaitForMultipleObjects(2, events.as_ptr(), 0, INFINITE) };
            let (code, stack) = fault().unwrap_or_else(|| (0, stack_of(&game)));
            let trap = if code == STATUS_STACK_OVERFLOW {
                Trap::StackOverflow
            } else {
                Trap::Other
            };
            let depth = stack.iter().take_while(|&&address| address != 0).count();
            report(trap, &stack[..depth]);
            end(code)
        });
    if reporter.is_ok() {
        // SAFETY: both handlers last as long as the process.
        unsafe {
            SetUnhandledExceptionFilter(Some(on_unhandled));
            AddVectoredExceptionHandler(1, Some(on_any));
        }
    }
}

/// Ends the process without running the game's destructors.
pub fn leave() -> ! {
    end(0)
}

fn end(code: i32) -> ! {
    // SAFETY: always safe to call.
    unsafe { TerminateProcess(GetCurrentProcess(), code as u32) };
    std::process::abort()
}

/// Takes a stack overflow at once, as the search for a handler may need more stack than is left.
unsafe extern "system" fn on_any(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system passes a valid record.
    match unsafe { (*(*exception).ExceptionRecord).ExceptionCode } {
        STATUS_STACK_OVERFLOW => on_unhandled(exception),
        _ => EXCEPTION_CONTINUE_SEARCH,
    }
}

extern "system" fn on_unhandled(exception: *const EXCEPTION_POINTERS) -> i32 {
    FAULT.store(exception.cast_mut(), Ordering::Release);
    // SAFETY: the event is open for good.
    unsafe {
        FAULTED.get().map(|event| SetEvent(event.as_raw_handle()));
        loop {
            Sleep(INFINITE);
        }
    }
}

/// The code of the exception, if there has been one, and where it was raised.
fn fault() -> Option<(i32, Stack)> {
    // SAFETY: the records are on the stack of a thread that never goes on.
    unsafe {
        let exception = FAULT.load(Ordering::Acquire).as_ref()?;
        let stack = unwind(&mut Context(*exception.ContextRecord));
        Some(((*exception.ExceptionRecord).ExceptionCode, stack))
    }
}

fn stack_of(thread: &Handle) -> Stack {
    let mut context = Context::default();
    context.0.ContextFlags = CONTEXT_FULL_AMD64;
    // SAFETY: the thread stands still while its stack is read.
    unsafe {
        SuspendThread(thread.as_raw_handle());
        GetThreadContext(thread.as_raw_handle(), &mut context.0);
        let stack = unwind(&mut context);
        ResumeThread(thread.as_raw_handle());
        stack
    }
}

/// # Safety
/// `context` is zero, or is that of a thread whose stack is not changing.
unsafe fn unwind(Context(registers): &mut Context) -> Stack {
    let mut stack = [0; MAX_DEPTH];
    for (depth, address) in stack.iter_mut().enumerate() {
        let next = registers.Rip;
        if next == 0 {
            break;
        }
        // The innermost is no return address, but is taken for one.
        *address = next as usize + usize::from(depth == 0);
        let mut image = 0;
        // SAFETY: see above.
        unsafe {
            let function = RtlLookupFunctionEntry(next, &mut image, null_mut());
            if !function.is_null() {
                RtlVirtualUnwind(
                    UNW_FLAG_NHANDLER,
                    image,
                    next,
                    function,
                    registers,
                    &mut null_mut(),
                    &mut 0,
                    null_mut(),
                );
            } else if depth == 0 {
                // A function that calls nothing may have no table, and leaves the stack as its caller did.
                registers.Rip =
                    std::ptr::with_exposed_provenance::<u64>(registers.Rsp as usize).read();
                registers.Rsp += 8;
            } else {
                break;
            }
        }
    }
    stack
}
