//! Keeps the score file's waits away from the thread that serves pages.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use tokio::sync::watch;

use crate::play::scores;
use crate::scores::{Book, Record, Saved};

/// How the saving of one game stands, and what to tell its player.
#[derive(Clone, Debug)]
pub enum Saving {
    Begun,
    Failed(String),
    Done(Saved),
}

pub type Receipt = watch::Receiver<Saving>;

/// Queues a game at once, so that it is saved even if its browser goes away.
pub type Saver = Arc<dyn Fn(Record) -> Receipt + Send + Sync>;

type Job = (Record, watch::Sender<Saving>);

#[derive(Debug)]
pub struct Keeper {
    book: Arc<Mutex<Book>>,
    warn: fn(String),
}

impl Keeper {
    /// Also returns the writing thread, which ends after the saver is dropped.
    pub fn start(
        book: Arc<Mutex<Book>>,
        warn: fn(String),
    ) -> io::Result<(Self, Saver, JoinHandle<()>)> {
        let (jobs, queue) = mpsc::channel();
        let shared = Arc::clone(&book);
        let writer = thread::Builder::new().spawn(move || write(&shared, &queue, warn))?;
        let save = move |record| {
            let (sender, receipt) = watch::channel(Saving::Begun);
            // If the writer is gone, the receipt closes as it is, and no page says "saved".
            let _ = jobs.send((record, sender));
            receipt
        };
        Ok((Self { book, warn }, Arc::new(save), writer))
    }

    /// Looks something up in the book.
    pub async fn read<T: Send + 'static>(
        &self,
        look_up: impl FnOnce(&mut Book) -> T + Send + 'static,
    ) -> io::Result<T> {
        let (book, warn) = (Arc::clone(&self.book), self.warn);
        let task = tokio::task::spawn_blocking(move || {
            let mut book = book.lock();
            let found = look_up(&mut book);
            book.take_warnings().into_iter().for_each(warn);
            found
        });
        Ok(task.await?)
    }
}

/// Saves the games from `queue` until it closes, and tries again while any is unsaved, or a hidden name is.
fn write(book: &Mutex<Book>, queue: &mpsc::Receiver<Job>, warn: fn(String)) {
    // One for each unsaved game, in the book's order.
    let mut waiting: Vec<watch::Sender<Saving>> = Vec::new();
    let hidden = Arc::clone(&book.lock().hidden);
    loop {
        let first = queue.recv_timeout(Book::RETRY_AFTER);
        let _ = hidden.lock().save();
        let first = match first {
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) if waiting.is_empty() => continue,
            first => first.ok(),
        };
        // Games that ended during the last sync share the next one.
        let jobs = first.into_iter().chain(queue.try_iter());
        let (records, senders): (Vec<_>, Vec<_>) = jobs.unzip();
        waiting.extend(senders);
        let mut book = book.lock();
        match if records.is_empty() { book.retry() } else { book.save(&records) } {
            Ok(saved) => waiting.drain(..).zip(saved).for_each(|(sender, saved)| {
                sender.send_replace(Saving::Done(saved));
            }),
            Err(error) => {
                if !records.is_empty() {
                    warn(scores::not_saved(&error));
                }
                // The path is the server's business, not the class's.
                let failed = Saving::Failed(scores::not_saved(error.cause));
                waiting.iter().for_each(|sender| _ = sender.send_replace(failed.clone()));
            }
        }
        book.take_warnings().into_iter().for_each(warn);
    }
}
