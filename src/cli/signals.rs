//! Ctrl-C, and the other ways of being told to stop.
//!
//! If a handler cannot be set, the signal still ends the program, so that is no error.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

static RECEIVED: AtomicI32 = AtomicI32::new(SIGINT);

/// The exit code after a signal, as shells report it: 130 for Ctrl-C.
pub fn exit_code() -> u8 {
    128 + RECEIVED.load(Ordering::Relaxed) as u8
}

/// For commands with nothing to finish. It needs no thread, so they start sooner.
pub fn exit_on_ctrl_c() {
    let always = Arc::new(AtomicBool::new(true));
    let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, exit_code().into(), always);
}

/// Runs `handler` on Ctrl-C or `kill`. A hangup is left alone, for the sake of `nohup`.
pub fn on_stop(handler: impl Fn() + Send + 'static) {
    on(&[SIGINT, SIGTERM], handler);
}

/// Like [`on_stop`], and also when the terminal is closed.
pub fn on_leaving(handler: impl Fn() + Send + 'static) {
    #[cfg(unix)]
    on(&[SIGINT, SIGTERM, signal_hook::consts::SIGHUP], handler);
    #[cfg(not(unix))]
    on_stop(handler);
}

#[cfg(unix)]
fn on(signals: &[i32], handler: impl Fn() + Send + 'static) {
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(signals) {
        std::thread::spawn(move || {
            for signal in &mut signals {
                RECEIVED.store(signal, Ordering::Relaxed);
                handler();
            }
        });
    }
}

#[cfg(not(unix))]
fn on(_: &[i32], handler: impl Fn() + Send + 'static) {
    let _ = ctrlc::set_handler(handler);
}
