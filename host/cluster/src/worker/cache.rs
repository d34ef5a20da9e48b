//! The builds that a worker has fetched, within a bound.

use std::{
    fs::{
        File, TryLockError, {self},
    },
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::Duration,
};

use hotbout_builds::size_of;
use hotbout_players::{Builds, Bundled};
use hotbout_rules::text::{Cause, join};
use tokio::{io::AsyncReadExt, time::timeout};

use super::WorkerContext;
use crate::{
    bundle::{
        Bundle, {self},
    },
    link::Connection,
    wire::{Digest, Parcel, Setback},
};

/// How long a download may stand still.
const STALL: Duration = Duration::from_secs(10);

/// A build stays for as long as a job has one of these.
pub type Lease = Arc<Digest>;

pub struct BuildCache {
    /// The builds, each under its bundle's digest.
    pub builds: Builds,
    folder: PathBuf,
    bound: u64,
    /// The most recently used come last. One job fetches at a time, so none is fetched twice.
    kept: Mutex<Vec<Kept>>,
    _lock: File,
}

struct Kept {
    lease: Lease,
    bytes: u64,
    /// What an earlier run left is checked before its first use, as a power cut may have torn it.
    checked: bool,
}

impl BuildCache {
    /// Takes the first numbered folder within `parent` that no other worker has.
    pub fn open(parent: &Path, bound: u64, bundled: &'static Bundled) -> io::Result<BuildCache> {
        let mut folders = (1..).map(|number: u32| parent.join(number.to_string()));
        let (folder, lock) = loop {
            let folder = std::path::absolute(folders.next().expect("there are numbers enough"))?;
            fs::create_dir_all(&folder)?;
            let lock = File::create(folder.join("lock"))?;
            match lock.try_lock() {
                Ok(()) => break (folder, lock),
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(error),
            }
        };
        let builds = Builds::in_folder(&folder.join("builds"), bundled);
        let snapshots = builds.snapshots();
        snapshots.sweep();
        let left = |digest| Kept {
            lease: Arc::new(digest),
            bytes: size_of(&snapshots.path(digest)),
            checked: false,
        };
        let kept = Mutex::new(snapshots.builds().into_iter().map(left).collect());
        let cache = BuildCache { builds, folder, bound, kept, _lock: lock };
        let _ = fs::remove_dir_all(cache.scratch());
        fs::create_dir_all(cache.scratch())?;
        Ok(cache)
    }

    pub fn scratch(&self) -> PathBuf {
        self.folder.join("scratch")
    }

    /// The build, fetched unless it is here, and fit for this machine.
    pub(super) fn lease(&self, parcel: &Parcel, context: &WorkerContext) -> Result<Lease, Setback> {
        let mut kept = self.kept.lock().expect("no holder panics");
        let found = kept.iter().position(|it| *it.lease == parcel.digest).map(|at| kept.remove(at));
        let lease = match found.filter(|it| it.checked || self.is_whole(parcel)) {
            Some(found) => found.lease,
            None => self.fetch(parcel, context)?,
        };
        let bytes = size_of(&self.builds.snapshots().path(parcel.digest));
        kept.push(Kept { lease: lease.clone(), bytes, checked: true });
        self.trim(&mut kept);
        drop(kept);
        self.check_fit(parcel, context)
            .map_err(|why| Setback::Declined(parcel.build, why.into()))?;
        Ok(lease)
    }

    fn is_whole(&self, parcel: &Parcel) -> bool {
        let bundle = Bundle::read(parcel.build, &self.builds.snapshots().path(parcel.digest));
        bundle.is_ok_and(|bundle| bundle::digest(&bundle.to_bytes()) == parcel.digest)
    }

    fn fetch(&self, parcel: &Parcel, context: &WorkerContext) -> Result<Lease, Setback> {
        let snapshots = self.builds.snapshots();
        let digest = parcel.digest;
        let _ = snapshots.remove(digest);
        let bytes = context.runtime.block_on(download(&context.connection, digest));
        let bytes = bytes.map_err(|error| format!("its bundle did not arrive: {error}"));
        let bundle =
            bytes.and_then(|bytes| Bundle::from_bytes(&bytes, digest).map_err(String::from));
        let bundle = bundle.map_err(|why| Setback::Undelivered(parcel.build, why))?;
        let saved = snapshots.stage_empty(digest).and_then(|staged| {
            bundle.unpack(staged.folder())?;
            snapshots.keep(staged)
        });
        saved.map_err(|error| Setback::Failed(format!("cannot save a build: {error}")))?;
        tracing::info!("fetched build {}", parcel.build.short());
        Ok(Arc::new(digest))
    }

    /// Removes the builds that were used longest ago and are not in play.
    fn trim(&self, kept: &mut Vec<Kept>) {
        let mut total: u64 = kept.iter().map(|it| it.bytes).sum();
        kept.retain(|it| {
            let spare = total > self.bound && Arc::strong_count(&it.lease) == 1;
            let removed = spare && self.builds.snapshots().remove(*it.lease).is_ok();
            total -= if removed { it.bytes } else { 0 };
            !removed
        });
    }

    /// A missing interpreter needs no check, since starting the agent says so.
    fn check_fit(&self, parcel: &Parcel, context: &WorkerContext) -> Result<(), Cause> {
        if context.worker.stand_in.is_some() {
            return Ok(());
        }
        let build = self.builds.open(parcel.digest).map_err(|error| error.to_string())?;
        let Some(name) = &build.recipe.bundled else {
            return bundle::check_native(&build.folder, &parcel.native);
        };
        let options = build.recipe.options.iter().map(|(key, value)| format!("{key}={value}"));
        match context.worker.bundled.parse(&format!("{name}:{}", join(options, ","))) {
            Some((own, _)) if own == parcel.build => Ok(()),
            _ => Err(format!("this worker's hotbout has another version of {name}").into()),
        }
    }
}

async fn download(connection: &Connection, digest: Digest) -> Result<Vec<u8>, async_nats::Error> {
    let bucket = connection.jetstream.get_object_store(connection.lab.bucket()).await?;
    let object = bucket.get(digest.to_string()).await?;
    // The names of its files come on top of their content.
    let mut object = object.take(bundle::MAX_BYTES + (64 << 20));
    let mut bytes = Vec::new();
    while timeout(STALL, object.read_buf(&mut bytes)).await?? > 0 {}
    Ok(bytes)
}
