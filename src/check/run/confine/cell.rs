//! A `guess` that gives up its rights, and then becomes a student's program.
//!
//! That takes a process of its own, since Rust can do nothing between fork and exec without
//! `unsafe`.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};
use std::{env, fs};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetStatus, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, nice, setrlimit};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::calls::{self, Signals};
use super::limits::{ASK, BUILD, END, GAME, Limits};

const NEWEST: ABI = ABI::V10;

/// Returns only if this `guess` was not asked to, or has no program to become.
pub fn enter_if_asked() -> Option<ExitCode> {
    let mut args = env::args_os().skip(1);
    args.next().filter(|first| first == ASK)?;
    let limits = if args.next()? == BUILD.name { BUILD } else { GAME };
    let mut paths = || Vec::from_iter(args.by_ref().take_while(|word| word != END));
    let (read, write) = (paths(), paths());
    let error = match (shut(&limits, &read, &write), args.next()) {
        (Ok(()), None) => return Some(ExitCode::SUCCESS),
        (Ok(()), Some(program)) => Command::new(program).args(args).exec().into(),
        (Err(error), _) => error,
    };
    let _ = writeln!(io::stderr(), "{ASK}: {error}");
    Some(ExitCode::FAILURE)
}

fn shut(limits: &Limits, read: &[OsString], write: &[OsString]) -> Result<(), Box<dyn Error>> {
    // Landlock does not cover what is open already.
    close_fds::set_fds_cloexec(3, &[]);
    limit_resources(limits)?;
    give_up_privileges()?;
    let signals = limit_files(read, write)?;
    Ok(calls::limit(signals)?)
}

/// The guard looks only now and then. These limits hold in between.
fn limit_resources(limits: &Limits) -> io::Result<()> {
    // The system counts all of a user's threads together.
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let threads = load.split(['/', ' ']).nth(4).and_then(|all| all.parse::<usize>().ok());
    let threads = threads.map_or(u64::MAX, |all| (all + 8 * limits.threads) as u64);
    for (resource, most) in [
        (Resource::Core, 0),
        (Resource::Data, limits.memory),
        (Resource::Fsize, limits.written),
        (Resource::Nofile, 4096),
        (Resource::Nproc, threads),
    ] {
        let most = Some(getrlimit(resource).maximum.map_or(most, |allowed| allowed.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // The guard must get its turn, however many processes want one.
    Ok(nice(5).map(drop)?)
}

/// Root keeps just enough to reach its tools, and to become another user.
fn give_up_privileges() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    let kept = CapabilitySet::DAC_OVERRIDE | CapabilitySet::SETUID | CapabilitySet::SETGID;
    for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
        *set &= kept;
    }
    Ok(set_capabilities(None, sets)?)
}

fn limit_files(read: &[OsString], write: &[OsString]) -> Result<Signals, Box<dyn Error>> {
    let all = AccessFs::from_all(NEWEST);
    // The checker reads what a program leaves, so that must lead nowhere else.
    let plain = all & !(AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock);
    let status = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(read, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(write, plain))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("this system has no Landlock".into());
    }
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let knows_signals = strict.scope(Scope::Signal).is_ok();
    Ok(if knows_signals { Signals::WithinTheCell } else { Signals::OnlyToItself })
}
