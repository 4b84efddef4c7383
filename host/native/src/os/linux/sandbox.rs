//! Takes away a worker's access to files, the network and other processes.
//!
//! Seccomp refuses every system call but a few, on which games that have shipped rely. A runner gets none
//! that takes a path, since even a refused `open` tells whether a file exists. A loader has to read its
//! folder, and Landlock keeps it there.

use super::preopened;
use anyhow::{Result, ensure};

use crate::os::Role;
use crate::os::unix::limits::limit;
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    path_beneath_rules,
};
use rustix::process::Resource;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::collections::BTreeMap;
use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// How many more tasks than the system has now the kernel lets a worker's user reach.
const SPARE_TASKS: u64 = 1024;
/// wasmtime reserves all that a 32-bit address can reach, and guards around it, so that it need check none.
const WASM_ADDRESSES: u64 = 9 << 30;

/// What a game's library may link, besides the C library.
const SYSTEM_LIBRARIES: [&str; 7] = [
    "libm.so.6",
    "libgcc_s.so.1",
    "libpthread.so.0",
    "libdl.so.2",
    "librt.so.1",
    "libutil.so.1",
    "libstdc++.so.6",
];

#[rustfmt::skip]
const ALLOWED: &[i64] = {
    use libc::*;
    &[
        SYS_read, SYS_write, SYS_writev, SYS_recvfrom, SYS_sendto, SYS_close, SYS_dup3, SYS_lseek, SYS_pread64,
        SYS_fstat,
        SYS_mprotect, SYS_munmap, SYS_mremap, SYS_madvise, SYS_brk,
        SYS_futex, SYS_rseq, SYS_set_robust_list, SYS_sched_getaffinity, SYS_sched_yield,
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
        SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_clock_nanosleep, SYS_nanosleep,
        SYS_getrandom, SYS_gettid, SYS_getpid, SYS_exit, SYS_exit_group,
    ]
};

/// What it takes to list a folder and to follow its links. To a game they would give away the user's files.
///
/// `faccessat` stays out. `realpath` needs it to step back out of a folder, and with it a link that left
/// the assets and came back would show whether that folder exists.
const BROWSING: &[i64] = &[
    libc::SYS_newfstatat,
    libc::SYS_statx,
    libc::SYS_getdents64,
    libc::SYS_getcwd,
    libc::SYS_readlinkat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_readlink,
];

/// How a worker gets at files.
enum Files<'a> {
    /// It names no path.
    None,
    /// It names no path, and only the dynamic linker is given these.
    Libraries(Vec<PathBuf>),
    /// It reads what is under this folder.
    Folder(&'a Path),
}

/// Whether this kernel can enforce all of it, as a stranger's native code needs.
pub fn confines_native_code() -> bool {
    const ASK_VERSION: libc::c_uint = 1;
    // SAFETY: neither call takes a pointer that is not null, or changes anything.
    unsafe {
        let rules = std::ptr::null::<libc::c_void>();
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            rules,
            0_usize,
            ASK_VERSION,
        ) > 0
            && libc::prctl(libc::PR_GET_SECCOMP) >= 0
    }
}

/// Confines a worker for good.
///
/// An error means that the kernel could not enforce some part; the other parts are in force.
pub fn enter(role: Role) -> Result<()> {
    let files = match role {
        Role::Loader(folder) => return restrict(Files::Folder(folder), role),
        Role::Wasm | Role::Compiler => Files::None,
        Role::Library(library) => {
            let linked =
                library_folder().map(|folder| SYSTEM_LIBRARIES.map(|name| folder.join(name)));
            Files::Libraries(
                linked
                    .into_iter()
                    .flatten()
                    .chain([library.into()])
                    .collect(),
            )
        }
    };
    let none = CapabilitySet::empty();
    // Matters only under root, whose `madvise` can take pages out of service for the whole machine.
    let powerless = set_capabilities(
        None,
        CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        },
    );
    let moved = std::env::set_current_dir("/");
    restrict(files, role)?;
    Ok(moved.and(powerless.map_err(Into::into))?)
}

fn restrict(files: Files, role: Role) -> Result<()> {
    // Should memory run out, the kernel then picks this process before any of the user's.
    _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    let filter = call_filter(&files);
    let resources = limit_resources(role);
    let access = restrict_files(match files {
        Files::None | Files::Libraries(_) => None,
        Files::Folder(folder) => Some(folder),
    });
    seccompiler::apply_filter_all_threads(&filter?)?;
    access.and(resources)
}

/// Where the C library was loaded from.
fn library_folder() -> Option<PathBuf> {
    // SAFETY: zero is a valid `Dl_info`, and on success its name is a string that lives as long as glibc.
    let file = unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        let known = libc::dladdr(libc::gnu_get_libc_version().cast(), &mut found) != 0;
        known.then(|| CStr::from_ptr(found.dli_fname))?
    };
    Path::new(OsStr::from_bytes(file.to_bytes()))
        .parent()
        .map(PathBuf::from)
}

