//! Lets the dynamic linker load libraries in a process that may not name a path to the kernel.
//!
//! The files are opened beforehand. Seccomp turns the linker's `openat` and `newfstatat` into a signal,
//! whose handler answers from those. None of this has to be trusted: a game that replaces the handler, or
//! jumps into the linker, still has the kernel look up nothing.

use super::modules::Module;
use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use rustix::fs::SeekFrom;
use rustix::io::Errno;
use seccompiler::{BpfProgram, sock_filter};
use std::ffi::{CStr, OsStr, c_int, c_void};
use std::fs::File;
use std::mem::offset_of;
use std::ops::RangeInclusive;
use std::os::fd::{BorrowedFd, IntoRawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Each file, with its name and its folder's name. The linker may spell the rest of the path otherwise.
static FILES: OnceLock<Vec<(PathBuf, File)>> = OnceLock::new();

/// Opens those of `paths` that exist. Returns instructions to put at the start of the seccomp filter.
pub(super) fn offer(paths: &[PathBuf]) -> BpfProgram {
    let open = |path: &PathBuf| {
        let ending = Path::new(path.parent()?.file_name()?).join(path.file_name()?);
        Some((ending, File::open(path).ok()?))
    };
    FILES.get_or_init(|| paths.iter().filter_map(open).collect());
    // SAFETY: zero is a valid `sigaction` to start from, and an empty set of signals.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_trap as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO;
        libc::sigaction(libc::SIGSYS, &action, std::ptr::null_mut());
        let mut signals: libc::sigset_t = std::mem::zeroed();
        libc::sigaddset(&mut signals, libc::SIGSYS);
        libc::sigprocmask(libc::SIG_UNBLOCK, &signals, std::ptr::null_mut());
    }
    Module::dynamic_linker().map_or_else(Vec::new, |linker| trap_calls_from(linker.addresses))
}

/// Only the linker's calls are trapped. A signal for a game's own would stop a debugger, and would kill a
/// thread that blocks signals. `seccompiler` has no rule for where a call comes from.
fn trap_calls_from(code: RangeInclusive<usize>) -> BpfProgram {
    const CALL: usize = offset_of!(libc::seccomp_data, nr);
    const LOW: usize = offset_of!(libc::seccomp_data, instruction_pointer);
    const HIGH: usize = LOW + 4;
    const TRAP: u8 = 13;
    const REST_OF_FILTER: u8 = 14;
    let plain = |code: u32, k: u32| sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    };
    let load = |offset: usize| plain(BPF_LD | BPF_W | BPF_ABS, offset as u32);
    let branch = |at: u8, test: u32, value: usize, then: u8, otherwise: u8| sock_filter {
        jt: then - at - 1,
        jf: otherwise - at - 1,
        ..plain(BPF_JMP | test, value as u32)
    };
    let (first, last) = code.into_inner();
    vec![
        load(CALL),
        branch(1, BPF_JEQ, libc::SYS_openat as usize, 3, 2),
        branch(2, BPF_JEQ, libc::SYS_newfstatat as usize, 3, REST_OF_FILTER),
        load(HIGH),
        branch(4, BPF_JGT, first >> 32, 8, 5),
        branch(5, BPF_JEQ, first >> 32, 6, REST_OF_FILTER),
        load(LOW),
        branch(7, BPF_JGE, first, 8, REST_OF_FILTER),
        load(HIGH),
        branch(9, BPF_JGT, last >> 32, REST_OF_FILTER, 10),
        branch(10, BPF_JEQ, last >> 32, 11, TRAP),
        load(LOW),
        branch(12, BPF_JGT, last, REST_OF_FILTER, TRAP),
        plain(BPF_RET, libc::SECCOMP_RET_TRAP),
    ]
}

extern "C" fn on_trap(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: with SA_SIGINFO the kernel passes the registers of the call. Both calls take a descriptor
    // and a path first, and `newfstatat` then a `stat` to fill in.
    unsafe {
        let registers = &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext;
        let (call, [descriptor, path, status]) = system_call(registers);
        let path = CStr::from_ptr(path as *const _);
        let answer = match call {
            libc::SYS_openat => open(OsStr::from_bytes(path.to_bytes()).as_ref()),
            // Some versions of glibc write `fstat` this way.
            _ if path.is_empty() && descriptor as c_int >= 0 => {
                rustix::fs::fstat(BorrowedFd::borrow_raw(descriptor as c_int))
                    .map(|found| (status as *mut rustix::fs::Stat).write(found))
                    .map(|()| 0)
            }
            _ => Err(Errno::NOENT),
        };
        set_result(
            registers,
            answer.unwrap_or_else(|error| -error.raw_os_error()),
        );
    }
}

fn open(path: &Path) -> rustix::io::Result<c_int> {
    let mut files = FILES.get().into_iter().flatten();
    let (_, file) = files
        .find(|(ending, _)| path.ends_with(ending))
        .ok_or(Errno::NOENT)?;
    rustix::fs::seek(file, SeekFrom::Start(0))?;
    Ok(rustix::io::fcntl_dupfd_cloexec(file, 0)?.into_raw_fd())
}

/// The number of the call that was trapped, and its first arguments.
#[cfg(target_arch = "x86_64")]
fn system_call(registers: &libc::mcontext_t) -> (i64, [usize; 3]) {
    let read = |register: c_int| registers.gregs[register as usize];
    let arguments = [libc::REG_RDI, libc::REG_RSI, libc::REG_RDX];
    (read(libc::REG_RAX), arguments.map(|it| read(it) as usize))
}

#[cfg(target_arch = "x86_64")]
fn set_result(registers: &mut libc::mcontext_t, result: c_int) {
    registers.gregs[libc::REG_RAX as usize] = result.into();
}

#[cfg(target_arch = "aarch64")]
fn system_call(registers: &libc::mcontext_t) -> (i64, [usize; 3]) {
    let arguments = [0, 1, 2].map(|register| registers.regs[register] as usize);
    (registers.regs[8] as i64, arguments)
}

#[cfg(target_arch = "aarch64")]
fn set_result(registers: &mut libc::mcontext_t, result: c_int) {
    registers.regs[0] = i64::from(result) as u64;
}
