//! A second wall around a worker: a cap on its memory, no child processes, and low integrity, at which it
//! can change none of the user's files.
//!
//! It can still read them and reach the network, so a stranger's game runs here only as wasm.

use super::job;
use super::win32::{check, own};
use crate::os::Role;
use anyhow::{Result, bail};
use std::io;
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;
use windows_sys::Win32::Security::{
    SECURITY_MANDATORY_LABEL_AUTHORITY, SID, SID_AND_ATTRIBUTES, SetTokenInformation,
    TOKEN_ADJUST_DEFAULT, TOKEN_MANDATORY_LABEL, TokenIntegrityLevel,
};
use windows_sys::Win32::System::JobObjects::{
    JOB_OBJECT_LIMIT_ACTIVE_PROCESS, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
};
use windows_sys::Win32::System::SystemServices::{
    SE_GROUP_INTEGRITY, SECURITY_MANDATORY_LOW_RID, SID_REVISION,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

pub fn confines_native_code() -> bool {
    false
}

/// Confines a worker for good. An error means that it is not wholly confined.
pub fn enter(role: Role) -> Result<()> {
    let mut limits = job::Limits::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_ACTIVE_PROCESS | JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.BasicLimitInformation.ActiveProcessLimit = 1;
    limits.ProcessMemoryLimit = role.memory() as usize;
    // SAFETY: always safe to call. The job lasts for as long as it has a process.
    let limited = job::enclose(unsafe { GetCurrentProcess() }, &limits).map(drop);
    lower_integrity().and(limited)?;
    match role {
        Role::Library(_) | Role::Loader(_) => {
            bail!("Jamjack cannot confine native code on Windows")
        }
        Role::Wasm | Role::Compiler => Ok(()),
    }
}

fn lower_integrity() -> io::Result<()> {
    let mut low = SID {
        Revision: SID_REVISION as u8,
        SubAuthorityCount: 1,
        IdentifierAuthority: SECURITY_MANDATORY_LABEL_AUTHORITY,
        SubAuthority: [SECURITY_MANDATORY_LOW_RID as u32],
    };
    let label = TOKEN_MANDATORY_LABEL {
        Label: SID_AND_ATTRIBUTES {
            Sid: (&raw mut low).cast(),
            Attributes: SE_GROUP_INTEGRITY as u32,
        },
    };
    let bytes = size_of_val(&label) + size_of_val(&low);
    let mut token = null_mut();
    // SAFETY: the label is what that class of information is, and it and its SID outlive the call.
    unsafe {
        check(OpenProcessToken(
            GetCurrentProcess(),
            TOKEN_ADJUST_DEFAULT,
            &mut token,
        ))?;
        let token = own(token)?;
        check(SetTokenInformation(
            token.as_raw_handle(),
            TokenIntegrityLevel,
            (&raw const label).cast(),
            bytes as u32,
        ))
    }
}
