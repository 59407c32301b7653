//! Keeps the score file's waits away from the thread that serves pages.

use std::io;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use tokio::sync::watch;

use crate::play::scores as words;
use crate::scores::{Book, Record};

/// Comes to hold what to tell the player about the saving of one game.
pub type Receipt = watch::Receiver<Option<String>>;

type Job = (Record, watch::Sender<Option<String>>);

#[derive(Debug)]
pub struct Keeper {
    book: Arc<Mutex<Book>>,
    jobs: mpsc::Sender<Job>,
    warn: fn(String),
}

impl Keeper {
    /// Also returns the writing thread, which ends after the keeper is dropped.
    pub fn start(book: Arc<Mutex<Book>>, warn: fn(String)) -> io::Result<(Self, JoinHandle<()>)> {
        let (jobs, queue) = mpsc::channel();
        let shared = Arc::clone(&book);
        let writer = thread::Builder::new().spawn(move || {
            while let Ok(first) = queue.recv() {
                // Games that ended during the last sync share the next one.
                let batch = std::iter::once(first).chain(queue.try_iter()).collect();
                write(&mut shared.lock(), batch, warn);
            }
        })?;
        Ok((Self { book, jobs, warn }, writer))
    }

    /// Queues a game at once, so that it is saved even if its browser goes away.
    pub fn save(&self, record: Record) -> Receipt {
        let (sender, receipt) = watch::channel(None);
        // If the writer is gone, the receipt closes empty and no page says "saved".
        let _ = self.jobs.send((record, sender));
        receipt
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

fn write(book: &mut Book, batch: Vec<Job>, warn: fn(String)) {
    let (records, senders): (Vec<Record>, Vec<_>) = batch.into_iter().unzip();
    let messages: Vec<String> = match book.save(&records) {
        Ok(saved) => {
            records.iter().zip(saved).map(|(game, saved)| words::saved(game, saved)).collect()
        }
        Err(error) => {
            warn(words::not_saved(&error));
            // The path is the server's business, not the class's.
            vec![words::not_saved(error.cause()); records.len()]
        }
    };
    for (sender, message) in senders.into_iter().zip(messages) {
        sender.send_replace(Some(message));
    }
    book.take_warnings().into_iter().for_each(warn);
}
