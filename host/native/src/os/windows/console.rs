//! The console that the host was started from.
//!
//! Cargo builds a console program, which a shell waits for. A release is marked as a window program, so that
//! a double click opens no console, and comes with `jamjack.com` for a shell to wait for.

use std::ffi::OsStr;
use std::io::IsTerminal;
use std::os::windows::process::CommandExt;
use std::process::Command;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetConsoleCP, GetConsoleProcessList,
    GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

const STREAMS: [STD_HANDLE; 3] = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];

fn is_open(stream: STD_HANDLE) -> bool {
    // SAFETY: neither takes a pointer, and any handle may be asked about.
    unsafe { GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN }
}

/// Joins the parent's console, if it has one and the host has none. What was redirected stays so.
pub fn attach() {
    // SAFETY: these take no pointer, and the handles stay open.
    unsafe {
        let open = STREAMS.into_iter().filter(|&stream| is_open(stream));
        let redirected = Vec::from_iter(open.map(|stream| (stream, GetStdHandle(stream))));
        if AttachConsole(ATTACH_PARENT_PROCESS) != 0 {
            for (stream, handle) in redirected {
                SetStdHandle(stream, handle);
            }
        }
    }
}

/// A command-line tool, to run in it. If there is none, the tool would open its own, and take the keys.
pub fn tool(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // SAFETY: always safe to call.
    if unsafe { GetConsoleCP() } == 0 {
        command.creation_flags(CREATE_NO_WINDOW);
    }
    command
}

/// Closes a console that was opened for the host alone. The manifest keeps Windows 11 from opening one.
pub fn close_if_unshared() {
    let mut processes = [0; 2];
    // SAFETY: the list has that much room.
    unsafe {
        if std::io::stderr().is_terminal() && GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1
        {
            FreeConsole();
            for stream in STREAMS {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}

/// Whether what is written to standard error goes nowhere.
pub fn is_absent() -> bool {
    !is_open(STD_ERROR_HANDLE)
}
