//! Ctrl-C. It ends a run in good order, so that the message can say where the program was,
//! and it ends any other work at once, but never while a draft of a file is on the disk.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::Duration;

use super::{Status, console};
use crate::runtime::Stop;

const HANDLER_DELAY: Duration = Duration::from_millis(50);

static IS_RUNNING_PROGRAM: AtomicBool = AtomicBool::new(false);
static IS_WAITING_FOR_CHILD: AtomicBool = AtomicBool::new(false);
/// Held while a draft exists.
static WRITING: Mutex<()> = Mutex::new(());
static WAS_PRESSED: AtomicBool = AtomicBool::new(false);
/// Where the latest read of stdin waits for its bytes.
static WAITING_READ: Mutex<Option<Sender<io::Result<Vec<u8>>>>> = Mutex::new(None);

/// Starts a thread, so it is put off until a run turns out to be long or interactive.
pub(super) fn catch() {
    IS_RUNNING_PROGRAM.store(true, Ordering::SeqCst);
    listen();
}

fn listen() {
    static HANDLER: Once = Once::new();
    // Without a handler Ctrl-C still ends the program, only with no message.
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_press)));
}

/// Does `work` whole, even if Ctrl-C comes meanwhile.
pub(super) fn put_off<T>(work: impl FnOnce() -> T) -> T {
    listen();
    let _writing = WRITING.lock();
    work()
}

/// Ctrl-C reaches every process in the window, and during `wait` it is meant for the child.
pub(super) fn leave_to_child<T>(wait: impl FnOnce() -> T) -> T {
    IS_WAITING_FOR_CHILD.store(true, Ordering::SeqCst);
    listen();
    let ending = wait();
    // A child that dies of Ctrl-C may be gone before our handler hears it.
    thread::sleep(HANDLER_DELAY);
    IS_WAITING_FOR_CHILD.store(false, Ordering::SeqCst);
    ending
}

fn on_press() {
    if IS_WAITING_FOR_CHILD.load(Ordering::SeqCst) {
        return;
    }
    // A second Ctrl-C means that the first wasn't heard.
    if WAS_PRESSED.swap(true, Ordering::SeqCst) || !IS_RUNNING_PROGRAM.load(Ordering::SeqCst) {
        let _writing = WRITING.lock();
        let what = if IS_RUNNING_PROGRAM.load(Ordering::SeqCst) { "programa" } else { "comando" };
        console::say(&format!("\nO {what} foi interrompido.\n"));
        std::process::exit(Status::Interrupted as i32);
    }
    if let Ok(waiting) = WAITING_READ.lock()
        && let Some(read) = &*waiting
    {
        read.send(Ok(Vec::new())).ok();
    }
}

pub(super) fn unless_pressed() -> Result<(), Stop> {
    if WAS_PRESSED.load(Ordering::SeqCst) { Err(Stop::Interrupted) } else { Ok(()) }
}

/// Does nothing for this long, or until Ctrl-C.
pub(super) fn wait(duration: Duration) -> Result<(), Stop> {
    for _ in 0..duration.div_duration_f32(HANDLER_DELAY) as u32 {
        unless_pressed()?;
        thread::sleep(HANDLER_DELAY);
    }
    Ok(())
}

/// Stdin, which ends at Ctrl-C. A read can't be cancelled, so it is left behind on a thread of its own.
pub(super) struct InterruptibleStdin;

impl Read for InterruptibleStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (sender, receiver) = mpsc::channel();
        if let Ok(mut waiting) = WAITING_READ.lock() {
            *waiting = Some(sender.clone());
        }
        if unless_pressed().is_err() {
            return Ok(0);
        }
        let mut bytes = vec![0; buffer.len()];
        let read_aside = move || {
            let read = io::stdin().read(&mut bytes).map(|length| bytes[..length].to_vec());
            sender.send(read).ok();
        };
        if thread::Builder::new().spawn(read_aside).is_err() {
            return io::stdin().read(buffer);
        }
        let bytes = receiver.recv().map_err(io::Error::other)??;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        Ok(bytes.len())
    }
}