fn limit_resources(role: Role) -> Result<()> {
    // SAFETY: zero is a valid `sysinfo` to fill in, and there is no other thread to be allocating.
    let tasks = unsafe {
        // Each of glibc's arenas reserves 64 MB of addresses, and by default each thread gets its own.
        libc::mallopt(libc::M_ARENA_MAX, 4);
        let mut system: libc::sysinfo = std::mem::zeroed();
        libc::sysinfo(&mut system);
        u64::from(system.procs)
    };
    let addresses = match role {
        Role::Wasm => WASM_ADDRESSES,
        _ => 2 * role.memory(),
    };
    limit(Resource::Data, role.memory())?;
    // The cap on data stops counting pages once they are made read-only.
    limit(Resource::As, addresses)?;
    // This counts all of the user's tasks, so it only slows a burst until the monitor sees it.
    limit(Resource::Nproc, tasks + SPARE_TASKS)?;
    limit(Resource::Core, 0)?;
    Ok(limit(Resource::Nofile, 256)?)
}

/// Only Landlock's first version is asked for, so the sandbox is the same on every kernel that has it.
/// All that later versions add (truncating, TCP, `ioctl`, signals) takes a call that seccomp refuses.
fn restrict_files(readable: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    let rules = path_beneath_rules(readable, AccessFs::ReadFile | AccessFs::ReadDir);
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V1))?
        .create()?
        .add_rules(rules)?
        .restrict_self()?;
    ensure!(
        status.ruleset != RulesetStatus::NotEnforced,
        "this kernel has no Landlock, or has it turned off"
    );
    Ok(())
}

fn call_filter(files: &Files) -> Result<BpfProgram> {
    use SeccompCmpOp::{Eq, Ne};
    use libc::*;
    let only = |tests: &[(u8, SeccompCmpOp, i32)]| -> Result<_> {
        let conditions = tests.iter().cloned().map(|(argument, test, value)| {
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)
        });
        Ok(vec![SeccompRule::new(
            conditions.collect::<Result<_, _>>()?,
        )?])
    };
    let masked = |mask: i32| SeccompCmpOp::MaskedEq(mask as u64);
    let always = |&call: &i64| (call, Vec::new());
    let mut rules: BTreeMap<_, _> = ALLOWED.iter().map(always).collect();
    let mut program = BpfProgram::new();
    match files {
        Files::None => {}
        Files::Libraries(paths) => program.extend(preopened::offer(paths)),
        Files::Folder(_) => {
            let reading = only(&[(2, masked(O_ACCMODE | O_CREAT | O_TRUNC | O_PATH), O_RDONLY)])?;
            rules.insert(SYS_openat, reading);
            rules.extend(BROWSING.iter().map(always));
        }
    }
    let mut harmless_commands = only(&[(1, Eq, F_GETFD)])?;
    harmless_commands.extend(only(&[(1, Eq, F_DUPFD_CLOEXEC)])?);
    rules.extend([
        // Shared pages outlive their mapping while one of them stays mapped, so no limit can count them.
        (
            SYS_mmap,
            only(&[(3, masked(MAP_SHARED | MAP_GROWSDOWN | MAP_HUGETLB), 0)])?,
        ),
        (SYS_clone, only(&[(0, masked(CLONE_THREAD), CLONE_THREAD)])?),
        (SYS_fcntl, harmless_commands),
        // SIGCONT would cancel the monitor's SIGSTOP.
        (
            SYS_tgkill,
            only(&[(0, Eq, std::process::id() as i32), (2, Ne, SIGCONT)])?,
        ),
    ]);
    // With any other error than "no such call", glibc would not fall back from `clone3` to `clone`.
    let refusal = SeccompAction::Errno(ENOSYS as u32);
    let filter = SeccompFilter::new(
        rules,
        refusal,
        SeccompAction::Allow,
        std::env::consts::ARCH.try_into()?,
    )?;
    program.extend(BpfProgram::try_from(filter)?);
    Ok(program)
}

#[cfg(test)]
mod tests {
    /// Landlock holds for one thread, so the rest of the tests are not confined.
    #[test]
    fn the_kernel_keeps_a_loader_in_its_folder_whatever_its_decoders_do() {
        let scratch = tempfile::tempdir().unwrap();
        let secret = scratch.path().join("secret");
        let assets = scratch.path().join("assets");
        std::fs::create_dir(&assets).unwrap();
        std::fs::write(&secret, "")
            .and(std::fs::write(assets.join("inside"), ""))
            .unwrap();
        std::os::unix::fs::symlink(&secret, assets.join("link")).unwrap();
        let reach = || {
            let read = ["inside", "link", "../secret"]
                .map(|file| std::fs::read(assets.join(file)).is_ok());
            (read, std::fs::write(assets.join("inside"), "").is_ok())
        };
        let confined = || super::restrict_files([&assets]).map(|()| reach()).unwrap();
        assert_eq!(
            std::thread::scope(|scope| scope.spawn(confined).join().unwrap()),
            ([true, false, false], false)
        );
        assert_eq!(reach(), ([true; 3], true));
    }
}
