//! Takes away a worker's access to files, the network and other processes.
//!
//! Landlock limits which files can be opened. It does not cover `chmod`, sockets or `fork`, so seccomp
//! refuses every system call but a few.

use super::traps::STACK_BYTES;
use anyhow::{Result, ensure};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::collections::BTreeMap;
use std::path::Path;

/// The most memory that a worker may allocate.
pub const MAX_MEMORY: u64 = 1 << 30;
/// Where a game's library may find the system libraries that it links.
pub const SYSTEM_LIBRARIES: [&str; 5] = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"];

#[rustfmt::skip]
const ALLOWED: &[i64] = {
    use libc::*;
    &[
        SYS_read, SYS_write, SYS_writev, SYS_recvfrom, SYS_sendto, SYS_close, SYS_lseek, SYS_pread64,
        SYS_newfstatat, SYS_fstat, SYS_statx, SYS_readlinkat, SYS_getcwd, SYS_getdents64,
        SYS_mmap, SYS_mprotect, SYS_munmap, SYS_mremap, SYS_madvise, SYS_brk,
        SYS_futex, SYS_rseq, SYS_set_robust_list, SYS_sched_getaffinity, SYS_sched_yield,
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
        SYS_getrandom, SYS_clock_gettime, SYS_clock_nanosleep, SYS_gettid, SYS_getpid, SYS_exit, SYS_exit_group,
        #[cfg(target_arch = "x86_64")]
        SYS_readlink,
    ]
};

/// Confines this process for good. It can still read what is under `readable`.
///
/// An error means that the kernel could not enforce some part; the other parts are in force.
pub fn enter(readable: &[&Path]) -> Result<()> {
    limit_resources()?;
    let files = restrict_files(readable);
    restrict_calls()?;
    files
}

/// Caps memory, so that a runaway allocation fails before the system runs out.
pub fn limit_resources() -> Result<()> {
    // The cap on data misses shared mappings. The one on addresses leaves room for what is only reserved.
    let limits = [
        (Resource::Data, MAX_MEMORY),
        (Resource::As, 3 * MAX_MEMORY),
        (Resource::Stack, STACK_BYTES as u64),
        (Resource::Core, 0),
        (Resource::Nofile, 256),
    ];
    for (resource, limit) in limits {
        let limit = Some(getrlimit(resource).maximum.map_or(limit, |existing| existing.min(limit)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    Ok(())
}

fn restrict_files(readable: &[&Path]) -> Result<()> {
    // An older kernel enforces the rights that it knows. seccomp covers those that came later.
    let rules = path_beneath_rules(readable, AccessFs::ReadFile | AccessFs::ReadDir);
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V5))?
        .create()?
        .add_rules(rules)?
        .restrict_self()?;
    ensure!(
        status.ruleset != RulesetStatus::NotEnforced,
        "this kernel has no Landlock, or has it turned off"
    );
    Ok(())
}

fn restrict_calls() -> Result<()> {
    let only = |argument, test, value: i32| -> Result<_> {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?;
        Ok(vec![SeccompRule::new(vec![condition])?])
    };
    let masked = |mask: i32| SeccompCmpOp::MaskedEq(mask as u64);
    let mut rules: BTreeMap<_, _> = ALLOWED.iter().map(|&call| (call, Vec::new())).collect();
    rules.extend([
        (libc::SYS_openat, only(2, masked(libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC), libc::O_RDONLY)?),
        (libc::SYS_clone, only(0, masked(libc::CLONE_THREAD), libc::CLONE_THREAD)?),
        (libc::SYS_fcntl, only(1, SeccompCmpOp::Eq, libc::F_GETFD)?),
        (libc::SYS_tgkill, only(0, SeccompCmpOp::Eq, std::process::id() as i32)?),
    ]);
    // With any other error than "no such call", glibc would not fall back from `clone3` to `clone`.
    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter =
        SeccompFilter::new(rules, refusal, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter_all_threads(&BpfProgram::try_from(filter)?)?)
}
