//! The system calls of a confined program. Any that is not listed here "is not implemented", so
//! a new kernel opens no new way out. There is none that opens a socket.

use std::collections::BTreeMap;
use std::{env, process};

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction as Action, SeccompCmpArgLen, SeccompCmpOp,
    SeccompCondition, SeccompFilter, SeccompRule, apply_filter,
};

/// To which processes a program can send a signal.
#[derive(Clone, Copy, PartialEq)]
pub enum Signals {
    /// Landlock sees to that, from Linux 6.12 on.
    WithinTheCell,
    OnlyToItself,
}

/// Landlock judges the paths in these.
#[rustfmt::skip]
const FILES: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_close, SYS_close_range, SYS_lseek, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_flock,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_getdents64, SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_mkdirat,
    SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_linkat, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_copy_file_range, SYS_recvfrom, SYS_sendto, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    SYS_setsockopt,
];

#[rustfmt::skip]
const MEMORY_AND_TIME: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier, SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_getrandom, SYS_clock_gettime,
    SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_ppoll, SYS_pselect6, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait, SYS_sched_yield, SYS_restart_syscall,
];

/// These change no process but the caller's own.
#[rustfmt::skip]
const PROCESSES: &[c_long] = &[
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address, SYS_prctl,
    SYS_seccomp, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_getpid, SYS_gettid, SYS_getppid,
    SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_setuid, SYS_setgid, SYS_setresuid, SYS_setresgid,
    SYS_setgroups, SYS_capget, SYS_capset, SYS_getrusage, SYS_getpriority, SYS_getcpu, SYS_uname,
    SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
];

/// Seccomp cannot see whose file or process these would change, and ordinary work such as copying
/// a file needs them. So they do nothing, and report success. The last two would let a process
/// leave its family.
#[rustfmt::skip]
const IGNORED: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_listxattr, SYS_flistxattr, SYS_fallocate,
    SYS_setpriority, SYS_setsid, SYS_setpgid,
];

/// Older forms of the calls above, which only this processor has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_getdents, SYS_readlink, SYS_mkdir, SYS_rmdir,
    SYS_unlink, SYS_rename, SYS_link, SYS_pipe, SYS_dup2, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_time, SYS_alarm, SYS_pause, SYS_fork, SYS_vfork, SYS_getpgrp,
    SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[c_long] = &[];

/// What may be asked of a terminal. Other requests can change a file, or type for the user.
#[rustfmt::skip]
const REQUESTS: [Ioctl; 18] = [
    TCGETS, TCSETS, TCSETSW, TCSETSF, TCGETS2, TCSETS2, TCSETSW2, TCSETSF2, TCFLSH, TCSBRK,
    TIOCGWINSZ, TIOCSWINSZ, TIOCGPGRP, TIOCGPTN, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
];

/// With `fcntl`, it names a process to be sent signals. The `libc` crate lacks it.
const F_SETOWN_EX: c_int = 15;

/// A call, and what its arguments must be: their place, a comparison and a value.
type Rule = (c_long, Vec<(u8, SeccompCmpOp, c_int)>);

pub fn limit(signals: Signals) -> Result<(), seccompiler::Error> {
    let refuse = Action::Errno(ENOSYS as u32);
    apply_filter(&filter(allowed(signals), Action::Allow, refuse)?)?;
    // Of two errors, the later filter's counts. With this one, libraries do without a socket.
    let no_network = Action::Errno(EAFNOSUPPORT as u32);
    apply_filter(&filter(always(&[SYS_socket]), no_network, Action::Allow)?)?;
    // Error 0 is success.
    apply_filter(&filter(ignored(), Action::Errno(0), Action::Allow)?)
}

fn allowed(signals: Signals) -> Vec<Rule> {
    let mut rules = always(&[FILES, MEMORY_AND_TIME, PROCESSES, OLDER].concat());
    let bits = |mask: c_int| MaskedEq(mask as u64);
    // Before Linux 6.2, Landlock lets a file be emptied that is opened only to be read.
    for flags in [(bits(O_TRUNC), 0), (bits(O_ACCMODE), O_WRONLY), (bits(O_ACCMODE), O_RDWR)] {
        #[cfg(target_arch = "x86_64")]
        rules.push((SYS_open, vec![(1, flags.0.clone(), flags.1)]));
        rules.push((SYS_openat, vec![(2, flags.0, flags.1)]));
    }
    // Programs talk to their children through these. Neither kind can be given another address.
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        rules.push((SYS_socketpair, vec![(0, Eq, AF_UNIX), (1, bits(0xf), kind)]));
    }
    rules.extend(REQUESTS.map(|request| (SYS_ioctl, vec![(1, Eq, request as c_int)])));
    rules.extend([
        (SYS_fcntl, [F_SETOWN, F_SETOWN_EX, F_SETLEASE].map(|command| (1, Ne, command)).into()),
        (SYS_clone, vec![(0, bits(CLONE_NEWUSER | CLONE_PARENT), 0)]),
        // Process 0 is the caller.
        (SYS_prlimit64, vec![(0, Eq, 0)]),
    ]);
    let own = vec![(0, Eq, process::id() as c_int)];
    let target = if signals == Signals::WithinTheCell { Vec::new() } else { own };
    rules.extend([(SYS_kill, target.clone()), (SYS_tgkill, target)]);
    rules
}

fn ignored() -> Vec<Rule> {
    let mut rules = always(IGNORED);
    #[cfg(target_arch = "x86_64")]
    rules.push((SYS_chmod, Vec::new()));
    // Python's `touch` gives a path and no times, and makes the file only if that fails.
    rules.extend([(SYS_utimensat, vec![(1, Eq, 0)]), (SYS_utimensat, vec![(2, Ne, 0)])]);
    rules
}

fn always(calls: &[c_long]) -> Vec<Rule> {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn filter(rules: Vec<Rule>, listed: Action, others: Action) -> Result<BpfProgram, BackendError> {
    let mut calls = BTreeMap::<i64, Vec<SeccompRule>>::new();
    for (call, conditions) in rules {
        let condition = |(place, comparison, value): (u8, SeccompCmpOp, c_int)| {
            // The kernel reads only the lower half of these arguments, and so must the filter.
            SeccompCondition::new(place, SeccompCmpArgLen::Dword, comparison, value as u32 as u64)
        };
        let conditions = Result::<Vec<_>, _>::from_iter(conditions.into_iter().map(condition))?;
        let rule = (!conditions.is_empty()).then(|| SeccompRule::new(conditions)).transpose()?;
        calls.entry(call).or_default().extend(rule);
    }
    SeccompFilter::new(calls, others, listed, env::consts::ARCH.try_into()?)?.try_into()
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::thread;

    use super::*;

    /// The filter alone, as on a kernel whose Landlock knows neither signals nor truncation.
    #[test]
    fn an_old_kernel_lets_no_signal_out_and_no_file_be_emptied() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "kept").unwrap();
        let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
        thread::scope(|scope| {
            scope.spawn(|| {
                limit(Signals::OnlyToItself).unwrap();
                assert_eq!(bystander.kill().unwrap_err().raw_os_error(), Some(ENOSYS));
                let flags = rustix::fs::OFlags::RDONLY | rustix::fs::OFlags::TRUNC;
                assert!(rustix::fs::open(file.path(), flags, rustix::fs::Mode::empty()).is_err());
                assert_eq!(std::fs::read_to_string(&file).unwrap(), "kept");
            });
        });
        assert!(bystander.try_wait().unwrap().is_none());
        bystander.kill().and_then(|()| bystander.wait()).unwrap();
    }
}
