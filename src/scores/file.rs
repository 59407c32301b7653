//! The score file on disk: opening, locking, and appending that survives a crash.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use super::error::Cause;

/// Long enough for dozens of other games to save first.
pub const WRITER_PATIENCE: Duration = Duration::from_secs(4);
/// A reader that goes ahead anyway risks only seeing half a last line.
pub const READER_PATIENCE: Duration = Duration::from_millis(200);

/// Tells one state of a file from another without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub length: u64,
    modified: Option<SystemTime>,
    identity: (u64, Option<SystemTime>),
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(metadata);
        #[cfg(not(unix))]
        let inode = 0;
        let identity = (inode, metadata.created().ok());
        Self { length: metadata.len(), modified: metadata.modified().ok(), identity }
    }

    /// Whether this is the same file as `earlier`, and longer.
    pub fn grew_from(self, earlier: Self) -> bool {
        self.identity == earlier.identity && self.length > earlier.length
    }
}

/// The open score file, as it was at one moment.
#[derive(Debug)]
pub struct ScoreFile {
    file: File,
    pub stamp: Stamp,
}

impl ScoreFile {
    /// Opens the file to read it; `None` if there is none yet.
    pub fn open(path: &Path) -> Result<Option<Self>, Cause> {
        if regular_file(path)?.is_none() {
            return Ok(None);
        }
        let file = File::open(path)?;
        let _ = lock(|| file.try_lock_shared(), Instant::now() + READER_PATIENCE);
        let stamp = Stamp::of(&file.metadata()?);
        // The bytes up to this length never change, so writers need not wait for
        // a long read. On Windows, though, a writer's lock would fail the read.
        if cfg!(unix) {
            let _ = file.unlock();
        }
        Ok(Some(Self { file, stamp }))
    }

    /// Opens or creates the file, and keeps other games out until it is dropped.
    pub fn lock(path: &Path, patience: Duration) -> Result<Self, Cause> {
        if regular_file(path)?.is_some_and(|file| file.permissions().readonly()) {
            return Err(Cause::ReadOnly);
        }
        let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let deadline = Instant::now() + patience;
        while Instant::now() < deadline {
            // Windows cannot take back a part row through an appending handle. It needs none,
            // since its lock keeps out every other writer.
            let mut options = File::options();
            let file = options.read(true).write(true).append(cfg!(unix)).create(true).open(path)?;
            lock(|| file.try_lock(), deadline)?;
            let stamp = Stamp::of(&file.metadata()?);
            // An editor may have put another file at this path while we waited.
            if regular_file(path)?.is_some_and(|now| Stamp::of(&now).identity == stamp.identity) {
                if stamp.length == 0 {
                    // A new file's name must reach the disk too. Not every system can sync a folder.
                    let _ = File::open(folder).and_then(|folder| folder.sync_all());
                }
                return Ok(Self { file, stamp });
            }
        }
        Err(Cause::Locked)
    }

    /// Opens the file to write, or else writes a nameless one where it would be made.
    pub fn try_writing(path: &Path) -> Result<(), Cause> {
        match regular_file(path)? {
            Some(file) if file.permissions().readonly() => Err(Cause::ReadOnly),
            Some(_) => Ok(File::options().append(true).open(path).map(drop)?),
            None => {
                let folder = path.ancestors().find(|it| it.exists()).unwrap_or(Path::new("."));
                Ok(tempfile::tempfile_in(folder)?.write_all(b"\n")?)
            }
        }
    }

    /// A stream of the bytes in `span`.
    pub fn stream(&self, span: std::ops::Range<u64>) -> io::Result<impl Read> {
        (&self.file).seek(SeekFrom::Start(span.start))?;
        Ok((&self.file).take(span.end.min(self.stamp.length).saturating_sub(span.start)))
    }

    /// The bytes in `span`.
    pub fn bytes(&self, span: std::ops::Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream(span)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Adds `bytes` to a locked file, and returns once they are on disk.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::End(0))?;
        let written = self.file.write_all(bytes).and_then(|()| if_able(self.file.sync_all()));
        if let Err(error) = written {
            // Take back our own part row, or the retry could count a game twice.
            let _ = self.file.set_len(self.stamp.length);
            return Err(error);
        }
        self.stamp = self.file.metadata().map_or(self.stamp, |now| Stamp::of(&now));
        Ok(())
    }
}

/// What is at `path`, if anything. Opening a named pipe instead would hang.
fn regular_file(path: &Path) -> Result<Option<Metadata>, Cause> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata)),
        Ok(_) => Err(Cause::NotAFile),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn lock(attempt: impl Fn() -> Result<(), TryLockError>, deadline: Instant) -> Result<(), Cause> {
    const PAUSE: Duration = Duration::from_millis(2);
    loop {
        match attempt() {
            Ok(()) => return Ok(()),
            Err(TryLockError::Error(error)) => return Ok(if_able(Err(error))?),
            Err(TryLockError::WouldBlock) if Instant::now() <= deadline => thread::sleep(PAUSE),
            Err(TryLockError::WouldBlock) => return Err(Cause::Locked),
        }
    }
}

/// Some network shares can neither sync nor lock, which is no reason to lose a game.
fn if_able(result: io::Result<()>) -> io::Result<()> {
    const NOT_SUPPORTED_ON_MACOS: Option<i32> = Some(45);
    let Err(error) = result else { return Ok(()) };
    let is_unable = matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cfg!(target_os = "macos") && error.raw_os_error() == NOT_SUPPORTED_ON_MACOS;
    if is_unable { Ok(()) } else { Err(error) }
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_takes_a_row_and_a_full_one_does_not() {
        let append = |path| {
            let file = File::options().append(true).open(path).unwrap();
            assert!(file.sync_all().is_err());
            ScoreFile { stamp: Stamp::of(&file.metadata().unwrap()), file }.append(b"row\n")
        };
        assert!(append("/dev/null").is_ok() && append("/dev/full").is_err());
    }
}
