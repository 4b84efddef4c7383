//! What the kernel says of a process.

use super::win32::own;
use std::os::windows::io::AsRawHandle;
use std::time::Duration;
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Threading::{
    GetProcessTimes, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

/// The processor time that all threads of a process have used, to about 16 ms. Zero if it is gone.
pub fn processor_time(pid: u32) -> Duration {
    let [mut began, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: each is a valid place to write. A failure leaves them zero.
    unsafe {
        if let Ok(process) = own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid)) {
            GetProcessTimes(
                process.as_raw_handle(),
                &mut began,
                &mut ended,
                &mut kernel,
                &mut user,
            );
        }
    }
    duration(kernel) + duration(user)
}

fn duration(time: FILETIME) -> Duration {
    let tenths_of_micros = u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(tenths_of_micros * 100)
}

/// Any of the user's processes may attach already.
pub fn allow_debugger() {}
