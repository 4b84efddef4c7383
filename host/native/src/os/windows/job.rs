//! Job objects, which limit the processes in them.

use super::Handle;
use super::win32::{check, own};
use std::io;
use std::os::windows::io::AsRawHandle;
use std::ptr::null;
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};

pub type Limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION;

/// Puts a process into a new job, which it cannot leave.
pub fn enclose(process: HANDLE, limits: &Limits) -> io::Result<Handle> {
    // SAFETY: `limits` is what that class of information is, and the kernel checks the handles.
    unsafe {
        let job = own(CreateJobObjectW(null(), null()))?;
        check(SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            std::ptr::from_ref(limits).cast(),
            size_of::<Limits>() as u32,
        ))?;
        check(AssignProcessToJobObject(job.as_raw_handle(), process))?;
        Ok(job)
    }
}
